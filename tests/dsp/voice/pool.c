/* The life of voices and groups: starting, changing, ending. */
#include "tests/dsp/voice/rig.h"

/* A step of 0.001 is this rough. A sine of 200 Hz is far smoother. */
#define CLICK 0.003

static WoprVoiceSpec
low_sine (void)
{
  return held (tone_voice (WOPR_WAVE_SINE, 201));
}

/* Half a second into a held voice. */
static Rig *
rig_holding (WoprVoiceSpec voice)
{
  Rig *rig = rig_new (48000);

  rig_start (rig, plain_setup (), &voice, 1);
  rig_render_to (rig, 0.5);
  return rig;
}

static Signal
since (const Rig *rig, gdouble time_s)
{
  return signal_slice (left_of (rig), time_s, rig_time_s (rig));
}

static Signal
around (const Rig *rig, gdouble time_s, gdouble radius_s)
{
  return signal_slice (left_of (rig), time_s - radius_s, time_s + radius_s);
}

static GArray *
one_of_each_kind (const WoprSample *sample)
{
  const WoprWave *triangle = wopr_wave_standard (WOPR_WAVE_TRIANGLE);
  WoprVoiceSpec voices[] = {tone_voice (WOPR_WAVE_SAWTOOTH, 330),
      stack_voice (WOPR_WAVE_SQUARE, 700, 4, 300), fm_voice (500, 2.7, 4),
      sample_voice (sample, 1.03), layer_voice (triangle, 900, 1350, 0.3),
      layer_voice (NULL, 1, 1, 0.3), noise_voice (WOPR_FILTER_BANDPASS, 900, 1)};

  voices[0].lowpass_hz = voices[3].lowpass_hz = voices[5].lowpass_hz = 1400;
  voices[0].tone.vibrato_rate_hz = 7;
  voices[0].tone.vibrato_depth_hz = 20;
  voices[2].tremolo_rate_hz = 11;
  voices[2].tremolo_depth = 0.5;
  return g_array_append_vals (
      g_array_new (FALSE, FALSE, sizeof *voices), voices, G_N_ELEMENTS (voices));
}

static void
test_voices_start_on_their_frame_from_zero_and_end_at_zero (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.3, 440, 660);
  g_autoptr (GArray) voices = one_of_each_kind (sample);

  for (guint i = 0; i < voices->len; i++) {
    WoprVoiceSpec voice = g_array_index (voices, WoprVoiceSpec, i);
    g_autoptr (Rig) at_once = play (voice, 44100);

    for (guint start_frame = 0; start_frame < 63; start_frame += 31) {
      WoprVoiceGroupSetup setup = plain_setup ();
      g_autoptr (Rig) rig = NULL;
      gsize first = start_frame + 3308, end;
      Signal signal;

      voice.at_s = 0.075;
      setup.start_frame = start_frame;
      rig = play_with (setup, voice, 44100);
      signal = left_of (rig);
      end = signal_end (signal, 0);
      g_assert_cmpuint (signal_onset (signal, 0), ==, first + 1);
      g_assert_cmpuint (end, <, signal.frames);
      g_assert_cmpuint (end + 2 * rig->block_frames, >, signal.frames);
      g_assert_cmpfloat (fabs (signal_at (signal, end - 1)), <, 0.03);
      g_assert_true (wopr_voice_group_is_done (rig->group));

      /* It is the same sound, wherever in a block it starts. */
      signal.samples += first * signal.stride;
      signal.frames -= first;
      g_assert_cmpfloat (signal_max_difference (signal_slice (signal, 0, 0.25),
                             signal_slice (left_of (at_once), 0, 0.25)),
          <, 0.01);
    }
  }
}

static void
test_voices_are_as_long_and_loud_at_every_rate (void)
{
  static const guint rates[] = {44100, 192000};
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.3, 440, 660);
  g_autoptr (GArray) voices = one_of_each_kind (sample);

  for (guint i = 0; i < voices->len; i++) {
    WoprVoiceSpec voice = g_array_index (voices, WoprVoiceSpec, i);
    g_autoptr (Rig) usual = play (voice, 48000);
    /* Noise is a different draw at each rate. */
    gdouble tolerance_db = i < voices->len - 2 ? 0.05 : 1.5;

    for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
      g_autoptr (Rig) rig = play (voice, rates[r]);

      assert_near ((gdouble) signal_end (left_of (rig), 0) / rates[r],
          signal_end (left_of (usual), 0) / 48000.0, 1e-4);
      assert_near (to_db (signal_rms (signal_slice (left_of (rig), 0, 0.25))),
          to_db (signal_rms (signal_slice (left_of (usual), 0, 0.25))), tolerance_db);
    }
  }
}

