/* The action signals and the upstream event, which become commands for the control side. */
#include "dsp/core/error.h"
#include "gst/base/gstwoproptions.h"
#include "gst/cue/gstgamecuesrc-private.h"

static gboolean
read_option (WoprCommand *command, const gchar *key, const GValue *value, GError **error)
{
  const gchar *text;
  gdouble number;

  if (gst_wopr_option_read_field (value, &text, &number))
    return wopr_command_set (command, key, text, number, error);
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "\"%s\" is neither a number nor a word", key);
  return FALSE;
}

typedef struct {
  WoprCommand *command;
  GError **error;
} OptionReader;

/* The fields are walked, because asking for one by name takes a lock that all threads share. */
#if GST_CHECK_VERSION(1, 26, 0)
typedef const GstIdStr *FieldName;
#define field_name_to_string gst_id_str_as_str
#define foreach_field gst_structure_foreach_id_str
#else
typedef GQuark FieldName;
#define field_name_to_string g_quark_to_string
#define foreach_field gst_structure_foreach
#endif

static gboolean
read_field (FieldName name, const GValue *value, gpointer user_data)
{
  const OptionReader *reader = user_data;

  return read_option (reader->command, field_name_to_string (name), value, reader->error);
}

static gboolean
read_options (WoprCommand *command, const GstStructure *options, GError **error)
{
  return options == NULL || foreach_field (options, read_field, &(OptionReader){command, error});
}

static guint
gst_game_cue_src_play_full (GstGameCueSrc *self, const gchar *name, const GstStructure *options)
{
  g_autoptr (WoprCommand) play =
      wopr_command_new (WOPR_COMMAND_PLAY, WOPR_ORIGIN_ACTION, name != NULL ? name : "");
  g_autoptr (GError) error = NULL;
  guint id = 0;

  if (read_options (play, options, &error))
    id = wopr_cue_control_play (&self->control, g_steal_pointer (&play), &error);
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
    wopr_cue_control_send (&self->control, command_for_id (WOPR_COMMAND_STOP, id), NULL);
}

static void
gst_game_cue_src_stop_with_fade (GstGameCueSrc *self, guint id, gdouble fade_s)
{
  g_autoptr (WoprCommand) stop = command_for_id (WOPR_COMMAND_STOP, id);
  g_autoptr (GError) error = NULL;

  /* A held cue must not be left sounding because of a bad number. */
  if (!wopr_command_set (stop, "fade", NULL, fade_s, &error))
    GST_WARNING_OBJECT (self, "stopping %u with no fade: %s", id, error->message);
  if (id != 0)
    wopr_cue_control_send (&self->control, g_steal_pointer (&stop), NULL);
}

static void
gst_game_cue_src_stop_all (GstGameCueSrc *self)
{
  wopr_cue_control_send (&self->control, command_for_id (WOPR_COMMAND_STOP, 0), NULL);
}

static void
gst_game_cue_src_update (GstGameCueSrc *self, guint id, const GstStructure *options)
{
  g_autoptr (WoprCommand) update = command_for_id (WOPR_COMMAND_UPDATE, id);
  g_autoptr (GError) error = NULL;

  if (id == 0)
    return;
  if (!read_options (update, options, &error))
    GST_WARNING_OBJECT (self, "not updating %u: %s", id, error->message);
  else if (!wopr_cue_control_send (&self->control, g_steal_pointer (&update), &error))
    GST_WARNING_OBJECT (self, "updating %u: %s", id, error->message);
}

static gboolean
gst_game_cue_src_set_param (GstGameCueSrc *self, const gchar *name, gdouble value)
{
  g_autoptr (WoprCommand) set = command_for_id (WOPR_COMMAND_SET, 0);
  g_autoptr (GError) error = NULL;

  if (wopr_command_set (set, name != NULL ? name : "", NULL, value, &error) &&
      wopr_cue_control_send (&self->control, g_steal_pointer (&set), &error))
    return TRUE;
  GST_WARNING_OBJECT (self, "not setting a param: %s", error->message);
  return FALSE;
}

static void
gst_game_cue_src_duck (GstGameCueSrc *self, gdouble to, gdouble hold_s)
{
  g_autoptr (WoprCommand) duck = command_for_id (WOPR_COMMAND_DUCK, 0);
  g_autoptr (GError) error = NULL;

  if (wopr_command_set (duck, "to", NULL, to, &error) &&
      wopr_command_set (duck, "hold", NULL, hold_s, &error))
    wopr_cue_control_send (&self->control, g_steal_pointer (&duck), NULL);
  else
    GST_WARNING_OBJECT (self, "not ducking: %s", error->message);
}

