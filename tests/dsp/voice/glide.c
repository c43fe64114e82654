/* The cheap steps of a voice that only glides, against tuning it afresh for each block. */
#include "dsp/cue/voice/kinds.h"
#include "tests/dsp/voice/rig.h"

static gdouble
draw (GRand *rand, gdouble low, gdouble high)
{
  return low * pow (high / low, g_rand_double (rand));
}

static WoprVoiceSpec
draw_voice (GRand *rand, guint seed)
{
  WoprVoiceSpec spec = held (seed % 5 == 4 ? noise_voice (seed % 3, draw (rand, 20, 3e4), 2)
                                           : stack_voice (seed % 5, draw (rand, 20, 3e4), 1, 0));

  spec.to_hz = seed % 7 == 0 ? spec.freq_hz : draw (rand, 20, 3e4);
  spec.glide_s = draw (rand, 0.1, 1);
  if (spec.kind == WOPR_VOICE_STACK && seed % 3 != 0) {
    spec.lowpass_hz = draw (rand, 20, 3e4);
    spec.stack.lowpass_to_hz = draw (rand, 20, 3e4);
    spec.stack.sweep_s = draw (rand, 0.1, 1);
  }
  return spec;
}

static void
assert_tuned_alike (const WoprVoice *a, const WoprVoice *b)
{
  const WoprPhasor *one = &a->source.carrier, *other = &b->source.carrier;

  g_assert_true (a->source.table == b->source.table);
  g_assert_cmpint (ABS ((gint32) (one->ramp.step - other->ramp.step)), <=, 1);
  g_assert_cmpint (ABS ((gint32) (one->ramp.bend - other->ramp.bend)), <=, 1);
  g_assert_cmpint (ABS ((gint32) (one->advance - other->advance)), <=, 1);
  for (guint i = 0; i < WOPR_SVF_N_FACTORS; i++) {
    assert_near (a->filters[0].svf.factors[i], b->filters[0].svf.factors[i], 1e-6);
    assert_near (a->filters[0].svf.changes[i], b->filters[0].svf.changes[i], 1e-6);
  }
}

/* Returns whether it took the cheap step. */
static gboolean
step (WoprVoice *voice, const WoprPlayback *playback, gboolean may_glide)
{
  gboolean glides =
      may_glide && voice->is_moving && voice->only_glides && wopr_voice_glide (voice, playback);

  if (voice->is_moving && !glides)
    wopr_voice_tune (voice, playback, playback->block_frames);
  voice->age_s += playback->block_frames * playback->step_s;
  return glides;
}

static void
test_steps_match_tuning_through_a_change_of_speed (void)
{
  const guint n_voices = 210, n_blocks = 1000;
  guint n_cheap = 0;

  for (guint seed = 0; seed < n_voices; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    WoprVoiceSpec spec = draw_voice (rand, seed);
    WoprPlayback playback = {1.0 / 48000, 48000, 64};
    WoprVoice stepped, tuned;

    wopr_voice_init (&stepped, &spec, 0);
    tuned = stepped;
    for (guint block = 0; block < n_blocks; block++) {
      if (block == 50) {
        playback.step_s *= 1.3;
        wopr_voice_change_playback (&stepped, 1.3, FALSE);
        wopr_voice_change_playback (&tuned, 1.3, FALSE);
      }
      n_cheap += step (&stepped, &playback, TRUE);
      step (&tuned, &playback, FALSE);
      assert_tuned_alike (&stepped, &tuned);
    }
    g_assert_false (stepped.is_moving);
  }
  g_assert_cmpuint (n_cheap, >, n_voices * n_blocks / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/glide/steps-match-tuning-through-a-change-of-speed",
      test_steps_match_tuning_through_a_change_of_speed);
  return g_test_run ();
}
