#include "dsp/kernels/voice/lanes.h"

#include "dsp/kernels/common/vector-noise.h"
#include "dsp/kernels/voice/vector-svf.h"
#include "dsp/kernels/voice/vector-table.h"

/* The table reader finds where a frame lies this many frames ahead, loads it two ahead and
 * interpolates it one ahead. So no step waits for the one before it. */
#define PLAN_LEAD_FRAMES 6

/* Indexes come out of memory faster than out of a vector. */
typedef struct {
  guint32 indexes[WOPR_LANES];
  WoprVec fraction;
} Reading;

typedef struct {
  VecRamp ramp;
  WoprVecBits drop, fraction_mask;
  WoprVec per_phase, next;
  VecNeighbours after_next;
  const gfloat *tables[WOPR_LANES];
  guint n_lanes;
} Reader;

WOPR_INLINE void
plan_reading (Reader *reader, Reading *reading)
{
  WoprVecBits phase = vec_ramp_next (&reader->ramp);
#if defined(__x86_64__) && !defined(__AVX2__)
  /* SSE2 cannot shift each lane by its own count, but it can scale a float. */
  WoprVecBits indexes = (WoprVecBits) __builtin_convertvector(
      wopr_vec_from_int ((WoprVecInt) (phase >> 16)) * (reader->per_phase * 0x1p16F), WoprVecInt);
#else
  WoprVecBits indexes = phase >> reader->drop;
#endif

  memcpy (reading->indexes, &indexes, sizeof indexes);
  reading->fraction =
      wopr_vec_from_int ((WoprVecInt) (phase & reader->fraction_mask)) * reader->per_phase;
}

WOPR_INLINE VecNeighbours
load_reading (const Reader *reader, const Reading *reading)
{
  const gfloat *pairs[WOPR_LANES];

#pragma GCC unroll 16
  for (guint lane = 0; lane < WOPR_LANES; lane++)
    pairs[lane] = reader->tables[lane] + reading->indexes[lane];
  return vec_load_neighbours (pairs, reader->n_lanes);
}

WOPR_INLINE Reader
reader_begin (const WoprLanes *voices, guint first, VecRamp ramp, Reading *readings)
{
  WoprVecBits bits = vec_load_bits (voices->bits + first);
  Reader reader = {ramp, 32 - bits, G_MAXUINT32 >> bits,
      wopr_vec_from_int ((WoprVecInt) (1 << bits)) * 0x1p-32F, .n_lanes = voices->n_voices - first};

#pragma GCC unroll 16
  for (guint lane = 0; lane < WOPR_LANES; lane++)
    reader.tables[lane] = voices->samples[first + lane];
  for (gsize frame = 0; frame < PLAN_LEAD_FRAMES; frame++)
    plan_reading (&reader, &readings[frame]);
  reader.next = vec_interpolate (load_reading (&reader, &readings[0]), readings[0].fraction);
  reader.after_next = load_reading (&reader, &readings[1]);
  return reader;
}

/* `readings` starts at this frame's. */
WOPR_INLINE WoprVec
read_next (Reader *reader, Reading *readings)
{
  WoprVec value = reader->next;

  plan_reading (reader, &readings[PLAN_LEAD_FRAMES]);
  reader->next = vec_interpolate (reader->after_next, readings[1].fraction);
  reader->after_next = load_reading (reader, &readings[2]);
  return value;
}

/* Returns the gain before the first frame. */
WOPR_INLINE WoprVec
gain_begin (const WoprLanes *voices, guint output, guint first, guint frames, WoprVec *step)
{
  WoprVec gain = wopr_vec_load (voices->gains[output].from + first);

  *step = (wopr_vec_load (voices->gains[output].to + first) - gain) * (1.0F / (gfloat) frames);
  return gain;
}

/* For an output that the main loop leaves out. */
static void
add_output (const WoprLanes *voices, guint output, guint first, const WoprVec *values,
    WoprLaneSums *sums, guint frames)
{
  static const gfloat zeros[WOPR_LANES];
  WoprVec step, gain = gain_begin (voices, output, first, frames, &step);

  /* NOLINTBEGIN(bugprone-suspicious-memory-comparison): -0 only takes longer. */
  if (memcmp (voices->gains[output].from + first, zeros, sizeof zeros) == 0 &&
      memcmp (voices->gains[output].to + first, zeros, sizeof zeros) == 0)
    return;
  /* NOLINTEND(bugprone-suspicious-memory-comparison) */
  for (gsize frame = 0; frame < frames; frame++) {
    gfloat *sum = sums->lanes[output] + frame * WOPR_LANES;

    gain += step;
    wopr_vec_store (sum, wopr_vec_load (sum) + values[frame] * gain);
  }
}

WOPR_INLINE WoprVec
load_pole_states (const WoprLanes *voices, guint first)
{
  gfloat states[WOPR_LANES];

#pragma GCC unroll 16
  for (guint lane = 0; lane < WOPR_LANES; lane++)
    states[lane] = voices->poles[first + lane] != 0 ? *voices->pole_states[first + lane] : 0;
  return wopr_vec_load (states);
}

WOPR_INLINE void
store_pole_states (const WoprLanes *voices, guint first, WoprVec states)
{
#pragma GCC unroll 8
  for (guint lane = 0; lane < WOPR_LANES; lane++)
    if (voices->poles[first + lane] != 0)
      *voices->pole_states[first + lane] = states[lane];
}

