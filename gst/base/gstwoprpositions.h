/* From GStreamer's channel positions to where each speaker stands. */
#pragma once

#include <gst/audio/audio.h>

#include "dsp/core/layout.h"

/* FALSE if the caps have more than two channels and a mask that does not name one position for
 * each. One or two channels have the same layout whatever their mask. */
gboolean gst_wopr_positions_to_layout (const GstCaps *caps, WoprLayout *layout);
