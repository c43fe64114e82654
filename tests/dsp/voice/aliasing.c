/* Under 0.4 of the rate, aliases of FM and of pitched samples are 60 dB down. */
#include "dsp/cue/bank/bandwidth.h"
#include "tests/dsp/voice/rig.h"

#define WINDOW_FRAMES 4096
#define LEAD_FRAMES 1024

static const guint rates[] = {8000, 22050, 44100, 48000, 96000, 384000};

static guint
n_seeds (guint quick)
{
  return g_test_thorough () ? 30 * quick : quick;
}

static gdouble
draw (GRand *rand, gdouble low, gdouble high)
{
  return low * pow (high / low, g_rand_double (rand));
}

static Spectrum *
spectrum_of (WoprVoiceSpec voice, gdouble speed, guint rate, guint window_frames)
{
  g_autoptr (Rig) rig = rig_new (rate);
  WoprVoiceGroupSetup setup = plain_setup ();
  gdouble end_s = (gdouble) (LEAD_FRAMES + window_frames + 1) / rate;

  setup.speed = speed;
  rig_start (rig, setup, &voice, 1);
  rig_render_to (rig, end_s);
  return spectrum_new (
      signal_slice (left_of (rig), (gdouble) LEAD_FRAMES / rate, end_s), window_frames);
}

/* All that lies under 0.4 of the rate and away from ±(`first_hz` + n × `apart_hz`), against a sine
 * at full scale. */
static gdouble
stray_db (const Spectrum *spectrum, gdouble first_hz, gdouble apart_hz)
{
  gdouble power = 0;

  for (guint bin = 0; bin < 0.8 * spectrum->n_bins; bin++) {
    gdouble hz = bin * spectrum->bin_hz;

    if (MIN (fabs (remainder (hz - first_hz, apart_hz)),
            fabs (remainder (hz + first_hz, apart_hz))) > 5 * spectrum->bin_hz)
      power += spectrum->power[bin];
  }
  return to_db (2 * power) / 2;
}

static WoprVoiceSpec
steady_fm (gdouble freq_hz, gdouble ratio, gdouble index)
{
  WoprVoiceSpec voice = held (fm_voice (freq_hz, ratio, index));

  voice.attack_s = 0;
  voice.fm.index_to = index;
  return voice;
}

static void
test_fm_at_any_pitch_ratio_and_index (void)
{
  for (guint seed = 0; seed < n_seeds (600); seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    guint rate = rates[seed % G_N_ELEMENTS (rates)];
    gdouble carrier_hz = rate * draw (rand, 0.002, 0.5),
            modulator_hz = rate * draw (rand, 0.006, 0.6);
    gdouble speed = draw (rand, 1.0 / 16, 16), index = draw (rand, 0.01, 1000);
    WoprVoiceSpec voice =
        steady_fm (carrier_hz / speed, modulator_hz / carrier_hz, seed % 5 == 0 ? -index : index);
    g_autoptr (Spectrum) spectrum = spectrum_of (voice, speed, rate, WINDOW_FRAMES);
    gdouble level_db = stray_db (spectrum, carrier_hz, modulator_hz);

    g_test_message ("seed %u: %.1f dB", seed, level_db);
    g_assert_cmpfloat (level_db, <, -60);
  }
}

static void
test_fm_keeps_the_sidebands_that_fit (void)
{
  g_autoptr (Rig) rig = play (steady_fm (4111, 3, 1.5), 48000);
  Signal signal = signal_slice (left_of (rig), 0.1, 1);

  for (gint order = -1; order <= 1; order++)
    assert_near (
        signal_amplitude_at (signal, fabs (4111.0 + order * 12333)), fabs (jn (order, 0.5)), 1e-3);
  g_assert_cmpfloat (to_db (signal_amplitude_at (signal, 48000 - 7 * 4111)), <, -70);
}

/* The most that any 20 ms has in a band, against a sine at full scale. */
static gdouble
loudest_db (const Rig *rig, gdouble low_hz, gdouble high_hz)
{
  gdouble most = 0;

  for (guint i = 2; i + 4 < rig_time_s (rig) * 100; i++) {
    g_autoptr (Spectrum) spectrum =
        spectrum_new (signal_slice (left_of (rig), i / 100.0, i / 100.0 + 0.03), 1024);

    most = MAX (most, spectrum_band_power (spectrum, low_hz, high_hz));
  }
  return to_db (2 * most) / 2;
}

/* With a whole ratio over 1 no partial is under the carrier, and sidebands that fold sweep down. */
static void
test_fm_while_it_glides_and_decays (void)
{
  for (guint ratio = 2; ratio <= 5; ratio++) {
    for (guint is_falling = 0; is_falling < 2; is_falling++) {
      WoprVoiceSpec voice = steady_fm (is_falling ? 12000 : 2000, ratio, 9);
      g_autoptr (Rig) rig = NULL;

      voice.to_hz = is_falling ? 2000 : 12000;
      voice.glide_s = 0.9;
      voice.fm.index_to = 0;
      voice.fm.index_decay_s = 0.4;
      rig = play (voice, 48000);
      g_assert_cmpfloat (loudest_db (rig, 200, 1500), <, -60);
    }
  }
}