static void
test_layer_without_room_or_attack_still_starts_and_ends_at_zero (void)
{
  WoprVoiceSpec voice = layer_voice (wopr_wave_standard (WOPR_WAVE_TRIANGLE), 20, 20, 0.05);
  g_autoptr (Rig) sudden = NULL;
  g_autoptr (Rig) rising = NULL;

  voice.attack_s = 0;
  sudden = play (voice, 48000);
  g_assert_cmpfloat (signal_at (left_of (sudden), 0), ==, 0);
  assert_near (signal_at (left_of (sudden), 1), 0.5, 0.01);
  voice.attack_s = 0.06;
  rising = play (voice, 48000);
  g_assert_cmpfloat (signal_peak (left_of (rising)), >, 0.2);
  g_assert_cmpfloat (roughness (left_of (rising)), <, 2 * CLICK);
}

static void
test_release_decays_from_its_frame (void)
{
  g_autoptr (Rig) rig = rig_holding (low_sine ());
  gdouble release_s = 0.5 + 17.0 / 48000;

  wopr_voice_group_release (rig->group, 17);
  rig_render_to (rig, 0.6);
  /* This one changes nothing. */
  wopr_voice_group_release (rig->group, 0);
  rig_render_to_end (rig);
  for (gsize i = 480; i < 48000; i++) {
    gdouble time_s = (gdouble) i / 48000;

    assert_near (signal_at (left_of (rig), i),
        exp (-MAX (time_s - release_s, 0) / 0.1) * sin (WOPR_TAU * 201 * time_s), 1e-5);
  }
  assert_near (signal_end (left_of (rig), 0), (release_s + 0.6) * 48000, 1);
}

static void
test_release_stops_the_attack_and_cancels_what_waits (void)
{
  WoprVoiceSpec voices[] = {low_sine (), low_sine (), tone_voice (WOPR_WAVE_SINE, 3000)};
  g_autoptr (Rig) rig = rig_new (48000);

  voices[0].attack_s = 0.4;
  voices[1].at_s = voices[2].at_s = 0.1001;
  rig_start (rig, plain_setup (), voices, G_N_ELEMENTS (voices));
  rig_render_to (rig, 0.1);
  wopr_voice_group_release (rig->group, 5);
  g_assert_cmpuint (wopr_voice_pool_count (rig->pool), ==, 1);
  rig_render_to_end (rig);
  assert_near (signal_peak (left_of (rig)), 0.25, 0.01);
  g_assert_cmpfloat (roughness (left_of (rig)), <, CLICK);
}

static void
test_retune_glides_with_its_time_constant (void)
{
  WoprVoiceSpec voices[] = {layer_voice (NULL, 1, 1, 0), low_sine ()};
  g_autoptr (Rig) rig = rig_new (48000);

  rig_start (rig, plain_setup (), voices, 2);
  rig_render_to (rig, 0.5);
  voices[1].freq_hz = voices[1].to_hz = 401;
  voices[1].gain = 0.5;
  /* Asking again, in mid-glide, does not hold it back. */
  for (guint tick = 1; tick <= 40; tick++) {
    wopr_voice_group_retune (rig->group, voices, 0.2);
    rig_render_to (rig, 0.5 + tick * 0.1);
  }
  assert_near (signal_crossing_hz (around (rig, 0.7, 0.01)), 401 - 200 / G_E, 1);
  assert_near (signal_peak (around (rig, 0.7, 0.001)), 0.5 + 0.5 / G_E, 0.005);
  assert_near (signal_crossing_hz (since (rig, 4)), 401, 0.001);
  g_assert_cmpfloat (roughness (since (rig, 0.1)), <, CLICK / 10);
}

