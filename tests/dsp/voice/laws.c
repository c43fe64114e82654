/* Voices against their laws, which are worked out here in closed form, sample by sample. */
#include "tests/dsp/voice/rig.h"

static const guint rates[] = {22050, 44100, 96000};

#define SINE wopr_wave_standard (WOPR_WAVE_SINE)

/* The integral of a frequency that glides at constant cents a second, and then stays. */
static gdouble
cycles_by (const WoprVoiceSpec *voice, gdouble glide_s, gdouble time_s)
{
  gdouble growth = log (voice->to_hz / voice->freq_hz) / glide_s, gliding_s = MIN (time_s, glide_s);

  if (voice->to_hz == voice->freq_hz)
    return voice->freq_hz * time_s;
  return voice->freq_hz * expm1 (growth * gliding_s) / growth + voice->to_hz * (time_s - gliding_s);
}

static gdouble
layer_level (const WoprVoiceSpec *voice, gdouble time_s)
{
  gdouble progress = (time_s - voice->attack_s) / (voice->layer.duration_s - voice->attack_s);

  if (time_s < voice->attack_s)
    return voice->gain * time_s / voice->attack_s;
  return progress < 1 ? voice->gain * pow (1 - progress, voice->layer.curve) : 0;
}

static gdouble
layer_angle (const WoprVoiceSpec *voice, gdouble time_s)
{
  return WOPR_TAU * cycles_by (voice, voice->layer.duration_s, time_s);
}

static gdouble
sine_layer (const WoprVoiceSpec *voice, gdouble time_s)
{
  return layer_level (voice, time_s) * sin (layer_angle (voice, time_s));
}

static void
test_layer_matches_its_law (void)
{
  static const struct {
    gdouble freq_hz, to_hz, duration_s, attack_s, curve;
  } cases[] = {
      {1800, 2700, 0.07, 0.004, 2.5},
      {1500, 520, 0.13, 0.004, 3},
      {130, 40, 0.5, 0.004, 1.4},
      {3000, 3000, 0.0311, 0.0001, 0.5},
      {900, 900, 0.0009, 0.0003, 1},
      {440, 440, 1.5, 0.7, 20},
  };

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
      WoprVoiceSpec voice =
          layer_voice (SINE, cases[i].freq_hz, cases[i].to_hz, cases[i].duration_s);
      g_autoptr (Rig) rig = NULL;

      voice.attack_s = cases[i].attack_s;
      voice.layer.curve = cases[i].curve;
      rig = play (voice, rates[r]);
      g_assert_cmpfloat (worst_error (left_of (rig), sine_layer, &voice), <, 5e-5);
    }
  }
}

static gdouble
triangle_layer (const WoprVoiceSpec *voice, gdouble time_s)
{
  return layer_level (voice, time_s) * asin (cos (layer_angle (voice, time_s))) / G_PI_2;
}

static void
test_layer_triangle_starts_at_its_peak (void)
{
  WoprVoiceSpec voice = layer_voice (wopr_wave_standard (WOPR_WAVE_TRIANGLE), 90, 135, 0.085);

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Rig) rig = play (voice, rates[r]);
    /* Harmonics from k on, which the rate has no room for, add up to 4 / π²k. */
    gdouble missing = 4 / (G_PI * G_PI * (0.4 * rates[r] / voice.to_hz));

    g_assert_cmpfloat (
        worst_error (left_of (rig), triangle_layer, &voice), <, voice.gain * missing);
  }
}

static void
test_layer_square_starts_rising (void)
{
  WoprVoiceSpec voice = layer_voice (wopr_wave_standard (WOPR_WAVE_SQUARE), 220, 55, 0.4);

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Rig) rig = play (voice, rates[r]);

    for (gsize i = 0; i < rig->recording->len; i++) {
      gdouble time_s = (gdouble) i / rates[r], level = layer_level (&voice, time_s);
      gdouble sine = sin (layer_angle (&voice, time_s));

      /* It ripples beside its edges. */
      if (fabs (sine) > 0.5)
        assert_near (signal_at (left_of (rig), i), copysign (level, sine), 0.04 * level + 1e-9);
    }
  }
}

