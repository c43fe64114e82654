#include "dsp/cue/mix/master.h"

#define GLIDE_S 0.02
#define CHAIN_CROSSFADE_S 0.05
#define CEILING_KNEE 0.9F

void
wopr_master_set_rate (WoprMaster *master, guint rate, guint block_frames)
{
  master->rate = rate;
  master->block_frames = block_frames;
  wopr_chain_set_rate (&master->chain, rate, block_frames);
  wopr_chain_set_rate (&master->leaving_chain, rate, block_frames);
}

static void
start_wanted_chain (WoprMaster *master)
{
  wopr_chain_init (&master->chain, &master->wanted_chain);
  wopr_chain_set_rate (&master->chain, master->rate, master->block_frames);
}

void
wopr_master_arrive (WoprMaster *master)
{
  master->master.value = master->master.target;
  master->width.value = master->width.target;
  master->level.value = master->level.target;
  master->chain_progress = 1;
  start_wanted_chain (master);
}

gboolean
wopr_master_is_at_rest (const WoprMaster *master)
{
  return wopr_chain_is_at_rest (&master->chain) && master->chain_progress >= 1 &&
      !wopr_smoother_is_moving (&master->master) && !wopr_smoother_is_moving (&master->width) &&
      !wopr_smoother_is_moving (&master->level) &&
      wopr_chain_specs_equal (&master->chain.spec, &master->wanted_chain);
}

/* This and the loops below run over the whole array, which the compiler makes vectors of. */
static void
apply_gain (WoprBlock *block, WoprRamp gain, guint frames)
{
  gfloat slope = wopr_ramp_slope (gain, frames);

  if (gain.from == 1 && gain.to == 1)
    return;
  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++) {
    block->planes[0][i] *= gain.from + slope * (gfloat) i;
    block->planes[1][i] *= gain.from + slope * (gfloat) i;
  }
}

static void
apply_width (WoprBlock *block, WoprRamp width, guint frames)
{
  gfloat slope = wopr_ramp_slope (width, frames);

  if (width.from == 1 && width.to == 1)
    return;
  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++) {
    gfloat middle = 0.5F * (block->planes[0][i] + block->planes[1][i]);
    gfloat side =
        0.5F * (block->planes[0][i] - block->planes[1][i]) * (width.from + slope * (gfloat) i);

    block->planes[0][i] = middle + side;
    block->planes[1][i] = middle - side;
  }
}

static void
run_both_chains (WoprMaster *master, WoprBlock *block, gdouble step_s)
{
  guint frames = master->block_frames;
  WoprBlock leaving = *block;
  WoprRamp share = {.from = (gfloat) wopr_raised_cosine (master->chain_progress)};

  master->chain_progress += step_s / CHAIN_CROSSFADE_S;
  share.to = (gfloat) wopr_raised_cosine (master->chain_progress);
  wopr_chain_render (&master->chain, block, frames);
  wopr_chain_render (&master->leaving_chain, &leaving, frames);
  apply_gain (block, share, frames);
  apply_gain (&leaving, (WoprRamp){1 - share.from, 1 - share.to}, frames);
  for (guint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++) {
    block->planes[0][i] += leaving.planes[0][i];
    block->planes[1][i] += leaving.planes[1][i];
  }
}

static void
run_chain (WoprMaster *master, WoprBlock *block, gdouble step_s)
{
  if (master->chain_progress >= 1 &&
      !wopr_chain_specs_equal (&master->chain.spec, &master->wanted_chain)) {
    master->leaving_chain = master->chain;
    master->chain_progress = 0;
    start_wanted_chain (master);
  }
  if (master->chain_progress < 1)
    run_both_chains (master, block, step_s);
  else
    wopr_chain_render (&master->chain, block, master->block_frames);
}

/* Leaves the knee with slope 1 and no corner, and tends to full scale. */
static gfloat
ceiling (gfloat sample)
{
  gfloat over = (fabsf (sample) - CEILING_KNEE) / (1 - CEILING_KNEE);

  if (over <= 0)
    return sample;
  return copysignf (CEILING_KNEE + (1 - CEILING_KNEE) * (1 - 1 / (1 + over + over * over)), sample);
}

/* Magnitudes order as their bits do, and a maximum of integers can be made in vectors. */
static gfloat
interleave (const WoprBlock *restrict block, gfloat *restrict out, guint frames)
{
  gint32 bits[2 * WOPR_BLOCK_MAX_FRAMES], largest = 0;
  gfloat peak;

  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++) {
    out[2 * i] = block->planes[0][i];
    out[2 * i + 1] = block->planes[1][i];
  }
  memcpy (bits, out, sizeof bits);
  for (gint i = 0; i < 2 * WOPR_BLOCK_MAX_FRAMES; i++) {
    gint32 magnitude = bits[i] & (i < 2 * (gint) frames ? G_MAXINT32 : 0);

    largest = MAX (largest, magnitude);
  }
  memcpy (&peak, &largest, sizeof peak);
  return peak;
}

gfloat
wopr_master_render (WoprMaster *master, WoprBlock *block, gfloat *out)
{
  guint frames = master->block_frames;
  gdouble step_s = (gdouble) frames / master->rate;
  gfloat peak;

  apply_gain (block, wopr_smoother_step (&master->master, step_s, GLIDE_S), frames);
  run_chain (master, block, step_s);
  apply_width (block, wopr_smoother_step (&master->width, step_s, GLIDE_S), frames);
  apply_gain (block, wopr_smoother_step (&master->level, step_s, GLIDE_S), frames);

  peak = interleave (block, out, frames);
  if (peak > CEILING_KNEE)
    for (guint i = 0; i < 2 * frames; i++)
      out[i] = ceiling (out[i]);
  return ceiling (peak);
}
