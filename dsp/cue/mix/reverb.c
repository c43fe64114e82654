/* planes → low-pass → H → short delays → H → longer delays → + → H → loop delays → taps → H
 *                                                            ↑            ↓
 *                                                            └─ damping ──┘
 *
 * Each H is a Hadamard matrix, which keeps energy and multiplies the count of echoes by 16. Every
 * delay loses what the decay takes in its length, so all paths and all modes fall at one rate. */
#include "dsp/cue/mix/reverb.h"

#include "dsp/core/random.h"
#include "dsp/cue/mix/plane.h"
#include "dsp/kernels/mix/hadamard.h"
#include "dsp/kernels/mix/one-pole.h"

#define LINES WOPR_HADAMARD_SIZE
G_STATIC_ASSERT (LINES == WOPR_MAX_CHANNELS && LINES == WOPR_MAX_ONE_POLES);

/* 1 / sqrt (LINES), with which a matrix keeps energy. */
#define MATRIX_GAIN 0.25

/* The treble dies sooner, which shortens the decay of a broad sound by up to a tenth. This splits
 * the error between that and the bass. */
#define DECAY_STRETCH 1.045

/* A longer decay has no more memory. At 30 s the modes are still only 0.3 Hz apart. */
#define LARGEST_DECAY_S 10.0

/* The longest delay of each stage of diffusion, as a share of the loop's mean delay. Together they
 * fill the gaps between several taps, and put off the return's peak by less than 50 ms. */
#define FIRST_SPREAD 0.11
#define SECOND_SPREAD 0.23

/* All delays are stretches of one ring, with one cursor. These are their ends, as frames ahead of
 * the cursor. */
typedef struct {
  guint write[LINES], read[LINES];
  gfloat gains[LINES];
} Delays;

struct WoprReverb {
  WoprHadamard *hadamard;
  WoprOnePole *one_pole;
  WoprOnePoles lowpass, damping;
  gfloat input_gains[LINES];
  Delays first, second, loop;
  guint taps[LINES];
  gfloat tap_gains[LINES];

  gdouble loss;  /* of energy, in nepers a frame */
  gdouble power; /* of the return, as foretold from the input */

  /* A copy of the ring's first block follows its end, so that any block is in one piece. */
  gfloat *ring;
  guint ring_frames, cursor;
};

/* The sum of the loop's delays, in seconds, is its count of modes in each hertz. Schroeder asks for
 * 0.15 of the decay, and this is at least twice that up to 10 s. A loop is longer than a block. */
static gdouble
mean_loop_frames (gdouble decay_s, guint rate)
{
  gdouble total_s = MIN (decay_s, sqrt (MIN (decay_s, LARGEST_DECAY_S)));

  return MAX (total_s * rate / LINES, 1.5 * WOPR_BLOCK_MAX_FRAMES);
}

/* From 0 to 1, in the `rank`th of LINES equal parts, and not too near the next. */
static gdouble
draw_place (WoprRandom *random, guint rank)
{
  return (rank + wopr_random_between (random, 0.1, 0.9)) / LINES;
}

static gfloat
draw_gain (const WoprReverb *reverb, WoprRandom *random, guint delay_frames)
{
  gdouble sign = wopr_random_next (random) < 0.5 ? -1 : 1;

  return (gfloat) (sign * MATRIX_GAIN * exp (-reverb->loss * delay_frames / 2));
}

/* The share of energy that passes these gains and a matrix. */
static gdouble
sum_squares (const gfloat *gains)
{
  gdouble sum = 0;

  for (guint i = 0; i < LINES; i++)
    sum += gains[i] * gains[i];
  return sum;
}

/* The line that has the `rank`th shortest delay. In their own order, two rows of a matrix would
 * agree on all the early echoes. Here no two agree for long, and the front pair alternates. */
static guint
line_of_rank (guint rank)
{
  static const guint8 lines[LINES] = {0, 7, 8, 1, 4, 5, 10, 9, 14, 11, 2, 3, 12, 15, 6, 13};

  return lines[rank];
}

static void
add_delay (WoprReverb *reverb, Delays *delays, guint line, guint frames, WoprRandom *random)
{
  delays->read[line] = reverb->ring_frames;
  delays->write[line] = reverb->ring_frames + frames;
  delays->gains[line] = draw_gain (reverb, random, frames);
  reverb->ring_frames += frames + WOPR_BLOCK_MAX_FRAMES;
}