static void
test_sudden_retune_does_not_click (void)
{
  WoprVoiceSpec voice = low_sine ();
  g_autoptr (Rig) rig = NULL;

  voice.lowpass_hz = 2000;
  rig = rig_holding (voice);
  voice.freq_hz = voice.to_hz = voice.lowpass_hz = 300;
  voice.q = 2;
  voice.gain = 0.95;
  wopr_voice_group_retune (rig->group, &voice, 0);
  rig_render_to (rig, 1);
  assert_near (signal_amplitude_at (since (rig, 0.6), 300), 0.95 * 2, 1e-3);
  g_assert_cmpfloat (roughness (since (rig, 0.1)), <, 10 * CLICK);
}

static void
test_retune_starts_a_vibrato (void)
{
  WoprVoiceSpec voice = low_sine ();
  g_autoptr (Rig) rig = rig_holding (voice);
  gdouble start_s = rig_time_s (rig);

  voice.tone.vibrato_rate_hz = 0.5;
  voice.tone.vibrato_depth_hz = 30;
  wopr_voice_group_retune (rig->group, &voice, 0);
  rig_render_to (rig, start_s + 1.6);
  assert_near (signal_crossing_hz (around (rig, start_s + 0.5, 0.01)), voice.freq_hz + 30, 0.1);
  assert_near (signal_crossing_hz (around (rig, start_s + 1.5, 0.01)), voice.freq_hz - 30, 0.1);
  g_assert_cmpfloat (roughness (since (rig, 0.1)), <, CLICK);
}

static void
test_retune_starts_and_ends_a_tremolo (void)
{
  WoprVoiceSpec voice = held (fm_voice (201, 1, 0));
  g_autoptr (Rig) rig = rig_holding (voice);
  gdouble start_s = rig_time_s (rig);

  voice.tremolo_rate_hz = 1;
  voice.tremolo_depth = 0.6;
  wopr_voice_group_retune (rig->group, &voice, 0);
  rig_render_to (rig, start_s + 0.8);
  voice.tremolo_depth = 0;
  wopr_voice_group_retune (rig->group, &voice, 0);
  rig_render_to (rig, start_s + 1);
  assert_near (signal_peak (around (rig, start_s + 0.75, 0.005)), 0.4, 0.005);
  assert_near (signal_peak (since (rig, start_s + 0.85)), 1, 0.001);
  /* A step of the depth would be forty times this. */
  g_assert_cmpfloat (roughness (since (rig, 0.1)), <, 0.025);
}

static void
test_retune_leaves_voices_that_are_not_held (void)
{
  WoprVoiceSpec voice = tone_voice (WOPR_WAVE_SINE, 201);
  g_autoptr (Rig) rig = rig_holding (voice);
  g_autoptr (Rig) untouched = play (voice, 48000);

  voice.freq_hz = voice.to_hz = 900;
  wopr_voice_group_retune (rig->group, &voice, 0);
  rig_render_to_end (rig);
  g_assert_cmpfloat (signal_max_difference (left_of (rig), left_of (untouched)), ==, 0);
}

static void
test_gains_move_in_a_line_over_one_block (void)
{
  /* The three ways that a voice reaches the mix: in a batch, by the general path, and through the
   * clip. */
  for (guint way = 0; way < 3; way++) {
    WoprVoiceSpec voice = way == 1 ? held (fm_voice (201, 1, 0)) : low_sine ();
    WoprVoiceGroupSetup setup = {.speed = 1, .soft_clip = way == 2, .gains = {0, {1, 1}}};
    g_autoptr (Rig) rig = rig_new (48000);

    voice.send = 0.5;
    voice.pan = 0.3;
    rig_start (rig, setup, &voice, 1);
    rig_render_to (rig, 0.1);
    wopr_voice_group_move_fader (rig->group)->to = (WoprGains){1, {0, 2}};
    rig_render_to (rig, 0.11);
    for (guint i = 4700; i < 5000; i++) {
      gdouble progress = CLAMP ((i - 4799.0) / 60, 0, 1), sine = sin (WOPR_TAU * 201 * i / 48000);
      gdouble left = G_SQRT2 * cos (1.3 * G_PI_4) * sine,
              right = G_SQRT2 * sin (1.3 * G_PI_4) * sine;

      assert_near (
          signal_at (left_of (rig), i), (1 - progress) * (way == 2 ? tanh (left) : left), 2e-5);
      assert_near (
          signal_at (right_of (rig), i), (1 + progress) * (way == 2 ? tanh (right) : right), 2e-5);
      assert_near (signal_at (send_of (rig), i), progress * 0.5 * sine, 2e-5);
    }
  }
}