static void
test_layer_lowpass_is_one_pole_before_the_envelope (void)
{
  WoprVoiceSpec voice = layer_voice (SINE, 1500, 520, 0.13);

  voice.lowpass_hz = 700;
  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Rig) rig = play (voice, rates[r]);
    gdouble share = 1 - exp (-WOPR_TAU * voice.lowpass_hz / rates[r]), filtered = 0;

    for (gsize i = 0; i < rig->recording->len; i++) {
      gdouble time_s = (gdouble) i / rates[r];

      filtered += share * (sin (layer_angle (&voice, time_s)) - filtered);
      assert_near (signal_at (left_of (rig), i), filtered * layer_level (&voice, time_s), 5e-5);
    }
  }
}

static gdouble
decaying_level (const WoprVoiceSpec *voice, gdouble time_s)
{
  gdouble falling_s = time_s - voice->attack_s - voice->hold_s;
  gdouble fade = (6 * voice->decay_s - falling_s) / MIN (voice->decay_s / 2, 0.005);

  return voice->gain * MIN (time_s / voice->attack_s, 1) *
      exp (-MAX (falling_s, 0) / voice->decay_s) * CLAMP (fade, 0, 1);
}

static gdouble
sine_tone (const WoprVoiceSpec *voice, gdouble time_s)
{
  gdouble cycles =
      cycles_by (voice, voice->glide_s, time_s) * exp2 (voice->tone.detune_cents / 1200);
  gdouble vibrato = WOPR_TAU * voice->tone.vibrato_rate_hz;

  if (vibrato > 0)
    cycles += voice->tone.vibrato_depth_hz * (1 - cos (vibrato * time_s)) / vibrato;
  return decaying_level (voice, time_s) * sin (WOPR_TAU * cycles);
}

static void
assert_follows (Law *law, WoprVoiceSpec voice, gdouble tolerance)
{
  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    g_autoptr (Rig) rig = play (voice, rates[r]);

    g_assert_cmpfloat (worst_error (left_of (rig), law, &voice), <, tolerance);
  }
}

static void
test_tone_rises_holds_and_decays (void)
{
  static const gdouble times_s[][3] = {
      {0.005, 0, 0.1}, {0.0002, 0.0007, 0.0004}, {0.11, 0.0503, 0.03}, {0.001, 0.01, 0.000001}};

  for (guint i = 0; i < G_N_ELEMENTS (times_s); i++) {
    WoprVoiceSpec voice = tone_voice (WOPR_WAVE_SINE, 1234.5);

    voice.gain = 0.7;
    voice.attack_s = times_s[i][0];
    voice.hold_s = times_s[i][1];
    voice.decay_s = times_s[i][2];
    assert_follows (sine_tone, voice, 2e-5);
  }
}

static void
test_tone_glides_then_stays (void)
{
  WoprVoiceSpec voice = tone_voice (WOPR_WAVE_SINE, 400);

  voice.to_hz = 1600;
  voice.glide_s = 0.1234;
  voice.tone.detune_cents = -350;
  /* The error is in the one block where the glide stops. */
  assert_follows (sine_tone, voice, 2e-3);
}

static void
test_vibrato_swings_the_frequency (void)
{
  static const gdouble vibratos[][2] = {{6, 12}, {0.5, 200}, {70, 900}};

  for (guint i = 0; i < G_N_ELEMENTS (vibratos); i++) {
    WoprVoiceSpec voice = tone_voice (WOPR_WAVE_SINE, 500);

    voice.tone.vibrato_rate_hz = vibratos[i][0];
    voice.tone.vibrato_depth_hz = vibratos[i][1];
    assert_follows (sine_tone, voice, 5e-4);
  }
}

/* The integral of e^(-fall t) sin (turn t). */
static gdouble
damped_sine_integral (gdouble fall, gdouble turn, gdouble time_s)
{
  return (turn - exp (-fall * time_s) * (fall * sin (turn * time_s) + turn * cos (turn * time_s))) /
      (fall * fall + turn * turn);
}

static gdouble
fm_law (const WoprVoiceSpec *voice, gdouble time_s)
{
  gdouble turn = WOPR_TAU * voice->freq_hz * voice->fm.ratio, depth = voice->tremolo_depth;
  gdouble deviation_s = voice->fm.index_to * damped_sine_integral (0, turn, time_s) +
      (voice->fm.index - voice->fm.index_to) *
          damped_sine_integral (1 / voice->fm.index_decay_s, turn, time_s);
  gdouble tremolo = 1 - depth / 2 + depth / 2 * sin (WOPR_TAU * voice->tremolo_rate_hz * time_s);

  return decaying_level (voice, time_s) * tremolo *
      sin (WOPR_TAU * voice->freq_hz * (time_s + deviation_s));
}

