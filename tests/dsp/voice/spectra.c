/* What the voices put at each frequency. */
#include <complex.h>

#include "tests/dsp/voice/rig.h"

#define WINDOW_FRAMES 16384

static Signal
settled (const Rig *rig)
{
  return signal_slice (left_of (rig), 0.1, 1);
}

static gdouble
level_db_at (const Rig *rig, gdouble freq_hz)
{
  return to_db (signal_amplitude_at (settled (rig), freq_hz));
}

/* The strongest bin that is not a harmonic of `freq_hz`, against the strongest of all. */
static gdouble
worst_stray_db (Signal signal, gdouble freq_hz, gdouble below_hz)
{
  g_autoptr (Spectrum) spectrum = spectrum_new (signal, WINDOW_FRAMES);
  gdouble strongest = 0, stray = 0;

  for (guint bin = 0; bin < spectrum->n_bins; bin++) {
    gdouble bin_hz = bin * spectrum->bin_hz;

    strongest = MAX (strongest, spectrum->power[bin]);
    if (bin_hz < below_hz && fabs (remainder (bin_hz, freq_hz)) > 5 * spectrum->bin_hz)
      stray = MAX (stray, spectrum->power[bin]);
  }
  return to_db (stray / strongest) / 2;
}

static void
test_waves_do_not_alias (void)
{
  static const gdouble freqs_hz[] = {97, 997, 4801, 11003};
  gdouble flat[64];
  WoprWave *own;

  for (guint i = 0; i < G_N_ELEMENTS (flat); i++)
    flat[i] = 1;
  own = wopr_wave_new (flat, G_N_ELEMENTS (flat));
  for (guint shape = WOPR_WAVE_SINE; shape <= WOPR_WAVE_SAWTOOTH + 1; shape++) {
    for (guint i = 0; i < G_N_ELEMENTS (freqs_hz); i++) {
      WoprVoiceSpec voice = held (tone_voice (WOPR_WAVE_SINE, freqs_hz[i]));
      g_autoptr (Rig) rig = NULL;

      voice.wave = shape > WOPR_WAVE_SAWTOOTH ? own : wopr_wave_standard (shape);
      rig = play (voice, 48000);
      g_assert_cmpfloat (worst_stray_db (settled (rig), freqs_hz[i], 24000), <, -74);
    }
  }
  wopr_wave_free (own);
}

static void
test_waves_have_their_harmonics_at_every_rate (void)
{
  static const guint rates[] = {44100, 48000, 192000};

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Rig) saw = play (held (tone_voice (WOPR_WAVE_SAWTOOTH, 997)), rates[r]);
    g_autoptr (Rig) square = play (held (tone_voice (WOPR_WAVE_SQUARE, 997)), rates[r]);
    g_autoptr (Rig) triangle = play (held (tone_voice (WOPR_WAVE_TRIANGLE, 997)), rates[r]);

    for (guint k = 1; k <= 17; k += 8) {
      assert_near (level_db_at (saw, 997 * k), to_db (2 / (G_PI * k)), 0.01);
      assert_near (level_db_at (square, 997 * k), to_db (4 / (G_PI * k)), 0.01);
      assert_near (level_db_at (triangle, 997 * k), to_db (8 / (G_PI * G_PI * k * k)), 0.01);
    }
    assert_near (level_db_at (saw, 997 * 2), to_db (1 / G_PI), 0.01);
    g_assert_cmpfloat (level_db_at (square, 997 * 2), <, -90);
  }
}

static void
test_own_wave_is_scaled_to_peak_one (void)
{
  static const gdouble amplitudes[] = {0, 3e8, 0, 0, 0, 0, 0, 0, -1e8};
  WoprWave *wave = wopr_wave_new (amplitudes, G_N_ELEMENTS (amplitudes));
  WoprVoiceSpec voice = held (tone_voice (WOPR_WAVE_SINE, 101));
  g_autoptr (Rig) rig = NULL;

  voice.wave = wave;
  rig = play (voice, 48000);
  assert_near (signal_peak (settled (rig)), 1, 1e-3);
  assert_near (level_db_at (rig, 202) - level_db_at (rig, 909), to_db (3), 0.01);
  g_assert_cmpfloat (level_db_at (rig, 101), <, -90);
  wopr_wave_free (wave);
}

static void
test_partials_above_nyquist_are_silent (void)
{
  WoprVoiceSpec voices[] = {tone_voice (WOPR_WAVE_SINE, 2100), tone_voice (WOPR_WAVE_SQUARE, 99999),
      fm_voice (2100, 1, 3), stack_voice (WOPR_WAVE_SAWTOOTH, 2100, 3, 20)};
  WoprVoiceGroupSetup setup = plain_setup ();

  setup.speed = 2;
  for (guint i = 0; i < G_N_ELEMENTS (voices); i++) {
    g_autoptr (Rig) rig = play_with (setup, voices[i], 8000);

    g_assert_cmpfloat (signal_peak (left_of (rig)), ==, 0);
  }
}

