#include "dsp/hum/modulator.h"

#include "dsp/hum/wander.h"

/* A gain is worked out this often in each cycle of its bandwidth, and is straight between. */
#define POINTS_PER_CYCLE 16

/* Of a gust, times its time. */
#define GUST_BANDWIDTH 1.6

typedef gfloat Quad __attribute__ ((vector_size (4 * sizeof (gfloat)), aligned (sizeof (gfloat))));

typedef struct {
  gdouble rms, bandwidth_hz;
} PulseShape;

/* A pulse or a gust. */
typedef struct {
  guint step_frames;

  const WoprHumPulse *pulse;
  guint cycle;
  gdouble scale;

  const WoprHumGust *gust;
  WoprHumWander *wander;
} Curve;

struct WoprHumModulator {
  gdouble rate;
  guint frames;
  guint n_gains, n_shifts;
  Curve gains[2 * WOPR_HUM_MAX_MODULATORS], shifts[WOPR_HUM_MAX_MODULATORS];
};

/* A periodic Catmull-Rom spline. `turns` is not negative. */
static inline gdouble
pulse_at (const WoprHumPulse *pulse, gdouble turns)
{
  gint n = (gint) pulse->n_gains;
  gdouble at = (turns - (gdouble) (gint64) turns) * n;
  gint index = MIN ((gint) at, n - 1), next = index + 1 < n ? index + 1 : 0;
  gdouble x = at - index, a = pulse->gains[(index > 0 ? index : n) - 1], b = pulse->gains[index];
  gdouble c = pulse->gains[next], d = pulse->gains[next + 1 < n ? next + 1 : 0];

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
gust_curve (
    const WoprHumModulator *self, const WoprHumGust *gust, const WoprHumDomain *domain, guint64 key)
{
  static const guint id = 0;

  return (Curve){choose_step (self, GUST_BANDWIDTH / gust->time_s), .gust = gust,
      .wander = wopr_hum_wander_new_shimmer (domain, key, &id, 1)};
}

WoprHumModulator *
wopr_hum_modulator_new (const WoprHumProfile *profile, const WoprHumNoiseSpec *spec,
    const WoprHumDomain *domain, guint frames, guint64 key)
{
  WoprHumModulator *self = WOPR_HUM_NEW0 (domain, WoprHumModulator, 1);

  self->rate = wopr_hum_domain_rate (domain);
  self->frames = frames;
  for (const WoprHumPulse *pulse = spec->pulses; pulse < spec->pulses + spec->n_pulses; pulse++) {
    PulseShape shape = measure_pulse (profile, pulse);

    self->gains[self->n_gains++] = (Curve){choose_step (self, shape.bandwidth_hz), pulse,
        wopr_hum_profile_find_cycle (profile, pulse->cycle), .scale = 1 / shape.rms};
  }
  /* Level and pitch follow one curve, as the wind's do. They read it at different times. */
  for (guint i = 0; i < spec->n_gusts; i++) {
    if (spec->gusts[i].level_db > 0)
      self->gains[self->n_gains++] = gust_curve (self, &spec->gusts[i], domain, key + i);
    if (spec->gusts[i].pitch_octaves > 0)
      self->shifts[self->n_shifts++] = gust_curve (self, &spec->gusts[i], domain, key + i);
  }
  return self;
}

static gdouble
gust_at (const WoprHumModulator *self, const Curve *curve, gint64 frame, gdouble max_sigmas)
{
  gdouble values[WOPR_PHASOR_GROUP];

  wopr_hum_wander_read (
      curve->wander, (gdouble) frame / (self->rate * curve->gust->time_s), values);
  return CLAMP (values[0], -max_sigmas, max_sigmas);
}

static inline gfloat
gain_at (const WoprHumModulator *self, const Curve *curve, gint64 period, WoprHumTurns per_frame,
    guint frame)
{
  if (curve->pulse != NULL)
    return (gfloat) (curve->scale * pulse_at (curve->pulse, per_frame.from + per_frame.by * frame));

  gdouble sigma = curve->gust->level_db * (G_LN10 / 20);
  gdouble value = gust_at (self, curve, period * self->frames + frame, WOPR_HUM_MAX_SIGMAS);

  /* A wander that is even in dB adds power, which the second term takes back. */
  return expf ((gfloat) (sigma * (value - sigma)));
}

static void
apply_curve (const WoprHumModulator *self, const Curve *curve, gint64 period, WoprHumTurns turns,
    gfloat *restrict gains)
{
  const WoprHumTurns per_frame = {turns.from + 1, turns.by / self->frames};
  const guint step = curve->step_frames;
  const gfloat share = 1 / (gfloat) step;
  gfloat from = gain_at (self, curve, period, per_frame, 0);

  for (guint frame = 0; frame < self->frames; frame += step) {
    gfloat to = gain_at (self, curve, period, per_frame, frame + step), slope = (to - from) * share;
    Quad ramp = from + slope * (Quad){0, 1, 2, 3};
    guint i = 0;

    for (; i + 4 <= step; i += 4, ramp += 4 * slope)
      *(Quad *) (gains + frame + i) *= ramp;
    for (; i < step; i++)
      gains[frame + i] *= from + slope * (gfloat) i;
    from = to;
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
  for (const Curve *curve = self->gains; curve < self->gains + self->n_gains; curve++)
    apply_curve (self, curve, period, cycles[curve->cycle], gains);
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
