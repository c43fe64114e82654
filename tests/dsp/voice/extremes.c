/* Seeded random voices, over the whole range of every number, on every SIMD path. */
#include "dsp/kernels/simd.h"
#include "tests/dsp/voice/rig.h"

static const guint rates[] = {8000, 22050, 44100, 48000, 96000, 384000};

typedef struct {
  GRand *rand;
  gboolean is_wild; /* or else it keeps to what music uses */
} Dice;

/* Even in octaves. A wild draw is often right at one end. */
static gdouble
draw (Dice *dice, gdouble least, gdouble low, gdouble high, gdouble most)
{
  guint end = dice->is_wild ? g_rand_int_range (dice->rand, 0, 6) : 2;

  if (end < 2)
    return end == 0 ? least : most;
  if (end > 3)
    return most * pow (MAX (least / most, 1e-9), g_rand_double (dice->rand));
  return low * pow (high / low, g_rand_double (dice->rand));
}

static gdouble
maybe (Dice *dice, gdouble value, gdouble otherwise)
{
  return g_rand_boolean (dice->rand) ? value : otherwise;
}

static gdouble
draw_hz (Dice *dice)
{
  return draw (dice, 0.01, 40, 6000, 100000);
}

static gdouble
draw_s (Dice *dice)
{
  return draw (dice, 0, 0.001, 0.2, 3600);
}

static void
draw_oscillator_keys (Dice *dice, WoprVoiceSpec *voice)
{
  voice->highpass_hz = maybe (dice, 0, draw (dice, 1, 20, 9000, 100000));
  voice->duty = maybe (dice, 0, draw (dice, 0.01, 0.1, 0.9, 0.99));
  voice->to_duty = maybe (dice, 0, draw (dice, 0.01, 0.1, 0.9, 0.99));
  voice->tremolo_rate_hz = draw (dice, 0, 1, 40, 20000);
  voice->tremolo_depth = maybe (dice, 0, g_rand_double (dice->rand));
}

static void
draw_own_keys (Dice *dice, WoprVoiceSpec *voice, const WoprSample *sample)
{
  switch (voice->kind) {
    case WOPR_VOICE_LAYER:
      voice->layer.duration_s = draw_s (dice);
      voice->layer.curve = draw (dice, 0, 0.5, 4, 100);
      voice->wave = g_rand_boolean (dice->rand) ? voice->wave : NULL;
      break;
    case WOPR_VOICE_TONE:
      draw_oscillator_keys (dice, voice);
      voice->tone.detune_cents = maybe (dice, 1, -1) * draw (dice, 0, 1, 100, 12000);
      voice->tone.vibrato_rate_hz = maybe (dice, 0, draw (dice, 0, 0.1, 50, 20000));
      voice->tone.vibrato_depth_hz = maybe (dice, 1, -1) * draw_hz (dice);
      break;
    case WOPR_VOICE_NOISE:
      voice->noise.filter = g_rand_int_range (dice->rand, 0, 3);
      break;
    case WOPR_VOICE_FM:
      voice->fm.ratio = draw (dice, 0, 0.01, 8, 1000);
      voice->fm.index = maybe (dice, 1, -1) * draw (dice, 0, 0.1, 100, 1000);
      voice->fm.index_to = draw (dice, 0, 0.1, 10, 1000);
      voice->fm.index_decay_s = draw_s (dice);
      voice->tremolo_rate_hz = draw (dice, 0, 1, 40, 20000);
      voice->tremolo_depth = maybe (dice, 0, g_rand_double (dice->rand));
      break;
    case WOPR_VOICE_STACK:
      draw_oscillator_keys (dice, voice);
      voice->stack.count = lround (draw (dice, 1, 1, 8, WOPR_STACK_MAX_COUNT));
      voice->stack.spread_cents = draw (dice, 0, 1, 100, 12000);
      voice->stack.lowpass_to_hz = voice->lowpass_hz > 0 ? draw (dice, 1, 200, 9000, 100000) : 0;
      voice->stack.in_phase = g_rand_boolean (dice->rand);
      voice->stack.sweep_s = draw_s (dice);
      break;
    case WOPR_VOICE_BANK:
      voice->bank.sample = sample;
      voice->bank.speed = draw (dice, 0.01, 0.9, 1.1, 2);
      break;
  }
}

static WoprVoiceSpec
draw_voice (Dice *dice, WoprVoiceKind kind, const WoprSample *sample)
{
  WoprVoiceSpec voice = {.kind = kind, .gain = 0.5, .send = maybe (dice, 0, 0.5)};

  voice.held = kind != WOPR_VOICE_LAYER && kind != WOPR_VOICE_BANK && g_rand_boolean (dice->rand);
  voice.wave = wopr_wave_standard (g_rand_int_range (dice->rand, 0, 4));
  voice.pan = maybe (dice, 0, -0.4);
  voice.freq_hz = draw_hz (dice);
  voice.to_hz = maybe (dice, voice.freq_hz, draw_hz (dice));
  voice.glide_s = draw_s (dice);
  voice.attack_s = draw_s (dice) / 10;
  voice.hold_s = maybe (dice, 0, draw_s (dice));
  voice.decay_s = draw_s (dice);
  voice.lowpass_hz = maybe (dice, 0, draw (dice, 1, 100, 9000, 100000));
  voice.q = draw (dice, 0.05, 0.5, 8, 100);
  draw_own_keys (dice, &voice, sample);
  return voice;
}

