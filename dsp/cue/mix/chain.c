#include "dsp/cue/mix/chain.h"

#include "dsp/cue/mix/plane.h"

/* The limiter moves about every 0.16 ms, far inside its attack, and saves a log and an exp a frame.
 */
#define LIMITER_STEPS_PER_BLOCK 8
#define LET_GO_DB 1e-4F
#define DB_PER_NEPER ((gfloat) (20 / G_LN10))

void
wopr_chain_init (WoprChain *chain, const WoprChainSpec *spec)
{
  *chain = (WoprChain){
      .spec = *spec,
      .threshold = (gfloat) wopr_db_to_gain (spec->threshold_db),
      .gain = (gfloat) wopr_db_to_gain (spec->makeup_db),
  };
}

void
wopr_chain_set_rate (WoprChain *chain, guint rate, guint block_frames)
{
  const WoprChainSpec *spec = &chain->spec;
  gdouble step_s = (gdouble) block_frames / LIMITER_STEPS_PER_BLOCK / rate;

  if (!spec->enabled)
    return;
  chain->highpass =
      wopr_biquad_design (WOPR_FILTER_HIGHPASS, spec->highpass_hz, spec->highpass_q, rate);
  chain->lowpass =
      wopr_biquad_design (WOPR_FILTER_LOWPASS, spec->lowpass_hz, spec->lowpass_q, rate);
  chain->attack_share = (gfloat) wopr_smoothing_share (step_s, spec->attack_s);
  chain->release_share = (gfloat) wopr_smoothing_share (step_s, spec->release_s);
}

gboolean
wopr_chain_specs_equal (const WoprChainSpec *a, const WoprChainSpec *b)
{
  if (!a->enabled || !b->enabled)
    return a->enabled == b->enabled;
  return a->highpass_hz == b->highpass_hz && a->highpass_q == b->highpass_q &&
      a->lowpass_hz == b->lowpass_hz && a->lowpass_q == b->lowpass_q &&
      a->threshold_db == b->threshold_db && a->knee_db == b->knee_db && a->ratio == b->ratio &&
      a->attack_s == b->attack_s && a->release_s == b->release_s && a->makeup_db == b->makeup_db;
}

gboolean
wopr_chain_is_at_rest (const WoprChain *chain, guint n_planes)
{
  /* A low corner at a high rate makes much of a small state, hence the margin. */
  const gdouble rest = WOPR_SILENCE * 1e-3;
  gdouble high = 0, low = 0;

  for (guint plane = 0; plane < n_planes; plane++) {
    high += fabs (chain->highpass_states[plane].z1) + fabs (chain->highpass_states[plane].z2);
    low += fabs (chain->lowpass_states[plane].z1) + fabs (chain->lowpass_states[plane].z2);
  }
  return chain->reduction_db == 0 && high < rest && low < rest;
}

/* Two planes at a time, so that their filters hide each other's latency. */
static void
filter_pair (WoprChain *chain, WoprBlock *block, guint plane, guint frames)
{
  const WoprBiquad highpass = chain->highpass, lowpass = chain->lowpass;
  gfloat (*pair)[WOPR_BLOCK_MAX_FRAMES] = &block->planes[plane];
  WoprBiquadState high[2], low[2];

  memcpy (high, &chain->highpass_states[plane], sizeof high);
  memcpy (low, &chain->lowpass_states[plane], sizeof low);
  for (guint i = 0; i < frames; i++) {
    gdouble first = wopr_biquad_step (&highpass, &high[0], pair[0][i]);
    gdouble second = wopr_biquad_step (&highpass, &high[1], pair[1][i]);

    pair[0][i] = (gfloat) wopr_biquad_step (&lowpass, &low[0], first);
    pair[1][i] = (gfloat) wopr_biquad_step (&lowpass, &low[1], second);
  }
  memcpy (&chain->highpass_states[plane], high, sizeof high);
  memcpy (&chain->lowpass_states[plane], low, sizeof low);
}

/* The knee starts at the threshold, and is a parabola that meets the ratio's slope. */
static gfloat
reduction_for_peak (const WoprChain *chain, gfloat peak)
{
  gfloat knee_db = (gfloat) chain->spec.knee_db;
  gfloat over_db;

  if (peak <= chain->threshold)
    return 0;
  over_db = DB_PER_NEPER * logf (peak / chain->threshold);
  return (gfloat) (1 - 1 / chain->spec.ratio) *
      (over_db < knee_db ? over_db * over_db / (2 * knee_db) : over_db - knee_db / 2);
}

/* Peaks are held through the release first, so that a steady tone lands on the curve. */
static void
follow_peak (WoprChain *chain, gfloat peak)
{
  gfloat wanted_db = reduction_for_peak (chain, peak);

  if (wanted_db == 0 && chain->reduction_db == 0)
    return;
  chain->held_db = MAX (wanted_db, chain->held_db * (1 - chain->release_share));
  chain->reduction_db += (chain->held_db - chain->reduction_db) * chain->attack_share;
  if (MAX (chain->held_db, chain->reduction_db) < LET_GO_DB)
    chain->held_db = chain->reduction_db = 0;
  chain->gain = expf (((gfloat) chain->spec.makeup_db - chain->reduction_db) / DB_PER_NEPER);
}

static void
limit (WoprChain *chain, WoprBlock *block, guint n_planes, guint frames)
{
  gfloat peaks[WOPR_BLOCK_MAX_FRAMES] = {0}, gains[WOPR_BLOCK_MAX_FRAMES] = {0};

  for (guint plane = 0; plane < n_planes; plane++)
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      peaks[i] = MAX (peaks[i], fabsf (block->planes[plane][i]));

  for (guint step = 0; step < LIMITER_STEPS_PER_BLOCK; step++) {
    guint from = frames * step / LIMITER_STEPS_PER_BLOCK;
    guint to = frames * (step + 1) / LIMITER_STEPS_PER_BLOCK;
    gfloat gain = chain->gain, slope;

    follow_peak (chain, wopr_peak (peaks + from, to - from));
    slope = wopr_ramp_slope ((WoprRamp){gain, chain->gain}, to - from);
    for (guint i = from; i < to; i++)
      gains[i] = gain += slope;
  }

  for (guint plane = 0; plane < n_planes; plane++)
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      block->planes[plane][i] *= gains[i];
}

void
wopr_chain_render (WoprChain *chain, WoprBlock *block, guint n_planes, guint frames)
{
  if (!chain->spec.enabled)
    return;
  for (guint plane = 0; plane < n_planes; plane += 2)
    filter_pair (chain, block, plane, frames);
  if (chain->reduction_db > 0 || wopr_block_peak (block, n_planes, frames) > chain->threshold) {
    limit (chain, block, n_planes, frames);
    return;
  }
  for (guint plane = 0; plane < n_planes; plane++)
    wopr_plane_scale (block->planes[plane], (WoprRamp){chain->gain, chain->gain}, frames);
}
