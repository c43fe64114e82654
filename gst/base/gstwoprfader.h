/* Where the sound ends, and how it fades in and out. */
#pragma once

#include "dsp/core/fade.h"
#include "gst/base/gstwoprsettings.h"

typedef struct {
  /* Inputs. Update after changing one. A frame that is not set is WOPR_FRAME_NEVER. */
  guint64 natural_end; /* used while `duration` is 0 */
  guint64 early_end;   /* for a sent EOS; it is faded even in a loop */
  gboolean is_looping;
  gboolean is_sounding; /* so the gain must not jump */

  guint64 asked_end, end; /* the second is later, if the first was set too late to fade into */
  WoprFade fade;
  WoprFinish finish; /* update after changing it */
} GstWoprFader;

/* Returns one past the last frame of sound. */
guint64 gst_wopr_fader_update (
    GstWoprFader *self, const GstWoprSettings *settings, const GstWoprTimeline *timeline);

/* Multiplies interleaved frames by their gain. */
static inline void
gst_wopr_fader_apply (
    const GstWoprFader *self, gfloat *samples, guint64 frame, guint frames, guint channels)
{
  if (G_UNLIKELY (wopr_finish_has_started (&self->finish)))
    wopr_finish_apply (&self->finish, &self->fade, samples, frame, frames, channels);
  else if (G_UNLIKELY (!wopr_fade_is_unity (&self->fade, frame, frames)))
    wopr_fade_apply (&self->fade, samples, frame, frames, channels);
}

/* Keeps every time as it was, but the finish's. Update afterwards. */
void gst_wopr_fader_change_rate (GstWoprFader *self, guint from, guint to);
