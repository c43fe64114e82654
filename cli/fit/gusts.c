#include "cli/fit/gusts.h"

#include <complex.h>

#include "cli/fit/numbers.h"
#include "cli/fit/wander.h"
#include "dsp/hum/profile-private.h"

/* The candidates are a gust at each of several times, impulses in place of steady noise, and deeper
 * pulses, which stand in for the buzz of tones that were too unsteady to get their phases. */
#define N_TIMES 10
#define IMPULSES N_TIMES
#define DEEPENING (N_TIMES + 1)
#define N_CANDIDATES (N_TIMES + 2)

#define MAX_DEEPENING 3.0

#define MIN_IMPULSES_PER_S 5.0

#define N_SWEEPS 30
#define MAX_SCALE 8.0

/* A slower change may as well be the microphone moving. */
#define MIN_GUSTS_RECORDED 8

/* A gust must lower chi-squared by this much, or it would only fit the measurement's own noise. */
#define MIN_GAIN 7.0

/* Bands fluctuate together as a rule, and in the render those with the same time do. */
#define MIN_SHARED_GAIN 2.0

static const gdouble times_s[N_TIMES] = {4, 2, 1, 0.5, 0.25, 0.12, 0.06, 0.03, 0.012, 0.005};

/* A gust widens a layer's spectrum by about the inverse of its time. */
static const gdouble shortest_s[WOPR_FIT_BANDS] = {0.12, 0.012, 0.005, 0.005};

/* A few Hz of rumble fluctuate much by chance, and so are easily overdone. */
static const gdouble max_levels_db[WOPR_FIT_BANDS] = {4.5, 9, 9, 9};

/* A linear model of one band's texture: each gust adds its variance times its column. */
typedef struct {
  gdouble columns[N_CANDIDATES][WOPR_TEXTURE_OCTAVES];
  gdouble wanted[WOPR_TEXTURE_OCTAVES], weights[WOPR_TEXTURE_OCTAVES];
  const gdouble *recorded, *rendered;
  gdouble limits[N_CANDIDATES];
  gdouble costs[N_CANDIDATES]; /* in chi-squared */
  guint allowed;               /* a bit for each candidate */
} Problem;

typedef struct {
  guint n, candidates[WOPR_FIT_MAX_GUSTS];
  gdouble variances[WOPR_FIT_MAX_GUSTS]; /* of the gain over its mean; 1 / rate for impulses */
  gdouble chi_squared;                   /* with the candidates' costs */
} Solution;

/* A gust moves the envelope by the noise's share of the band's power. It also scales the faster
 * fluctuation that is there without it. */
static gdouble
effect (gdouble time_s, guint octave, gdouble noise_share, gdouble variance)
{
  gdouble slower = 0;

  for (guint i = 0; i < octave; i++)
    slower += wopr_wander_share (time_s, i);
  return wopr_square (noise_share) *
      (wopr_wander_share (time_s, octave) + slower * (variance - WOPR_TEXTURE_FLOOR));
}

/* Poisson impulses fluctuate equally at every rate: with a density of 2 / rate while they are far
 * apart, and a quarter of that once they overlap. The corrections make up for taking the middle. */
static gdouble
effect_of_impulses (guint octave, gdouble noise_share)
{
  return wopr_square (noise_share) * wopr_texture_octave_hz (octave);
}

static gdouble
effect_of_deepening (const WoprFitModel *model, const WoprFitLayer *layer, guint octave)
{
  gdouble low_hz = wopr_texture_octave_hz (octave), variance = 0;

  for (const WoprFitPulse *pulse = layer->pulses; pulse < layer->pulses + layer->n_pulses; pulse++)
    for (guint k = 1; k < pulse->n_gains / 2; k++) {
      gdouble freq_hz = k * model->cycles_hz[pulse->cycle];
      double complex sum = 0;

      if (freq_hz < low_hz || freq_hz >= 2 * low_hz)
        continue;
      for (guint i = 0; i < pulse->n_gains; i++)
        sum += pulse->gains[i] * cexp (I * WOPR_TAU * k * i / pulse->n_gains);
      variance += 2 * wopr_square (cabs (sum) / pulse->n_gains);
    }
  return variance;
}

