#include "tests/dsp/music/player.h"

#define RATE 48000
#define BLOCK 60

/* A design with a root of 1 kHz, a param p, and one layer. */
static Player *
layer_new (const gchar *keys, guint rate)
{
  g_autofree gchar *text =
      g_strconcat ("{mix: {root: 1000}, params: {p: 0}, music: {layers: {a: {", keys, "}}}}", NULL);

  return player_new (text, 3, rate, BLOCK);
}

/* Of a 1 kHz sine, over the two periods round `time_s`. */
static gdouble
amplitude_at (Signal signal, gdouble time_s)
{
  return G_SQRT2 * signal_rms (signal_slice (signal, time_s - 0.001, time_s + 0.001));
}

static gdouble
filter_gain (WoprFilterKind kind, gdouble freq_hz, gdouble corner_hz, gdouble q)
{
  gdouble x = tan (G_PI * freq_hz / RATE) / tan (G_PI * corner_hz / RATE);

  return (kind == WOPR_FILTER_LOWPASS ? 1 : x / q) / hypot (1 - x * x, x / q);
}

static gdouble
share_above_db (Signal signal, gdouble low_hz)
{
  g_autoptr (Spectrum) spectrum = spectrum_new (signal, 8192);

  return 10 *
      log10 (spectrum_band_power (spectrum, low_hz, signal.rate / 2.0) /
          spectrum_band_power (spectrum, 0, signal.rate / 2.0));
}

static void
test_gain_follows_presence (void)
{
  g_autoptr (Player) player =
      layer_new ("drone: {notes: [0]}, gain: '0.5 * presence(p, 0.3)', smooth: 0.005", RATE);

  for (guint step = 0; step <= 10; step++) {
    gdouble p = 0.175 + 0.025 * step, k = CLAMP ((p - 0.2) / 0.2, 0, 1);

    player_set (player, "p", p);
    assert_near (amplitude_at (player_record_to (player, 0.2 * (step + 1)), 0.15),
        0.5 * k * k * (3 - 2 * k), 1e-3);
  }
}

static void
test_gain_approaches_with_its_time_constant (void)
{
  static const guint rates[] = {8000, 48000, 192000};

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Player) player = layer_new ("drone: {notes: [0]}, gain: 1 - p", rates[r]);
    Signal rise = player_record_to (player, 2.4);

    g_assert_cmpfloat (signal_at (rise, 0), ==, 0);
    assert_near (amplitude_at (rise, 0.3), 1 - exp (-0.25), 0.003);
    assert_near (amplitude_at (rise, 1.2), 1 - exp (-1), 0.003);
    player_set (player, "p", 1);
    assert_near (
        amplitude_at (player_record_to (player, 3.7), 1.2), (1 - exp (-2)) * exp (-1), 0.003);
  }
}

static void
test_change_waits_for_the_grid_of_ticks (void)
{
  g_autoptr (Player) player = layer_new ("drone: {notes: [0]}, gain: p, smooth: 0", RATE);

  player_run_to (player, 1000.03);
  player_set (player, "p", 1);
  assert_near (signal_onset (player_record_to (player, 1000.2), 0), 0.07 * RATE, 5);
}

static void
test_music_that_joins_between_ticks_starts_at_once (void)
{
  g_autoptr (Player) player = layer_new ("drone: {notes: [0]}", RATE);

  player->frame = 7.01 * RATE;
  g_assert_cmpuint (signal_onset (player_record_to (player, 7.05), 0), <, 5);
}

static void
test_fading_layer_reaches_silence_and_rest (void)
{
  g_autoptr (Player) player = layer_new (
      "drone: {notes: ['floor(beat) % 2'], lowpass: 900 + time}, gain: p, smooth: 0.05", RATE);
  Signal fall;

  player_run_to (player, 10);
  g_assert_cmpuint (player->n_blocks, ==, 1);
  g_assert_cmpuint (wopr_music_next_due (player->music), ==, WOPR_FRAME_NEVER);

  player_set (player, "p", 1);
  player_run_to (player, 10.5);
  g_assert_cmpuint (wopr_music_next_due (player->music), ==, 10.5 * RATE);
  player_set (player, "p", 0);
  fall = player_record_to (player, 11.5);
  assert_near ((gdouble) signal_end (fall, 0) / RATE, 0.05 * log (1e5), 0.01);
  g_assert_false (wopr_music_is_sounding (player->music));
  g_assert_cmpuint (wopr_music_next_due (player->music), ==, WOPR_FRAME_NEVER);
}

