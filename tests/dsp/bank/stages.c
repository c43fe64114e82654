/* The stages of a sample, each on its own. */
#include "dsp/core/units.h"
#include "dsp/cue/bank/convolver.h"
#include "dsp/cue/bank/impulse.h"
#include "dsp/cue/bank/sample.h"
#include "dsp/cue/bank/saturator.h"
#include "tests/support/measure.h"

#define RATE 48000
#define LEAD (WOPR_SAMPLE_MARGIN_FRAMES + 4)

static const gint never = FALSE, at_once = TRUE;

static gfloat *
noise_new (guint64 key, gsize frames)
{
  gfloat *noise = g_new (gfloat, frames);

  for (gsize i = 0; i < frames; i++)
    noise[i] = 2 * wopr_hash_uniform (key, i) - 1;
  return noise;
}

/* Three chunks go in, of which the second is silent. */
static void
assert_matches_direct_convolution (gsize impulse_frames)
{
  g_autofree gfloat *impulse = noise_new (1, impulse_frames);
  g_autoptr (WoprResponse) response = wopr_response_new (impulse, impulse_frames, &never);
  g_autoptr (WoprConvolver) convolver = wopr_convolver_new (response);
  gsize chunk = wopr_response_get_chunk_frames (response), n_chunks = impulse_frames / chunk + 6;
  g_autofree gfloat *in = noise_new (2, 3 * chunk);
  g_autofree gfloat *out = g_new0 (gfloat, (n_chunks + 1) * chunk);

  memset (in + chunk, 0, chunk * sizeof (gfloat));
  for (gsize i = 0; i < n_chunks; i++)
    wopr_convolver_add (convolver, i == 0 || i == 2 ? in + i * chunk : NULL, 0.5F, out + i * chunk);

  for (gsize frame = 0; frame < n_chunks * chunk; frame += 1 + impulse_frames / 300) {
    gdouble sum = 0;

    for (gsize i = 0; i < 3 * chunk && i <= frame; i++)
      if (frame - i < impulse_frames)
        sum += (gdouble) in[i] * impulse[frame - i];
    assert_near (out[frame], 0.5 * sum, 1e-6 * sqrt (MIN (impulse_frames, 2 * chunk)));
  }
}

static void
test_convolution_matches_direct_convolution (void)
{
  static const gsize lengths[] = {1, 77, 1280, 1281, 21601, 67201, 140001};

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    assert_matches_direct_convolution (lengths[i]);
}

static Signal
impulse_new (const WoprReverbSpec *reverb, guint channel, guint rate)
{
  Signal signal = {.stride = 1, .rate = rate};

  signal.samples = wopr_impulse_new (reverb, channel, 7, rate, &signal.frames, &never);
  return signal;
}

static void
owned_clear (Signal *signal)
{
  g_free ((gpointer) signal->samples);
}

typedef Signal OwnedSignal;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OwnedSignal, owned_clear)

static gdouble
correlation (Signal a, Signal b, gsize lag)
{
  gdouble sum = 0;

  for (gsize i = lag; i < a.frames; i++)
    sum += signal_at (a, i) * signal_at (b, i - lag);
  return sum / a.frames / (signal_rms (a) * signal_rms (b));
}

/* Uniform noise through y += k (x - y) has variance k / (3 (2 - k)). */
static gdouble
noise_rms_at (gdouble progress)
{
  gdouble k = 0.15 + 0.8 * exp (-4 * progress);

  return sqrt (k / (3 * (2 - k))) * exp (-6.5 * progress);
}

static void
test_impulse_dies_and_dulls_by_its_law (void)
{
  const WoprReverbSpec reverb = {.length_s = 4};
  g_auto (OwnedSignal) left = impulse_new (&reverb, 0, RATE);
  g_auto (OwnedSignal) right = impulse_new (&reverb, 1, RATE);
  gdouble start_rms = signal_rms (signal_slice (left, 0.1, 0.3));

  g_assert_cmpuint (left.frames, ==, 4 * RATE);
  assert_near (signal_rms (left), 0.00125 * 44100 / RATE, 1e-8);
  assert_near (correlation (left, right, 0), 0, 0.03);
  for (guint second = 1; second < 4; second++) {
    Signal slice = signal_slice (left, second - 0.1, second + 0.1);

    assert_near (to_db (signal_rms (slice) / start_rms),
        to_db (noise_rms_at (second / 4.0) / noise_rms_at (0.05)), 0.5);
    assert_near (correlation (slice, slice, 1), 0.85 - 0.8 * exp (-1.0 * second), 0.03);
  }

  /* Noise of one level, under a straight rise, has 1 / √3 of that level. */
  g_assert_cmpfloat (signal_at (left, 0), ==, 0);
  assert_near (
      signal_rms (signal_slice (left, 0, 0.004)) / signal_rms (signal_slice (left, 0.004, 0.02)),
      1 / sqrt (3), 0.07);
}