/* Noise under strong tones would have to roar to make up for what the tones lack. */
static void
set_limits (Problem *problem, guint band, gdouble noise_share, gdouble seconds)
{
  for (guint time = 0; time < N_TIMES; time++) {
    problem->limits[time] = wopr_wander_variance (max_levels_db[band] * sqrt (noise_share));
    if (times_s[time] >= shortest_s[band] && times_s[time] <= seconds / MIN_GUSTS_RECORDED)
      problem->allowed |= 1U << time;
  }
  problem->limits[DEEPENING] = MAX_DEEPENING;
  problem->allowed |= 1U << DEEPENING;
  problem->limits[IMPULSES] = 1 / MIN_IMPULSES_PER_S;
  problem->allowed |= (guint) (band > 0 && noise_share > 0.8) << IMPULSES;
}

static void
set_costs (Problem *problem, const WoprFitModel *model, guint own_band)
{
  for (guint i = 0; i < N_CANDIDATES; i++)
    problem->costs[i] = MIN_GAIN;
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    for (guint i = 0; band != own_band && i < model->layers[band].n_gusts; i++)
      for (guint time = 0; time < N_TIMES; time++)
        if (times_s[time] == model->layers[band].gusts[i].time_s)
          problem->costs[time] = MIN_SHARED_GAIN;
}

/* What the layer's gusts, impulses and deepening add, going by the columns. */
static gdouble
predict (const Problem *problem, const WoprFitLayer *layer, guint octave)
{
  gdouble variance = problem->columns[DEEPENING][octave] * layer->deepening;

  if (layer->impulses_per_s > 0)
    variance += problem->columns[IMPULSES][octave] / layer->impulses_per_s;
  for (const WoprFitGust *gust = layer->gusts; gust < layer->gusts + layer->n_gusts; gust++)
    for (guint time = 0; time < N_TIMES; time++)
      if (times_s[time] == gust->time_s)
        variance += problem->columns[time][octave] * wopr_wander_variance (gust->level_db);
  return variance;
}

/* A deep gust does more than the linear model says. Unless the columns are scaled to what the
 * render shows, the excess would be put down to the rest of the sound, and the gust dropped. */
static void
calibrate (Problem *problem, const WoprFitLayer *layer, guint octave, gdouble plain)
{
  gdouble predicted = predict (problem, layer, octave), ours = problem->rendered[octave];
  gdouble scale = predicted > plain ? CLAMP ((ours - plain) / predicted, 1, MAX_SCALE) : 1;

  for (guint i = 0; i < N_CANDIDATES; i++)
    problem->columns[i][octave] *= scale;
  problem->wanted[octave] = problem->recorded[octave] - ours + scale * predicted;
}

static Problem
pose (const WoprFitModel *model, guint band, const WoprTexture *recorded,
    const WoprTexture *rendered, const WoprTexture *plain)
{
  const WoprFitLayer *layer = &model->layers[band];
  gdouble share = wopr_fit_noise_share (model, band);
  Problem problem = {.recorded = recorded->variance[band], .rendered = rendered->variance[band]};

  set_costs (&problem, model, band);
  set_limits (&problem, band, share, recorded->seconds);
  for (guint octave = 0; octave < WOPR_TEXTURE_OCTAVES; octave++) {
    gdouble least = fmin (problem.recorded[octave], problem.rendered[octave]);

    problem.weights[octave] = wopr_texture_weight (recorded, rendered, band, octave);
    problem.columns[IMPULSES][octave] = effect_of_impulses (octave, share);
    problem.columns[DEEPENING][octave] = share * share * effect_of_deepening (model, layer, octave);
    for (guint time = 0; time < N_TIMES; time++)
      problem.columns[time][octave] = effect (times_s[time], octave, share, least);
    calibrate (&problem, layer, octave, plain->variance[band][octave]);
  }
  return problem;
}

