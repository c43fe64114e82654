#include "dsp/cue/mix/space.h"

#include "dsp/cue/mix/plane.h"

/* Butterworth: any resonance would make a loop with 0.95 of feedback grow. */
#define LOWPASS_Q (G_SQRT2 / 2)

/* Taps go in fours, so that their filters run side by side and hide each other's latency. */
#define BATCH 4
G_STATIC_ASSERT (WOPR_MAX_TAPS % BATCH == 0);

typedef struct {
  gfloat *line;
  guint length, cursor;
  gfloat gains[WOPR_FRONT_PAIR];
  WoprBiquadState lowpass;
} Tap;

struct WoprSpace {
  Tap taps[WOPR_MAX_TAPS];
  guint n_taps;
  WoprBiquad lowpass;
  gfloat feedback;
  guint longest_frames;
  guint quiet_frames; /* since anything above silence entered a line */
};

WoprSpace *
wopr_space_new (const WoprSpaceSpec *spec, guint rate)
{
  WoprSpace *space = g_new0 (WoprSpace, 1);

  space->n_taps = spec->n_taps;
  space->feedback = (gfloat) spec->feedback;
  space->lowpass = wopr_biquad_design (WOPR_FILTER_LOWPASS, spec->lowpass_hz, LOWPASS_Q, rate);
  for (guint i = 0; i < spec->n_taps; i++) {
    Tap *tap = &space->taps[i];
    gdouble left, right;

    wopr_pan_gains (spec->taps[i].pan, &left, &right);
    tap->gains[0] = (gfloat) left;
    tap->gains[1] = (gfloat) right;
    tap->length = MAX (1, (guint) wopr_seconds_to_frames (spec->taps[i].delay_s, rate));
    tap->line = g_new0 (gfloat, tap->length);
    space->longest_frames = MAX (space->longest_frames, tap->length);
  }
  space->quiet_frames = space->longest_frames;
  return space;
}

void
wopr_space_free (WoprSpace *space)
{
  for (guint i = 0; i < space->n_taps; i++)
    g_free (space->taps[i].line);
  g_free (space);
}

void
wopr_space_carry_on (WoprSpace *space, const WoprSpace *other)
{
  if (!wopr_space_is_ringing (other))
    return;
  for (guint i = 0; i < space->n_taps; i++) {
    const Tap *from = &other->taps[i];
    Tap *to = &space->taps[i];

    /* The nearest frame will do: the tap's low-pass comes next. */
    for (guint64 frame = 0; frame < to->length; frame++)
      to->line[frame] =
          from->line[(from->cursor + frame * from->length / to->length) % from->length];
    to->lowpass = from->lowpass;
  }
  space->quiet_frames = 0;
}

gboolean
wopr_space_is_ringing (const WoprSpace *space)
{
  return space->quiet_frames < space->longest_frames;
}

/* Returns the peak of what it wrote to the lines. `n_taps` is a constant wherever it is inlined. */
static inline __attribute__ ((always_inline)) gfloat
run_batch (const WoprSpace *space, Tap *first, guint n_taps, const gfloat *input,
    WoprBlock *returns, guint frames)
{
  const WoprBiquad lowpass = space->lowpass;
  const gfloat feedback = space->feedback;
  Tap taps[BATCH];
  gfloat peak = 0;

  memcpy (taps, first, n_taps * sizeof *taps);
  for (guint i = 0; i < frames; i++) {
    gfloat left = 0, right = 0, loudest = 0;

#pragma GCC unroll 4
    for (guint t = 0; t < n_taps; t++) {
      Tap *tap = &taps[t];
      gfloat echo = (gfloat) wopr_biquad_step (&lowpass, &tap->lowpass, tap->line[tap->cursor]);
      gfloat written = input[i] + feedback * echo;

      tap->line[tap->cursor] = written;
      if (++tap->cursor == tap->length)
        tap->cursor = 0;
      loudest = MAX (loudest, fabsf (written));
      left += tap->gains[0] * echo;
      right += tap->gains[1] * echo;
    }
    returns->planes[0][i] += left;
    returns->planes[1][i] += right;
    peak = MAX (peak, loudest);
  }
  memcpy (first, taps, n_taps * sizeof *taps);
  return peak;
}

static gfloat
run_taps (WoprSpace *space, Tap *first, guint n_taps, WoprBlock *returns, guint frames)
{
  switch (n_taps) {
    case 1:
      return run_batch (space, first, 1, returns->send, returns, frames);
    case 2:
      return run_batch (space, first, 2, returns->send, returns, frames);
    case 3:
      return run_batch (space, first, 3, returns->send, returns, frames);
    default:
      return run_batch (space, first, BATCH, returns->send, returns, frames);
  }
}

void
wopr_space_render (
    WoprSpace *space, WoprBlock *block, guint frames, WoprRamp input, WoprRamp output)
{
  gfloat peak = 0;
  WoprBlock returns;

  if (!wopr_space_is_ringing (space) &&
      (space->n_taps == 0 ||
          wopr_plane_peak (block->send, frames) * MAX (input.from, input.to) < WOPR_SILENCE))
    return;

  wopr_block_clear (&returns, WOPR_FRONT_PAIR);
  wopr_plane_add (returns.send, block->send, input, frames);
  for (guint t = 0; t < space->n_taps; t += BATCH) {
    gfloat written = run_taps (space, &space->taps[t], space->n_taps - t, &returns, frames);

    peak = MAX (peak, written);
  }
  for (guint plane = 0; plane < WOPR_FRONT_PAIR; plane++)
    wopr_plane_add (block->planes[plane], returns.planes[plane], output, frames);
  space->quiet_frames = peak < WOPR_SILENCE ? space->quiet_frames + frames : 0;
}
