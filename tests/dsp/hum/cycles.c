/* Cycles: harmonics that keep their phases, and the pulses that are locked to them. */
#include <complex.h>

#include "tests/dsp/hum/recording.h"

/* Harmonics 1, 3 and 12 of 250 Hz lie in three rate domains. */
#define BUZZ \
  "base: none\n" \
  "cycles: {a: {freq: 250, harmonics: [1, 0, [0.5, 0.25], 0, 0, 0, 0, 0, 0, 0, 0, [0.25, -0.4]]}}"

/* A sine's amplitude and phase at the middle of a slice, through a Hann window. */
static double complex
phasor_of (Signal signal, gdouble freq_hz)
{
  double complex sum = 0;

  for (gsize i = 0; i < signal.frames; i++) {
    gdouble from_middle = (gdouble) i - (gdouble) signal.frames / 2;

    sum += signal_at (signal, i) * (1 + cos (WOPR_TAU * from_middle / (gdouble) signal.frames)) *
        cexp (-I * WOPR_TAU * freq_hz * from_middle / signal.rate);
  }
  return 2 * I * sum / (gdouble) signal.frames;
}

/* How far a harmonic's phase is from its number times the fundamental's, in turns. */
static gdouble
phase_of_harmonic (Signal signal, guint harmonic)
{
  return remainder (
      (carg (phasor_of (signal, 250 * harmonic)) - harmonic * carg (phasor_of (signal, 250))) /
          WOPR_TAU,
      1);
}

static void
test_harmonics_and_partials_share_a_scale (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){BUZZ "\npartials: [[400, 2]]\ntone_level: -3",
                  .options = "drift=0 voice-drift=0 shimmer=0 width=0"},
          1);
  Signal signal = recording_channel (recording, 0);
  gdouble unit = wopr_db_to_gain (-21) / sqrt ((4 + 1 + 0.25 + 0.0625) / 2);

  assert_near (signal_amplitude_at (signal, 400) / unit, 2, 1e-3);
  assert_near (signal_amplitude_at (signal, 250) / unit, 1, 1e-3);
  assert_near (signal_amplitude_at (signal, 500) / unit, 0, 1e-4);
  assert_near (signal_amplitude_at (signal, 750) / unit, 0.5, 1e-3);
  assert_near (signal_amplitude_at (signal, 3000) / unit, 0.25, 1e-3);
}

static void
test_harmonics_keep_their_phases_while_the_drift_changes (void)
{
  static const guint rates[] = {8000, 44100, 192000};

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Recording) recording = recording_new ((Setup){BUZZ, .rate = rates[r]});
    gdouble lowest_hz = INFINITY, highest_hz = 0;

    for (guint i = 0; i < 40; i++) {
      recording->settings.drift = i % 3 * 0.002;
      recording->settings.voice_drift = i % 2 * 0.003;
      recording->settings.drift_time_s = 1 + i % 5;
      wopr_hum_set (recording->hum, &recording->settings);
      recording_run (recording, 0.25);
    }
    for (guint i = 0; i < 100; i++) {
      Signal slice = signal_slice (recording_channel (recording, i % 2), i * 0.1, i * 0.1 + 0.016);
      gdouble hz = signal_strongest_hz (
          signal_slice (recording_channel (recording, 0), i * 0.1, i * 0.1 + 0.1), 200, 300);

      assert_near (phase_of_harmonic (slice, 3), 0.25, 0.002);
      assert_near (phase_of_harmonic (slice, 12), -0.4, 0.005);
      lowest_hz = fmin (lowest_hz, hz);
      highest_hz = fmax (highest_hz, hz);
    }
    g_assert_cmpfloat (highest_hz - lowest_hz, >, 1);
  }
}

#define SHAFT "base: none\ncycles: {shaft: {freq: 20, harmonics: [1]}}\n"
#define PULSE(spectrum) \
  SHAFT "noise: [{spectrum: " spectrum ", pulse: {cycle: shaft, gains: [1, 0.2, 0.1, 0.6]}}]"

/* The RMS of the noise about each quarter of a turn, which the cycle's own sine gives. */
static void
fold (const gchar *profile, gdouble *rms)
{
  const gchar *options = "drift=0.02 voice-drift=0.02 shimmer=0 width=0";
  g_autoptr (Recording) tone = record ((Setup){SHAFT, .options = options}, 60);
  g_autoptr (Recording) noise = record ((Setup){profile, .options = options}, 60);
  Signal sine = recording_channel (tone, 0), signal = recording_channel (noise, 0);
  gdouble peak = wopr_db_to_gain (-18) * G_SQRT2, sums[4] = {0}, counts[4] = {0};

  recording_subtract (noise, tone);
  assert_near (to_db (signal_rms (signal)), -18, 0.15);
  for (gsize i = 1; i < signal.frames; i++) {
    gdouble value = signal_at (sine, i) / peak,
            slope = signal_at (sine, i) - signal_at (sine, i - 1);
    guint quarter = fabs (value) < 0.1 ? (slope > 0 ? 0 : 2) : value > 0 ? 1 : 3;

    if (fabs (value) < 0.1 || fabs (value) > 0.995) {
      sums[quarter] += pow (signal_at (signal, i), 2);
      counts[quarter]++;
    }
  }
  for (guint i = 0; i < 4; i++)
    rms[i] = sqrt (sums[i] / counts[i]);
}

static void
test_a_pulse_is_locked_to_its_cycle_and_adds_no_power (void)
{
  static const gchar *const profiles[] = {PULSE ("[[100, 0], [270, 0]]"),
      PULSE ("[[400, 0], [2000, 0]]"), PULSE ("[[100, 0], [20000, -20]]")};

  for (guint i = 0; i < G_N_ELEMENTS (profiles); i++) {
    gdouble rms[4];

    fold (profiles[i], rms);
    assert_near (rms[1] / rms[0], 0.2, 0.02);
    assert_near (rms[2] / rms[0], 0.1, 0.015);
    assert_near (rms[3] / rms[0], 0.6, 0.05);
  }
}

static void
test_a_pulse_is_smooth_between_its_gains (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){.profile = PULSE ("[[1000, 0], [1100, 0]]")}, 5);

  g_assert_cmpfloat (
      signal_band_db (recording_channel (recording, 0), 8192, 1600, 24000), <, -18 - 55);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/cycles/harmonics-and-partials-share-a-scale",
      test_harmonics_and_partials_share_a_scale);
  g_test_add_func ("/hum/cycles/harmonics-keep-their-phases-while-the-drift-changes",
      test_harmonics_keep_their_phases_while_the_drift_changes);
  g_test_add_func ("/hum/cycles/a-pulse-is-locked-to-its-cycle-and-adds-no-power",
      test_a_pulse_is_locked_to_its_cycle_and_adds_no_power);
  g_test_add_func (
      "/hum/cycles/a-pulse-is-smooth-between-its-gains", test_a_pulse_is_smooth_between_its_gains);
  return g_test_run ();
}