static gdouble
shortfall (const Problem *problem, const Solution *solution, guint octave)
{
  gdouble rest = problem->wanted[octave];

  for (guint i = 0; i < solution->n; i++)
    rest -= solution->variances[i] * problem->columns[solution->candidates[i]][octave];
  return rest;
}

/* Least squares within bounds, one variance at a time. */
static void
solve (const Problem *problem, Solution *solution)
{
  for (guint step = 0; step < N_SWEEPS * solution->n; step++) {
    guint i = step % solution->n;
    const gdouble *column = problem->columns[solution->candidates[i]];
    gdouble slope = 0, curvature = G_MINDOUBLE;

    for (guint octave = 0; octave < WOPR_TEXTURE_OCTAVES; octave++) {
      slope += problem->weights[octave] * column[octave] * shortfall (problem, solution, octave);
      curvature += problem->weights[octave] * wopr_square (column[octave]);
    }
    solution->variances[i] = CLAMP (
        solution->variances[i] + slope / curvature, 0, problem->limits[solution->candidates[i]]);
  }
  solution->chi_squared = 0;
  for (guint i = 0; i < solution->n; i++)
    solution->chi_squared += problem->costs[solution->candidates[i]];
  /* By the variance that this solution would leave, or else a gust that fits well would seem
   * hardly needed, and be dropped at the next correction. */
  for (guint octave = 0; octave < WOPR_TEXTURE_OCTAVES; octave++) {
    gdouble error = shortfall (problem, solution, octave);
    gdouble expected = fmax (problem->recorded[octave] - error, WOPR_TEXTURE_FLOOR);

    solution->chi_squared +=
        problem->weights[octave] * problem->rendered[octave] / expected * error * error;
  }
}

/* Tries every set of up to WOPR_FIT_MAX_GUSTS candidates. */
static Solution
choose (const Problem *problem)
{
  Solution best = {0};

  solve (problem, &best);
  for (guint set = 1; set < 1U << N_CANDIDATES; set++) {
    Solution solution = {0};

    if (__builtin_popcount (set) > WOPR_FIT_MAX_GUSTS || (set & ~problem->allowed) != 0)
      continue;
    for (guint i = 0; i < N_CANDIDATES; i++)
      if (set & 1U << i)
        solution.candidates[solution.n++] = i;
    solve (problem, &solution);
    if (solution.chi_squared < best.chi_squared)
      best = solution;
  }
  return best;
}

static void
apply (const Solution *solution, WoprFitLayer *layer)
{
  layer->n_gusts = 0;
  layer->impulses_per_s = layer->deepening = 0;
  for (guint i = 0; i < solution->n; i++) {
    gdouble variance = solution->variances[i];

    if (solution->candidates[i] == DEEPENING)
      layer->deepening = variance;
    else if (solution->candidates[i] != IMPULSES)
      layer->gusts[layer->n_gusts++] =
          (WoprFitGust){times_s[solution->candidates[i]], wopr_wander_level_db (variance)};
    else if (variance > 1 / WOPR_HUM_MAX_IMPULSES_PER_S)
      layer->impulses_per_s = 1 / variance;
  }
}

gboolean
wopr_fit_gusts (WoprFitModel *model, const WoprTexture *recorded, const WoprTexture *rendered,
    const WoprTexture *plain)
{
  gboolean has_any = FALSE;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    WoprFitLayer *layer = &model->layers[band];
    Problem problem;
    Solution solution;

    if (layer->points->len == 0)
      continue;
    problem = pose (model, band, recorded, rendered, plain);
    solution = choose (&problem);
    apply (&solution, layer);
    has_any |= solution.n > 0;
  }
  return has_any;
}
