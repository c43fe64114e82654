#include "tests/dsp/design/load.h"

#include "dsp/text/number.h"

#include <string.h>

void
try_design (const gchar *text, GError **error)
{
  g_autoptr (WoprDesign) design =
      wopr_design_load_text ("t.yaml", text, strlen (text), NULL, error);

  g_assert_true ((design == NULL) == (*error != NULL));
}

Stage *
stage_new (const gchar *text)
{
  Stage *stage = g_new0 (Stage, 1);

  stage->design = text != NULL ? load_design (text) : wopr_design_builtin ();
  stage->planner = wopr_planner_new ();
  for (guint i = 0; i < stage->design->n_params; i++)
    stage->params[i] = stage->design->params[i].initial;
  stage->inputs.world = (WoprWorld){.params = stage->params, .root_hz = stage->design->mix.root_hz};
  return stage;
}

void
stage_free (Stage *stage)
{
  wopr_planner_free (stage->planner);
  wopr_design_unref (stage->design);
  g_free (stage);
}

gboolean
stage_play (Stage *stage, const gchar *cue)
{
  WoprRandom random = wopr_random_from_seed (0);

  wopr_planner_begin (stage->planner, wopr_design_find_cue (stage->design, cue), &stage->inputs,
      &random, &stage->values);
  return wopr_planner_expand (stage->planner, &random, &stage->plan);
}

void
assert_voices (const Stage *stage, const gchar *expected)
{
  g_autoptr (GString) voices = g_string_new (NULL);

  for (guint i = 0; i < stage->plan.n_voices; i++) {
    g_string_append_printf (voices, "%s%s@%s", i > 0 ? " " : "",
        wopr_format_number (stage->plan.voices[i].freq_hz).text,
        wopr_format_number (stage->plan.voices[i].at_s).text);
  }
  g_assert_cmpstr (voices->str, ==, expected);
}
