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

Fixture *
fixture_new (const gchar *text)
{
  Fixture *fixture = g_new0 (Fixture, 1);

  fixture->design = text != NULL ? load_design (text) : wopr_design_builtin ();
  fixture->planner = wopr_planner_new ();
  for (guint i = 0; i < fixture->design->n_params; i++)
    fixture->params[i] = fixture->design->params[i].initial;
  fixture->inputs.world =
      (WoprWorld){.params = fixture->params, .root_hz = fixture->design->mix.root_hz};
  return fixture;
}

void
fixture_free (Fixture *fixture)
{
  wopr_planner_free (fixture->planner);
  wopr_design_unref (fixture->design);
  g_free (fixture);
}

gboolean
fixture_play (Fixture *fixture, const gchar *cue)
{
  WoprRandom random = wopr_random_from_seed (0);

  wopr_planner_begin (fixture->planner, wopr_design_find_cue (fixture->design, cue),
      &fixture->inputs, &random, &fixture->values);
  return wopr_planner_expand (fixture->planner, &random, &fixture->plan);
}

void
assert_voices (const Fixture *fixture, const gchar *expected)
{
  g_autoptr (GString) voices = g_string_new (NULL);

  for (guint i = 0; i < fixture->plan.n_voices; i++) {
    g_string_append_printf (voices, "%s%s@%s", i > 0 ? " " : "",
        wopr_format_number (fixture->plan.voices[i].freq_hz).text,
        wopr_format_number (fixture->plan.voices[i].at_s).text);
  }
  g_assert_cmpstr (voices->str, ==, expected);
}