static void
test_drone_sums_its_notes (void)
{
  g_autoptr (Player) player = layer_new (
      "drone: {notes: [[-12, -4], [-5, 40]]}, gain: 0.25, send: 0.4, smooth: 0.01", RATE);
  Signal steady = signal_slice (player_record_to (player, 1.2), 0.2, 1.2);

  assert_near (signal_strongest_hz (steady, 400, 600), 1000 * exp2 (-12.04 / 12), 0.05);
  assert_near (signal_amplitude_at (steady, 1000 * exp2 (-12.04 / 12)), 0.25, 0.001);
  assert_near (signal_amplitude_at (steady, 1000 * exp2 (-4.6 / 12)), 0.25, 0.001);
  g_assert_cmpfloat (
      signal_max_difference (player_track (player, LEFT), player_track (player, RIGHT)), ==, 0);
  assert_near (signal_rms (player_track (player, SEND)) / signal_rms (player_track (player, LEFT)),
      0.4, 1e-4);
}

static void
test_notes_glide_when_the_chord_or_the_root_moves (void)
{
  g_autoptr (Player) player =
      layer_new ("drone: {notes: ['if(beat >= 2, 1, 0)']}, smooth: 0.1", RATE);
  Signal sound = player_record_to (player, 2.2);
  gdouble step_hz = 1000 * exp2 (1 / 12.0) - 1000;

  assert_near (signal_crossing_hz (signal_slice (sound, 0.8, 1)), 1000, 0.05);
  assert_near (
      signal_crossing_hz (signal_slice (sound, 1.09, 1.11)), 1000 + step_hz * (1 - exp (-1)), 1);
  assert_near (signal_crossing_hz (signal_slice (sound, 2, 2.2)), 1000 + step_hz, 0.05);
  g_assert_cmpfloat (share_above_db (signal_slice (sound, 0.8, 1.4), 1500), <, -80);

  player->root_hz = 500;
  wopr_music_inputs_changed (player->music);
  sound = player_record_to (player, 3.7);
  assert_near (signal_crossing_hz (signal_slice (sound, 1.3, 1.5)), 500 + step_hz / 2, 0.05);
}

static void
test_drone_goes_through_both_filters (void)
{
  g_autoptr (Player) player = layer_new (
      "drone: {notes: [-24, -12, 0, 12, 36], bandpass: 600, lowpass: 1500}, smooth: 0.01", RATE);
  Signal steady = signal_slice (player_record_to (player, 0.6), 0.2, 0.6);
  static const gdouble freqs_hz[] = {250, 500, 1000, 2000, 8000};

  for (guint i = 0; i < G_N_ELEMENTS (freqs_hz); i++)
    assert_near (to_db (signal_amplitude_at (steady, freqs_hz[i])),
        to_db (filter_gain (WOPR_FILTER_BANDPASS, freqs_hz[i], 600, 0.7) *
            filter_gain (WOPR_FILTER_LOWPASS, freqs_hz[i], 1500, 1.08)),
        0.05);
}

static void
test_lfo_moves_the_cut_off_smoothly (void)
{
  g_autoptr (Player) player =
      layer_new ("drone: {notes: [0], lowpass: 600, lfo: [2, 300]}, smooth: 0.01", RATE);
  Signal sound = player_record_to (player, 1.1);

  for (guint step = 8; step < 17; step++) {
    gdouble time_s = step / 16.0, corner_hz = 600 + 300 * sin (WOPR_TAU * 2 * time_s);

    assert_near (to_db (amplitude_at (sound, time_s)),
        to_db (filter_gain (WOPR_FILTER_LOWPASS, 1000, corner_hz, 1.08)), 0.15);
  }
  g_assert_cmpfloat (share_above_db (signal_slice (sound, 0.3, 1.1), 1400), <, -85);
}

static void
test_tremolo_is_a_pure_sine_in_stream_time (void)
{
  g_autoptr (Player) player =
      layer_new ("drone: {notes: [0], tremolo: [12.5, 0.6]}, gain: p, smooth: 0.01", RATE);
  Signal sound;

  player_run_to (player, 0.1);
  player_set (player, "p", 1);
  sound = player_record_to (player, 1.1);
  for (guint step = 30; step < 40; step++)
    assert_near (amplitude_at (sound, step / 100.0),
        1 + 0.6 * sin (WOPR_TAU * 12.5 * (0.1 + step / 100.0)), 0.005);
  g_assert_cmpfloat (share_above_db (signal_slice (sound, 0.3, 1), 1400), <, -85);
}