static void
test_speed_change_bends_pitch_and_time_without_a_click (void)
{
  WoprVoiceSpec voices[] = {low_sine (), tone_voice (WOPR_WAVE_SINE, 100)};
  g_autoptr (Rig) rig = rig_new (48000);

  voices[0].lowpass_hz = 3000;
  voices[1].at_s = 1.7;
  voices[1].send = 1;
  rig_start (rig, plain_setup (), voices, 2);
  rig_render_to (rig, 0.5);
  wopr_voice_group_set_speed (rig->group, 1.2);
  rig_render_to (rig, 1.6);
  assert_near (signal_crossing_hz (around (rig, 1, 0.4)), 201 * 1.2, 0.001);
  g_assert_cmpfloat (roughness (around (rig, 0.5, 0.1)), <, CLICK);
  g_assert_cmpuint (signal_onset (send_of (rig), 0), ==, 72001);
}

static void
test_rate_change_carries_on_from_the_same_point (void)
{
  WoprVoiceSpec voice = tone_voice (WOPR_WAVE_SINE, 201);
  g_autoptr (Rig) steady = NULL;
  g_autoptr (Rig) rig = rig_new (48000);
  Signal rest;

  voice.lowpass_hz = 900;
  voice.to_hz = 402;
  voice.glide_s = 0.3;
  steady = play (voice, 44100);
  rig_start (rig, plain_setup (), &voice, 1);
  rig_render_to (rig, 0.1);
  g_array_set_size (rig->recording, 0);
  rig_set_rate (rig, 44100);
  rig_render_to_end (rig);
  rest = signal_slice (left_of (steady), 0.1, 0.6);
  g_assert_cmpfloat (signal_max_difference (signal_slice (left_of (rig), 0, 0.5), rest), <, 0.002);
  assert_near (signal_end (left_of (rig), 0), 0.505 * 44100, 2);
}

static void
test_passing_ages_voices_as_rendering_does (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.3, 440, 660);
  g_autoptr (GArray) voices = one_of_each_kind (sample);
  g_autoptr (Rig) heard = rig_new (48000);
  g_autoptr (Rig) passed = rig_new (48000);

  g_array_index (voices, WoprVoiceSpec, 1).at_s = 0.0333;
  rig_start (heard, plain_setup (), (WoprVoiceSpec *) voices->data, voices->len);
  rig_start (passed, plain_setup (), (WoprVoiceSpec *) voices->data, voices->len);
  for (guint block = 0; block < 80; block++) {
    rig_render_block (heard);
    wopr_voice_pool_render (passed->pool, NULL, 0);
  }
  g_array_set_size (heard->recording, 0);
  rig_render_to_end (heard);
  rig_render_to_end (passed);
  /* Filters take a moment to forget that they were not run. */
  g_assert_cmpfloat (signal_max_difference (since (heard, 0.02), since (passed, 0.02)), <, 1e-6);
}

static void
test_voice_held_for_a_year_stays_in_tune (void)
{
  WoprVoiceSpec voice = low_sine ();
  g_autoptr (Rig) rig = NULL;

  voice.lowpass_hz = 5000;
  voice.tone.vibrato_rate_hz = 5;
  voice.tone.vibrato_depth_hz = 2;
  rig = rig_holding (voice);
  wopr_voice_group_set_speed (rig->group, 365 * 86400 / 10.0);
  for (guint block = 0; block < 8000; block++)
    wopr_voice_pool_render (rig->pool, NULL, 0);
  wopr_voice_group_set_speed (rig->group, 1);
  rig_render_to (rig, 1.6);
  assert_near (signal_amplitude_at (since (rig, 0.6), 201), j0 (2.0 / 5), 0.01);
  wopr_voice_group_release (rig->group, 0);
  rig_render_to_end (rig);
  assert_near (signal_end (left_of (rig), 0), 2.2 * 48000, 2);
}

