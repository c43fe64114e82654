/* Fades and crossfades of interleaved frames. Every gain is a function of the frame's number, so
 * how a stretch is divided between calls never changes its bytes. */
#pragma once

#include "dsp/core/units.h"

/* Raised cosines, from zero at frame 0 and to zero at the frame before `end_frame`. */
typedef struct {
  guint64 in_frames;
  guint64 out_frames;
  guint64 end_frame; /* or WOPR_FRAME_NEVER */
} WoprFadeShape;

typedef struct {
  WoprFadeShape shape;

  /* How far the gain stood from this shape when it replaced another, and when that is gone. */
  gdouble residue;
  guint64 glide_from, glide_to;

  /* The frames that need no work. */
  guint64 unity_from, unity_to;
} WoprFade;

void wopr_fade_reset (WoprFade *fade, WoprFadeShape shape);

/* Takes a new shape at `frame`, and moves the gain to it within `glide_frames`. A fade-out that
 * should have started already is shortened, so that it starts from the present gain. */
void wopr_fade_change (WoprFade *fade, WoprFadeShape shape, guint64 frame, guint glide_frames);

static inline gboolean
wopr_fade_is_unity (const WoprFade *fade, guint64 frame, guint frames)
{
  return frame >= fade->unity_from && frame + frames <= fade->unity_to;
}

void wopr_fade_apply (
    const WoprFade *fade, gfloat *samples, guint64 frame, guint frames, guint channels);

/* A last fade, which a `finish` asks for: a raised cosine from `gain` to zero at the frame before
 * `end_frame`. It is a ceiling on the gain of any other fade. */
typedef struct {
  guint64 end_frame, out_frames;
  gdouble gain;
} WoprFinish;

#define WOPR_FINISH_NONE ((WoprFinish){WOPR_FRAME_NEVER, 0, 1})
#define WOPR_MAX_FINISH_S 1e9

/* However short the time, there are enough of them not to click. */
guint64 wopr_finish_count_frames (gdouble time_s, guint rate);

/* Holds the gain at `frame`, and fades it over the last `out_frames` before `end_frame`. It does
 * nothing if it ends sooner already. `fade`, here and below, may be NULL. */
void wopr_finish_start (
    WoprFinish *finish, const WoprFade *fade, guint64 frame, guint64 out_frames, guint64 end_frame);

/* Goes on at frame `to` as it would have at `from`. `stretch` is the new rate over the old. */
void wopr_finish_move (WoprFinish *finish, guint64 from, guint64 to, gdouble stretch);

static inline gboolean
wopr_finish_has_started (const WoprFinish *finish)
{
  return finish->end_frame != WOPR_FRAME_NEVER;
}

void wopr_finish_apply (const WoprFinish *finish, const WoprFade *fade, gfloat *samples,
    guint64 frame, guint frames, guint channels);

/* Mixes `outgoing` into `incoming` at equal power, `position` frames into a crossfade. */
void wopr_crossfade (gfloat *incoming, const gfloat *outgoing, guint64 position,
    guint64 length_frames, guint frames, guint channels);

/* sin (progress * pi / 2) for progress in 0..1, to within 1e-7. */
static inline gdouble
wopr_quarter_sine (gdouble progress)
{
  gdouble x = progress * G_PI_2;
  gdouble xx = x * x;
  gdouble tail = 1.0 / 5040 - xx * (1.0 / 362880 - xx * (1.0 / 39916800));

  return x * (1.0 - xx * (1.0 / 6 - xx * (1.0 / 120 - xx * tail)));
}
