/* The built-in machines as an enum, whose nicks are their names. */
#pragma once

#include <glib-object.h>

#define GST_TYPE_WOPR_HUM_MACHINE (gst_wopr_hum_machine_get_type ())
GType gst_wopr_hum_machine_get_type (void);
