/* The built-in machines. */
#include "dsp/core/biquad.h"
#include "tests/dsp/hum/recording.h"

static Recording *
record_machine (guint machine, guint rate, gdouble seconds)
{
  g_autofree gchar *profile = g_strconcat ("base: ", wopr_hum_machine_names[machine], NULL);

  return record ((Setup){profile, .rate = rate}, seconds);
}

/* ITU-R BS.1770's weighting at 48 kHz. No part of a machine is quiet enough for its gates. */
static gdouble
loudness_lufs (const Recording *recording)
{
  static const WoprBiquad filters[] = {
      {1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585},
      {1, -2, 1, -1.99004745483398, 0.99007225036621}};
  gdouble power = 0;

  for (guint c = 0; c < recording->channels; c++) {
    Signal signal = recording_channel (recording, c);
    WoprBiquadState states[2] = {0};

    for (gsize i = 0; i < signal.frames; i++) {
      gdouble sample = wopr_biquad_step (&filters[1], &states[1],
          wopr_biquad_step (&filters[0], &states[0], signal_at (signal, i)));

      power += sample * sample / (gdouble) signal.frames;
    }
  }
  return -0.691 + 10 * log10 (power);
}

/* The most that a third-octave loses when the channels are averaged. */
static gdouble
mono_loss_db (Recording *recording)
{
  Signal left = signal_slice (recording_channel (recording, 0), 0, 20);
  Signal right = signal_slice (recording_channel (recording, 1), 0, 20);
  g_autoptr (Spectrum) of_left = spectrum_new (left, 16384);
  g_autoptr (Spectrum) of_right = spectrum_new (right, 16384);
  gfloat *samples = (gfloat *) recording->samples->data;
  gdouble worst_db = 0;

  for (gsize i = 0; i < left.frames; i++)
    samples[2 * i] = (samples[2 * i] + samples[2 * i + 1]) / 2;

  g_autoptr (Spectrum) of_mono = spectrum_new (left, 16384);

  for (gint third = -17; third <= 13; third++) {
    gdouble low_hz = 1000 * exp2 ((third - 0.5) / 3), high_hz = low_hz * exp2 (1 / 3.0);
    gdouble stereo = spectrum_band_power (of_left, low_hz, high_hz) / 2 +
        spectrum_band_power (of_right, low_hz, high_hz) / 2;

    worst_db =
        fmax (worst_db, 10 * log10 (stereo / spectrum_band_power (of_mono, low_hz, high_hz)));
  }
  return worst_db;
}

static void
test_each_is_at_minus_27_lufs_and_survives_mono (void)
{
  for (guint machine = WOPR_HUM_MACHINE_WOPR + 1; machine < WOPR_HUM_N_MACHINES; machine++) {
    g_autoptr (Recording) recording = record_machine (machine, 48000, 60);
    gdouble lufs = loudness_lufs (recording), peak = signal_peak (recording_channel (recording, 0));
    gdouble loss_db = mono_loss_db (recording);

    g_test_message ("%s: %.2f LUFS, peak %.1f dBFS, loses %.2f dB", wopr_hum_machine_names[machine],
        lufs, to_db (peak), loss_db);
    assert_near (lufs, -27, 1);
    g_assert_cmpfloat (peak, <, 0.7);
    g_assert_cmpfloat (loss_db, <, 3);
  }
}

/* Or a crossfade between them would swell. */
static void
test_two_machines_with_one_seed_are_unrelated (void)
{
  Recording *recordings[WOPR_HUM_N_MACHINES];

  for (guint machine = 0; machine < WOPR_HUM_N_MACHINES; machine++) {
    recordings[machine] = record_machine (machine, 8000, 30);
    for (guint other = 0; other < machine; other++)
      assert_near (signal_correlation (recording_channel (recordings[machine], 0),
                       recording_channel (recordings[other], 0)),
          0, 0.2);
  }
  for (guint machine = 0; machine < WOPR_HUM_N_MACHINES; machine++)
    recording_free (recordings[machine]);
}

static void
test_each_plays_at_the_lowest_and_highest_rates (void)
{
  for (guint machine = 0; machine < WOPR_HUM_N_MACHINES; machine++) {
    g_autoptr (Recording) low = record_machine (machine, 8000, 2);
    g_autoptr (Recording) high = record_machine (machine, 384000, 2);

    assert_near (signal_band_db (recording_channel (low, 0), 256, 0, 3000),
        signal_band_db (recording_channel (high, 0), 16384, 0, 3000), 1.5);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/machines/each-is-at-minus-27-lufs-and-survives-mono",
      test_each_is_at_minus_27_lufs_and_survives_mono);
  g_test_add_func ("/hum/machines/each-plays-at-the-lowest-and-highest-rates",
      test_each_plays_at_the_lowest_and_highest_rates);
  g_test_add_func ("/hum/machines/two-machines-with-one-seed-are-unrelated",
      test_two_machines_with_one_seed_are_unrelated);
  return g_test_run ();
}
