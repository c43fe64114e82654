/* What a fit finds. Powers are mean squares, at the recording's own level. */
#pragma once

#include "cli/fit/spectrum.h"

#define WOPR_FIT_MAX_CYCLES 6
#define WOPR_FIT_MAX_PULSES 3
#define WOPR_FIT_MAX_GUSTS 3
#define WOPR_FIT_MAX_GAINS 64

/* The noise has a layer in each of these bands, which pulses and gusts by itself. */
#define WOPR_FIT_BANDS 4
extern const guint wopr_fit_edges_hz[WOPR_FIT_BANDS + 1];

typedef struct {
  gdouble freq_hz, power;
  gdouble height;          /* of its peak in the spectrum, over the floor */
  guint first_bin, n_bins; /* that it was taken from */
  guint harmonic;          /* of `cycle`, or 0 for a partial */
  guint cycle;
  gdouble phase_turns;
} WoprFitTone;

typedef struct {
  gdouble freq_hz, density_db;
} WoprFitPoint;

typedef struct {
  guint cycle, n_gains;
  gdouble gains[WOPR_FIT_MAX_GAINS];
} WoprFitPulse;

typedef struct {
  gdouble time_s, level_db;
} WoprFitGust;

typedef struct {
  GArray *points; /* of WoprFitPoint; none if the layer is silent */
  gdouble power, width;
  gdouble impulses_per_s; /* 0 for steady noise */
  gdouble deepening;      /* adds this share to the variance of each pulse */
  guint n_pulses, n_gusts;
  WoprFitPulse pulses[WOPR_FIT_MAX_PULSES];
  WoprFitGust gusts[WOPR_FIT_MAX_GUSTS];
} WoprFitLayer;

typedef struct {
  GArray *tones; /* of WoprFitTone, from the lowest */
  guint n_cycles;
  gdouble cycles_hz[WOPR_FIT_MAX_CYCLES];
  WoprFitLayer layers[WOPR_FIT_BANDS];
  gdouble width, spacing_s, drift, voice_drift;
  WoprFitGust shimmer;
} WoprFitModel;

WoprFitModel *wopr_fit_model_new (void);
void wopr_fit_model_free (WoprFitModel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprFitModel, wopr_fit_model_free)

static inline WoprFitTone *
wopr_fit_tone (const GArray *tones, guint index)
{
  return &g_array_index (tones, WoprFitTone, index);
}

/* Of the tones from `low_hz` up to `high_hz`. */
gdouble wopr_fit_tone_power (const GArray *tones, gdouble low_hz, gdouble high_hz);

/* Of a band's tones and noise. */
gdouble wopr_fit_band_power (const WoprFitModel *self, guint band);
gdouble wopr_fit_total_power (const WoprFitModel *self);

/* Of a band's power; 0 if it has no noise. */
gdouble wopr_fit_noise_share (const WoprFitModel *self, guint band);

/* Whether a band's noise is heard, and has room for another pulse. */
gboolean wopr_fit_can_pulse (const WoprFitModel *self, guint band);
