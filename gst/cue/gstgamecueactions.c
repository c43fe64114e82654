/* The action signals and the upstream event. Each checks its request on the caller's thread, and
 * leaves a command in the inbox. */
#include "dsp/core/error.h"
#include "dsp/cue/engine/binding.h"
#include "dsp/cue/engine/script.h"
#include "gst/cue/gstgamecuesrc-private.h"

static gboolean
refuse (GError **error, const gchar *problem)
{
  g_set_error_literal (error, WOPR_ERROR, WOPR_ERROR_INVALID, problem);
  return FALSE;
}

static gboolean
read_option (WoprCommand *command, const gchar *key, const GValue *value, GError **error)
{
  g_auto (GValue) number = G_VALUE_INIT;

  g_value_init (&number, G_TYPE_DOUBLE);
  if (G_VALUE_HOLDS_STRING (value) && g_value_get_string (value) != NULL)
    return wopr_command_set (command, key, g_value_get_string (value), NAN, error);
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return wopr_command_set (command, key, NULL, g_value_get_boolean (value), error);
  if (g_value_transform (value, &number))
    return wopr_command_set (command, key, NULL, g_value_get_double (&number), error);
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "\"%s\" is neither a number nor a word", key);
  return FALSE;
}

static gboolean
read_options (WoprCommand *command, const GstStructure *options, GError **error)
{
  for (gint i = 0; options != NULL && i < gst_structure_n_fields (options); i++) {
    const gchar *key = gst_structure_nth_field_name (options, i);

    if (!read_option (command, key, gst_structure_get_value (options, key), error))
      return FALSE;
  }
  return TRUE;
}

static WoprDesign *
ref_design (GstGameCueSrc *self, GError **error)
{
  WoprDesign *design = gst_game_cue_library_ref_design (&self->library);

  if (design == NULL)
    refuse (error, "the design did not load");
  return design;
}

static gboolean
check_names (GstGameCueSrc *self, WoprCommand *command, GError **error)
{
  g_autoptr (WoprDesign) design = ref_design (self, error);

  return design != NULL && wopr_command_bind (command, design, error);
}

static void
send_action (GstGameCueSrc *self, WoprCommand *command)
{
  gst_game_cue_inbox_merge (&self->inbox, command);
  gst_game_cue_src_wake (self);
}

static guint
try_to_play (GstGameCueSrc *self, const gchar *name, const GstStructure *options, GError **error)
{
  g_autoptr (GPtrArray) commands = gst_game_cue_commands_new ();
  WoprCommand *play = wopr_command_new (WOPR_COMMAND_PLAY, WOPR_ORIGIN_ACTION, name);
  guint id;

  g_ptr_array_add (commands, play);
  if (!read_options (play, options, error) || !check_names (self, play, error))
    return 0;
  id = play->id = wopr_next_id (&self->last_id);
  if (!gst_game_cue_inbox_post (&self->inbox, commands, error))
    return 0;
  gst_game_cue_src_wake (self);
  return id;
}

static guint
gst_game_cue_src_play_full (GstGameCueSrc *self, const gchar *name, const GstStructure *options)
{
  g_autoptr (GError) error = NULL;
  guint id = try_to_play (self, name != NULL ? name : "", options, &error);

  if (id == 0)
    GST_WARNING_OBJECT (self, "not playing: %s", error->message);
  return id;
}

static guint
gst_game_cue_src_play (GstGameCueSrc *self, const gchar *name)
{
  return gst_game_cue_src_play_full (self, name, NULL);
}

static WoprCommand *
command_for_id (WoprCommandKind kind, guint id)
{
  WoprCommand *command = wopr_command_new (kind, WOPR_ORIGIN_ACTION, NULL);

  command->id = id;
  return command;
}

static void
gst_game_cue_src_stop_play (GstGameCueSrc *self, guint id)
{
  if (id != 0)
    send_action (self, command_for_id (WOPR_COMMAND_STOP, id));
}

static void
gst_game_cue_src_stop_all (GstGameCueSrc *self)
{
  send_action (self, command_for_id (WOPR_COMMAND_STOP, 0));
}

static void
gst_game_cue_src_update (GstGameCueSrc *self, guint id, const GstStructure *options)
{
  g_autoptr (WoprCommand) update = command_for_id (WOPR_COMMAND_UPDATE, id);
  g_autoptr (GError) error = NULL;

  if (id == 0)
    return;
  if (!read_options (update, options, &error)) {
    GST_WARNING_OBJECT (self, "not updating %u: %s", id, error->message);
    return;
  }
  /* It is sent all the same: the play may be of a design that has since been swapped out. */
  if (!check_names (self, update, &error))
    GST_WARNING_OBJECT (self, "updating %u: %s", id, error->message);
  send_action (self, g_steal_pointer (&update));
}

