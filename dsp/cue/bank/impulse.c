#include "dsp/cue/bank/impulse.h"

#include "dsp/core/units.h"

#define FADE_IN_S 0.004

/* The level at which Web Audio's convolver runs an impulse. */
#define RMS_TIMES_RATE (0.00125 * 44100)

#define MODE_AMPLITUDE 0.05
#define MODE_INAUDIBLE 1e-9

#define SINC_REACH 8 /* zero crossings on each side */
#define SINC_STEPS 256

/* Noise that grows duller as it dies. */
static void
write_noise (gfloat *out, gsize frames, guint64 key)
{
  gdouble dulling = exp (-4.0 / frames), dying = exp (-6.5 / frames);
  gdouble brightness = 0.8, level = 1.0, smoothed = 0;

  for (gsize i = 0; i < frames; i++) {
    smoothed += (0.15 + brightness) * (2.0 * wopr_hash_uniform (key, i) - 1.0 - smoothed);
    out[i] = smoothed * level;
    brightness *= dulling;
    level *= dying;
  }
}

static void
add_mode (gfloat *out, gsize frames, gdouble freq_hz, gdouble decay_per_s)
{
  gdouble shrink = exp (-decay_per_s / WOPR_IMPULSE_RATE),
          angle = WOPR_TAU * freq_hz / WOPR_IMPULSE_RATE;
  gdouble cosine = shrink * cos (angle), sine = shrink * sin (angle);
  gdouble real = MODE_AMPLITUDE, imaginary = 0;
  gsize audible = wopr_seconds_to_frames (-log (MODE_INAUDIBLE) / decay_per_s, WOPR_IMPULSE_RATE);

  if (angle >= G_PI)
    return;
  for (gsize i = 0; i < MIN (frames, audible); i++) {
    gdouble turned = real * cosine - imaginary * sine;

    out[i] += imaginary;
    imaginary = real * sine + imaginary * cosine;
    real = turned;
  }
}

static void
fade_in_and_scale (gfloat *samples, gsize frames, gdouble rms)
{
  gdouble energy = 0, scale;

  for (gsize i = 0; i < frames; i++) {
    samples[i] *= MIN (i / (FADE_IN_S * WOPR_IMPULSE_RATE), 1.0);
    energy += (gdouble) samples[i] * samples[i];
  }
  scale = energy > 0 ? rms / sqrt (energy / frames) : 0;
  for (gsize i = 0; i < frames; i++)
    samples[i] *= scale;
}

/* One side of a sinc under a Blackman window, with a zero to spare at its end. */
static gfloat *
sinc_table_new (void)
{
  gfloat *table = g_new0 (gfloat, SINC_REACH * SINC_STEPS + 2);

  table[0] = 1;
  for (guint i = 1; i < SINC_REACH * SINC_STEPS; i++) {
    gdouble angle = G_PI * i / SINC_STEPS, across = angle / SINC_REACH;

    table[i] = sin (angle) / angle * (0.42 + 0.5 * cos (across) + 0.08 * cos (2.0 * across));
  }
  return table;
}

/* The value at `position`, keeping `bandwidth` of what the samples hold. */
static gfloat
interpolate (
    const gfloat *samples, gsize frames, const gfloat *sinc, gdouble position, gdouble bandwidth)
{
  gdouble reach = SINC_REACH / bandwidth;
  gint first = (gint) MAX (position - reach + 1.0, 0.0);
  gint last = (gint) MIN (position + reach, frames - 1.0);
  gfloat stride = bandwidth * SINC_STEPS, offset = (first - position) * stride, sum = 0;

  for (gint i = 0; i <= last - first; i++) {
    gfloat place = fabsf (offset + i * stride);
    gint step = (gint) place;

    sum += samples[first + i] * (sinc[step] + (place - step) * (sinc[step + 1] - sinc[step]));
  }
  return sum * bandwidth;
}

static gfloat *
resample (
    const gfloat *native, gsize native_frames, guint rate, gsize frames, const gint *cancelled)
{
  g_autofree gfloat *sinc = sinc_table_new ();
  g_autofree gfloat *out = g_new (gfloat, frames);
  gdouble step = (gdouble) WOPR_IMPULSE_RATE / rate, bandwidth = MIN (1.0 / step, 1.0);

  for (gsize i = 0; i < frames; i++) {
    if (g_atomic_int_get (cancelled))
      return NULL;
    out[i] = interpolate (native, native_frames, sinc, i * step, bandwidth);
  }
  return g_steal_pointer (&out);
}

gfloat *
wopr_impulse_new (const WoprReverbSpec *reverb, guint channel, guint64 seed, guint rate,
    gsize *frames, const gint *cancelled)
{
  gsize native_frames = MAX (wopr_seconds_to_frames (reverb->length_s, WOPR_IMPULSE_RATE), 1);
  g_autofree gfloat *native = g_new (gfloat, native_frames);
  guint64 key = wopr_hash (wopr_hash (seed, wopr_hash_text ("impulse")), channel);

  write_noise (native, native_frames, key);
  for (guint mode = 0; mode < reverb->n_modes; mode++)
    add_mode (
        native, native_frames, reverb->modes_hz[mode] * (1.0 + 0.003 * channel), 9.0 + 4.0 * mode);
  fade_in_and_scale (native, native_frames, RMS_TIMES_RATE / rate);

  *frames = MAX (wopr_seconds_to_frames (reverb->length_s, rate), 1);
  if (rate == WOPR_IMPULSE_RATE)
    return g_steal_pointer (&native);
  return resample (native, native_frames, rate, *frames, cancelled);
}