/* What a loop does. With none, it has no filter, and gains that may move. */
enum {
  FILTERED = 1 << 0,
  SWEEPS = 1 << 1,
  PLAIN = 1 << 2,
  ONE_POLE = 1 << 3,
};

WOPR_INLINE void
run (const WoprLanes *voices, guint first, WoprLanesSource source, guint form, WoprLaneSums *sums,
    guint frames)
{
  gboolean is_filtered = form & FILTERED, is_plain = form & PLAIN, has_one_pole = form & ONE_POLE;
  guint first_output = is_plain || has_one_pole ? 1 : 0;
  VecRamp ramp = {vec_load_bits (voices->phase + first), vec_load_bits (voices->step + first),
      vec_load_bits (voices->bend + first)};
  WoprVec level = wopr_vec_load (voices->level + first);
  WoprVec fall = wopr_vec_load (voices->fall + first);
  WoprVec gains[WOPR_LANES_STEREO_OUTPUTS], steps[WOPR_LANES_STEREO_OUTPUTS];
  Reading readings[WOPR_LANES_MAX_FRAMES + PLAN_LEAD_FRAMES];
  WoprVec values[WOPR_LANES_MAX_FRAMES];
  Reader reader = {0};
  VecSvf svf = {0};
  VecSweep sweep;
  gboolean is_lowpass = is_filtered && source != WOPR_LANES_NOISE;
  gfloat scale = is_lowpass ? 2 : 1;
  WoprVec pole = wopr_vec_load (voices->poles + first), pole_state = {0};

#pragma GCC unroll 3
  for (guint i = first_output; i < WOPR_LANES_STEREO_OUTPUTS; i++)
    gains[i] = gain_begin (voices, i, first, frames, &steps[i]);
  if (source == WOPR_LANES_TABLE)
    reader = reader_begin (voices, first, ramp, readings);
  if (is_filtered)
    svf = vec_svf_load (voices->filters + first);
  if (form & SWEEPS)
    vec_sweep_begin (&sweep, &svf, voices->filters + first, frames);
  if (is_lowpass)
    level *= 0.5F;
  /* The gain of the low-pass joins the level, which leaves one operation in its loop. */
  if (has_one_pole) {
    pole_state = load_pole_states (voices, first) * scale / (1 - pole);
    level *= 1 - pole;
  }

  for (gsize frame = 0; frame < frames; frame++, level *= fall) {
    WoprVec value;

    if (source == WOPR_LANES_TABLE)
      value = read_next (&reader, readings + frame);
    else if (source == WOPR_LANES_SINE)
      value = vec_sine (vec_ramp_next (&ramp));
    else
      value = vec_noise (vec_ramp_next (&ramp));
    if (form & SWEEPS)
      vec_sweep_next (&sweep, &svf);
    if (is_filtered)
      value = is_lowpass ? vec_svf_step_lowpass_doubled (&svf, value) : vec_svf_step (&svf, value);
    if (has_one_pole)
      value = pole_state = value + pole_state * pole;
    value *= level;
    if (!is_plain)
      values[frame] = value;
#pragma GCC unroll 3
    for (guint i = first_output; i < WOPR_LANES_STEREO_OUTPUTS; i++) {
      gfloat *sum = sums->lanes[i] + frame * WOPR_LANES;

      if (!is_plain)
        gains[i] += steps[i];
      wopr_vec_store (sum, wopr_vec_load (sum) + value * gains[i]);
    }
  }
  if (is_filtered)
    vec_svf_store_state (&svf, voices->filters + first);
  if (has_one_pole) {
    store_pole_states (voices, first, pole_state * (1 - pole) / scale);
    add_output (voices, 0, first, values, sums, frames);
  }
  for (guint i = WOPR_LANES_STEREO_OUTPUTS; !is_plain && i < voices->n_outputs; i++)
    add_output (voices, i, first, values, sums, frames);
}

/* Each choice is made out here, so that the compiler makes a loop for it that has no branch. */
WOPR_INLINE void
run_source (
    const WoprLanes *voices, guint first, WoprLanesSource source, WoprLaneSums *sums, guint frames)
{
  if (voices->sweeps && voices->is_plain)
    run (voices, first, source, FILTERED | SWEEPS | PLAIN, sums, frames);
  else if (voices->sweeps)
    run (voices, first, source, FILTERED | SWEEPS | ONE_POLE, sums, frames);
  else if (voices->has_one_pole && voices->is_filtered)
    run (voices, first, source, FILTERED | ONE_POLE, sums, frames);
  else if (voices->has_one_pole)
    run (voices, first, source, ONE_POLE, sums, frames);
  else if (voices->is_filtered && voices->is_plain)
    run (voices, first, source, FILTERED | PLAIN, sums, frames);
  else if (voices->is_filtered)
    run (voices, first, source, FILTERED, sums, frames);
  else if (voices->is_plain)
    run (voices, first, source, PLAIN, sums, frames);
  else
    run (voices, first, source, 0, sums, frames);
}

void
WOPR_VECTOR_NAME (wopr_lanes_run) (const WoprLanes *voices, WoprLaneSums *sums, guint frames)
{
  for (guint first = 0; first < voices->n_voices; first += WOPR_LANES) {
    if (voices->source == WOPR_LANES_TABLE)
      run_source (voices, first, WOPR_LANES_TABLE, sums, frames);
    else if (voices->source == WOPR_LANES_SINE)
      run_source (voices, first, WOPR_LANES_SINE, sums, frames);
    else
      run_source (voices, first, WOPR_LANES_NOISE, sums, frames);
  }
}