static void
test_many_voices_are_the_sum_of_each (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.1, 440, 660);
  g_autoptr (GArray) kinds = one_of_each_kind (sample);
  g_autoptr (Rig) all = rig_new (48000);
  g_autofree gfloat *sum = g_new0 (gfloat, 4800);

  for (guint i = 0; i < 150; i++) {
    WoprVoiceSpec voice = i % 2 == 0 ? g_array_index (kinds, WoprVoiceSpec, i % kinds->len)
                                     : tone_voice (i / 2 % 4, 50 + 31 * i);
    WoprVoiceGroupSetup setup = {
        i % 60, 1 + i / 100.0, i % 5 == 0, {0, {0.05F, 0.05F}}, i, .bus = 0};
    g_autoptr (Rig) alone = rig_new (48000);

    voice.decay_s = 0.002 + i * 0.0002;
    voice.lowpass_hz = i % 3 == 0 ? 0 : 500 + 10 * i;
    rig_start (all, setup, &voice, 1);
    rig_start (alone, setup, &voice, 1);
    rig_render_to (alone, 0.1);
    for (guint frame = 0; frame < 4800; frame++)
      sum[frame] += signal_at (right_of (alone), frame);
  }
  rig_render_to (all, 0.1);
  g_assert_cmpfloat (
      signal_max_difference (right_of (all), (Signal){sum, 4800, 1, 48000}), <, 1e-5);
}

/* Voice `i` of a scene that takes every path: batched, general and clipped; mono, panned and
 * stereo. */
static WoprVoiceGroup *
start_in_scene (WoprVoicePool *pool, const GArray *kinds, guint i, WoprGains gains, guint bus)
{
  WoprVoiceGroupSetup setup = {i, 1, i % 5 == 4, gains, i, .bus = bus};
  WoprVoiceSpec voice = i % 2 == 0 ? g_array_index (kinds, WoprVoiceSpec, i / 2 % kinds->len)
                                   : tone_voice (i / 2 % 4, 50 + 31 * i);

  voice.pan = i % 3 == 0 ? 0.4 : 0;
  voice.send = i % 4 == 1 ? 0 : 0.3;
  return wopr_voice_pool_start (pool, &setup, &voice, 1);
}

/* They move in blocks 8 and 9, and are 0 in some planes. */
static WoprGains
gains_in_scene (guint i, guint block)
{
  guint step = CLAMP (block, 8, 10);
  WoprGains gains = {.send = 0.01F * (gfloat) step};

  for (guint p = 0; p < WOPR_MAX_CHANNELS; p++)
    gains.planes[p] = (i + p / 2 + step) % 3 == 0 ? 0 : 0.01F * (gfloat) (1 + (i + p * step) % 7);
  return gains;
}

/* Adds what block `block` of voice `i` should give, from its render at unity in stereo. */
static void
add_expected (WoprBlock *sum, const WoprBlock *stereo, const gfloat *sides, guint i, guint block)
{
  WoprGains from = gains_in_scene (i, block), to = gains_in_scene (i, block + 1);

  for (guint frame = 0; frame < 60; frame++) {
    gfloat progress = (frame + 1.0F) / 60;
    gfloat left = stereo->planes[0][frame], right = stereo->planes[1][frame];

    sum->send[frame] += stereo->send[frame] * (from.send + progress * (to.send - from.send));
    for (guint p = 0; p < WOPR_MAX_CHANNELS; p++)
      sum->planes[p][frame] += (left + (right - left) * (1 + sides[p]) / 2) *
          (from.planes[p] + progress * (to.planes[p] - from.planes[p]));
  }
}

static void
assert_planes_near (const gfloat *plane, const gfloat *expected)
{
  g_assert_cmpfloat (
      signal_max_difference ((Signal){plane, 60, 1, 1}, (Signal){expected, 60, 1, 1}), <, 2e-6);
}