static gboolean
gst_game_cue_src_set_param (GstGameCueSrc *self, const gchar *name, gdouble value)
{
  g_autoptr (WoprCommand) set = command_for_id (WOPR_COMMAND_SET, 0);
  g_autoptr (GError) error = NULL;

  if (!wopr_command_set (set, name != NULL ? name : "", NULL, value, &error) ||
      !check_names (self, set, &error)) {
    GST_WARNING_OBJECT (self, "not setting a param: %s", error->message);
    return FALSE;
  }
  send_action (self, g_steal_pointer (&set));
  return TRUE;
}

static void
gst_game_cue_src_duck (GstGameCueSrc *self, gdouble to, gdouble hold_s)
{
  g_autoptr (WoprCommand) duck = command_for_id (WOPR_COMMAND_DUCK, 0);
  g_autoptr (GError) error = NULL;

  if (wopr_command_set (duck, "to", NULL, to, &error) &&
      wopr_command_set (duck, "hold", NULL, hold_s, &error))
    send_action (self, g_steal_pointer (&duck));
  else
    GST_WARNING_OBJECT (self, "not ducking: %s", error->message);
}

static gboolean
gst_game_cue_src_can_play (GstGameCueSrc *self, const gchar *name)
{
  return name != NULL && gst_game_cue_library_can_play (&self->library, name);
}

static gboolean
wish (GstGameCueSrc *self, const gchar *key, gboolean wanted)
{
  if (key != NULL && gst_game_cue_library_wish (&self->library, key, wanted))
    return TRUE;
  GST_WARNING_OBJECT (self, "the bank has no sound \"%s\"", GST_STR_NULL (key));
  return FALSE;
}

static gboolean
gst_game_cue_src_bank_want (GstGameCueSrc *self, const gchar *key)
{
  return wish (self, key, TRUE);
}

static gboolean
gst_game_cue_src_bank_drop (GstGameCueSrc *self, const gchar *key)
{
  return wish (self, key, FALSE);
}

static gboolean
post_script (GstGameCueSrc *self, const gchar *script, GError **error)
{
  g_autoptr (WoprDesign) design = NULL;
  g_autoptr (GPtrArray) commands = NULL;

  if (script == NULL)
    return refuse (error, "it has no string named \"script\"");
  design = ref_design (self, error);
  commands = design != NULL ? wopr_script_parse (script, WOPR_ORIGIN_EVENT, NULL, error) : NULL;
  return commands != NULL && wopr_script_bind (commands, design, error) &&
      gst_game_cue_inbox_post (&self->inbox, commands, error);
}

gboolean
gst_game_cue_actions_run_event (GstGameCueSrc *self, const GstStructure *request)
{
  g_autofree gchar *own_name = gst_object_get_name (GST_OBJECT (self));
  g_autoptr (GError) error = NULL;

  if (gst_structure_has_field (request, "target") &&
      g_strcmp0 (gst_structure_get_string (request, "target"), own_name) != 0)
    return FALSE;
  if (!post_script (self, gst_structure_get_string (request, "script"), &error)) {
    GST_ELEMENT_WARNING (
        self, RESOURCE, SETTINGS, ("Ignoring a gamecue event: %s", error->message), (NULL));
    return FALSE;
  }
  gst_game_cue_src_wake (self);
  return TRUE;
}

#define ADD_ACTION(name, handler, ...) \
  g_signal_new_class_handler (name, G_TYPE_FROM_CLASS (klass), \
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (handler), NULL, NULL, NULL, __VA_ARGS__)

/* docs/cues.md says what each does. */
void
gst_game_cue_actions_install (GstGameCueSrcClass *klass)
{
  GType options = GST_TYPE_STRUCTURE | G_SIGNAL_TYPE_STATIC_SCOPE;

  ADD_ACTION ("play", gst_game_cue_src_play, G_TYPE_UINT, 1, G_TYPE_STRING);
  ADD_ACTION ("play-full", gst_game_cue_src_play_full, G_TYPE_UINT, 2, G_TYPE_STRING, options);
  ADD_ACTION ("stop", gst_game_cue_src_stop_play, G_TYPE_NONE, 1, G_TYPE_UINT);
  ADD_ACTION ("stop-all", gst_game_cue_src_stop_all, G_TYPE_NONE, 0);
  ADD_ACTION ("update", gst_game_cue_src_update, G_TYPE_NONE, 2, G_TYPE_UINT, options);
  ADD_ACTION (
      "set-param", gst_game_cue_src_set_param, G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_DOUBLE);
  ADD_ACTION ("duck", gst_game_cue_src_duck, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  ADD_ACTION ("can-play", gst_game_cue_src_can_play, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  ADD_ACTION ("bank-want", gst_game_cue_src_bank_want, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  ADD_ACTION ("bank-drop", gst_game_cue_src_bank_drop, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
}
