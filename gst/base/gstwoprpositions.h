/* From GStreamer's channel positions to where each speaker stands. */
#pragma once

#include <gst/audio/audio.h>

#include "dsp/core/layout.h"

/* It is an error for more than two channels to have a mask that does not name one position for
 * each. One or two channels have the same layout whatever their mask. */
gboolean gst_wopr_positions_to_layout (const GstCaps *caps, WoprLayout *layout, GError **error);