/* `volume` and `fade_s` are NULL for a kind that takes none. */
static gboolean
send_to_bus (GstGameCueSrc *self, WoprCommandKind kind, const gchar *bus, const gdouble *volume,
    const gdouble *fade_s)
{
  g_autoptr (WoprCommand) command = command_for_id (kind, 0);
  g_autoptr (GError) error = NULL;

  if (wopr_command_set (command, "bus", bus != NULL ? bus : "", NAN, &error) &&
      (volume == NULL || wopr_command_set (command, "volume", NULL, *volume, &error)) &&
      (fade_s == NULL || wopr_command_set (command, "fade", NULL, *fade_s, &error)) &&
      wopr_cue_control_send (&self->control, g_steal_pointer (&command), &error))
    return TRUE;
  GST_WARNING_OBJECT (self, "ignoring %s: %s", wopr_command_kind_name (kind), error->message);
  return FALSE;
}

static gboolean
gst_game_cue_src_set_bus_volume (
    GstGameCueSrc *self, const gchar *bus, gdouble volume, gdouble fade_s)
{
  if (!send_to_bus (self, WOPR_COMMAND_SET_BUS_VOLUME, bus, &volume, &fade_s))
    return FALSE;
  if (wopr_cue_find_volume_control (bus) != WOPR_N_CONTROLS)
    g_object_notify (G_OBJECT (self), wopr_controls[wopr_cue_find_volume_control (bus)].name);
  return TRUE;
}

static gboolean
gst_game_cue_src_pause_bus (GstGameCueSrc *self, const gchar *bus)
{
  return send_to_bus (self, WOPR_COMMAND_PAUSE_BUS, bus, NULL, NULL);
}

static gboolean
gst_game_cue_src_resume_bus (GstGameCueSrc *self, const gchar *bus)
{
  return send_to_bus (self, WOPR_COMMAND_RESUME_BUS, bus, NULL, NULL);
}

static gboolean
gst_game_cue_src_stop_bus (GstGameCueSrc *self, const gchar *bus, gdouble fade_s)
{
  return send_to_bus (self, WOPR_COMMAND_STOP_BUS, bus, NULL, &fade_s);
}

static gboolean
gst_game_cue_src_set_section (GstGameCueSrc *self, const gchar *name, const gchar *when)
{
  g_autoptr (WoprCommand) command = command_for_id (WOPR_COMMAND_SET_SECTION, 0);
  g_autoptr (GError) error = NULL;

  if (wopr_command_set (command, "name", name != NULL ? name : "", NAN, &error) &&
      (when == NULL || wopr_command_set (command, "when", when, NAN, &error)) &&
      wopr_cue_control_send (&self->control, g_steal_pointer (&command), &error))
    return TRUE;
  GST_WARNING_OBJECT (self, "ignoring set-section: %s", error->message);
  return FALSE;
}

static gdouble
gst_game_cue_src_get_bus_level (GstGameCueSrc *self, const gchar *bus)
{
  gdouble level_db;

  if (!wopr_cue_control_get_level (&self->control, bus, &level_db))
    GST_WARNING_OBJECT (self, "the design has no bus \"%s\"", GST_STR_NULL (bus));
  return level_db;
}

static gboolean
gst_game_cue_src_run_script (GstGameCueSrc *self, const gchar *script)
{
  g_autoptr (GError) error = NULL;

  if (script != NULL && wopr_cue_control_run_script (&self->control, script, &error))
    return TRUE;
  GST_ELEMENT_WARNING (self, RESOURCE, SETTINGS,
      ("Ignoring run-script: %s", error != NULL ? error->message : "it has no text"), (NULL));
  return FALSE;
}

static gboolean
gst_game_cue_src_can_play (GstGameCueSrc *self, const gchar *name)
{
  return name != NULL && wopr_cue_control_can_play (&self->control, name);
}

static GstStructure *
gst_game_cue_src_get_cue_args (GstGameCueSrc *self, const gchar *name)
{
  g_autoptr (WoprDesign) design = wopr_cue_loader_ref_design (&self->control.loader);
  const WoprCue *cue = design != NULL ? wopr_design_find_cue (design, name) : NULL;
  GstStructure *args;

  if (cue == NULL)
    return NULL;
  args = gst_structure_new_empty ("args");
  for (const WoprVariable *arg = cue->args; arg < cue->args + cue->n_args; arg++) {
    if (arg->takes_words)
      gst_structure_set (args, arg->name, G_TYPE_STRING, arg->initial_word, NULL);
    else
      gst_structure_set (args, arg->name, G_TYPE_DOUBLE, arg->initial, NULL);
  }
  return args;
}