static void
test_impulse_rings_at_its_modes (void)
{
  static const gdouble modes_hz[] = {431, 2390};
  const WoprReverbSpec plain = {.length_s = 0.45}, ringing = {0.45, modes_hz, 2};

  for (guint c = 0; c < 2; c++) {
    g_auto (OwnedSignal) noise = impulse_new (&plain, c, RATE);
    g_auto (OwnedSignal) both = impulse_new (&ringing, c, RATE);
    gdouble energy = 0, scale;

    /* The two share their noise, and differ in scale by the little that the modes add. */
    for (gsize i = 0; i < noise.frames; i++)
      energy += pow (noise_rms_at ((gdouble) i / noise.frames) * MIN (i / 192.0, 1), 2);
    scale = signal_rms (noise) / sqrt (energy / noise.frames);
    for (gsize i = 192; i < noise.frames; i += 7) {
      gdouble t = (gdouble) i / RATE, expected = 0;

      for (guint m = 0; m < 2; m++)
        expected +=
            0.05 * sin (WOPR_TAU * modes_hz[m] * (1 + 0.003 * c) * t) * exp (-(9.0 + 4 * m) * t);
      assert_near ((signal_at (both, i) - signal_at (noise, i)) / scale, expected,
          0.05 * (fabs (expected) + fabs (signal_at (noise, i)) / scale) + 1e-6);
    }
  }
}

static gdouble
gain_at (Signal impulse, gdouble freq_hz)
{
  gdouble real = 0, imaginary = 0;

  for (gsize i = 0; i < impulse.frames; i++) {
    real += signal_at (impulse, i) * cos (WOPR_TAU * freq_hz * i / impulse.rate);
    imaginary += signal_at (impulse, i) * sin (WOPR_TAU * freq_hz * i / impulse.rate);
  }
  return hypot (real, imaginary);
}

static void
test_impulse_is_the_same_room_at_every_rate (void)
{
  static const guint rates[] = {8000, 22050, 44100, 96001, 384000};
  static const gdouble freqs_hz[] = {60, 431, 1000, 2500};
  const WoprReverbSpec reverb = {0.1, freqs_hz + 1, 1};
  g_auto (OwnedSignal) native = impulse_new (&reverb, 0, RATE);

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_auto (OwnedSignal) other = impulse_new (&reverb, 0, rates[r]);

    for (guint f = 0; f < G_N_ELEMENTS (freqs_hz); f++)
      assert_near (gain_at (other, freqs_hz[f]), gain_at (native, freqs_hz[f]), 0.001);
    if (rates[r] >= 44100)
      assert_near (to_db (signal_rms (other)), to_db (0.00125 * 44100 / rates[r]), 0.5);
  }
}

static void
test_slow_stages_give_up_when_cancelled (void)
{
  const WoprReverbSpec reverb = {.length_s = 0.1};
  g_autofree gfloat *noise = noise_new (1, 5000);
  gsize frames;

  g_assert_null (wopr_impulse_new (&reverb, 0, 0, 96000, &frames, &at_once));
  g_assert_null (wopr_response_new (noise, 5000, &at_once));
}

static Signal
saturated_sine_new (gdouble freq_hz, gdouble amplitude, gdouble drive)
{
  const gsize frames = 9600, first_part = 777;
  g_autoptr (WoprSaturator) saturator = wopr_saturator_new (drive);
  gfloat *samples = g_new (gfloat, frames);

  for (gsize i = 0; i < frames; i++)
    samples[i] = amplitude * sin (WOPR_TAU * freq_hz * i / RATE);
  wopr_saturator_process (saturator, samples, first_part);
  wopr_saturator_process (saturator, samples + first_part, frames - first_part);
  return (Signal){samples, frames, 1, RATE};
}

static void
test_saturation_follows_tanh (void)
{
  static const gdouble drives[] = {0, 0.3, 1.4, 8};

  for (guint d = 0; d < G_N_ELEMENTS (drives); d++) {
    g_auto (OwnedSignal) out = saturated_sine_new (100, 1.5, drives[d]);

    for (gsize i = 100; i < out.frames; i++) {
      gdouble in = 1.5 * sin (WOPR_TAU * 100 * (i - WOPR_SATURATOR_DELAY_FRAMES) / RATE);

      assert_near (
          signal_at (out, i), drives[d] > 0 ? tanh (drives[d] * in) / tanh (drives[d]) : in, 1e-4);
    }
  }
}