/* Harmonics leave one by one, and an abrupt exit would splash below the fundamental. */
static void
test_glide_through_nyquist_leaves_nothing_below (void)
{
  WoprVoiceSpec voice = held (tone_voice (WOPR_WAVE_SAWTOOTH, 3000));
  g_autoptr (Rig) rig = NULL;
  g_autoptr (Spectrum) spectrum = NULL;

  voice.to_hz = 30000;
  voice.glide_s = 0.8;
  rig = play (voice, 48000);
  spectrum = spectrum_new (settled (rig), 1024);
  g_assert_cmpfloat (to_db (spectrum_band_power (spectrum, 0, 2500)) / 2, <, -75);
  g_assert_cmpfloat (signal_peak (signal_slice (left_of (rig), 0.8, 1)), ==, 0);
}

static void
test_fm_sidebands_follow_bessel (void)
{
  static const guint rates[] = {22050, 48000, 192000};
  WoprVoiceSpec voice = held (fm_voice (3000, 0.23, 0.46));

  voice.fm.index_to = voice.fm.index;
  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Rig) rig = play (voice, rates[r]);

    for (gint order = -3; order <= 3; order++)
      assert_near (
          signal_amplitude_at (settled (rig), 3000 + order * 690), fabs (jn (order, 2)), 2e-4);
  }
}

static void
test_huge_fm_index_is_kept_in_band (void)
{
  WoprVoiceSpec voice = held (fm_voice (997, 1, 1000));
  g_autoptr (Rig) rig = NULL;

  voice.fm.index_to = voice.fm.index;
  rig = play (voice, 48000);
  g_assert_cmpfloat (worst_stray_db (settled (rig), 997, 16000), <, -60);
}

static void
test_stack_spreads_its_oscillators_evenly (void)
{
  g_autoptr (Rig) rig = play (held (stack_voice (WOPR_WAVE_SINE, 2000, 5, 120)), 48000);
  g_autoptr (Rig) single = play (held (stack_voice (WOPR_WAVE_SINE, 2000, 1, 120)), 48000);

  for (gint cents = -60; cents <= 60; cents += 30)
    assert_near (level_db_at (rig, 2000 * exp2 (cents / 1200.0)), to_db (1 / sqrt (5)), 0.01);
  assert_near (signal_rms (settled (rig)), 1 / G_SQRT2, 0.01);
  assert_near (level_db_at (single, 2000), 0, 0.01);
}

/* The analogue prototype, through the bilinear transform. */
static gdouble
filter_gain (WoprFilterKind kind, gdouble corner_hz, gdouble q, gdouble freq_hz, guint rate)
{
  double complex s = I * tan (G_PI * freq_hz / rate) / tan (G_PI * MIN (corner_hz / rate, 0.45));
  double complex above = kind == WOPR_FILTER_LOWPASS ? 1
      : kind == WOPR_FILTER_BANDPASS                 ? s / q
                                                     : s * s;

  return cabs (above / (s * s + s / q + 1));
}

static void
test_lowpass_has_the_cookbook_response (void)
{
  static const struct {
    guint rate;
    gdouble corner_hz, q, freq_hz;
  } cases[] = {
      {48000, 1400, 1.08, 350}, {8000, 9000, 4, 700}, {44100, 500, 12, 125}, {384000, 40, 0.7, 20}};

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    WoprVoiceSpec voice = held (tone_voice (WOPR_WAVE_SAWTOOTH, cases[i].freq_hz));
    g_autoptr (Rig) rig = NULL;

    voice.lowpass_hz = cases[i].corner_hz;
    voice.q = cases[i].q;
    rig = play (voice, cases[i].rate);
    for (guint k = 1; k <= 5; k++) {
      gdouble gain = filter_gain (
          WOPR_FILTER_LOWPASS, voice.lowpass_hz, voice.q, k * voice.freq_hz, rig->rate);

      assert_near (level_db_at (rig, k * voice.freq_hz), to_db (gain * 2 / (G_PI * k)), 0.02);
    }
  }
}