static gboolean
request_sound (GstGameCueSrc *self, const gchar *key, gboolean wanted)
{
  if (key != NULL && wopr_cue_loader_request (&self->control.loader, key, wanted))
    return TRUE;
  GST_WARNING_OBJECT (self, "the bank has no sound \"%s\"", GST_STR_NULL (key));
  return FALSE;
}

static gboolean
gst_game_cue_src_bank_want (GstGameCueSrc *self, const gchar *key)
{
  return request_sound (self, key, TRUE);
}

static gboolean
gst_game_cue_src_bank_drop (GstGameCueSrc *self, const gchar *key)
{
  return request_sound (self, key, FALSE);
}

gboolean
gst_game_cue_actions_run_event (GstGameCueSrc *self, const GstStructure *request)
{
  const gchar *script = gst_structure_get_string (request, "script");
  g_autofree gchar *own_name = gst_object_get_name (GST_OBJECT (self));
  g_autoptr (GError) error = NULL;

  if (gst_structure_has_field (request, "target") &&
      g_strcmp0 (gst_structure_get_string (request, "target"), own_name) != 0)
    return FALSE;
  if (script != NULL && wopr_cue_control_run_script (&self->control, script, &error))
    return TRUE;
  GST_ELEMENT_WARNING (self, RESOURCE, SETTINGS,
      ("Ignoring a gamecue event: %s",
          error != NULL ? error->message : "it has no string named \"script\""),
      (NULL));
  return FALSE;
}

#define ADD_ACTION(name, handler, ...) \
  g_signal_new_class_handler (name, G_TYPE_FROM_CLASS (klass), \
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (handler), NULL, NULL, NULL, __VA_ARGS__)

/* A game sends it for each moving play in each frame, so from C it does not go through libffi. A
 * structure of static scope is passed as a pointer is. */
static void
add_update_action (GstGameCueSrcClass *klass, GType options)
{
  GType type = G_TYPE_FROM_CLASS (klass);
  guint signal = g_signal_new_class_handler ("update", type, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
      G_CALLBACK (gst_game_cue_src_update), NULL, NULL, g_cclosure_marshal_generic, G_TYPE_NONE, 2,
      G_TYPE_UINT, options);

  g_signal_set_va_marshaller (signal, type, g_cclosure_marshal_VOID__UINT_POINTERv);
}

/* docs/cues.md, docs/mixer.md and docs/music.md say what each does. */
void
gst_game_cue_actions_install (GstGameCueSrcClass *klass)
{
  GType options = GST_TYPE_STRUCTURE | G_SIGNAL_TYPE_STATIC_SCOPE;

  ADD_ACTION ("play", gst_game_cue_src_play, G_TYPE_UINT, 1, G_TYPE_STRING);
  ADD_ACTION ("play-full", gst_game_cue_src_play_full, G_TYPE_UINT, 2, G_TYPE_STRING, options);
  ADD_ACTION ("stop", gst_game_cue_src_stop_play, G_TYPE_NONE, 1, G_TYPE_UINT);
  ADD_ACTION ("stop-with-fade", gst_game_cue_src_stop_with_fade, G_TYPE_NONE, 2, G_TYPE_UINT,
      G_TYPE_DOUBLE);
  ADD_ACTION ("stop-all", gst_game_cue_src_stop_all, G_TYPE_NONE, 0);
  add_update_action (klass, options);
  ADD_ACTION (
      "set-param", gst_game_cue_src_set_param, G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_DOUBLE);
  ADD_ACTION ("duck", gst_game_cue_src_duck, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  ADD_ACTION ("set-bus-volume", gst_game_cue_src_set_bus_volume, G_TYPE_BOOLEAN, 3, G_TYPE_STRING,
      G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  ADD_ACTION ("pause-bus", gst_game_cue_src_pause_bus, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  ADD_ACTION ("resume-bus", gst_game_cue_src_resume_bus, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  ADD_ACTION (
      "stop-bus", gst_game_cue_src_stop_bus, G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_DOUBLE);
  ADD_ACTION ("get-bus-level", gst_game_cue_src_get_bus_level, G_TYPE_DOUBLE, 1, G_TYPE_STRING);
  ADD_ACTION (
      "set-section", gst_game_cue_src_set_section, G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_STRING);
  ADD_ACTION ("run-script", gst_game_cue_src_run_script, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  ADD_ACTION ("can-play", gst_game_cue_src_can_play, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  ADD_ACTION ("get-cue-args", gst_game_cue_src_get_cue_args, GST_TYPE_STRUCTURE, 1, G_TYPE_STRING);
  ADD_ACTION ("bank-want", gst_game_cue_src_bank_want, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  ADD_ACTION ("bank-drop", gst_game_cue_src_bank_drop, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
}
