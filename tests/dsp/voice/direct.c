/* A sample at the stream's rate is mostly mixed with no visit to its voice. That must not show. */
#include "tests/dsp/voice/rig.h"

#define RATE 48000

static void
change (Rig *rig, guint choice, gdouble amount, WoprVoiceSpec voice)
{
  WoprBlock unheard;

  switch (choice) {
    case 0:
      wopr_voice_group_move_fader (rig->group)->to = (WoprGains){amount, {1, amount}};
      break;
    case 1:
      wopr_voice_group_set_speed (rig->group, 2);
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
      voice.gain = amount;
      wopr_voice_group_retune (rig->group, &voice, 0.001);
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
    default:
      wopr_voice_group_release (rig->group, 0);
  }
}

static void
test_unvisited_blocks_change_nothing (void)
{
  for (guint seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (WoprSample) sample = sine_sample_new (RATE, 0.5, 441, seed % 2 * 1234);
    g_autoptr (Rig) left_alone = rig_new (RATE);
    g_autoptr (Rig) visited = rig_new (RATE);
    WoprVoiceSpec voice = sample_voice (sample, 1);

    voice.held = seed % 3 > 0;
    if (seed % 3 == 2)
      sample->loop = (WoprSampleLoop){1000, 9001, .fade_frames = 300, .fade_depth = 1};
    rig_start (left_alone, plain_setup (), &voice, 1);
    rig_start (visited, plain_setup (), &voice, 1);
    while (rig_time_s (visited) < 0.7) {
      guint n_blocks = g_rand_int_range (rand, 1, 150), choice = g_rand_int_range (rand, 0, 12);
      gdouble amount = g_rand_double (rand);

      for (guint i = 0; i < n_blocks; i++) {
        rig_render_block (left_alone);
        rig_render_block (visited);
        wopr_voice_group_move_fader (visited->group);
      }
      if (choice == 11) {
        g_assert_cmpfloat (wopr_voice_group_count_frames_left (left_alone->group), ==,
            wopr_voice_group_count_frames_left (visited->group));
      } else {
        change (left_alone, choice, amount, voice);
        change (visited, choice, amount, voice);
      }
    }
    g_assert_cmpfloat (signal_peak (left_of (visited)), >, 0.1);
    g_assert_cmpmem (left_alone->recording->data, left_alone->recording->len * 3 * sizeof (gfloat),
        visited->recording->data, visited->recording->len * 3 * sizeof (gfloat));
    g_assert_cmpuint (
        wopr_voice_pool_get_work (left_alone->pool), ==, wopr_voice_pool_get_work (visited->pool));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/direct/unvisited-blocks-change-nothing", test_unvisited_blocks_change_nothing);
  return g_test_run ();
}
