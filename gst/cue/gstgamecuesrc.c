/**
 * SECTION:element-gamecuesrc
 * @title: gamecuesrc
 *
 * A game's whole sound engine: cues, a mixer, a bank of sounds rendered ahead or read from files,
 * and music that follows the game. One YAML file describes the sounds. An app plays them with
 * action signals, and a pipeline with a script. Idle, the element streams silence.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 gamecuesrc script="start; coin,at=0.5; crash,at=1" ! autoaudiosink
 * ]| Plays three cues of the built-in design, and exits.
 */
#include "gst/base/gstwoproptions.h"
#include "gst/cue/gstgamecueforks.h"
#include "gst/cue/gstgamecuesrc-private.h"

#define DEFAULT_IS_LIVE TRUE
#define DEFAULT_FADE_IN_S 0.0

GST_DEBUG_CATEGORY (gst_game_cue_src_debug);

enum {
  PROP_DESIGN = 1,
  PROP_DESIGN_DIR, /* before the text, since presets load in this order */
  PROP_DESIGN_TEXT,
  PROP_SCRIPT,
  PROP_CUES,
  PROP_STATS,
  PROP_FIRST_CONTROL,
};

#define gst_game_cue_src_parent_class parent_class
G_DEFINE_TYPE_WITH_CODE (GstGameCueSrc, gst_game_cue_src, GST_TYPE_WOPR_BASE_SRC,
    G_IMPLEMENT_INTERFACE (GST_TYPE_URI_HANDLER, gst_game_cue_uri_handler_init))

/* playbin takes a source for a URI only if it has a rank. */
GST_ELEMENT_REGISTER_DEFINE (gamecuesrc, "gamecuesrc", GST_RANK_PRIMARY, GST_TYPE_GAME_CUE_SRC);

static gboolean
is_control (guint prop_id)
{
  return prop_id >= PROP_FIRST_CONTROL && prop_id < PROP_FIRST_CONTROL + WOPR_N_CONTROLS;
}

static gboolean
is_source (guint prop_id)
{
  return prop_id == PROP_DESIGN || prop_id == PROP_DESIGN_TEXT || prop_id == PROP_DESIGN_DIR;
}

static WoprDesignSource
source_of (guint prop_id)
{
  if (prop_id == PROP_DESIGN_DIR)
    return WOPR_DESIGN_FOLDER;
  return prop_id == PROP_DESIGN ? WOPR_DESIGN_PATH : WOPR_DESIGN_TEXT;
}

/* After anything that may have changed the design or its rate, or started the script afresh. */
static void
check_duration (GstGameCueSrc *self, gboolean has_new_engine)
{
  if (wopr_dry_run_take_stale (&self->control.length, &self->control.loader, has_new_engine))
    gst_element_post_message (
        GST_ELEMENT (self), gst_message_new_duration_changed (GST_OBJECT (self)));
}

static void
set_design (GstGameCueSrc *self, WoprDesignSource source, const gchar *value)
{
  g_autoptr (GError) error = NULL;

  if (wopr_cue_loader_set_source (
          &self->control.loader, source, value, g_atomic_int_get (&self->is_setting_uri), &error))
    check_duration (self, FALSE);
  else
    GST_ELEMENT_WARNING (
        self, RESOURCE, SETTINGS, ("%s", error->message), ("The design that was playing stays."));
}

static void
gst_game_cue_src_set_property (
    GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (object);

  if (is_source (prop_id)) {
    set_design (self, source_of (prop_id), g_value_get_string (value));
  } else if (prop_id == PROP_SCRIPT) {
    GST_OBJECT_LOCK (self);
    g_free (self->script);
    self->script = g_value_dup_string (value);
    GST_OBJECT_UNLOCK (self);
  } else if (is_control (prop_id)) {
    wopr_cue_queue_set_control (
        &self->control.queue, prop_id - PROP_FIRST_CONTROL, g_value_get_double (value));
  } else {
    G_OBJECT_CLASS (parent_class)->set_property (object, prop_id, value, pspec);
  }
}

static GStrv
list_cues (GstGameCueSrc *self)
{
  g_autoptr (WoprDesign) design = wopr_cue_loader_ref_design (&self->control.loader);
  guint n_cues = design != NULL ? design->n_cues : 0;
  GStrv names = g_new0 (gchar *, n_cues + 1);

  for (guint i = 0; i < n_cues; i++)
    names[i] = g_strdup (design->cues[i].name);
  return names;
}

