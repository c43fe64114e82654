/* Reads the arguments of the action burst-full. */
#pragma once

#include <gst/gst.h>

#include "dsp/hum/instance.h"

/* Either of `kind` and `options` may be NULL. `burst` borrows `kind`. */
gboolean gst_wopr_hum_burst_parse (
    const gchar *kind, const GstStructure *options, WoprHumBurstCommand *burst, GError **error);
