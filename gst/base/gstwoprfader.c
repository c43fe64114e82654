#include "gst/base/gstwoprfader.h"

#include "dsp/core/units.h"

#define GLIDE_S 0.01

guint64
gst_wopr_fader_update (
    GstWoprFader *self, const GstWoprSettings *settings, const GstWoprTimeline *timeline)
{
  guint rate = timeline->rate;
  guint glide_frames = wopr_seconds_to_frames (GLIDE_S, rate);
  guint64 out_frames = wopr_seconds_to_frames (settings->fade_out_s, rate);
  guint64 end = settings->duration_s > 0 ? wopr_seconds_to_frames (settings->duration_s, rate)
                                         : self->natural_end;
  WoprFadeShape shape = {0};

  if (!self->is_looping)
    shape = (WoprFadeShape){wopr_seconds_to_frames (settings->fade_in_s, rate), out_frames, 0};

  /* An end that has passed already, or nearly, still gets the time to end with no click. */
  if (!self->is_sounding)
    self->end = end;
  else if (end != self->asked_end)
    self->end = MAX (end, MIN (timeline->frame + MIN (glide_frames, shape.out_frames), self->end));
  self->asked_end = end;

  shape.end_frame = MIN (self->end, self->early_end);
  if (self->early_end < self->end)
    shape.out_frames = out_frames;

  if (self->is_sounding)
    wopr_fade_change (&self->fade, shape, timeline->frame, glide_frames);
  else
    wopr_fade_reset (&self->fade, shape);
  return MIN (shape.end_frame, self->finish.end_frame);
}

void
gst_wopr_fader_change_rate (GstWoprFader *self, guint from, guint to)
{
  WoprFadeShape shape = self->fade.shape;
  guint64 *frames[] = {&self->natural_end, &self->early_end, &self->asked_end, &self->end,
      &shape.in_frames, &shape.out_frames, &shape.end_frame};

  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    if (*frames[i] != WOPR_FRAME_NEVER)
      *frames[i] = gst_util_uint64_scale_round (*frames[i], to, from);
  wopr_fade_reset (&self->fade, shape);
}
