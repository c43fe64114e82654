#include "dsp/hum/modulator.h"

#include "dsp/core/random.h"
#include "dsp/hum/wander.h"

/* A gain is worked out this often in each cycle of its bandwidth, and is straight between. */
#define POINTS_PER_CYCLE 8

/* A turn of a pulse is a table, with at least four entries to each of its gains. */
#define TABLE_BITS 10
#define TABLE_SIZE (1 << TABLE_BITS)

/* Of a gust, times its time. */
#define GUST_BANDWIDTH 1.6

typedef gfloat Quad __attribute__ ((vector_size (4 * sizeof (gfloat)), aligned (sizeof (gfloat))));

typedef struct {
  gdouble rms, bandwidth_hz;
} PulseShape;

/* A pulse or a gust. */
typedef struct {
  guint step_frames;

  const gfloat *pulse; /* with its first entry again at the end */
  guint cycle;

  const WoprHumGust *gust;
  WoprHumWander *wander;
} Curve;

struct WoprHumModulator {
  gdouble rate;
  guint frames;
  gfloat *points; /* of one curve, at each step of a period and at its end */
  guint n_gains, n_shifts;
  Curve gains[2 * WOPR_HUM_MAX_MODULATORS], shifts[WOPR_HUM_MAX_MODULATORS];
};

/* A periodic Catmull-Rom spline. `turns` is not negative. */
static gdouble
pulse_at (const WoprHumPulse *pulse, gdouble turns)
{
  guint n = pulse->n_gains, index = (guint) (turns * n);
  gdouble x = turns * n - index, a = pulse->gains[(index + n - 1) % n], b = pulse->gains[index % n];
  gdouble c = pulse->gains[(index + 1) % n], d = pulse->gains[(index + 2) % n];

  return b + 0.5 * x * (c - a + x * (2 * a - 5 * b + 4 * c - d + x * (3 * (b - c) + d - a)));
}

static PulseShape
measure_pulse (const WoprHumProfile *profile, const WoprHumPulse *pulse)
{
  gdouble freq_hz = profile->cycles[wopr_hum_profile_find_cycle (profile, pulse->cycle)].freq_hz;
  guint n = 8 * pulse->n_gains;
  gdouble power = 0, slope_power = 0, last = pulse_at (pulse, 0);

  for (guint i = 1; i <= n; i++) {
    gdouble gain = pulse_at (pulse, (gdouble) i / n);

    power += gain * gain / n;
    slope_power += (gain - last) * (gain - last) * n;
    last = gain;
  }
  /* Three times the RMS of the sidebands' distance, and at least the first two of them. */
  return (PulseShape){sqrt (power), freq_hz * fmax (2, 3 * sqrt (slope_power / power) / WOPR_TAU)};
}

gdouble
wopr_hum_modulator_bandwidth_hz (const WoprHumProfile *profile, const WoprHumNoiseSpec *spec)
{
  gdouble bandwidth_hz = 0;

  for (guint i = 0; i < spec->n_pulses; i++)
    bandwidth_hz = hypot (bandwidth_hz, measure_pulse (profile, &spec->pulses[i]).bandwidth_hz);
  for (guint i = 0; i < spec->n_gusts; i++)
    if (spec->gusts[i].level_db > 0)
      bandwidth_hz = hypot (bandwidth_hz, GUST_BANDWIDTH / spec->gusts[i].time_s);
  return bandwidth_hz;
}

static guint
choose_step (const WoprHumModulator *self, gdouble bandwidth_hz)
{
  guint step = self->frames;

  while (step > 1 && step * bandwidth_hz * POINTS_PER_CYCLE > self->rate)
    step /= 2;
  return step;
}

static Curve
pulse_curve (const WoprHumModulator *self, const WoprHumProfile *profile, const WoprHumPulse *pulse,
    const WoprHumDomain *domain)
{
  PulseShape shape = measure_pulse (profile, pulse);
  gfloat *table = WOPR_HUM_NEW0 (domain, gfloat, TABLE_SIZE + 1);

  for (guint i = 0; i <= TABLE_SIZE; i++)
    table[i] = (gfloat) (pulse_at (pulse, (gdouble) i / TABLE_SIZE) / shape.rms);
  return (Curve){choose_step (self, shape.bandwidth_hz), table,
      .cycle = wopr_hum_profile_find_cycle (profile, pulse->cycle)};
}

static Curve
gust_curve (
    const WoprHumModulator *self, const WoprHumGust *gust, const WoprHumDomain *domain, guint64 key)
{
  static const guint id = 0;

  return (Curve){choose_step (self, GUST_BANDWIDTH / gust->time_s), .gust = gust,
      .wander = wopr_hum_wander_new_shimmer (domain, key, &id, 1)};
}

