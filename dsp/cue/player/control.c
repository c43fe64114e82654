#include "dsp/cue/player/control.h"

#include "dsp/core/error.h"
#include "dsp/cue/engine/binding.h"
#include "dsp/cue/engine/script.h"

void
wopr_cue_control_init (WoprCueControl *control)
{
  wopr_cue_queue_init (&control->queue);
  wopr_cue_loader_init (&control->loader, &control->queue);
  control->length = (WoprLengthCache){0};
  g_mutex_init (&control->length.lock);
}

void
wopr_cue_control_clear (WoprCueControl *control)
{
  g_mutex_clear (&control->length.lock);
  wopr_cue_loader_clear (&control->loader);
  wopr_cue_queue_clear (&control->queue);
}

static WoprDesign *
ref_design (WoprCueControl *control, GError **error)
{
  WoprDesign *design = wopr_cue_loader_ref_design (&control->loader);

  if (design == NULL)
    g_set_error_literal (error, WOPR_ERROR, WOPR_ERROR_INVALID, "the design did not load");
  return design;
}

static gboolean
check_names (WoprCueControl *control, WoprCommand *command, GError **error)
{
  g_autoptr (WoprDesign) design = ref_design (control, error);

  return design != NULL && wopr_command_bind (command, design, error);
}

guint
wopr_cue_control_play (WoprCueControl *control, WoprCommand *play, GError **error)
{
  if (check_names (control, play, error)) {
    guint id = play->id = wopr_next_id (&control->queue.last_id);

    if (wopr_cue_queue_push (&control->queue, &play, 1, error))
      return id;
  }
  wopr_command_free (play);
  return 0;
}

gboolean
wopr_cue_control_send (WoprCueControl *control, WoprCommand *command, GError **error)
{
  gboolean is_good =
      wopr_command_needs_no_design (command) || check_names (control, command, error);

  if (is_good || command->kind == WOPR_COMMAND_UPDATE)
    wopr_cue_queue_merge (&control->queue, command);
  else
    wopr_command_free (command);
  return is_good;
}

gboolean
wopr_cue_control_run_script (WoprCueControl *control, const gchar *text, GError **error)
{
  g_autoptr (WoprDesign) design = ref_design (control, error);
  g_autoptr (GPtrArray) commands = design != NULL
      ? wopr_script_parse (text, WOPR_ORIGIN_EVENT, wopr_script_list_commands (design), error)
      : NULL;

  if (commands == NULL || !wopr_script_bind (commands, design, error) ||
      !wopr_cue_queue_push (
          &control->queue, (WoprCommand **) commands->pdata, commands->len, error))
    return FALSE;
  g_ptr_array_set_free_func (commands, NULL);
  return TRUE;
}

gboolean
wopr_cue_control_can_play (WoprCueControl *control, const gchar *name)
{
  g_autoptr (WoprBank) bank = wopr_cue_loader_ref_bank (&control->loader, NULL);
  g_autoptr (WoprDesign) design = bank != NULL ? wopr_design_ref (wopr_bank_get_key (bank)->design)
                                               : ref_design (control, NULL);
  const WoprCue *cue = design != NULL ? wopr_design_find_cue (design, name) : NULL;

  for (guint i = 0; cue != NULL && i < cue->n_sounds; i++)
    if (bank == NULL || wopr_bank_count_ready (bank, cue->sounds[i]) == 0)
      return FALSE;
  return cue != NULL;
}

gboolean
wopr_cue_control_get_level (WoprCueControl *control, const gchar *bus, gdouble *level_db)
{
  g_autoptr (WoprDesign) design = ref_design (control, NULL);
  gint index = design != NULL ? wopr_design_find_bus (design, bus) : -1;
  gfloat peak = index >= 0 ? wopr_cue_queue_get_level (&control->queue, index) : 0;

  *level_db = peak > 0 ? 20 * log10 (peak) : -INFINITY;
  return index >= 0;
}