static void
test_each_plane_of_each_bus_has_its_voices_at_its_gains (gconstpointer data)
{
  enum {
    N_VOICES = 42
  };
  static const guint buses[] = {0, 5, WOPR_MAX_BUSES - 1};
  static const gfloat sides[WOPR_MAX_CHANNELS] = {-1, 1, 0, 0, -1, 1, -0.5F, 0.5F, 0.25F},
                      mono[WOPR_MAX_CHANNELS];
  guint n_planes = GPOINTER_TO_UINT (data);
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.1, 440, 660);
  g_autoptr (GArray) kinds = one_of_each_kind (sample);
  g_autoptr (WoprVoicePool) pool = wopr_voice_pool_new (N_VOICES, 48000, 60);
  g_autofree WoprBlock *blocks = g_new0 (WoprBlock, WOPR_MAX_BUSES);
  WoprVoicePool *alone[N_VOICES];
  WoprVoiceGroup *groups[N_VOICES];

  wopr_voice_pool_set_planes (pool, n_planes, n_planes == 1 ? mono : sides);
  for (guint i = 0; i < N_VOICES; i++) {
    alone[i] = wopr_voice_pool_new (1, 48000, 60);
    start_in_scene (alone[i], kinds, i, plain_setup ().gains, 0);
    groups[i] = start_in_scene (pool, kinds, i, gains_in_scene (i, 0), buses[i / 14]);
  }
  for (guint block = 0; block < 13; block++) {
    WoprBlock expected[G_N_ELEMENTS (buses)] = {0}, stereo;

    for (guint i = 0; i < N_VOICES; i++) {
      WoprGains gains = gains_in_scene (i, block + 1);

      if (block == 8 || block == 9)
        wopr_voice_group_move_fader (groups[i])->to = gains;
      wopr_voice_pool_render (alone[i], &stereo, WOPR_ALL_BUSES);
      add_expected (&expected[i / 14], &stereo, n_planes == 1 ? mono : sides, i, block);
    }
    g_assert_cmphex (wopr_voice_pool_render (pool, blocks, WOPR_ALL_BUSES), ==, 0x8000000000000021);
    for (guint b = 0; b < G_N_ELEMENTS (buses); b++) {
      assert_planes_near (blocks[buses[b]].send, expected[b].send);
      for (guint p = 0; p < n_planes; p++)
        assert_planes_near (blocks[buses[b]].planes[p], expected[b].planes[p]);
    }
  }
  for (guint i = 0; i < N_VOICES; i++)
    wopr_voice_pool_free (alone[i]);
}

static void
test_only_buses_with_sound_are_reported (void)
{
  enum {
    EMPTY,
    CLOSED,
    UNHEARD,
    SOUNDING,
    WAITING,
    SILENT,
    N_BUSES
  };
  g_autoptr (WoprVoicePool) pool = wopr_voice_pool_new (N_BUSES, 48000, 60);
  WoprBlock blocks[N_BUSES];

  for (guint bus = 0; bus < N_BUSES; bus++) {
    WoprVoiceGroupSetup setup = {.speed = 1, .gains.planes = {bus != SILENT}, .bus = bus};
    WoprVoiceSpec voice = low_sine ();
    WoprVoiceGroup *group;

    blocks[bus].send[0] = 7;
    voice.at_s = bus == WAITING;
    group = bus != EMPTY ? wopr_voice_pool_start (pool, &setup, &voice, 1) : NULL;
    if (bus == CLOSED)
      wopr_voice_pool_close (pool, group);
  }
  g_assert_cmphex (
      wopr_voice_pool_render (pool, blocks, ~WOPR_BUS_BIT (UNHEARD)), ==, WOPR_BUS_BIT (SOUNDING));
  for (guint bus = EMPTY; bus <= SOUNDING; bus++)
    g_assert_cmpfloat (blocks[bus].send[0], ==, bus == SOUNDING ? 0 : 7);
}

static void
test_pool_refuses_what_does_not_fit_and_reuses_the_rest (void)
{
  WoprVoiceSpec voices[] = {low_sine (), low_sine (), low_sine ()};
  WoprVoiceGroupSetup setup = plain_setup ();
  g_autoptr (WoprVoicePool) pool = wopr_voice_pool_new (4, 48000, 60);

  for (guint round = 0; round < 3; round++) {
    WoprVoiceGroup *groups[4] = {wopr_voice_pool_start (pool, &setup, voices, 3)};

    g_assert_null (wopr_voice_pool_start (pool, &setup, voices, 2));
    g_assert_cmpuint (wopr_voice_pool_count (pool), ==, 3);
    for (guint i = 1; i < 4; i++) {
      groups[i] = wopr_voice_pool_start (pool, &setup, voices, i == 1 ? 1 : 0);
      g_assert_cmpint (wopr_voice_group_is_done (groups[i]), ==, i > 1);
    }
    g_assert_null (wopr_voice_pool_start (pool, &setup, NULL, 0));
    for (guint i = 0; i < 4; i++)
      wopr_voice_pool_close (pool, groups[(i + round) % 4]);
    g_assert_cmpuint (wopr_voice_pool_count (pool), ==, 0);
  }
}