static GstStructure *
describe_stats (GstGameCueSrc *self)
{
  g_autoptr (WoprBank) newest = wopr_cue_loader_ref_bank (&self->control.loader, NULL);
  WoprBankStats bank = newest != NULL ? wopr_bank_get_stats (newest) : (WoprBankStats){0};
  WoprEngineStats engine = wopr_cue_queue_get_stats (&self->control.queue);

  return gst_structure_new ("stats", "cues", G_TYPE_UINT, engine.cues, "voices", G_TYPE_UINT,
      engine.voices, "virtual", G_TYPE_UINT, engine.virtual_cues, "paused", G_TYPE_UINT,
      engine.paused_cues, "played", G_TYPE_UINT64, engine.played, "dropped", G_TYPE_UINT64,
      engine.dropped, "bank-done", G_TYPE_UINT, bank.done, "bank-total", G_TYPE_UINT, bank.total,
      "bank-bytes", G_TYPE_UINT64, bank.bytes, "bank-ms", G_TYPE_DOUBLE, bank.render_ms, NULL);
}

static void
gst_game_cue_src_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (object);

  if (is_source (prop_id)) {
    g_value_take_string (
        value, wopr_cue_loader_dup_source (&self->control.loader, source_of (prop_id)));
  } else if (prop_id == PROP_SCRIPT) {
    GST_OBJECT_LOCK (self);
    g_value_set_string (value, self->script);
    GST_OBJECT_UNLOCK (self);
  } else if (prop_id == PROP_CUES) {
    g_value_take_boxed (value, list_cues (self));
  } else if (prop_id == PROP_STATS) {
    g_value_take_boxed (value, describe_stats (self));
  } else if (is_control (prop_id)) {
    gdouble controls[WOPR_N_CONTROLS];

    wopr_cue_queue_get_controls (&self->control.queue, controls, FALSE);
    g_value_set_double (value, controls[prop_id - PROP_FIRST_CONTROL]);
  } else {
    G_OBJECT_CLASS (parent_class)->get_property (object, prop_id, value, pspec);
  }
}

static gboolean
gst_game_cue_src_open (GstWoprBaseSrc *src)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  WoprCueListener listener = gst_game_cue_notifications_listener (src);
  g_autofree gchar *script = NULL;
  g_autofree gchar *uri_play = NULL;
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (self);
  script = g_strdup (self->script != NULL ? self->script : "");
  uri_play = g_strdup (self->uri_play != NULL ? self->uri_play : "");
  GST_OBJECT_UNLOCK (self);

  if (!wopr_cue_loader_open (
          &self->control.loader, script, uri_play, gst_wopr_base_src_get_budget (src), &error)) {
    gst_wopr_base_src_post_error (src, error);
    return FALSE;
  }
  self->player =
      wopr_cue_player_new (&self->control, &listener, gst_base_src_is_live (GST_BASE_SRC (src)));
  return TRUE;
}

static void
gst_game_cue_src_close (GstWoprBaseSrc *src)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);

  g_clear_pointer (&self->player, wopr_cue_player_free);
  wopr_cue_loader_close (&self->control.loader);
  wopr_dry_run_take_stale (&self->control.length, &self->control.loader, FALSE);
}

/* The bank that this starts on is the one that the stream will use. */
static gboolean
gst_game_cue_src_check_rate (GstWoprBaseSrc *src, guint rate, GError **error)
{
  return wopr_cue_loader_prepare (&GST_GAME_CUE_SRC (src)->control.loader, rate,
      gst_wopr_base_src_get_settings (src).seed, gst_wopr_base_src_get_budget (src), error);
}

/* The player, once it has the base class's newest settings. */
static WoprCuePlayer *
update_player (GstGameCueSrc *self)
{
  GstWoprBaseSrc *src = &self->parent;
  WoprBudget *budget = gst_wopr_base_src_get_budget (src);

  self->cookie = gst_wopr_base_src_get_cookie (src);
  self->has_budget = budget != NULL;

  GstWoprSettings settings = gst_wopr_base_src_get_settings (src);

  wopr_cue_player_set_stream (self->player,
      (WoprCueStream){settings.seed, settings.duration_s > 0, settings.fade_out_s, budget});
  return self->player;
}

static GstFlowReturn
to_flow (GstWoprBaseSrc *src, WoprCueResult result, GError **error)
{
  static const GstFlowReturn flows[] = {
      [WOPR_CUE_OK] = GST_FLOW_OK,
      [WOPR_CUE_ENDED] = GST_FLOW_EOS,
      [WOPR_CUE_CANCELLED] = GST_FLOW_FLUSHING,
      [WOPR_CUE_FAILED] = GST_FLOW_ERROR,
  };

  if (G_UNLIKELY (*error != NULL)) {
    gst_wopr_base_src_post_error (src, *error);
    g_clear_error (error);
  }
  return flows[result];
}

