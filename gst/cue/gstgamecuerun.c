/* What one run from READY to READY is made of, and how it is taken down. */
#include "dsp/cue/engine/script.h"
#include "gst/cue/gstgamecuesrc-private.h"

typedef struct {
  GDestroyNotify free;
  gpointer item;
} Chore;

static void
do_chore (gpointer data, gpointer user_data)
{
  g_autofree Chore *chore = data;

  chore->free (chore->item);
}

void
gst_game_cue_run_discard (GstGameCueStream *stream, gpointer item, GDestroyNotify free)
{
  Chore *chore;

  if (item == NULL)
    return;
  chore = g_new (Chore, 1);
  *chore = (Chore){free, item};
  g_thread_pool_push (stream->janitor, chore, NULL);
}

static gboolean
check_script (const gchar *script, const WoprDesign *design, guint *n_commands, GError **error)
{
  g_autoptr (GPtrArray) commands = wopr_script_parse (script, WOPR_ORIGIN_SCRIPT, NULL, error);

  if (commands == NULL)
    return FALSE;
  *n_commands = commands->len;
  return wopr_script_bind (commands, design, error);
}

static gboolean
adopt_script (GstGameCueSrc *self, GError **error)
{
  g_autoptr (WoprDesign) design = gst_game_cue_library_ref_design (&self->library);
  g_autofree gchar *uri_play = NULL;
  g_autofree gchar *script = NULL;
  guint n_commands;

  GST_OBJECT_LOCK (self);
  uri_play = g_strdup (self->uri_play != NULL ? self->uri_play : "");
  script =
      g_strconcat (self->script != NULL ? self->script : "", *uri_play ? "\n" : "", uri_play, NULL);
  GST_OBJECT_UNLOCK (self);

  if (!check_script (uri_play, design, &n_commands, error)) {
    g_prefix_error (error, "Bad gamecue URI: ");
    return FALSE;
  }
  if (!check_script (script, design, &n_commands, error))
    return FALSE;
  GST_OBJECT_LOCK (self);
  self->running_script = n_commands > 0 ? g_steal_pointer (&script) : NULL;
  GST_OBJECT_UNLOCK (self);
  return TRUE;
}

gboolean
gst_game_cue_run_open (GstWoprBaseSrc *src)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GstGameCueStream *stream = &self->stream;
  g_autoptr (GError) error = NULL;

  if (!gst_game_cue_library_start (&self->library, &error) || !adopt_script (self, &error)) {
    gst_game_cue_library_stop (&self->library);
    gst_wopr_base_src_post_error (src, error);
    return FALSE;
  }
  stream->is_running = TRUE;
  stream->taken = gst_game_cue_commands_new ();
  stream->spent = gst_game_cue_commands_new ();
  stream->notices = g_array_sized_new (FALSE, FALSE, sizeof (WoprNotice), 256);
  stream->janitor = g_thread_pool_new (do_chore, NULL, 1, FALSE, NULL);
  return TRUE;
}

/* The bank that this makes is the one that the stream will use. */
gboolean
gst_game_cue_run_check_rate (GstWoprBaseSrc *src, guint rate, GError **error)
{
  g_auto (GstGameCueKit) kit = {0};
  g_autoptr (WoprBank) replaced = NULL;

  return gst_game_cue_library_fit_kit (&GST_GAME_CUE_SRC (src)->library, rate,
      gst_wopr_base_src_get_seed (src), &kit, &replaced, error);
}

void
gst_game_cue_run_close (GstWoprBaseSrc *src)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GstGameCueStream stream;

  GST_OBJECT_LOCK (self);
  stream = self->stream;
  self->stream = (GstGameCueStream){0};
  self->stats = (WoprEngineStats){0};
  g_clear_pointer (&self->running_script, g_free);
  GST_OBJECT_UNLOCK (self);

  gst_game_cue_rehearsal_forget (self);
  gst_game_cue_inbox_reset (&self->inbox);
  gst_game_cue_library_stop (&self->library);
  g_thread_pool_free (stream.janitor, FALSE, TRUE);
  g_clear_pointer (&stream.engine, wopr_engine_free);
  gst_game_cue_kit_clear (&stream.kit);
  g_array_unref (stream.notices);
  g_ptr_array_unref (stream.spent);
  g_ptr_array_unref (stream.taken);
}

WoprEngine *
gst_game_cue_run_make_engine (GstGameCueSrc *self, const GstGameCueKit *kit, gboolean is_rehearsal)
{
  gdouble controls[WOPR_N_CONTROLS];
  WoprEngineSetup setup = {
      .design = kit->design,
      .bank = kit->bank,
      .seed = kit->seed,
      .rate = kit->rate,
      .controls = controls,
      .waits_for_bank = is_rehearsal || !gst_base_src_is_live (GST_BASE_SRC (self)),
      .cancelled = &self->cancelled,
      .last_id = is_rehearsal ? NULL : &self->last_id,
      .on_notice = is_rehearsal ? NULL : gst_game_cue_notices_add,
      .user_data = self,
  };

  GST_OBJECT_LOCK (self);
  memcpy (controls, self->controls, sizeof controls);
  if (!is_rehearsal)
    self->changed_controls = 0;
  GST_OBJECT_UNLOCK (self);
  return wopr_engine_new (&setup);
}

static gchar *
dup_running_script (GstGameCueSrc *self)
{
  gchar *script;

  GST_OBJECT_LOCK (self);
  script = g_strdup (self->running_script);
  GST_OBJECT_UNLOCK (self);
  return script;
}

void
gst_game_cue_run_submit_script (GstGameCueSrc *self, WoprEngine *engine)
{
  g_autofree gchar *script = dup_running_script (self);
  g_autoptr (GPtrArray) commands =
      script != NULL ? wopr_script_parse (script, WOPR_ORIGIN_SCRIPT, NULL, NULL) : NULL;

  if (commands != NULL)
    wopr_engine_submit_all (engine, commands);
}
