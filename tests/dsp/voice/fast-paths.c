/* While its fader is left alone, a sample or a steady voice skips most of the work of a block.
 * That must not show. */
#include "tests/dsp/voice/rig.h"

#define RATE 48000
#define MAX_VOICES 3

static void
change (Rig *rig, guint choice, gdouble amount, const WoprVoiceSpec *voices, guint n_voices)
{
  WoprVoiceSpec retuned[MAX_VOICES];
  WoprBlock unheard;

  switch (choice) {
    case 0:
      wopr_voice_group_move_fader (rig->group)->to = (WoprGains){amount, {1, amount}};
      break;
    case 1:
      wopr_voice_group_set_speed (rig->group, amount < 0.5 ? 2 : 1 + amount);
      rig_render_block (rig);
      wopr_voice_group_set_speed (rig->group, 1);
      break;
    case 2:
      wopr_voice_group_skip (rig->group, (guint64) (amount * 1000));
      break;
    case 3:
      wopr_voice_group_suspend (rig->group);
      rig_render_block (rig);
      wopr_voice_group_resume (rig->group);
      rig_render_block (rig);
      wopr_voice_group_move_fader (rig->group)->to = plain_setup ().gains;
      break;
    case 4:
      memcpy (retuned, voices, n_voices * sizeof *voices);
      retuned[n_voices - 1].gain = amount;
      wopr_voice_group_retune (rig->group, retuned, 0.001);
      break;
    case 5:
      wopr_voice_group_add (
          rig->group, (WoprVoiceSpec[]){tone_voice (WOPR_WAVE_SINE, 440)}, 1, 0, 0, 1);
      break;
    case 6:
      wopr_voice_pool_render (rig->pool, &unheard, 0);
      break;
    case 7:
      wopr_voice_pool_set_planes (rig->pool, 2, (const gfloat[]){0, 0});
      rig_render_block (rig);
      wopr_voice_pool_set_planes (rig->pool, 2, (const gfloat[]){-1, 1});
      break;
    case 8:
      rig_set_rate (rig, RATE / 2);
      rig_render_block (rig);
      rig_set_rate (rig, RATE);
      break;
    case 9:
      wopr_voice_group_snap (rig->group);
      break;
    case 10:
      wopr_voice_group_move_fader (rig->group)->pole = amount < 0.5 ? amount : 0;
      break;
    default:
      wopr_voice_group_release (rig->group, 0);
  }
}

static void
compare_with_full_path (GRand *rand, const WoprVoiceSpec *voices, guint n_voices)
{
  g_autoptr (Rig) fast = rig_new (RATE);
  g_autoptr (Rig) full = rig_new (RATE);
  WoprVoiceGroupSetup setup = plain_setup ();

  setup.expects_more = g_rand_int_range (rand, 0, 8) == 0;
  rig_start (fast, setup, voices, n_voices);
  rig_start (full, setup, voices, n_voices);
  while (rig_time_s (full) < 0.7) {
    guint n_blocks = g_rand_int_range (rand, 1, 150), choice = g_rand_int_range (rand, 0, 13);
    gdouble amount = g_rand_double (rand);

    /* A fader that may have moved rules out both paths for one block. */
    wopr_voice_group_move_fader (full->group);
    for (guint i = 0; i < n_blocks; i++) {
      rig_render_block (fast);
      rig_render_block (full);
      wopr_voice_group_move_fader (full->group);
    }
    if (choice == 12) {
      g_assert_cmpfloat (wopr_voice_group_count_frames_left (fast->group), ==,
          wopr_voice_group_count_frames_left (full->group));
    } else {
      change (fast, choice, amount, voices, n_voices);
      change (full, choice, amount, voices, n_voices);
    }
  }
  g_assert_cmpfloat (signal_peak (left_of (full)), >, 0.01);
  g_assert_cmpmem (fast->recording->data, fast->recording->len * 3 * sizeof (gfloat),
      full->recording->data, full->recording->len * 3 * sizeof (gfloat));
  g_assert_cmpfloat (
      wopr_voice_group_get_age_s (fast->group), ==, wopr_voice_group_get_age_s (full->group));
  g_assert_cmpuint (
      wopr_voice_pool_get_work (fast->pool), ==, wopr_voice_pool_get_work (full->pool));
}

static void
test_plain_samples_sound_the_same (void)
{
  /* Unchanged, and through each filter in each direction. */
  static const gdouble speeds[] = {1, 1, 0.31, 0.9, 1.13, 1.7, 5.3};

  for (guint seed = 0; seed < 420; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (WoprSample) sample = sine_sample_new (RATE, 0.5, 441, seed % 2 * 1234);
    WoprVoiceSpec voice = sample_voice (sample, speeds[seed % G_N_ELEMENTS (speeds)]);

    if (seed % 5 == 0)
      sample->min_step = sample->max_step = 1;
    sample->is_bank_input = seed % 15 < 5;
    voice.held = seed % 3 > 0;
    if (seed % 3 == 2)
      sample->loop = (WoprSampleLoop){1000, 9001, .fade_frames = 300, .fade_depth = 1};
    compare_with_full_path (rand, &voice, 1);
  }
}