static GstFlowReturn
gst_game_cue_src_configure (
    GstWoprBaseSrc *src, guint rate, const WoprLayout *layout, guint64 frame)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GError *error = NULL;
  WoprCueResult result =
      wopr_cue_player_set_format (update_player (self), rate, layout, frame, &error);

  check_duration (self, FALSE);
  return to_flow (src, result, &error);
}

static GstFlowReturn
gst_game_cue_src_begin (GstWoprBaseSrc *src)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GError *error = NULL;
  WoprCueResult result = wopr_cue_player_begin (update_player (self), &error);

  check_duration (self, TRUE);
  return to_flow (src, result, &error);
}

static GstFlowReturn
gst_game_cue_src_seek (GstWoprBaseSrc *src, guint64 frame)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GError *error = NULL;
  WoprCueResult result = wopr_cue_player_seek (update_player (self), frame, &error);

  check_duration (self, TRUE);
  return to_flow (src, result, &error);
}

static void
gst_game_cue_src_skip (GstWoprBaseSrc *src, guint64 frame)
{
  wopr_cue_player_skip (GST_GAME_CUE_SRC (src)->player, frame);
}

static GstFlowReturn
gst_game_cue_src_render (GstWoprBaseSrc *src, gfloat *out, guint *frames)
{
  GstGameCueSrc *self = (GstGameCueSrc *) src;
  GError *error = NULL;

  if (G_UNLIKELY (self->has_budget || self->cookie != gst_wopr_base_src_get_cookie (src)))
    update_player (self);
  return to_flow (src, wopr_cue_player_render (self->player, out, frames, &error), &error);
}

static GstClockTime
gst_game_cue_src_get_natural_length (GstWoprBaseSrc *src)
{
  WoprCueControl *control = &GST_GAME_CUE_SRC (src)->control;
  WoprLength length = wopr_dry_run_query (&control->length, &control->loader);

  if (length.frames == WOPR_FRAME_NEVER)
    return GST_CLOCK_TIME_NONE;
  return gst_util_uint64_scale_int (length.frames, GST_SECOND, (gint) length.rate);
}

static void
gst_game_cue_src_set_flushing (GstWoprBaseSrc *src, gboolean flushing)
{
  g_atomic_int_set (&GST_GAME_CUE_SRC (src)->control.queue.cancelled, flushing);
}

/* A seek that was sent in READY flushes as the source starts, and early plays outlast that. */
static void
forget_plays (GstGameCueSrc *self)
{
  GST_OBJECT_LOCK (self);
  gboolean is_starting = GST_BASE_SRC_IS_STARTING (self);
  GST_OBJECT_UNLOCK (self);

  if (!is_starting)
    wopr_cue_queue_flush (&self->control.queue);
}

static gboolean
gst_game_cue_src_event (GstBaseSrc *base, GstEvent *event)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (base);

  if (gst_event_has_name (event, GST_GAME_CUE_EVENT_NAME))
    return gst_game_cue_actions_run_event (self, gst_event_get_structure (event));
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP)
    forget_plays (self);
  return GST_BASE_SRC_CLASS (parent_class)->event (base, event);
}

/* GstBaseSrc would drop an upstream event that is sent to the element itself. */
static gboolean
gst_game_cue_src_send_event (GstElement *element, GstEvent *event)
{
  gboolean handled;

  if (!GST_EVENT_IS_UPSTREAM (event) || !gst_event_has_name (event, GST_GAME_CUE_EVENT_NAME))
    return GST_ELEMENT_CLASS (parent_class)->send_event (element, event);
  handled = gst_game_cue_src_event (GST_BASE_SRC (element), event);
  gst_event_unref (event);
  return handled;
}

/* GstBaseSrc has no method for either, and pushes both with the stream lock held. */
static GstPadProbeReturn
watch_for_eos_and_flush (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  GstGameCueSrc *self = user_data;
  GstEventType type = GST_EVENT_TYPE (GST_PAD_PROBE_INFO_EVENT (info));

  if (type == GST_EVENT_EOS && self->player != NULL)
    wopr_cue_player_end (self->player);
  else if (type == GST_EVENT_FLUSH_STOP)
    forget_plays (self);
  return GST_PAD_PROBE_OK;
}

static GstStateChangeReturn
gst_game_cue_src_change_state (GstElement *element, GstStateChange transition)
{
  if (transition == GST_STATE_CHANGE_PAUSED_TO_PLAYING ||
      transition == GST_STATE_CHANGE_PLAYING_TO_PAUSED)
    wopr_cue_queue_set_playing (&GST_GAME_CUE_SRC (element)->control.queue,
        transition == GST_STATE_CHANGE_PAUSED_TO_PLAYING);
  return GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);
}