static void
test_work_is_counted_as_it_was_estimated (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.3, 440, 660);
  g_autoptr (GArray) voices = one_of_each_kind (sample);

  for (guint i = 0; i < voices->len; i++) {
    WoprVoiceSpec voice = g_array_index (voices, WoprVoiceSpec, i);
    g_autoptr (Rig) rig = play (voice, 48000);
    gdouble work = (gdouble) wopr_voice_pool_get_work (rig->pool);

    g_assert_cmpfloat (work, >, rig->recording->len);
    assert_near (wopr_voice_estimate_work (&voice, 48000, 10) / work, 1, 0.02);
  }
}

int
main (int argc, char **argv)
{
  static const guint plane_counts[] = {1, 2, 3, 6, WOPR_MAX_CHANNELS};

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pool/voices-start-on-their-frame-from-zero-and-end-at-zero",
      test_voices_start_on_their_frame_from_zero_and_end_at_zero);
  g_test_add_func ("/pool/voices-are-as-long-and-loud-at-every-rate",
      test_voices_are_as_long_and_loud_at_every_rate);
  g_test_add_func ("/pool/layer-without-room-or-attack-still-starts-and-ends-at-zero",
      test_layer_without_room_or_attack_still_starts_and_ends_at_zero);
  g_test_add_func ("/pool/release-decays-from-its-frame", test_release_decays_from_its_frame);
  g_test_add_func ("/pool/release-stops-the-attack-and-cancels-what-waits",
      test_release_stops_the_attack_and_cancels_what_waits);
  g_test_add_func ("/pool/retune-starts-a-vibrato", test_retune_starts_a_vibrato);
  g_test_add_func ("/pool/retune-starts-and-ends-a-tremolo", test_retune_starts_and_ends_a_tremolo);
  g_test_add_func (
      "/pool/retune-glides-with-its-time-constant", test_retune_glides_with_its_time_constant);
  g_test_add_func ("/pool/sudden-retune-does-not-click", test_sudden_retune_does_not_click);
  g_test_add_func (
      "/pool/retune-leaves-voices-that-are-not-held", test_retune_leaves_voices_that_are_not_held);
  g_test_add_func (
      "/pool/gains-move-in-a-line-over-one-block", test_gains_move_in_a_line_over_one_block);
  g_test_add_func ("/pool/speed-change-bends-pitch-and-time-without-a-click",
      test_speed_change_bends_pitch_and_time_without_a_click);
  g_test_add_func ("/pool/rate-change-carries-on-from-the-same-point",
      test_rate_change_carries_on_from_the_same_point);
  g_test_add_func (
      "/pool/passing-ages-voices-as-rendering-does", test_passing_ages_voices_as_rendering_does);
  g_test_add_func (
      "/pool/voice-held-for-a-year-stays-in-tune", test_voice_held_for_a_year_stays_in_tune);
  g_test_add_func ("/pool/many-voices-are-the-sum-of-each", test_many_voices_are_the_sum_of_each);
  g_test_add_func ("/pool/pool-refuses-what-does-not-fit-and-reuses-the-rest",
      test_pool_refuses_what_does_not_fit_and_reuses_the_rest);
  g_test_add_func (
      "/pool/only-buses-with-sound-are-reported", test_only_buses_with_sound_are_reported);
  for (guint i = 0; i < G_N_ELEMENTS (plane_counts); i++) {
    g_autofree gchar *path = g_strdup_printf (
        "/pool/each-plane-of-each-bus-has-its-voices-at-its-gains/%u", plane_counts[i]);

    g_test_add_data_func (path, GUINT_TO_POINTER (plane_counts[i]),
        test_each_plane_of_each_bus_has_its_voices_at_its_gains);
  }
  g_test_add_func (
      "/pool/work-is-counted-as-it-was-estimated", test_work_is_counted_as_it_was_estimated);
  return g_test_run ();
}