static void
test_fast_vibrato_of_a_sine (void)
{
  WoprVoiceSpec voice = held (tone_voice (WOPR_WAVE_SINE, 4111));
  g_autoptr (Spectrum) spectrum = NULL;

  voice.tone.vibrato_rate_hz = voice.tone.vibrato_depth_hz = 12333;
  spectrum = spectrum_of (voice, 1, 48000, WINDOW_FRAMES);
  g_assert_cmpfloat (stray_db (spectrum, 4111, 12333), <, -60);
}

/* A sine with soft ends, measured as the bank does it. */
static WoprSample *
measured_sample_new (guint rate, gdouble duration_s, gdouble freq_hz)
{
  WoprSample *sample = sine_sample_new (rate, duration_s, freq_hz, 0);
  gfloat *samples = (gfloat *) sample->samples[0];

  for (guint i = 0; i < 60; i++) {
    gfloat gain = (gfloat) pow (wopr_raised_cosine (i / 60.0), 2);

    samples[i] *= gain;
    samples[sample->frames - 1 - i] *= gain;
  }
  wopr_sample_measure_bandwidth (sample);
  return sample;
}

static void
test_sample_at_any_pitch (void)
{
  for (guint seed = 0; seed < n_seeds (300); seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    guint rate = rates[seed % G_N_ELEMENTS (rates)];
    /* A cue's pitch, a play's pitch and the spread multiply. */
    gdouble speed = seed % 50 == 0 ? draw (rand, 16, 486)
        : seed % 3 == 0            ? draw (rand, 0.7, 1.5)
                                   : draw (rand, 1.0 / 16, 16);
    gdouble freq_hz =
        rate * (seed % 2 == 0 ? g_rand_double_range (rand, 0, 0.499) : draw (rand, 0.001, 0.499));
    g_autoptr (WoprSample) sample =
        measured_sample_new (rate, (2200 * speed + 600) / rate, freq_hz);
    g_autoptr (Spectrum) spectrum = spectrum_of (sample_voice (sample, 1), speed, rate, 1024);
    gdouble level_db = stray_db (spectrum, freq_hz * speed, 1e12);

    g_test_message ("seed %u: %.1f dB", seed, level_db);
    g_assert_cmpfloat (level_db, <, -60);
    if (freq_hz * MAX (speed, 1) < 0.35 * rate && freq_hz * speed > 0.01 * rate)
      assert_near (to_db (2 * spectrum_band_power (spectrum, 0, rate)) / 2, 0, 0.02);
  }
}

static void
test_sample_has_no_alias_at_all_at_a_low_rate (void)
{
  g_autoptr (WoprSample) sample = measured_sample_new (48000, 1, 4160);
  g_autoptr (Rig) rig = play (sample_voice (sample, 1), 8000);

  g_assert_cmpfloat (to_db (signal_peak (signal_slice (left_of (rig), 0.1, 0.9))), <, -60);
}

static void
test_sample_while_its_pitch_glides (void)
{
  g_autoptr (WoprSample) sample = measured_sample_new (48000, 12, 7000);
  g_autoptr (Rig) rig = rig_new (48000);
  WoprVoiceSpec voice = sample_voice (sample, 1);

  rig_start (rig, plain_setup (), &voice, 1);
  while (rig_time_s (rig) < 2) {
    wopr_voice_group_set_speed (rig->group, pow (16, 1 - fabs (rig_time_s (rig) - 1)));
    rig_render_block (rig);
  }
  g_assert_cmpfloat (loudest_db (rig, 0, 4000), <, -60);
  g_assert_cmpfloat (to_db (signal_peak (signal_slice (left_of (rig), 0.7, 1.3))), <, -60);
  assert_near (signal_peak (signal_slice (left_of (rig), 1.9, 2)), 1, 0.01);
}

static void
test_short_bright_sound_in_a_dull_sample_is_found (void)
{
  g_autoptr (WoprSample) sample = measured_sample_new (48000, 1, 60);
  gfloat *ping = (gfloat *) sample->samples[0] + 20900;

  g_assert_cmpfloat (sample->min_step, ==, 0);
  g_assert_cmpfloat (sample->max_step, >, 6);
  for (guint i = 0; i < 96; i++)
    ping[i] += (gfloat) (0.1 * sin (G_PI * i / 96) * sin (WOPR_TAU * 7000 * i / 48000));
  wopr_sample_measure_bandwidth (sample);
  g_assert_cmpfloat (sample->max_step, <, 0.6 * 48000 / 7000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/aliasing/fm-at-any-pitch-ratio-and-index", test_fm_at_any_pitch_ratio_and_index);
  g_test_add_func (
      "/aliasing/fm-keeps-the-sidebands-that-fit", test_fm_keeps_the_sidebands_that_fit);
  g_test_add_func ("/aliasing/fm-while-it-glides-and-decays", test_fm_while_it_glides_and_decays);
  g_test_add_func ("/aliasing/fast-vibrato-of-a-sine", test_fast_vibrato_of_a_sine);
  g_test_add_func ("/aliasing/sample-at-any-pitch", test_sample_at_any_pitch);
  g_test_add_func ("/aliasing/sample-has-no-alias-at-all-at-a-low-rate",
      test_sample_has_no_alias_at_all_at_a_low_rate);
  g_test_add_func ("/aliasing/sample-while-its-pitch-glides", test_sample_while_its_pitch_glides);
  g_test_add_func ("/aliasing/short-bright-sound-in-a-dull-sample-is-found",
      test_short_bright_sound_in_a_dull_sample_is_found);
  return g_test_run ();
}