static void
test_stack_sweeps_its_lowpass (void)
{
  WoprVoiceSpec voice = held (stack_voice (WOPR_WAVE_SINE, 2000, 1, 0));
  g_autoptr (Rig) rig = NULL;

  voice.lowpass_hz = 6400;
  voice.stack.lowpass_to_hz = 400;
  voice.stack.sweep_s = 0.8;
  rig = play (voice, 48000);
  for (guint tenth = 1; tenth < 10; tenth++) {
    gdouble time_s = tenth / 10.0, corner_hz = MAX (6400 * exp2 (-time_s / 0.2), 400);
    Signal moment = signal_slice (left_of (rig), time_s - 0.002, time_s + 0.002);

    assert_near (to_db (signal_amplitude_at (moment, 2000)),
        to_db (filter_gain (WOPR_FILTER_LOWPASS, corner_hz, voice.q, 2000, 48000)), 0.1);
  }
}

/* Uniform samples of ±1 at `own_rate`, through a filter if `q` is not 0. */
typedef struct {
  gdouble own_rate;
  WoprFilterKind filter;
  gdouble corner_hz, q;
} NoiseLaw;

static gdouble
noise_density (NoiseLaw law, gdouble freq_hz, guint rate)
{
  gdouble density = 2 / (3 * law.own_rate);

  if (law.q != 0)
    density *= pow (filter_gain (law.filter, law.corner_hz, law.q, freq_hz, rate), 2);
  if (rate > law.own_rate)
    density /= 1 + pow (tan (G_PI * freq_hz / rate) / tan (G_PI_2 * law.own_rate / rate), 8);
  return density;
}

/* Over ±20% of `freq_hz`. */
static void
assert_density (const Spectrum *spectrum, NoiseLaw law, gdouble freq_hz, guint rate)
{
  gdouble expected = 0;

  for (guint bin = ceil (0.8 * freq_hz / spectrum->bin_hz); bin * spectrum->bin_hz < 1.2 * freq_hz;
       bin++)
    expected += noise_density (law, bin * spectrum->bin_hz, rate) * spectrum->bin_hz;
  assert_near (
      to_db (spectrum_band_power (spectrum, 0.8 * freq_hz, 1.2 * freq_hz) / expected) / 2, 0, 0.5);
}

static Spectrum *
noise_spectrum_new (WoprVoiceSpec voice, guint rate)
{
  g_autoptr (Rig) rig = rig_new (rate);

  rig_start (rig, plain_setup (), &voice, 1);
  rig_render_to (rig, 4);
  return spectrum_new (signal_slice (left_of (rig), 0.2, 4), 2048);
}

static void
test_noise_has_its_density_through_each_filter (void)
{
  static const guint rates[] = {8000, 44100, 48000, 192000};

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    for (guint kind = WOPR_FILTER_BANDPASS; kind <= WOPR_FILTER_HIGHPASS; kind++) {
      /* It sweeps there first. */
      WoprVoiceSpec voice = held (noise_voice (kind, 300, 1.5));
      g_autoptr (Spectrum) spectrum = NULL;

      voice.to_hz = 2000;
      spectrum = noise_spectrum_new (voice, rates[r]);
      for (guint freq_hz = 1200; freq_hz <= 2800; freq_hz += 800)
        assert_density (spectrum, (NoiseLaw){48000, kind, 2000, 1.5}, freq_hz, rates[r]);
    }
  }
}

static void
test_noise_ends_at_24_khz (void)
{
  g_autoptr (Spectrum) spectrum =
      noise_spectrum_new (held (noise_voice (WOPR_FILTER_HIGHPASS, 20, 1)), 192000);

  for (guint freq_hz = 12000; freq_hz <= 48000; freq_hz *= 2)
    assert_density (spectrum, (NoiseLaw){.own_rate = 48000}, freq_hz, 192000);
}

static void
test_layer_noise_has_the_density_and_band_of_22_khz (void)
{
  static const guint rates[] = {8000, 22050, 44100, 96000};
  WoprVoiceSpec voice = layer_voice (NULL, 440, 440, 5);

  voice.gain = 1;
  voice.layer.curve = 0;
  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Spectrum) spectrum = noise_spectrum_new (voice, rates[r]);

    for (guint freq_hz = 3000; freq_hz < 0.4 * rates[r] && freq_hz < 20000; freq_hz += 4000)
      assert_density (spectrum, (NoiseLaw){.own_rate = 22050}, freq_hz, rates[r]);
  }
}

static void
test_sample_at_its_own_speed_is_copied (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.2, 15000, 0);
  g_autoptr (Rig) rig = play (sample_voice (sample, 1), 48000);
  Signal original = {sample->samples[0], sample->frames, 1, 48000};

  g_assert_cmpfloat (signal_max_difference (signal_slice (right_of (rig), 0, 0.198),
                         signal_slice (original, 0, 0.198)),
      <, 1e-6);
}

