#include "cli/fit/levels.h"

#include "cli/fit/numbers.h"
#include "dsp/core/biquad.h"

/* A band this far under the whole is not heard, and so its changes do not count. */
#define MASKED_DB (-45.0)

static const gdouble edges_hz[WOPR_LEVEL_BANDS + 1] = {20, 125, 500, 2000, 6000, 20000};

typedef struct {
  WoprBiquad highpass[WOPR_LEVEL_BANDS], lowpass[WOPR_LEVEL_BANDS];
  WoprBiquadState highpass_state[WOPR_STEREO][WOPR_LEVEL_BANDS];
  WoprBiquadState lowpass_state[WOPR_STEREO][WOPR_LEVEL_BANDS];
} Filters;

static void
design_filters (Filters *filters)
{
  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++) {
    filters->highpass[band] =
        wopr_biquad_design (WOPR_FILTER_HIGHPASS, edges_hz[band], M_SQRT1_2, WOPR_FIT_RATE);
    filters->lowpass[band] =
        wopr_biquad_design (WOPR_FILTER_LOWPASS, edges_hz[band + 1], M_SQRT1_2, WOPR_FIT_RATE);
  }
}

static void
measure_block (Filters *filters, const gfloat *samples, gdouble *powers)
{
  for (guint i = 0; i < WOPR_STEREO * WOPR_LEVEL_BLOCK; i++)
    for (guint band = 0, c = i % WOPR_STEREO; band < WOPR_LEVEL_BANDS; band++) {
      gdouble high = wopr_biquad_step (
          &filters->highpass[band], &filters->highpass_state[c][band], samples[i]);

      powers[band] += wopr_square (
          wopr_biquad_step (&filters->lowpass[band], &filters->lowpass_state[c][band], high));
    }
  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    powers[band] /= WOPR_STEREO * WOPR_LEVEL_BLOCK;
}

static void
hide_masked_bands (WoprLevels *self)
{
  gdouble least_db = wopr_quantile (self->total_db, self->n_blocks, 0.5) + MASKED_DB;

  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    for (guint block = 0; block < self->n_blocks; block++)
      self->db[band][block] = fmax (self->db[band][block], least_db);
}

WoprLevels *
wopr_levels_new (const WoprClip *clip)
{
  WoprLevels *self = g_new (WoprLevels, 1);
  Filters filters = {0};

  design_filters (&filters);
  self->n_blocks = clip->n_frames / WOPR_LEVEL_BLOCK;
  self->total_db = g_new (gdouble, self->n_blocks);
  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    self->db[band] = g_new (gdouble, self->n_blocks);
  for (gsize block = 0; block < self->n_blocks; block++) {
    gdouble powers[WOPR_LEVEL_BANDS] = {0};

    measure_block (&filters, clip->samples + block * WOPR_STEREO * WOPR_LEVEL_BLOCK, powers);
    for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
      self->db[band][block] = wopr_power_to_db (powers[band]);
    self->total_db[block] = wopr_power_to_db (wopr_sum (powers, 0, WOPR_LEVEL_BANDS));
  }
  hide_masked_bands (self);
  return self;
}

void
wopr_levels_free (WoprLevels *self)
{
  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    g_free (self->db[band]);
  g_free (self->total_db);
  g_free (self);
}