static void
add_diffusion (WoprReverb *reverb, Delays *delays, gdouble longest_frames, WoprRandom *random)
{
  for (guint rank = 0; rank < LINES; rank++)
    add_delay (reverb, delays, line_of_rank (rank),
        (guint) (longest_frames * draw_place (random, rank)), random);
}

/* The delays run from 2/3 to 4/3 of their mean. The taps thin out as the delays end and second
 * echoes begin, so that the tail is level from its start. */
static void
add_loop (WoprReverb *reverb, gdouble mean_frames, WoprRandom *random)
{
  for (guint rank = 0; rank < LINES; rank++) {
    guint line = line_of_rank (rank);
    guint frames = (guint) (mean_frames * (2 + 2 * draw_place (random, rank)) / 3);
    gdouble place = draw_place (random, rank);
    gdouble tap = place < 2.0 / 3 ? place : (4 - 2 * sqrt (3 - 3 * place)) / 3;
    guint tap_frames = MIN ((guint) (mean_frames * tap), frames);

    add_delay (reverb, &reverb->loop, line, frames, random);
    reverb->taps[line] = reverb->loop.write[line] - tap_frames;
    reverb->tap_gains[line] = draw_gain (reverb, random, tap_frames);
  }
}

/* Matches the analogue filter well below its corner, which may lie past half the rate. */
static void
set_lowpass (WoprOnePoles *filters, guint line, gdouble corner_hz, gdouble gain, guint rate)
{
  gdouble step = WOPR_TAU * corner_hz / rate;

  filters->pole[line] = (gfloat) (4 / pow (step + sqrt (step * step + 4), 2));
  filters->gain[line] = (gfloat) (gain * (1 - filters->pole[line]));
}

/* The loss at f is 1 + (f / 2 damping)² times that of the bass. */
static void
set_filters (WoprReverb *reverb, gdouble damping_hz, guint rate)
{
  const Delays *loop = &reverb->loop;

  for (guint i = 0; i < LINES; i++) {
    gdouble loss = reverb->loss * (loop->write[i] - loop->read[i]);

    set_lowpass (&reverb->lowpass, i, damping_hz, 1, rate);
    set_lowpass (&reverb->damping, i, 2 * damping_hz / sqrt (loss), loop->gains[i], rate);
  }
}

/* So that each output has the energy of all the inputs. */
static void
set_input_gains (WoprReverb *reverb, WoprRandom *random)
{
  gdouble passed = sum_squares (reverb->first.gains) * sum_squares (reverb->second.gains) *
      sum_squares (reverb->tap_gains) / (1 - sum_squares (reverb->loop.gains));

  for (guint i = 0; i < LINES; i++)
    reverb->input_gains[i] = draw_gain (reverb, random, 0) * (gfloat) sqrt (LINES / passed);
}

WoprReverb *
wopr_reverb_new (gdouble decay_s, gdouble damping_hz, guint rate, guint64 key)
{
  WoprReverb *reverb = g_new0 (WoprReverb, 1);
  WoprRandom random = wopr_random_from_seed (key);
  gdouble mean_frames = mean_loop_frames (decay_s, rate);

  reverb->hadamard = wopr_hadamard_select ();
  reverb->one_pole = wopr_one_pole_select ();
  reverb->loss = 6 * G_LN10 / (DECAY_STRETCH * decay_s * rate);
  add_diffusion (reverb, &reverb->first, FIRST_SPREAD * mean_frames, &random);
  add_diffusion (reverb, &reverb->second, SECOND_SPREAD * mean_frames, &random);
  add_loop (reverb, mean_frames, &random);
  set_filters (reverb, damping_hz, rate);
  set_input_gains (reverb, &random);
  reverb->ring = g_new0 (gfloat, reverb->ring_frames + WOPR_BLOCK_MAX_FRAMES);
  return reverb;
}

void
wopr_reverb_free (WoprReverb *reverb)
{
  g_free (reverb->ring);
  g_free (reverb);
}

gsize
wopr_reverb_count_bytes (guint rate)
{
  gdouble latest_place = 0.5 + 0.4 / LINES; /* of draw_place (), over all ranks */
  gdouble line_frames = mean_loop_frames (LARGEST_DECAY_S, rate) *
      ((FIRST_SPREAD + SECOND_SPREAD) * latest_place + (2 + 2 * latest_place) / 3);

  return sizeof (WoprReverb) +
      sizeof (gfloat) * (gsize) (LINES * line_frames + (3 * LINES + 1) * WOPR_BLOCK_MAX_FRAMES);
}

