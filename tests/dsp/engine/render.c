#include "tests/dsp/engine/render.h"

#include "dsp/cue/engine/script.h"
#include "tests/support/designs.h"

static void
note_cause (const WoprNotification *notification, gpointer warnings)
{
  if (notification->cause != NULL)
    g_string_append_printf (warnings, "%s\n", notification->cause);
}

Render *
render_new (const gchar *design_text, const gchar *script, gdouble length_s)
{
  guint frames = wopr_seconds_to_frames (length_s, RATE);
  gfloat *samples = g_new0 (gfloat, 2 * (gsize) frames);
  Render *render = g_new (Render, 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprDesign) design = load_design (design_text);
  g_autoptr (WoprBank) bank = wopr_bank_new (design, 0, RATE, NULL);
  g_autoptr (GPtrArray) commands =
      wopr_script_parse (script, WOPR_ORIGIN_SCRIPT, wopr_script_list_commands (design), &error);
  g_autoptr (WoprEngine) engine = NULL;

  g_assert_no_error (error);
  wopr_script_bind (commands, design, &error);
  g_assert_no_error (error);
  *render = (Render){{samples, frames, 2, RATE}, {samples + 1, frames, 2, RATE}, samples,
      .warnings = g_string_new (NULL)};
  engine = wopr_engine_new (wopr_instance_new (bank),
      &(WoprEngineSetup){.notify = note_cause, .user_data = render->warnings});
  wopr_engine_submit_script (engine, commands);
  g_assert_cmpuint (wopr_engine_render (engine, samples, frames), ==, frames);
  wopr_engine_flush (engine);
  render->stats = wopr_engine_get_stats (engine);
  return render;
}

void
render_free (Render *render)
{
  g_string_free (render->warnings, TRUE);
  g_free (render->samples);
  g_free (render);
}

void
assert_same_sound (
    const gchar *design, const gchar *script, const gchar *other_design, const gchar *other_script)
{
  g_autoptr (Render) a = render_new (design, script, 0.5);
  g_autoptr (Render) b = render_new (other_design, other_script, 0.5);

  g_assert_cmpfloat (signal_peak (a->left), >, 0.01);
  g_assert_cmpfloat (signal_max_difference (a->left, b->left), ==, 0);
  g_assert_cmpfloat (signal_max_difference (a->right, b->right), ==, 0);
}
