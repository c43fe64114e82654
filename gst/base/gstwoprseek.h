/* Checks a seek before anything is flushed. Both return NULL to refuse it. */
#pragma once

#include "gst/base/gstwoprquery.h"

/* The seek in absolute time, as GstBaseSrc can safely perform it. */
GstEvent *gst_wopr_seek_resolve (const GstWoprSnapshot *state, GstEvent *seek);

/* The event that makes the sinks change speed. The frames that we send stay as they were. */
GstEvent *gst_wopr_seek_to_rate_change (const GstWoprSnapshot *state, GstEvent *seek);