static WoprVoiceSpec
draw_voice (GRand *rand)
{
  gdouble freq_hz = g_rand_double_range (rand, 100, 1000);
  WoprVoiceSpec kinds[] = {tone_voice (WOPR_WAVE_SINE, freq_hz),
      tone_voice (WOPR_WAVE_SAWTOOTH, freq_hz), noise_voice (WOPR_FILTER_LOWPASS, 4 * freq_hz, 1),
      stack_voice (WOPR_WAVE_SQUARE, freq_hz, 1, 0), fm_voice (freq_hz, 2, 1)};
  WoprVoiceSpec voice = kinds[g_rand_int_range (rand, 0, G_N_ELEMENTS (kinds))];

  voice.held = g_rand_boolean (rand);
  voice.hold_s = g_rand_double_range (rand, 0, 0.2);
  voice.decay_s = g_rand_double_range (rand, 0.02, 0.2);
  voice.pan = g_rand_double_range (rand, -0.9, 0.9);
  voice.send = g_rand_boolean (rand) ? 0.5 : 0;
  if (g_rand_boolean (rand)) {
    voice.to_hz = g_rand_double_range (rand, 100, 2000);
    voice.glide_s = g_rand_double_range (rand, 0.1, 0.6);
  }
  if (voice.kind == WOPR_VOICE_STACK) {
    voice.lowpass_hz = 500;
    voice.stack.lowpass_to_hz = 3000;
    voice.stack.sweep_s = g_rand_double_range (rand, 0.1, 0.6);
  }
  return voice;
}

static void
test_steady_voices_sound_the_same (void)
{
  for (guint seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    guint n_voices = 1 + seed % MAX_VOICES;
    WoprVoiceSpec voices[MAX_VOICES];

    for (guint i = 0; i < n_voices; i++)
      voices[i] = draw_voice (rand);
    compare_with_full_path (rand, voices, n_voices);
  }
}

/* Only a fast path misses a change of the fader that was not announced. */
static void
test_both_are_taken (void)
{
  g_autoptr (WoprSample) sample = sine_sample_new (RATE, 0.5, 441, 0);
  WoprVoiceSpec voices[] = {sample_voice (sample, 1), held (tone_voice (WOPR_WAVE_SAWTOOTH, 441)),
      held (tone_voice (WOPR_WAVE_SINE, 441)), sample_voice (sample, 1.1)};

  voices[2].to_hz = 882;
  voices[2].glide_s = 1;
  for (guint i = 0; i < G_N_ELEMENTS (voices); i++) {
    g_autoptr (Rig) rig = rig_new (RATE);
    WoprFader *fader;

    rig_start (rig, plain_setup (), &voices[i], 1);
    fader = wopr_voice_group_move_fader (rig->group);
    rig_render_to (rig, 0.1);
    fader->to = (WoprGains){0};
    g_array_set_size (rig->recording, 0);
    rig_render_block (rig);
    g_assert_cmpfloat (signal_peak (left_of (rig)), >, 0.1);
  }
}

static void
test_a_steady_voice_follows_a_fader_that_glides (void)
{
  WoprVoiceSpec voice = held (tone_voice (WOPR_WAVE_SINE, 3000));
  g_autoptr (Rig) rig = rig_new (RATE);
  WoprFader *fader;
  gdouble before;

  rig_start (rig, plain_setup (), &voice, 1);
  rig_render_to (rig, 0.1);
  before = signal_peak (left_of (rig));
  fader = wopr_voice_group_move_fader (rig->group);
  fader->glides = TRUE;
  fader->step = (WoprGains){.planes = {-0.25F}};
  fader->step_decay = 0.5F;
  rig_render_to (rig, 0.2);
  assert_near (signal_peak (signal_slice (left_of (rig), 0.15, 0.2)) / before, 0.5, 0.02);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fast-paths/plain-samples-sound-the-same", test_plain_samples_sound_the_same);
  g_test_add_func ("/fast-paths/steady-voices-sound-the-same", test_steady_voices_sound_the_same);
  g_test_add_func ("/fast-paths/both-are-taken", test_both_are_taken);
  g_test_add_func ("/fast-paths/a-steady-voice-follows-a-fader-that-glides",
      test_a_steady_voice_follows_a_fader_that_glides);
  return g_test_run ();
}