static void
disturb (Dice *dice, Rig *rig, const WoprVoiceSpec *voice, const WoprSample *sample)
{
  guint choice = g_rand_int_range (dice->rand, 0, 200);

  if (choice == 0) {
    wopr_voice_group_release (
        rig->group, g_rand_int_range (dice->rand, 0, (gint) rig->block_frames));
  } else if (choice == 1) {
    WoprVoiceSpec changed = draw_voice (dice, voice->kind, sample);

    wopr_voice_group_retune (rig->group, &changed, draw_s (dice));
  } else if (choice == 2) {
    wopr_voice_group_set_speed (rig->group, draw (dice, 0.001, 0.5, 2, 1000));
  } else if (choice == 3) {
    wopr_voice_group_move_fader (rig->group)->to = (WoprGains){1, {maybe (dice, 0, 1), 0.5F}};
  } else if (choice == 4) {
    rig_set_rate (rig, rates[g_rand_int_range (dice->rand, 0, G_N_ELEMENTS (rates))]);
  }
}

static Rig *
play_seed (guint seed, gboolean is_wild, const WoprSample *sample, guint n_blocks)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Dice dice = {rand, is_wild};
  WoprVoiceSpec voice = draw_voice (&dice, seed % (WOPR_VOICE_BANK + 1), sample);
  WoprVoiceGroupSetup setup = {
      seed % 32, draw (&dice, 0.001, 0.5, 2, 1000), seed % 7 == 0, {1, {1, 1}}, seed, .bus = 0};
  Rig *rig = rig_new (rates[g_rand_int_range (rand, 0, G_N_ELEMENTS (rates))]);

  rig_start (rig, setup, &voice, 1);
  for (guint block = 0; block < n_blocks; block++) {
    rig_render_block (rig);
    disturb (&dice, rig, &voice, sample);
  }
  return rig;
}

static Signal
all_channels (const Rig *rig)
{
  return (Signal){left_of (rig).samples, 3 * rig->recording->len, 1, rig->rate};
}

static guint
n_seeds (guint quick)
{
  return g_test_thorough () ? 50 * quick : quick;
}

static void
test_any_voice_is_finite_and_bounded (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.1, 440, 9000);

  for (guint seed = 0; seed < n_seeds (1200); seed++) {
    g_autoptr (Rig) rig = NULL;

    wopr_simd_set_cap (seed % 50 == 0 ? WOPR_SIMD_C
            : seed % 5 == 0           ? WOPR_SIMD_BASELINE
                                      : WOPR_SIMD_BEST);
    rig = play_seed (seed, TRUE, sample, 150);
    /* The most is a Q of 100 on noise that is slowed a thousandfold. */
    g_assert_cmpfloat (signal_peak (all_channels (rig)), <, 1e4);
  }
}

static void
test_simd_paths_agree_over_whole_voices (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (48000, 0.5, 440, 9000);

  for (guint seed = 0; seed < n_seeds (150); seed++) {
    g_autoptr (Rig) reference = NULL;

    wopr_simd_set_cap (WOPR_SIMD_C);
    reference = play_seed (seed, FALSE, sample, 500);
    for (WoprSimd simd = WOPR_SIMD_BASELINE; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd);
         simd++) {
      g_autoptr (Rig) rig = play_seed (seed, FALSE, sample, 500);

      g_assert_cmpfloat (
          signal_max_difference (all_channels (rig), all_channels (reference)), <, 1e-5);
    }
  }
}

static void
test_low_resonant_filter_rings_true_at_384_khz (void)
{
  WoprVoiceSpec voice = held (tone_voice (WOPR_WAVE_SINE, 20));
  g_autoptr (Rig) rig = rig_new (384000);

  voice.lowpass_hz = 20;
  voice.q = 20;
  rig_start (rig, plain_setup (), &voice, 1);
  rig_render_to (rig, 3);
  assert_near (signal_peak (signal_slice (left_of (rig), 2.9, 3)), 20, 0.05);
}

static void
test_fast_sweeps_are_stable_at_8_khz (void)
{
  for (guint kind = WOPR_FILTER_BANDPASS; kind <= WOPR_FILTER_HIGHPASS; kind++) {
    WoprVoiceSpec voice = held (noise_voice (kind, 20, 100));
    g_autoptr (Rig) rig = rig_new (8000);

    rig_start (rig, plain_setup (), &voice, 1);
    for (guint block = 0; block < 2000; block++) {
      voice.freq_hz = voice.to_hz = block % 2 == 0 ? 20000 : 20;
      wopr_voice_group_retune (rig->group, &voice, 0);
      rig_render_block (rig);
    }
    g_assert_cmpfloat (signal_peak (left_of (rig)), <, 30);
    g_assert_cmpfloat (signal_peak (left_of (rig)), >, 0.001);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/extremes/any-voice-is-finite-and-bounded", test_any_voice_is_finite_and_bounded);
  g_test_add_func (
      "/extremes/simd-paths-agree-over-whole-voices", test_simd_paths_agree_over_whole_voices);
  g_test_add_func ("/extremes/low-resonant-filter-rings-true-at-384-khz",
      test_low_resonant_filter_rings_true_at_384_khz);
  g_test_add_func (
      "/extremes/fast-sweeps-are-stable-at-8-khz", test_fast_sweeps_are_stable_at_8_khz);
  return g_test_run ();
}
