#include "dsp/cue/mix/master.h"

#include "dsp/cue/mix/plane.h"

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

void
wopr_master_set_chain (WoprMaster *master, const WoprChainSpec *spec)
{
  master->next_chain = *spec;
  master->has_next_chain = !wopr_chain_specs_equal (&master->chain.spec, spec);
}

static void
start_next_chain (WoprMaster *master)
{
  wopr_chain_init (&master->chain, &master->next_chain);
  wopr_chain_set_rate (&master->chain, master->rate, master->block_frames);
  master->has_next_chain = FALSE;
}

void
wopr_master_snap (WoprMaster *master)
{
  wopr_smoother_snap (&master->master);
  wopr_smoother_snap (&master->width);
  wopr_smoother_snap (&master->level);
  master->chain_progress = 1;
  start_next_chain (master);
}

static void
apply_gain (WoprBlock *block, WoprRamp gain, guint n_planes, guint frames)
{
  for (guint plane = 0; plane < n_planes; plane++)
    wopr_plane_scale (block->planes[plane], gain, frames);
}

/* Of the front pair. */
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
run_both_chains (WoprMaster *master, WoprBlock *block, guint n_planes, gdouble step_s)
{
  guint frames = master->block_frames;
  WoprBlock leaving = *block;
  WoprRamp share = {.from = (gfloat) wopr_raised_cosine (master->chain_progress)};

  master->chain_progress += step_s / CHAIN_CROSSFADE_S;
  share.to = (gfloat) wopr_raised_cosine (master->chain_progress);
  wopr_chain_render (&master->chain, block, n_planes, frames);
  wopr_chain_render (&master->leaving_chain, &leaving, n_planes, frames);
  apply_gain (block, share, n_planes, frames);
  for (guint plane = 0; plane < n_planes; plane++)
    wopr_plane_add (block->planes[plane], leaving.planes[plane],
        (WoprRamp){1 - share.from, 1 - share.to}, frames);
}

static void
run_chain (WoprMaster *master, WoprBlock *block, guint n_planes, gdouble step_s)
{
  if (master->chain_progress >= 1 && master->has_next_chain) {
    master->leaving_chain = master->chain;
    master->chain_progress = 0;
    start_next_chain (master);
  }
  if (master->chain_progress < 1)
    run_both_chains (master, block, n_planes, step_s);
  else
    wopr_chain_render (&master->chain, block, n_planes, master->block_frames);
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

/* Inlined once with a constant for stereo, which is vectorised. */
static inline __attribute__ ((always_inline)) void
interleave (const WoprBlock *restrict block, gint n_planes, gfloat *restrict out)
{
  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
    for (gint plane = 0; plane < n_planes; plane++)
      out[n_planes * i + plane] = block->planes[plane][i];
}

gfloat
wopr_master_render (WoprMaster *master, WoprBlock *block, guint n_planes, gfloat *out)
{
  guint frames = master->block_frames;
  gdouble step_s = (gdouble) frames / master->rate;
  gfloat peak;

  apply_gain (block, wopr_smoother_step (&master->master, step_s, GLIDE_S), n_planes, frames);
  run_chain (master, block, n_planes, step_s);
  apply_width (block, wopr_smoother_step (&master->width, step_s, GLIDE_S), frames);
  apply_gain (block, wopr_smoother_step (&master->level, step_s, GLIDE_S), n_planes, frames);

  if (n_planes == WOPR_FRONT_PAIR)
    interleave (block, WOPR_FRONT_PAIR, out);
  else
    interleave (block, (gint) n_planes, out);
  peak = wopr_block_peak (block, n_planes, frames);
  if (peak > CEILING_KNEE)
    for (guint i = 0; i < n_planes * frames; i++)
      out[i] = ceiling (out[i]);
  return ceiling (peak);
}
