#include "dsp/core/fade.h"

#define MIN_FINISH_S 0.01

static inline gdouble
ramp (guint64 position, guint64 length)
{
  if (position >= length)
    return 1.0;

  gdouble sine = wopr_quarter_sine ((gdouble) (gint64) position / (gdouble) (gint64) length);
  return sine * sine;
}

static inline gdouble
shape_gain (const WoprFadeShape *shape, guint64 frame)
{
  if (frame >= shape->end_frame)
    return 0.0;
  return ramp (frame, shape->in_frames) * ramp (shape->end_frame - 1 - frame, shape->out_frames);
}

static inline gdouble
gain_at (const WoprFade *fade, guint64 frame)
{
  gdouble gain = shape_gain (&fade->shape, frame);

  if (frame >= fade->glide_to)
    return gain;
  gain += fade->residue * ramp (fade->glide_to - frame, fade->glide_to - fade->glide_from);
  return CLAMP (gain, 0.0, 1.0);
}

void
wopr_fade_reset (WoprFade *fade, WoprFadeShape shape)
{
  *fade = (WoprFade){
      .shape = shape,
      .unity_from = shape.in_frames,
      .unity_to = shape.end_frame - MIN (shape.out_frames, shape.end_frame),
  };
}

/* The length of the fade to `end_frame` that has, at `frame`, the gain of the present one. */
static guint64
longest_fade_out (const WoprFadeShape *present, guint64 end_frame, guint64 frame)
{
  guint64 left = end_frame - 1 - frame;

  if (frame + 1 >= present->end_frame || present->end_frame - 1 - frame >= present->out_frames)
    return left;
  if (end_frame == present->end_frame)
    return present->out_frames;
  return (guint64) fmin (
      (gdouble) left * present->out_frames / (gdouble) (present->end_frame - 1 - frame), 1e18);
}

void
wopr_fade_change (WoprFade *fade, WoprFadeShape shape, guint64 frame, guint glide_frames)
{
  if (frame + 1 < shape.end_frame)
    shape.out_frames =
        MIN (shape.out_frames, longest_fade_out (&fade->shape, shape.end_frame, frame));
  if (shape.in_frames == fade->shape.in_frames && shape.out_frames == fade->shape.out_frames &&
      shape.end_frame == fade->shape.end_frame)
    return;

  gdouble residue = gain_at (fade, frame) - shape_gain (&shape, frame);

  wopr_fade_reset (fade, shape);
  if (residue == 0.0 || frame >= shape.end_frame)
    return;
  fade->residue = residue;
  fade->glide_from = frame;
  fade->glide_to = MIN (frame + glide_frames, shape.end_frame - 1);
  fade->unity_from = MAX (fade->unity_from, fade->glide_to);
}

void
wopr_fade_apply (const WoprFade *fade, gfloat *samples, guint64 frame, guint frames, guint channels)
{
  for (guint i = 0; i < frames; i++) {
    gfloat gain = (gfloat) gain_at (fade, frame + i);

    for (guint channel = 0; channel < channels; channel++)
      *samples++ *= gain;
  }
}

static inline gdouble
finish_gain (const WoprFinish *finish, const WoprFade *fade, guint64 frame)
{
  gdouble ceiling =
      finish->gain * shape_gain (&(WoprFadeShape){0, finish->out_frames, finish->end_frame}, frame);

  return fade != NULL ? fmin (ceiling, gain_at (fade, frame)) : ceiling;
}

guint64
wopr_finish_count_frames (gdouble time_s, guint rate)
{
  return wopr_seconds_to_frames (MAX (time_s, MIN_FINISH_S), rate);
}

void
wopr_finish_start (
    WoprFinish *finish, const WoprFade *fade, guint64 frame, guint64 out_frames, guint64 end_frame)
{
  if (end_frame < finish->end_frame)
    *finish = (WoprFinish){end_frame, MAX (out_frames, 1) - 1, finish_gain (finish, fade, frame)};
}

void
wopr_finish_move (WoprFinish *finish, guint64 from, guint64 to, gdouble stretch)
{
  if (!wopr_finish_has_started (finish))
    return;

  guint64 left = finish->end_frame - MIN (from, finish->end_frame);

  finish->end_frame = to + (guint64) llround ((gdouble) left * stretch);
  finish->out_frames = (guint64) llround ((gdouble) finish->out_frames * stretch);
}

void
wopr_finish_apply (const WoprFinish *finish, const WoprFade *fade, gfloat *samples, guint64 frame,
    guint frames, guint channels)
{
  for (guint i = 0; i < frames; i++) {
    gfloat gain = (gfloat) finish_gain (finish, fade, frame + i);

    for (guint channel = 0; channel < channels; channel++)
      *samples++ *= gain;
  }
}

void
wopr_crossfade (gfloat *incoming, const gfloat *outgoing, guint64 position, guint64 length_frames,
    guint frames, guint channels)
{
  gdouble step = 1.0 / (gdouble) length_frames;

  for (guint i = 0; i < frames; i++) {
    gdouble progress = (gdouble) (gint64) (position + i) * step;
    gfloat in_gain = (gfloat) wopr_quarter_sine (progress);
    gfloat out_gain = (gfloat) wopr_quarter_sine (1.0 - progress);

    for (guint at = i * channels; at < (i + 1) * channels; at++)
      incoming[at] = incoming[at] * in_gain + outgoing[at] * out_gain;
  }
}
