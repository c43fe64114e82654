/* What the element cannot show of the engine: its planes, and what an old instance keeps. */
#include "dsp/cue/engine/engine.h"
#include "dsp/cue/engine/history.h"
#include "dsp/cue/engine/script.h"
#include "tests/support/designs.h"
#include "tests/support/measure.h"

#define RATE 48000

static WoprEngine *
engine_new (WoprBank *bank, const gchar *script)
{
  g_autoptr (GPtrArray) commands =
      wopr_script_parse (script, WOPR_ORIGIN_SCRIPT, WOPR_RESERVED_COMMANDS, NULL);
  WoprEngine *engine = wopr_engine_new (wopr_instance_new (bank), &(WoprEngineSetup){0});

  wopr_engine_submit_script (engine, commands);
  return engine;
}

static void
test_an_old_instance_keeps_only_the_samples_that_sound (gconstpointer new_rate)
{
  guint rate = GPOINTER_TO_UINT (new_rate);
  g_autoptr (WoprDesign) design = load_design ("bank: {sounds: {a: {variants: 5, duration: 0.2,"
                                               "  steps: [{tone: {freq: 500, hold: 1}}]}}}\n"
                                               "cues: {blip: {steps: [{bank: a}]}}");
  g_autoptr (WoprBank) old_bank = wopr_bank_new (design, 0, RATE, NULL);
  g_autoptr (WoprBank) new_bank = wopr_bank_new (design, 0, rate, NULL);
  g_autoptr (WoprEngine) engine = engine_new (old_bank, "blip");
  guint64 all_bytes;

  wopr_engine_render (engine, NULL, RATE / 100);
  all_bytes = wopr_bank_get_stats (old_bank).bytes;
  g_assert_cmpuint (all_bytes, >, 0);
  if (rate == RATE)
    wopr_engine_swap (engine, wopr_instance_new (new_bank));
  else
    wopr_engine_set_rate (engine, wopr_instance_new (new_bank), rate / 100);
  wopr_engine_render (engine, NULL, rate / 100);
  g_assert_cmpuint (wopr_bank_get_stats (old_bank).bytes, ==, all_bytes / 5);

  wopr_engine_render (engine, NULL, rate);
  g_assert_cmpuint (wopr_bank_get_stats (old_bank).bytes, ==, 0);
}

static gfloat *
render_channels (guint channels)
{
  g_autoptr (WoprDesign) design = wopr_design_builtin ();
  g_autoptr (WoprBank) bank = wopr_bank_new (design, 0, RATE, NULL);
  g_autoptr (WoprEngine) engine =
      engine_new (bank, "set,intensity=1; coin,pan=-0.7; explosion,at=0.1; engine,x=60");
  gfloat *out = g_new (gfloat, RATE * channels);
  WoprLayout layout = wopr_layout_ring (channels);

  wopr_engine_set_layout (engine, &layout);
  g_assert_cmpuint (wopr_engine_render (engine, out, RATE), ==, RATE);
  return out;
}

static void
test_more_channels_have_the_stereo_in_the_front_pair (void)
{
  static const guint counts[] = {3, 6, WOPR_MAX_CHANNELS};
  g_autofree gfloat *stereo = render_channels (2);

  g_assert_cmpfloat (signal_rms ((Signal){stereo, RATE, 2, RATE}), >, 0.01);
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++) {
    g_autofree gfloat *many = render_channels (counts[i]);

    for (guint channel = 0; channel < counts[i]; channel++) {
      Signal plane = {many + channel, RATE, counts[i], RATE};

      if (channel < 2)
        g_assert_cmpfloat (
            signal_max_difference (plane, (Signal){stereo + channel, RATE, 2, RATE}), <, 1e-5);
      else
        g_assert_cmpfloat (signal_rms (plane), ==, 0);
    }
  }
}

static void
test_a_full_history_forgets_the_oldest_that_is_silent (void)
{
  WoprHistory history;

  wopr_history_init (&history);
  wopr_history_get (&history, "held-cue")->n_sounding = 1;
  wopr_history_get (&history, "old")->value = 1;
  for (guint i = 0; i < 20000; i++) {
    g_autofree gchar *name = g_strdup_printf ("name%u", i);

    wopr_history_get (&history, name)->value = i;
  }
  g_assert_cmpuint (wopr_history_get (&history, "held_cue")->n_sounding, ==, 1);
  g_assert_cmpfloat (wopr_history_get (&history, "name9000")->value, ==, 9000);
  g_assert_true (isnan (wopr_history_get (&history, "old")->value));
  wopr_history_clear (&history);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/engine/an-old-instance-keeps-only-the-samples-that-sound/swap",
      GUINT_TO_POINTER (RATE), test_an_old_instance_keeps_only_the_samples_that_sound);
  g_test_add_data_func ("/engine/an-old-instance-keeps-only-the-samples-that-sound/rate",
      GUINT_TO_POINTER (32000), test_an_old_instance_keeps_only_the_samples_that_sound);
  g_test_add_func ("/engine/more-channels-have-the-stereo-in-the-front-pair",
      test_more_channels_have_the_stereo_in_the_front_pair);
  g_test_add_func ("/engine/a-full-history-forgets-the-oldest-that-is-silent",
      test_a_full_history_forgets_the_oldest_that_is_silent);
  return g_test_run ();
}