/* Uniform noise of ±1 at 48 kHz has a power of 1/3, spread over 24 kHz. */
static void
test_band_has_the_density_of_the_noise_voice (void)
{
  static const guint rates[] = {22050, 48000, 96000};

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Player) player =
        layer_new ("band: {freq: 500, q: 0.8}, gain: 0.5, smooth: 0.01", rates[r]);
    Signal steady = signal_slice (player_record_to (player, 6), 0.1, 6);

    assert_near (
        to_db (signal_rms (steady)), to_db (0.5 * sqrt (G_PI / 2 * 500 / 0.8 / 72000)), 0.5);
  }
}

static void
test_band_follows_its_frequency_and_q (void)
{
  g_autoptr (Player) player =
      layer_new ("band: {freq: 500 + 1500 * p, q: 1 + 19 * p}, smooth: 0.02", RATE);
  g_autoptr (Spectrum) spectrum = NULL;

  player_run_to (player, 0.2);
  player_set (player, "p", 1);
  spectrum = spectrum_new (signal_slice (player_record_to (player, 8), 0.3, 7.5), 8192);
  /* Half of a band-pass's power is within its bandwidth. */
  assert_near (
      spectrum_band_power (spectrum, 1950, 2050) / spectrum_band_power (spectrum, 0, 24000), 0.5,
      0.06);
}

static void
test_hum_layer_is_the_hum_with_its_options (void)
{
  g_autoptr (Player) player = layer_new (
      "hum: {level: -30 + p, bursts: false, width: p / 12}, gain: 0.5, smooth: 0.05", 8000);
  Signal sound = signal_slice (player_record_to (player, 30), 1, 30);

  assert_near (to_db (signal_rms (sound)), -36, 1.2);
  assert_near (signal_strongest_hz (sound, 60, 300), 124.94, 1);
  g_assert_cmpfloat (share_above_db (sound, 630), <, -60);
  g_assert_cmpfloat (
      signal_max_difference (player_track (player, LEFT), player_track (player, RIGHT)), <, 1e-6);

  player_set (player, "p", 12);
  assert_near (to_db (signal_rms (player_record_to (player, 60))), -24, 1.2);
  g_assert_cmpfloat (
      signal_max_difference (player_track (player, LEFT), player_track (player, RIGHT)), >, 0.01);
}

static void
test_hum_option_approaches_with_the_time_constant (void)
{
  g_autoptr (Player) steady = layer_new ("hum: {level: -30}, smooth: 2", 8000);
  g_autoptr (Player) moving = layer_new ("hum: {level: -30 + 10 * (time >= 3)}, smooth: 2", 8000);

  assert_near (to_db (signal_rms (signal_slice (player_record_to (moving, 5.1), 4.95, 5.05)) /
                   signal_rms (signal_slice (player_record_to (steady, 5.1), 4.95, 5.05))),
      10 * (1 - exp (-1)), 0.2);
}

static void
test_unheard_layers_move_on (void)
{
  static const gchar *const layers[] = {
      "hum: {level: -30 + 10 * (time >= 0.5)}, smooth: 0.4",
      "drone: {notes: [0], lowpass: 800 + 400 * (time >= 0.5), tremolo: [3, 0.5]}, smooth: 0.4",
  };

  for (guint i = 0; i < G_N_ELEMENTS (layers); i++) {
    g_autoptr (Player) heard = layer_new (layers[i], RATE);
    g_autoptr (Player) muted = layer_new (layers[i], RATE);

    player_run_to (heard, 1);
    muted->level = 0;
    g_assert_cmpfloat (signal_peak (player_record_to (muted, 1)), ==, 0);
    muted->level = 0.5F;
    assert_near (signal_rms (signal_slice (player_record_to (muted, 1.2), 0.1, 0.2)) /
            signal_rms (signal_slice (player_record_to (heard, 1.2), 0.1, 0.2)),
        0.5, 0.01);
  }
}

static void
test_layer_carries_on_at_a_new_rate (void)
{
  g_autoptr (Player) player = layer_new ("drone: {notes: [0], lowpass: 1000}", RATE);
  Signal sound;

  player_run_to (player, 0.6);
  player_set_rate (player, 96000, 64);
  sound = player_record_to (player, 1.3);
  assert_near (signal_crossing_hz (sound), 1000, 0.05);
  assert_near (amplitude_at (sound, 0.002), 1.08 * (1 - exp (-0.5)), 0.01);
  assert_near (amplitude_at (sound, 0.6), 1.08 * (1 - exp (-1)), 0.003);
}