/* Without oversampling, the fifth harmonic of 7 kHz would fold to 13 kHz, 23 dB down. */
static void
test_saturation_does_not_fold_harmonics_back (void)
{
  g_auto (OwnedSignal) out = saturated_sine_new (7000, 1, 3);
  gdouble fundamental = signal_amplitude_at (out, 7000);

  g_assert_cmpfloat (to_db (signal_amplitude_at (out, 13000) / fundamental), <, -75);
}

/* The right channel is twice the left, and both die with a time constant of `decay_s`. */
static WoprSample
finish_decay (gdouble peak, gdouble decay_s)
{
  WoprRawSample raw = {.lead_frames = LEAD, .frames = RATE, .rate = RATE};

  for (guint c = 0; c < 2; c++) {
    raw.channels[c] = noise_new (c, LEAD + RATE);
    for (guint i = 0; i < RATE; i++)
      raw.channels[c][LEAD + i] = -peak * (c + 1) / 2 * exp (-1.0 * i / RATE / decay_s);
  }
  return wopr_sample_finish (&raw, 0.005, 0.03);
}

static void
assert_trimmed_by_the_law (gdouble decay_s, guint frames, guint fade_frames)
{
  WoprSample sample = finish_decay (0.2, decay_s);

  g_assert_cmpuint (sample.frames, ==, frames);
  g_assert_cmpuint (wopr_sample_get_bytes (&sample), ==, 8 * frames);
  for (guint c = 0; c < 2; c++) {
    for (guint i = 0; i < frames; i++)
      assert_near (sample.samples[c][i],
          -0.5 * (c + 1) * exp (-1.0 * i / RATE / decay_s) *
              MIN ((frames - 1.0 - i) / fade_frames, 1),
          1e-6);
    for (gint i = 0; i < WOPR_SAMPLE_MARGIN_FRAMES; i++) {
      g_assert_cmpfloat (sample.samples[c][-1 - i], ==, 0);
      g_assert_cmpfloat (sample.samples[c][frames + i], ==, 0);
    }
  }
  wopr_sample_clear (&sample);
}

static void
test_sample_is_scaled_cut_and_faded (void)
{
  assert_trimmed_by_the_law (0.1, (guint) ceil (0.1 * log (200) * RATE), 1440);
  assert_trimmed_by_the_law (10, RATE, 1440);
}

static void
test_fade_covers_at_most_half_of_a_sample (void)
{
  assert_trimmed_by_the_law (0.001, 255, 127);
}

static void
test_silence_gives_a_sample_of_no_frames (void)
{
  WoprSample sample = finish_decay (0, 1);

  g_assert_cmpuint (sample.frames, ==, 0);
  g_assert_cmpfloat (sample.samples[1][WOPR_SAMPLE_MARGIN_FRAMES - 1], ==, 0);
  wopr_sample_clear (&sample);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bank/stages/convolution-matches-direct-convolution",
      test_convolution_matches_direct_convolution);
  g_test_add_func (
      "/bank/stages/impulse-dies-and-dulls-by-its-law", test_impulse_dies_and_dulls_by_its_law);
  g_test_add_func ("/bank/stages/impulse-rings-at-its-modes", test_impulse_rings_at_its_modes);
  g_test_add_func ("/bank/stages/impulse-is-the-same-room-at-every-rate",
      test_impulse_is_the_same_room_at_every_rate);
  g_test_add_func (
      "/bank/stages/slow-stages-give-up-when-cancelled", test_slow_stages_give_up_when_cancelled);
  g_test_add_func ("/bank/stages/saturation-follows-tanh", test_saturation_follows_tanh);
  g_test_add_func ("/bank/stages/saturation-does-not-fold-harmonics-back",
      test_saturation_does_not_fold_harmonics_back);
  g_test_add_func (
      "/bank/stages/sample-is-scaled-cut-and-faded", test_sample_is_scaled_cut_and_faded);
  g_test_add_func ("/bank/stages/fade-covers-at-most-half-of-a-sample",
      test_fade_covers_at_most_half_of_a_sample);
  g_test_add_func (
      "/bank/stages/silence-gives-a-sample-of-no-frames", test_silence_gives_a_sample_of_no_frames);
  return g_test_run ();
}
