/* How loud a stack is, which its oscillators' phases decide. */
#include "tests/dsp/voice/rig.h"

#define RATE 48000

static gdouble
energy_of (WoprVoiceSpec voice)
{
  g_autoptr (Rig) rig = play (voice, RATE);

  return pow (signal_rms (left_of (rig)), 2) * rig->recording->len;
}

/* The mean over all phases, which is the sum of each oscillator's own. */
static gdouble
mean_energy_of (WoprVoiceSpec stack)
{
  guint count = stack.stack.count;
  gdouble sum = 0;

  for (guint i = 0; i < count; i++) {
    gdouble ratio = exp2 (stack.stack.spread_cents / 1200 * (i / (count - 1.0) - 0.5));
    WoprVoiceSpec one = stack;

    one.stack.count = 1;
    one.freq_hz *= ratio;
    one.to_hz *= ratio;
    sum += energy_of (one);
  }
  return sum / count;
}

static void
test_every_play_is_the_same (void)
{
  WoprVoiceSpec voice = stack_voice (WOPR_WAVE_SINE, 220, 3, 14);
  WoprVoiceGroupSetup setup = plain_setup ();
  g_autoptr (Rig) first = play_with (setup, voice, RATE);
  g_autoptr (Rig) second = NULL;

  setup.noise_key++;
  second = play_with (setup, voice, RATE);
  g_assert_cmpfloat (signal_max_difference (left_of (first), left_of (second)), ==, 0);
}

static WoprVoiceSpec
draw_stack (GRand *rand, guint count)
{
  static const gdouble spreads_cents[] = {0, 1, 4, 9, 14, 25, 50, 100, 400, 1200};
  gdouble freq_hz = 55 * exp2 (g_rand_double_range (rand, 0, 4));
  WoprVoiceSpec voice = stack_voice (g_rand_int_range (rand, 0, 4), freq_hz, count,
      spreads_cents[g_rand_int_range (rand, 0, G_N_ELEMENTS (spreads_cents))]);

  voice.attack_s = 0.002 * exp2 (g_rand_double_range (rand, 0, 7));
  voice.hold_s = g_rand_boolean (rand) ? g_rand_double_range (rand, 0, 0.3) : 0;
  voice.decay_s = g_rand_double_range (rand, 0.02, 0.1);
  if (g_rand_int_range (rand, 0, 3) == 0)
    voice.to_hz *= exp2 (g_rand_double_range (rand, -1, 1));
  if (g_rand_boolean (rand)) {
    voice.lowpass_hz = freq_hz * g_rand_double_range (rand, 1.5, 9);
    voice.stack.lowpass_to_hz = freq_hz * g_rand_double_range (rand, 1.5, 9);
  }
  return voice;
}

static void
test_loudness_is_the_mean_over_all_phases (void)
{
  static const guint counts[] = {2, 2, 3, 3, 3, 4, 5, 7, 9, 16};
  static const gdouble amplitudes[] = {0, 1, 0, 0.3, 0, 0, 0, 0, 0.8};
  WoprWave *own = wopr_wave_new (amplitudes, G_N_ELEMENTS (amplitudes));

  for (guint seed = 0; seed < (g_test_thorough () ? 3000U : 150U); seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    WoprVoiceSpec voice = draw_stack (
        rand, seed % 49 == 0 ? WOPR_STACK_MAX_COUNT : counts[seed % G_N_ELEMENTS (counts)]);
    gdouble error_db;

    if (seed % 7 == 1)
      voice.wave = own;
    error_db = to_db (energy_of (voice) / mean_energy_of (voice)) / 2;
    g_test_message ("seed %u: %u at %g cents are %.2f dB off", seed, voice.stack.count,
        voice.stack.spread_cents, error_db);
    assert_near (error_db, 0, 1);
  }
  wopr_wave_free (own);
}

static void
test_held_stack_starts_at_its_mean (void)
{
  for (guint count = 2; count < 8; count++) {
    for (guint spread_cents = 0; spread_cents < 20; spread_cents += 3) {
      g_autoptr (Rig) rig =
          play (held (stack_voice (WOPR_WAVE_SINE, 220, count, spread_cents)), RATE);

      assert_near (to_db (signal_rms (signal_slice (left_of (rig), 0, 0.6)) * G_SQRT2), 0, 1);
    }
  }
}

static gdouble
sines_from_zero (const WoprVoiceSpec *voice, gdouble time_s)
{
  gdouble sum = 0;

  for (gint cents = -10; cents <= 10; cents += 10)
    sum += sin (WOPR_TAU * voice->freq_hz * exp2 (cents / 1200.0) * time_s);
  return MIN (time_s / voice->attack_s, 1) * sum / sqrt (3);
}

static void
test_in_phase_starts_them_all_at_zero (void)
{
  WoprVoiceSpec voice = held (stack_voice (WOPR_WAVE_SINE, 220, 3, 20));
  g_autoptr (Rig) rig = NULL;

  voice.stack.in_phase = TRUE;
  rig = play (voice, RATE);
  g_assert_cmpfloat (worst_error (left_of (rig), sines_from_zero, &voice), <, 1e-4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stack/every-play-is-the-same", test_every_play_is_the_same);
  g_test_add_func (
      "/stack/loudness-is-the-mean-over-all-phases", test_loudness_is_the_mean_over_all_phases);
  g_test_add_func ("/stack/held-stack-starts-at-its-mean", test_held_stack_starts_at_its_mean);
  g_test_add_func (
      "/stack/in-phase-starts-them-all-at-zero", test_in_phase_starts_them_all_at_zero);
  return g_test_run ();
}