static void
test_wild_values_never_reach_the_mix (void)
{
  static const gchar *const layers[] = {
      ("drone: {notes: [[p, 1 / p], sqrt(p)], wave: sawtooth, bandpass: 1 / p, lowpass: sqrt(p), "
       "lfo: [p, -p], tremolo: [1 / p, p]}, send: sqrt(p), smooth: 0 / p"),
      "band: {filter: highpass, freq: p ^ 3, q: sqrt(p)}, gain: 0.001 / p, smooth: 0.001",
      "hum: {level: 1 / p, drift: p, hiss: sqrt(p), echo-delay-left: 0 / p}, smooth: 0.001",
  };
  static const gdouble values[] = {0, -1, 1e300, 1, -1e300, 1e-300, 20000, 0};

  for (guint i = 0; i < 2 * G_N_ELEMENTS (layers); i++) {
    g_autoptr (Player) player = layer_new (layers[i / 2], i % 2 == 0 ? 8000 : RATE);

    for (guint v = 0; v < G_N_ELEMENTS (values); v++) {
      player_set (player, "p", values[v]);
      player_record_to (player, 0.2 * (v + 1));
      for (guint sample = 0; sample < 3 * player->sound->len; sample++)
        g_assert_cmpfloat (fabsf (g_array_index (player->sound, gfloat, sample)), <, 1e6);
    }
  }
}

static void
test_gain_that_is_negative_or_not_finite_is_silence (void)
{
  g_autoptr (Player) player = layer_new ("drone: {notes: [0]}, gain: 1 / p + sqrt(p + 2)", RATE);

  for (guint i = 0; i < 3; i++) {
    player_set (player, "p", (gdouble[]){0, -0.1, -3}[i]);
    g_assert_cmpfloat (signal_peak (player_record_to (player, i + 1)), ==, 0);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/music/layers/gain-follows-presence", test_gain_follows_presence);
  g_test_add_func ("/music/layers/gain-approaches-with-its-time-constant",
      test_gain_approaches_with_its_time_constant);
  g_test_add_func (
      "/music/layers/change-waits-for-the-grid-of-ticks", test_change_waits_for_the_grid_of_ticks);
  g_test_add_func ("/music/layers/music-that-joins-between-ticks-starts-at-once",
      test_music_that_joins_between_ticks_starts_at_once);
  g_test_add_func ("/music/layers/fading-layer-reaches-silence-and-rest",
      test_fading_layer_reaches_silence_and_rest);
  g_test_add_func ("/music/layers/drone-sums-its-notes", test_drone_sums_its_notes);
  g_test_add_func ("/music/layers/notes-glide-when-the-chord-or-the-root-moves",
      test_notes_glide_when_the_chord_or_the_root_moves);
  g_test_add_func (
      "/music/layers/drone-goes-through-both-filters", test_drone_goes_through_both_filters);
  g_test_add_func (
      "/music/layers/lfo-moves-the-cut-off-smoothly", test_lfo_moves_the_cut_off_smoothly);
  g_test_add_func ("/music/layers/tremolo-is-a-pure-sine-in-stream-time",
      test_tremolo_is_a_pure_sine_in_stream_time);
  g_test_add_func ("/music/layers/band-has-the-density-of-the-noise-voice",
      test_band_has_the_density_of_the_noise_voice);
  g_test_add_func (
      "/music/layers/band-follows-its-frequency-and-q", test_band_follows_its_frequency_and_q);
  g_test_add_func ("/music/layers/hum-layer-is-the-hum-with-its-options",
      test_hum_layer_is_the_hum_with_its_options);
  g_test_add_func ("/music/layers/hum-option-approaches-with-the-time-constant",
      test_hum_option_approaches_with_the_time_constant);
  g_test_add_func ("/music/layers/unheard-layers-move-on", test_unheard_layers_move_on);
  g_test_add_func (
      "/music/layers/layer-carries-on-at-a-new-rate", test_layer_carries_on_at_a_new_rate);
  g_test_add_func (
      "/music/layers/wild-values-never-reach-the-mix", test_wild_values_never_reach_the_mix);
  g_test_add_func ("/music/layers/gain-that-is-negative-or-not-finite-is-silence",
      test_gain_that_is_negative_or_not_finite_is_silence);
  return g_test_run ();
}