WoprHumModulator *
wopr_hum_modulator_new (const WoprHumProfile *profile, const WoprHumNoiseSpec *spec,
    const WoprHumDomain *domain, guint frames, guint64 key, guint64 shared_key)
{
  WoprHumModulator *self = WOPR_HUM_NEW0 (domain, WoprHumModulator, 1);

  self->rate = wopr_hum_domain_rate (domain);
  self->frames = frames;
  self->points = WOPR_HUM_NEW0 (domain, gfloat, frames + 1);
  for (guint i = 0; i < spec->n_pulses; i++)
    self->gains[self->n_gains++] = pulse_curve (self, profile, &spec->pulses[i], domain);
  /* Level and pitch follow one curve, as the wind's do. They read it at different times. */
  for (guint i = 0; i < spec->n_gusts; i++) {
    const WoprHumGust *gust = &spec->gusts[i];
    guint64 own = gust->is_shared ? wopr_hash (shared_key, llround (gust->time_s * 1e6)) : key + i;

    if (gust->level_db > 0)
      self->gains[self->n_gains++] = gust_curve (self, gust, domain, own);
    if (gust->pitch_octaves > 0)
      self->shifts[self->n_shifts++] = gust_curve (self, gust, domain, own);
  }
  return self;
}

static gdouble
gust_at (const WoprHumModulator *self, const Curve *curve, gint64 frame, gdouble max_sigmas)
{
  gdouble value = wopr_hum_wander_read_first (
      curve->wander, (gdouble) frame / (self->rate * curve->gust->time_s));

  return CLAMP (value, -max_sigmas, max_sigmas);
}

static void
sample_gust (const WoprHumModulator *self, const Curve *curve, gint64 period, guint n_steps)
{
  gdouble sigma = curve->gust->level_db * (G_LN10 / 20);
  gint64 frame = period * self->frames;

  /* A wander that is even in dB adds power, which the second term takes back. */
  for (guint i = 0; i <= n_steps; i++, frame += curve->step_frames)
    self->points[i] =
        expf ((gfloat) (sigma * (gust_at (self, curve, frame, WOPR_HUM_MAX_SIGMAS) - sigma)));
}

/* The phase is in 64 bits, so that its rounding adds up to nothing. */
static void
sample_pulse (const WoprHumModulator *self, const Curve *curve, WoprHumTurns turns, guint n_steps)
{
  guint64 phase = (guint64) (gint64) (turns.from * 0x1p63) * 2;
  guint64 step = (guint64) (gint64) (wopr_wrap_turns (turns.by / n_steps) * 0x1p63) * 2;

  for (guint i = 0; i <= n_steps; i++, phase += step) {
    const gfloat *entry = curve->pulse + (phase >> (64 - TABLE_BITS));
    gfloat between = (gfloat) (guint32) (phase >> (32 - TABLE_BITS)) * 0x1p-32F;

    self->points[i] = entry[0] + between * (entry[1] - entry[0]);
  }
}

static void
multiply_by_lines (const gfloat *restrict points, guint n_steps, guint step, gfloat *restrict gains)
{
  const gfloat share = 1 / (gfloat) step;

  for (guint point = 0; point < n_steps; point++, gains += step) {
    gfloat from = points[point], slope = (points[point + 1] - from) * share;
    Quad line = from + slope * (Quad){0, 1, 2, 3};
    guint i = 0;

    for (; i + 4 <= step; i += 4, line += 4 * slope)
      *(Quad *) (gains + i) *= line;
    for (; i < step; i++)
      gains[i] *= from + slope * (gfloat) i;
  }
}

gboolean
wopr_hum_modulator_fill (
    WoprHumModulator *self, gint64 period, const WoprHumTurns *cycles, gfloat *gains)
{
  if (self->n_gains == 0)
    return FALSE;
  for (guint i = 0; i < self->frames; i += 4)
    *(Quad *) (gains + i) = (Quad){1, 1, 1, 1};
  for (const Curve *curve = self->gains; curve < self->gains + self->n_gains; curve++) {
    guint n_steps = self->frames / curve->step_frames;

    if (curve->pulse != NULL)
      sample_pulse (self, curve, cycles[curve->cycle], n_steps);
    else
      sample_gust (self, curve, period, n_steps);
    multiply_by_lines (self->points, n_steps, curve->step_frames, gains);
  }
  return TRUE;
}

gdouble
wopr_hum_modulator_octaves (WoprHumModulator *self, gint64 frame)
{
  gdouble octaves = 0;

  for (const Curve *curve = self->shifts; curve < self->shifts + self->n_shifts; curve++)
    octaves += curve->gust->pitch_octaves * gust_at (self, curve, frame, WOPR_HUM_MAX_PITCH_SIGMAS);
  return octaves;
}