static void
test_fm_index_decays_under_tremolo (void)
{
  WoprVoiceSpec voice = fm_voice (440, 1.4, 5);

  voice.fm.index_to = 1;
  voice.tremolo_rate_hz = 23;
  voice.tremolo_depth = 0.6;
  assert_follows (fm_law, voice, 5e-4);
}

static gdouble
sine_tone_at_three_halves (const WoprVoiceSpec *voice, gdouble time_s)
{
  return time_s * 1.5 < voice->at_s ? 0 : sine_tone (voice, time_s * 1.5 - voice->at_s);
}

static void
test_speed_scales_every_time_and_frequency (void)
{
  WoprVoiceSpec voice = tone_voice (WOPR_WAVE_SINE, 300);
  WoprVoiceGroupSetup setup = plain_setup ();
  g_autoptr (Rig) rig = NULL;

  voice.at_s = 0.0315;
  voice.to_hz = 400;
  voice.hold_s = 0.02;
  voice.tone.vibrato_rate_hz = 9;
  voice.tone.vibrato_depth_hz = 30;
  setup.speed = 1.5;
  rig = play_with (setup, voice, 48000);
  g_assert_cmpfloat (worst_error (left_of (rig), sine_tone_at_three_halves, &voice), <, 5e-4);
}

static gdouble
layer_pair (const WoprVoiceSpec *voices, gdouble time_s)
{
  return sine_layer (&voices[0], time_s) + sine_layer (&voices[1], time_s);
}

static gdouble
clipped_pair (const WoprVoiceSpec *voices, gdouble time_s)
{
  return 0.5 * tanh (layer_pair (voices, time_s));
}

static gdouble
two_clipped_pairs (const WoprVoiceSpec *voices, gdouble time_s)
{
  return 2 * clipped_pair (voices, time_s);
}

static void
test_soft_clip_bends_each_group_but_not_its_send (void)
{
  WoprVoiceSpec voices[] = {layer_voice (SINE, 300, 300, 0.2), layer_voice (SINE, 470, 470, 0.15)};
  WoprVoiceGroupSetup setup = {.speed = 1, .soft_clip = TRUE, .gains = {1, {0.5F, 0.25F}}};
  g_autoptr (Rig) rig = rig_new (48000);

  voices[0].gain = voices[1].gain = 2;
  voices[0].send = voices[1].send = 0.5;
  rig_start (rig, setup, voices, 2);
  rig_start (rig, setup, voices, 2);
  rig_render_to_end (rig);
  g_assert_cmpfloat (worst_error (left_of (rig), two_clipped_pairs, voices), <, 2e-5);
  g_assert_cmpfloat (worst_error (right_of (rig), clipped_pair, voices), <, 2e-5);
  g_assert_cmpfloat (worst_error (send_of (rig), layer_pair, voices), <, 2e-5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layer/matches-its-law", test_layer_matches_its_law);
  g_test_add_func ("/layer/triangle-starts-at-its-peak", test_layer_triangle_starts_at_its_peak);
  g_test_add_func ("/layer/square-starts-rising", test_layer_square_starts_rising);
  g_test_add_func ("/layer/lowpass-is-one-pole-before-the-envelope",
      test_layer_lowpass_is_one_pole_before_the_envelope);
  g_test_add_func ("/tone/rises-holds-and-decays", test_tone_rises_holds_and_decays);
  g_test_add_func ("/tone/glides-then-stays", test_tone_glides_then_stays);
  g_test_add_func ("/tone/vibrato-swings-the-frequency", test_vibrato_swings_the_frequency);
  g_test_add_func ("/fm/index-decays-under-tremolo", test_fm_index_decays_under_tremolo);
  g_test_add_func (
      "/group/speed-scales-every-time-and-frequency", test_speed_scales_every_time_and_frequency);
  g_test_add_func ("/group/soft-clip-bends-each-group-but-not-its-send",
      test_soft_clip_bends_each_group_but_not_its_send);
  return g_test_run ();
}