gboolean
wopr_reverb_is_ringing (const WoprReverb *reverb)
{
  return reverb->power > WOPR_SILENCE * WOPR_SILENCE;
}

static void
locate (const WoprReverb *reverb, const guint *places, gfloat **lines)
{
  for (guint i = 0; i < LINES; i++) {
    guint at = reverb->cursor + places[i];

    lines[i] = reverb->ring + (at < reverb->ring_frames ? at : at - reverb->ring_frames);
  }
}

/* Sends gains × in + plus through a matrix, into `delays`. */
static void
mix_into (WoprReverb *reverb, const Delays *delays, gfloat *const *in, const gfloat *gains,
    gfloat *const *plus, guint frames)
{
  gfloat *start = reverb->ring, *end = start + reverb->ring_frames, *out[LINES];

  locate (reverb, delays->write, out);
  reverb->hadamard (out, in, gains, plus, frames);
  for (guint i = 0; i < LINES; i++) {
    if (out[i] + frames > end)
      memcpy (start, end, (out[i] + frames - end) * sizeof *end);
  }
  memcpy (end, start, WOPR_BLOCK_MAX_FRAMES * sizeof *end);
}

/* The scratch holds the inputs, and then the outputs. */
static void
run_network (WoprReverb *reverb, gfloat *const *scratch, guint n_inputs, guint frames)
{
  gfloat *delayed[LINES];

  reverb->one_pole (&reverb->lowpass, scratch, scratch, n_inputs, frames);
  mix_into (reverb, &reverb->first, scratch, reverb->input_gains, NULL, frames);
  locate (reverb, reverb->first.read, delayed);
  mix_into (reverb, &reverb->second, delayed, reverb->first.gains, NULL, frames);

  locate (reverb, reverb->loop.read, delayed);
  reverb->one_pole (&reverb->damping, scratch, delayed, LINES, frames);
  locate (reverb, reverb->second.read, delayed);
  mix_into (reverb, &reverb->loop, delayed, reverb->second.gains, scratch, frames);

  locate (reverb, reverb->taps, delayed);
  reverb->hadamard (scratch, delayed, reverb->tap_gains, NULL, frames);
  reverb->cursor = (reverb->cursor + frames) % reverb->ring_frames;
}

/* Four sums, so that none waits for another. */
static gfloat
measure_energy (const gfloat *samples, guint frames)
{
  gfloat sums[4] = {0};
  gsize frame = 0;

  for (; frame + 4 <= frames; frame += 4) {
    for (gsize i = 0; i < 4; i++)
      sums[i] += samples[frame + i] * samples[frame + i];
  }
  for (; frame < frames; frame++)
    sums[0] += samples[frame] * samples[frame];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

static void
add_return (WoprReverb *reverb, gfloat *const *planes, guint n_planes, guint frames, WoprRamp wet)
{
  gfloat share = 1 / sqrtf ((gfloat) n_planes);
  gfloat scratch[LINES][WOPR_BLOCK_MAX_FRAMES] = {0}, *lines[LINES];

  for (guint i = 0; i < LINES; i++)
    lines[i] = scratch[i];
  for (guint i = 0; i < n_planes; i++)
    wopr_plane_add (scratch[i], planes[i], wet, frames);
  run_network (reverb, lines, n_planes, frames);
  for (guint i = 0; i < n_planes; i++)
    wopr_plane_add (planes[i], scratch[i], (WoprRamp){share, share}, frames);
}

void
wopr_reverb_render (WoprReverb *reverb, WoprBlock *block, guint n_planes,
    guint32 silent_planes_mask, guint frames, WoprRamp wet)
{
  gfloat *planes[WOPR_MAX_CHANNELS], most_wet = MAX (wet.from, wet.to);
  guint n_heard = 0;

  for (guint i = 0; i < n_planes; i++) {
    if ((silent_planes_mask & (1U << i)) == 0)
      planes[n_heard++] = block->planes[i];
  }
  for (guint i = 0; i < n_heard && most_wet > 0; i++)
    reverb->power += reverb->loss * most_wet * most_wet * measure_energy (planes[i], frames);
  if (!wopr_reverb_is_ringing (reverb)) {
    reverb->power = 0;
    return;
  }
  add_return (reverb, planes, n_heard, frames, wet);
  reverb->power *= exp (-reverb->loss * frames);
}
