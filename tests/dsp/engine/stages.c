/* What the engine lets go of when its design or its rate changes. */
#include "dsp/cue/engine/engine.h"

static const gchar design_text[] = "cues: {blip: {steps: [{tone: {freq: 500, decay: 0.01}}]}}";

static void
test_the_old_stage_retires_once_its_plays_end (gconstpointer new_rate)
{
  guint rate = GPOINTER_TO_UINT (new_rate);
  g_autoptr (WoprDesign) design =
      wopr_design_load_text ("design", design_text, strlen (design_text), NULL, NULL);
  g_autoptr (WoprBank) old_bank = wopr_bank_new (design, 0, 48000, NULL);
  g_autoptr (WoprBank) new_bank = wopr_bank_new (design, 0, rate, NULL);
  g_autoptr (WoprEngine) engine =
      wopr_engine_new (&(WoprEngineSetup){.design = design, .bank = old_bank, .rate = 48000});
  WoprStage *retired;

  wopr_engine_submit (engine, wopr_command_new (WOPR_COMMAND_PLAY, WOPR_ORIGIN_ACTION, "blip"));
  wopr_engine_render (engine, NULL, 480, 2);
  if (rate == 48000)
    wopr_engine_swap_design (engine, design, new_bank);
  else
    wopr_engine_set_rate (engine, rate, rate / 100, new_bank);
  wopr_engine_render (engine, NULL, rate / 100, 2);
  g_assert_null (wopr_engine_take_retired (engine));

  wopr_engine_render (engine, NULL, rate, 2);
  retired = wopr_engine_take_retired (engine);
  g_assert_nonnull (retired);
  g_assert_true (retired->bank == old_bank);
  wopr_stage_free (retired);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/engine/the-old-stage-retires-once-its-plays-end/swap",
      GUINT_TO_POINTER (48000), test_the_old_stage_retires_once_its_plays_end);
  g_test_add_data_func ("/engine/the-old-stage-retires-once-its-plays-end/rate",
      GUINT_TO_POINTER (32000), test_the_old_stage_retires_once_its_plays_end);
  return g_test_run ();
}
