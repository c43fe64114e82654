/* Makes one sending of a gamecue event arrive once, however many branches it comes up. */
#pragma once

#include <gst/gst.h>

#define GST_GAME_CUE_EVENT_NAME "gamecue"

/* Covers every tee, and the like, that is or will be linked downstream of this source pad. */
void gst_game_cue_forks_watch (GstPad *pad);