static void
test_sample_is_resampled_cleanly (void)
{
  static const struct {
    guint sample_rate, rate;
    gdouble freq_hz, speed, speed_of_play;
  } cases[] = {{48000, 48000, 7900, 1.04, 1}, {22050, 48000, 7000, 0.96, 1.1},
      {48000, 44100, 3000, 1, 1.5}, {44100, 44100, 5000, 0.97, 0.5}};

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WoprSample) sample =
        sine_sample_new (cases[i].sample_rate, 1.6, cases[i].freq_hz, 0);
    WoprVoiceGroupSetup setup = {.speed = cases[i].speed_of_play, .gains = {1, {1, 1}}};
    g_autoptr (Rig) rig = play_with (setup, sample_voice (sample, cases[i].speed), cases[i].rate);
    gdouble speed = cases[i].speed * cases[i].speed_of_play;

    assert_near (level_db_at (rig, cases[i].freq_hz * speed), 0, 0.02);
    g_assert_cmpfloat (worst_stray_db (settled (rig), cases[i].freq_hz * speed, 24000), <, -65);
    assert_near (signal_end (left_of (rig), 0), 1.6 / speed * rig->rate, 2);
  }
}

static void
test_fast_sample_loses_what_would_alias (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 2.1, 20000, 0);
  g_autoptr (Rig) rig = play (sample_voice (sample, 2), 48000);

  g_assert_cmpfloat (to_db (signal_peak (settled (rig))), <, -60);
}

static void
test_stereo_sample_keeps_its_sides_through_the_lowpass (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 1.1, 500, 3000);
  WoprVoiceSpec voice = sample_voice (sample, 1);
  gdouble low = 0.8 * filter_gain (WOPR_FILTER_LOWPASS, 1000, 1, 500, 48000);
  gdouble high = 0.8 * filter_gain (WOPR_FILTER_LOWPASS, 1000, 1, 3000, 48000);
  g_autoptr (Rig) rig = NULL;

  voice.lowpass_hz = 1000;
  voice.gain = 0.8;
  voice.send = 0.5;
  rig = play (voice, 48000);
  assert_near (signal_rms (settled (rig)), low / G_SQRT2, 1e-4);
  assert_near (signal_rms (signal_slice (right_of (rig), 0.1, 1)), high / G_SQRT2, 1e-4);
  assert_near (signal_amplitude_at (signal_slice (send_of (rig), 0.1, 1), 500), low / 4, 1e-4);
  assert_near (signal_amplitude_at (signal_slice (send_of (rig), 0.1, 1), 3000), high / 4, 1e-4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spectra/waves-do-not-alias", test_waves_do_not_alias);
  g_test_add_func ("/spectra/waves-have-their-harmonics-at-every-rate",
      test_waves_have_their_harmonics_at_every_rate);
  g_test_add_func ("/spectra/own-wave-is-scaled-to-peak-one", test_own_wave_is_scaled_to_peak_one);
  g_test_add_func (
      "/spectra/partials-above-nyquist-are-silent", test_partials_above_nyquist_are_silent);
  g_test_add_func ("/spectra/glide-through-nyquist-leaves-nothing-below",
      test_glide_through_nyquist_leaves_nothing_below);
  g_test_add_func ("/spectra/fm-sidebands-follow-bessel", test_fm_sidebands_follow_bessel);
  g_test_add_func ("/spectra/huge-fm-index-is-kept-in-band", test_huge_fm_index_is_kept_in_band);
  g_test_add_func (
      "/spectra/stack-spreads-its-oscillators-evenly", test_stack_spreads_its_oscillators_evenly);
  g_test_add_func (
      "/spectra/lowpass-has-the-cookbook-response", test_lowpass_has_the_cookbook_response);
  g_test_add_func ("/spectra/stack-sweeps-its-lowpass", test_stack_sweeps_its_lowpass);
  g_test_add_func ("/spectra/noise-has-its-density-through-each-filter",
      test_noise_has_its_density_through_each_filter);
  g_test_add_func ("/spectra/noise-ends-at-24-khz", test_noise_ends_at_24_khz);
  g_test_add_func ("/spectra/layer-noise-has-the-density-and-band-of-22-khz",
      test_layer_noise_has_the_density_and_band_of_22_khz);
  g_test_add_func (
      "/spectra/sample-at-its-own-speed-is-copied", test_sample_at_its_own_speed_is_copied);
  g_test_add_func ("/spectra/sample-is-resampled-cleanly", test_sample_is_resampled_cleanly);
  g_test_add_func (
      "/spectra/fast-sample-loses-what-would-alias", test_fast_sample_loses_what_would_alias);
  g_test_add_func ("/spectra/stereo-sample-keeps-its-sides-through-the-lowpass",
      test_stereo_sample_keeps_its_sides_through_the_lowpass);
  return g_test_run ();
}