static void
gst_game_cue_src_finalize (GObject *object)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (object);

  wopr_cue_control_clear (&self->control);
  g_free (self->script);
  g_free (self->uri_play);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags playing = readable | G_PARAM_WRITABLE | GST_PARAM_MUTABLE_PLAYING;

  g_object_class_install_property (object_class, PROP_DESIGN,
      g_param_spec_string ("design", "Design",
          "Path of a sound design (YAML) that replaces the built-in one; set while playing, it is "
          "swapped in with no gap",
          NULL, playing));
  g_object_class_install_property (object_class, PROP_DESIGN_TEXT,
      g_param_spec_string ("design-text", "Design text",
          "A sound design as YAML text, which is played in place of the file in design", NULL,
          playing));
  g_object_class_install_property (object_class, PROP_DESIGN_DIR,
      g_param_spec_string ("design-dir", "Design folder",
          "The folder from which the paths in design-text start; with none, it can play no file",
          NULL, playing));
  g_object_class_install_property (object_class, PROP_SCRIPT,
      g_param_spec_string ("script", "Script",
          "Timed commands, with times in seconds, as in \"start; coin,at=0.5\"; with no duration, "
          "the stream ends when their sound does",
          NULL, readable | G_PARAM_WRITABLE | GST_PARAM_MUTABLE_READY));
  g_object_class_install_property (object_class, PROP_CUES,
      g_param_spec_boxed ("cues", "Cues", "The names of the design's cues", G_TYPE_STRV, readable));
  g_object_class_install_property (object_class, PROP_STATS,
      g_param_spec_boxed ("stats", "Statistics",
          "Counts of cues and voices under way, of those cues that are virtual and paused, and of "
          "cues played and dropped; the bank's variants done and in total, bytes, and milliseconds of rendering",
          GST_TYPE_STRUCTURE, readable));
  gst_wopr_options_install (object_class, PROP_FIRST_CONTROL, wopr_controls,
      GST_PARAM_MUTABLE_PLAYING | GST_PARAM_CONTROLLABLE);
}

static void
gst_game_cue_src_class_init (GstGameCueSrcClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseSrcClass *base_class = GST_BASE_SRC_CLASS (klass);
  GstWoprBaseSrcClass *wopr_class = GST_WOPR_BASE_SRC_CLASS (klass);

  GST_DEBUG_CATEGORY_INIT (gst_game_cue_src_debug, "gamecuesrc", 0, "Game cue source");

  object_class->set_property = gst_game_cue_src_set_property;
  object_class->get_property = gst_game_cue_src_get_property;
  object_class->finalize = gst_game_cue_src_finalize;
  gst_wopr_base_src_class_set_defaults (wopr_class, DEFAULT_IS_LIVE, DEFAULT_FADE_IN_S);
  install_properties (object_class);
  gst_game_cue_actions_install (klass);
  gst_game_cue_notifications_install (klass);

  gst_element_class_set_static_metadata (element_class, "Game cue source", "Source/Audio",
      "Synthesises, plays and mixes the sounds and music that a game describes in a text file",
      "The gst-wopr authors");
  element_class->change_state = GST_DEBUG_FUNCPTR (gst_game_cue_src_change_state);
  element_class->send_event = GST_DEBUG_FUNCPTR (gst_game_cue_src_send_event);

  base_class->event = GST_DEBUG_FUNCPTR (gst_game_cue_src_event);

  wopr_class->debug_category = gst_game_cue_src_debug;
  wopr_class->title = "Game cues";
  wopr_class->description = "Sound effects and music, synthesised from a sound design";
  wopr_class->open = gst_game_cue_src_open;
  wopr_class->check_rate = gst_game_cue_src_check_rate;
  wopr_class->close = gst_game_cue_src_close;
  wopr_class->configure = gst_game_cue_src_configure;
  wopr_class->begin = gst_game_cue_src_begin;
  wopr_class->seek = gst_game_cue_src_seek;
  wopr_class->set_flushing = gst_game_cue_src_set_flushing;
  wopr_class->skip = gst_game_cue_src_skip;
  wopr_class->render = gst_game_cue_src_render;
  wopr_class->get_natural_length = gst_game_cue_src_get_natural_length;
}

static void
gst_game_cue_src_init (GstGameCueSrc *self)
{
  wopr_cue_control_init (&self->control);
  gst_game_cue_forks_watch (GST_BASE_SRC_PAD (self));
  gst_pad_add_probe (GST_BASE_SRC_PAD (self),
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM | GST_PAD_PROBE_TYPE_EVENT_FLUSH, watch_for_eos_and_flush,
      self, NULL);
}
