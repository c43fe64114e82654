/* The type: its properties, states and events, each handed to the part that deals with it. */
#include "gst/base/gstwoprbasesrc.h"

#include <gobject/gvaluecollector.h>

#include "dsp/core/error.h"
#include "dsp/core/fade.h"
#include "gst/base/gstwoprpositions.h"
#include "gst/base/gstwoprpreset.h"
#include "gst/base/gstwoprseek.h"
#include "gst/base/gstwoprstream.h"
#include "gst/base/gstwopruri.h"

#define GST_CAT_DEFAULT (GST_WOPR_BASE_SRC_GET_CLASS (src)->debug_category)

#define MAX_NOTIFICATION_FIELDS 8
#define MAX_EOS_FADE_S 0.5

typedef struct {
  /* Under the object lock. */
  GstWoprSettings settings;
  gboolean is_started;
  guint rate, bytes_per_frame; /* 0 until negotiated */
  guint32 seek_seqnum;

  /* Atomic. */
  gint cookie, posts_messages;
  gpointer pausing_thread; /* the GThread that is leaving PLAYING, or NULL */

  /* Under the state lock until the source has started, and then under the stream lock. */
  gboolean is_open, has_budget;
  GstWoprOrigin origin;
  WoprBudget budget;
  gint stream_cookie;
  GstWoprOutput output;

  GstWoprPacer *pacer;
  GstWoprEndRequests *end_requests;
  GstWoprStream *stream;
} GstWoprBaseSrcPrivate;

#define gst_wopr_base_src_parent_class parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_CODE (GstWoprBaseSrc, gst_wopr_base_src, GST_TYPE_BASE_SRC,
    G_ADD_PRIVATE (GstWoprBaseSrc)
        G_IMPLEMENT_INTERFACE (GST_TYPE_PRESET, gst_wopr_preset_interface_init))

static GstWoprBaseSrcPrivate *
private_of (gpointer src)
{
  return gst_wopr_base_src_get_instance_private (src);
}

static GstWoprSnapshot
take_snapshot (gpointer src)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);
  const GstBaseSrc *base = src;

  GST_OBJECT_LOCK (src);
  GstWoprSnapshot state = {
      src, priv->settings, base->segment, base->is_live, priv->rate, priv->bytes_per_frame};

  if (!priv->is_started)
    gst_segment_init (&state.segment, GST_FORMAT_TIME);
  GST_OBJECT_UNLOCK (src);
  return state;
}

/* Before negotiation, it has the format that would be chosen, unless that is an error. */
static GstWoprSnapshot
take_snapshot_with_format (gpointer src, GError **error)
{
  GstWoprSnapshot state = take_snapshot (src);
  g_autoptr (GstCaps) caps =
      state.rate == 0 ? gst_wopr_output_predict (GST_BASE_SRC_PAD (src)) : NULL;
  WoprLayout layout;
  GstAudioInfo info;

  if (caps != NULL && gst_wopr_positions_to_layout (caps, &layout, error) &&
      gst_audio_info_from_caps (&info, caps)) {
    state.rate = info.rate;
    state.bytes_per_frame = info.bpf;
  }
  return state;
}

static void
announce_latency (gpointer src, const GstWoprSnapshot *before)
{
  GstWoprSnapshot now = take_snapshot (src);

  if (now.is_live &&
      gst_wopr_settings_latency (&now.settings, now.rate) !=
          gst_wopr_settings_latency (&before->settings, before->rate))
    gst_element_post_message (src, gst_message_new_latency (src));
}

static void
gst_wopr_base_src_set_property (GObject *src, guint id, const GValue *value, GParamSpec *pspec)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);
  GstWoprSnapshot before = take_snapshot (src);

  GST_OBJECT_LOCK (src);
  gst_wopr_settings_set (&priv->settings, id, value);
  GstWoprSettings after = priv->settings;
  gboolean is_started = priv->is_started;

  /* A running GstBaseSrc that became live would wait for ever, so then it is left for stop. */
  if (!is_started)
    GST_BASE_SRC (src)->is_live = after.is_live != 0;
  g_atomic_int_set (&priv->posts_messages, after.post_messages != 0);
  g_atomic_int_inc (&priv->cookie);
  GST_OBJECT_UNLOCK (src);

  if (GST_WOPR_BASE_SRC_GET_CLASS (src)->settings_changed != NULL)
    GST_WOPR_BASE_SRC_GET_CLASS (src)->settings_changed (GST_WOPR_BASE_SRC (src));
  if (is_started && after.samples_per_buffer != before.settings.samples_per_buffer) {
    gst_pad_mark_reconfigure (GST_BASE_SRC_PAD (src));
    announce_latency (src, &before);
  }
  if (is_started && after.duration_s != before.settings.duration_s)
    gst_element_post_message (
        GST_ELEMENT (src), gst_message_new_duration_changed (GST_OBJECT (src)));
}

static void
gst_wopr_base_src_get_property (GObject *src, guint id, GValue *value, GParamSpec *pspec)
{
  GST_OBJECT_LOCK (src);
  gst_wopr_settings_get (&private_of (src)->settings, id, value);
  GST_OBJECT_UNLOCK (src);
}

/* Gives the stream the newest settings, and returns them. */
static GstWoprSettings
pass_settings (GstBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);

  priv->stream_cookie = g_atomic_int_get (&priv->cookie);

  GstWoprSettings settings = take_snapshot (src).settings;

  gst_wopr_stream_set_settings (priv->stream, &settings);
  return settings;
}

static gboolean
ensure_open (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);
  const GstWoprBaseSrcClass *klass = GST_WOPR_BASE_SRC_GET_CLASS (src);

  if (!priv->is_open) {
    GstWoprSnapshot state = take_snapshot (src);

    priv->origin = state.is_live ? state.settings.origin : GST_WOPR_ORIGIN_START;
    priv->budget = (WoprBudget){0};
    priv->has_budget = gst_wopr_uri_needs_budget (G_OBJECT (src));
    priv->is_open = klass->open == NULL || klass->open (src);
  }
  return priv->is_open;
}

static void
ensure_closed (GstWoprBaseSrc *src)
{
  if (private_of (src)->is_open && GST_WOPR_BASE_SRC_GET_CLASS (src)->close != NULL)
    GST_WOPR_BASE_SRC_GET_CLASS (src)->close (src);
  private_of (src)->is_open = FALSE;
}

/* Negotiation would find the same faults, but on the streaming thread, and gst-launch-1.0 hangs if
 * an error comes from there before its main loop has started. */
static gboolean
open_and_check (GstWoprBaseSrc *src)
{
  const GstWoprBaseSrcClass *klass = GST_WOPR_BASE_SRC_GET_CLASS (src);
  g_autoptr (GError) error = NULL;

  if (!ensure_open (src))
    return FALSE;

  GstWoprSnapshot state = take_snapshot_with_format (src, &error);
  gdouble pool_bytes = (gdouble) GST_WOPR_OUTPUT_MIN_BUFFERS * state.bytes_per_frame *
      gst_wopr_settings_buffer_frames (&state.settings, state.rate);

  if (error == NULL &&
      (state.rate == 0 || !klass->check_rate || klass->check_rate (src, state.rate, &error)) &&
      wopr_budget_spend (
          gst_wopr_base_src_get_budget (src), pool_bytes, 0, "samplesperbuffer", &error))
    return TRUE;
  gst_wopr_base_src_post_error (src, error);
  ensure_closed (src);
  return FALSE;
}

static gboolean
gst_wopr_base_src_start (GstBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);

  /* Activating the pad starts the source too, with no change of state. */
  if (!ensure_open (GST_WOPR_BASE_SRC (src)))
    return FALSE;

  GST_OBJECT_LOCK (src);
  priv->is_started = TRUE;
  GST_OBJECT_UNLOCK (src);

  gst_wopr_pacer_reset (priv->pacer);
  gst_wopr_stream_start (priv->stream, gst_base_src_is_live (src), priv->origin);
  pass_settings (src);
  return TRUE;
}

static gboolean
gst_wopr_base_src_stop (GstBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);

  gst_wopr_stream_flush (priv->stream);
  gst_wopr_stream_discard (priv->stream);
  ensure_closed (GST_WOPR_BASE_SRC (src));
  gst_wopr_output_clear (&priv->output);

  GST_OBJECT_LOCK (src);
  priv->is_started = FALSE;
  priv->rate = priv->bytes_per_frame = 0;
  priv->seek_seqnum = GST_SEQNUM_INVALID;
  src->is_live = priv->settings.is_live != 0;
  GST_OBJECT_UNLOCK (src);
  return TRUE;
}

static GstStateChangeReturn
gst_wopr_base_src_change_state (GstElement *src, GstStateChange transition)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);

  /* Activating the pad may have opened it already. */
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED && !priv->is_open &&
      !open_and_check (GST_WOPR_BASE_SRC (src)))
    return GST_STATE_CHANGE_FAILURE;

  /* The pacer is told while GstBaseSrc holds the thread back, so it wakes to the new base time. */
  if (transition == GST_STATE_CHANGE_PAUSED_TO_PLAYING)
    gst_wopr_pacer_set_playing (priv->pacer, TRUE);
  if (transition == GST_STATE_CHANGE_PLAYING_TO_PAUSED)
    g_atomic_pointer_set (&priv->pausing_thread, g_thread_self ());

  GstStateChangeReturn result = GST_ELEMENT_CLASS (parent_class)->change_state (src, transition);

  g_atomic_pointer_set (&priv->pausing_thread, NULL);
  if (transition == GST_STATE_CHANGE_PLAYING_TO_PAUSED)
    gst_wopr_pacer_set_playing (priv->pacer, FALSE);
  return result;
}

static void
set_flushing (GstBaseSrc *src, gboolean flushing)
{
  gst_wopr_pacer_set_flushing (private_of (src)->pacer, flushing);
  if (GST_WOPR_BASE_SRC_GET_CLASS (src)->set_flushing != NULL)
    GST_WOPR_BASE_SRC_GET_CLASS (src)->set_flushing (GST_WOPR_BASE_SRC (src), flushing);
}

/* GStreamer 1.28 also unlocks a live source to pause it. Giving up the buffer would lose its sound,
 * and stops the task for good if playing resumes first. The pacer waits through a pause instead. */
static gboolean
gst_wopr_base_src_unlock (GstBaseSrc *src)
{
  if (g_atomic_pointer_get (&private_of (src)->pausing_thread) != g_thread_self ())
    set_flushing (src, TRUE);
  return TRUE;
}

static gboolean
gst_wopr_base_src_unlock_stop (GstBaseSrc *src)
{
  if (gst_wopr_pacer_is_flushing (private_of (src)->pacer)) {
    gst_wopr_stream_flush (private_of (src)->stream);
    set_flushing (src, FALSE);
  }
  return TRUE;
}

static GstCaps *
gst_wopr_base_src_fixate (GstBaseSrc *src, GstCaps *caps)
{
  return gst_wopr_output_fixate (caps);
}

static gboolean
gst_wopr_base_src_set_caps (GstBaseSrc *src, GstCaps *caps)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);
  GstWoprSnapshot before = take_snapshot (src);
  g_autoptr (GError) error = NULL;
  WoprLayout layout;

  GST_INFO_OBJECT (src, "caps are %" GST_PTR_FORMAT, caps);
  if (!gst_wopr_positions_to_layout (caps, &layout, &error)) {
    gst_wopr_base_src_post_error (GST_WOPR_BASE_SRC (src), error);
    return FALSE;
  }
  if (!gst_wopr_output_set_caps (&priv->output, caps))
    return FALSE;

  GST_OBJECT_LOCK (src);
  priv->rate = priv->output.info.rate;
  priv->bytes_per_frame = priv->output.info.bpf;
  GST_OBJECT_UNLOCK (src);

  announce_latency (src, &before);
  pass_settings (src);
  return gst_wopr_stream_follow_caps (priv->stream, &layout);
}

static gboolean
gst_wopr_base_src_decide_allocation (GstBaseSrc *src, GstQuery *query)
{
  GstWoprOutput *output = &private_of (src)->output;
  GstWoprSettings settings = pass_settings (src);
  GstCaps *caps = NULL;

  /* There are none if a flush stopped the caps event. */
  gst_query_parse_allocation (query, &caps, NULL);
  return caps != NULL &&
      gst_wopr_output_choose_pool (
          output, query, gst_wopr_settings_buffer_frames (&settings, output->info.rate));
}

static GstFlowReturn
gst_wopr_base_src_create (GstBaseSrc *src, guint64 offset, guint size, GstBuffer **buffer)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);

  if (G_UNLIKELY (priv->stream_cookie != g_atomic_int_get (&priv->cookie)))
    pass_settings (src);

  GstFlowReturn flow = gst_wopr_stream_create (priv->stream, buffer);

  if (flow == GST_FLOW_OK)
    priv->has_budget = FALSE;
  return flow;
}

static gboolean
gst_wopr_base_src_is_seekable (GstBaseSrc *src)
{
  return !gst_base_src_is_live (src);
}

static gboolean
gst_wopr_base_src_do_seek (GstBaseSrc *src, GstSegment *segment)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);

  GST_OBJECT_LOCK (src);
  guint32 seqnum = priv->seek_seqnum;
  /* A seek that was sent in READY flushes as the source starts, and a finish outlasts that. */
  gboolean flushes = (segment->flags & GST_SEGMENT_FLAG_RESET) && !GST_BASE_SRC_IS_STARTING (src);

  /* It may have been sent in READY, before the source was made live. */
  if (src->is_live)
    gst_segment_init (segment, GST_FORMAT_TIME);
  /* How far the app seeks is not the URI's doing, but a negative offset is. */
  if (segment->position > 0 && priv->settings.timestamp_offset_ns >= 0)
    priv->has_budget = FALSE;
  GST_OBJECT_UNLOCK (src);

  if (flushes)
    gst_wopr_stream_discard (priv->stream);
  gst_wopr_stream_seek (priv->stream, segment, seqnum);
  return TRUE;
}

static gboolean
gst_wopr_base_src_query (GstBaseSrc *src, GstQuery *query)
{
  GstWoprSnapshot state = take_snapshot (src);

  return gst_wopr_query_answer (&state, query) ||
      GST_BASE_SRC_CLASS (parent_class)->query (src, query);
}

static gboolean
handle_seek (gpointer src, GstEvent *seek)
{
  GstWoprSnapshot state = take_snapshot_with_format (src, NULL);
  GstSeekFlags flags;

  gst_event_parse_seek (seek, NULL, NULL, &flags, NULL, NULL, NULL, NULL);

  gboolean is_instant = (flags & GST_SEEK_FLAG_INSTANT_RATE_CHANGE) != 0;
  GstEvent *event = is_instant ? gst_wopr_seek_to_rate_change (&state, seek)
                               : gst_wopr_seek_resolve (&state, seek);

  GST_INFO_OBJECT (src, "%s %" GST_PTR_FORMAT, event != NULL ? "accepting" : "refusing", seek);
  if (event == NULL)
    return FALSE;
  gst_event_set_seqnum (event, gst_event_get_seqnum (seek));
  if (is_instant)
    return gst_pad_push_event (GST_BASE_SRC_PAD (src), event);

  GST_OBJECT_LOCK (src);
  private_of (src)->seek_seqnum = gst_event_get_seqnum (seek);
  GST_OBJECT_UNLOCK (src);

  /* Unlike the `event` method, this keeps a seek that comes before the start. */
  return GST_ELEMENT_CLASS (parent_class)->send_event (src, event);
}

static gboolean
gst_wopr_base_src_event (GstBaseSrc *src, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    return handle_seek (src, event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP)
    gst_wopr_stream_discard (private_of (src)->stream);
  if (GST_EVENT_TYPE (event) == GST_EVENT_LATENCY) {
    GstWoprSnapshot state = take_snapshot (src);
    GstClockTime total, ours = gst_wopr_settings_latency (&state.settings, state.rate);

    gst_event_parse_latency (event, &total);
    gst_wopr_pacer_set_downstream_latency (private_of (src)->pacer, total - MIN (total, ours));
  }
  return GST_BASE_SRC_CLASS (parent_class)->event (src, event);
}

/* FALSE leaves the EOS to GstBaseSrc, which ends at once. */
static gboolean
fade_to_eos (GstElement *src, GstEvent *eos)
{
  GstPad *pad = GST_BASE_SRC_PAD (src);

  GST_OBJECT_LOCK (src);
  gboolean is_playing = GST_STATE (src) == GST_STATE_PLAYING;
  GST_OBJECT_UNLOCK (src);

  return is_playing && gst_pad_get_task_state (pad) == GST_TASK_STARTED &&
      gst_wopr_end_requests_send_eos (
          private_of (src)->end_requests, eos, gst_pad_is_blocking (pad) ? 0 : MAX_EOS_FADE_S);
}

static gboolean
gst_wopr_base_src_send_event (GstElement *src, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS && fade_to_eos (src, event))
    return TRUE;
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP)
    gst_wopr_stream_discard (private_of (src)->stream);
  if (GST_EVENT_TYPE (event) != GST_EVENT_SEEK)
    return GST_ELEMENT_CLASS (parent_class)->send_event (src, event);

  gboolean handled = handle_seek (src, event);

  gst_event_unref (event);
  return handled;
}

static void
gst_wopr_base_src_finish (GstWoprBaseSrc *src, gdouble fade_s)
{
  if (fade_s >= 0 && fade_s <= WOPR_MAX_FINISH_S)
    gst_wopr_end_requests_send_finish (private_of (src)->end_requests, fade_s);
  else
    GST_WARNING_OBJECT (
        src, "not finishing: the fade is %g s; give it from 0 to %g", fade_s, WOPR_MAX_FINISH_S);
}

/* Not in init, which is not told the subclass. */
static void
gst_wopr_base_src_constructed (GObject *src)
{
  GstWoprBaseSrcPrivate *priv = private_of (src);

  G_OBJECT_CLASS (parent_class)->constructed (src);
  gst_wopr_settings_reset (&priv->settings, G_OBJECT_GET_CLASS (src));
  gst_base_src_set_live (GST_BASE_SRC (src), priv->settings.is_live != 0);
  priv->pacer = gst_wopr_pacer_new (GST_BASE_SRC (src));
  priv->end_requests = gst_wopr_end_requests_new (GST_BASE_SRC (src), priv->pacer);
  priv->stream =
      gst_wopr_stream_new (GST_WOPR_BASE_SRC (src), priv->pacer, priv->end_requests, &priv->output);
}

static void
gst_wopr_base_src_finalize (GObject *src)
{
  gst_wopr_stream_free (private_of (src)->stream);
  gst_wopr_end_requests_free (private_of (src)->end_requests);
  gst_wopr_pacer_free (private_of (src)->pacer);
  G_OBJECT_CLASS (parent_class)->finalize (src);
}

static void
gst_wopr_base_src_class_init (GstWoprBaseSrcClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseSrcClass *base_class = GST_BASE_SRC_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_wopr_output_template_caps ();

  object_class->constructed = gst_wopr_base_src_constructed;
  object_class->finalize = gst_wopr_base_src_finalize;
  object_class->set_property = gst_wopr_base_src_set_property;
  object_class->get_property = gst_wopr_base_src_get_property;
  gst_wopr_settings_install (object_class);

  /**
   * GstWoprBaseSrc::finish:
   * @seconds: the length of the fade, which is never under 10 ms
   *
   * Fades the sound out from its present level, and then ends the stream with EOS. Of several
   * calls, the one that ends soonest holds. A flush, or READY, takes it back.
   */
  g_signal_new_class_handler ("finish", G_TYPE_FROM_CLASS (klass),
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (gst_wopr_base_src_finish), NULL, NULL, NULL,
      G_TYPE_NONE, 1, G_TYPE_DOUBLE);

  GST_MINI_OBJECT_FLAG_SET (caps, GST_MINI_OBJECT_FLAG_MAY_BE_LEAKED);
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  element_class->change_state = GST_DEBUG_FUNCPTR (gst_wopr_base_src_change_state);
  element_class->send_event = GST_DEBUG_FUNCPTR (gst_wopr_base_src_send_event);

  base_class->start = GST_DEBUG_FUNCPTR (gst_wopr_base_src_start);
  base_class->stop = GST_DEBUG_FUNCPTR (gst_wopr_base_src_stop);
  base_class->unlock = GST_DEBUG_FUNCPTR (gst_wopr_base_src_unlock);
  base_class->unlock_stop = GST_DEBUG_FUNCPTR (gst_wopr_base_src_unlock_stop);
  base_class->fixate = GST_DEBUG_FUNCPTR (gst_wopr_base_src_fixate);
  base_class->is_seekable = GST_DEBUG_FUNCPTR (gst_wopr_base_src_is_seekable);
  base_class->query = GST_DEBUG_FUNCPTR (gst_wopr_base_src_query);
  base_class->event = GST_DEBUG_FUNCPTR (gst_wopr_base_src_event);
  base_class->set_caps = GST_DEBUG_FUNCPTR (gst_wopr_base_src_set_caps);
  base_class->decide_allocation = GST_DEBUG_FUNCPTR (gst_wopr_base_src_decide_allocation);
  base_class->do_seek = GST_DEBUG_FUNCPTR (gst_wopr_base_src_do_seek);
  base_class->create = GST_DEBUG_FUNCPTR (gst_wopr_base_src_create);

  gst_type_mark_as_plugin_api (G_TYPE_FROM_CLASS (klass), 0);
}

static void
gst_wopr_base_src_init (GstWoprBaseSrc *src)
{
  gst_base_src_set_format (GST_BASE_SRC (src), GST_FORMAT_TIME);

  /* The stream counts frames to the segment's stop itself. */
  gst_base_src_set_automatic_eos (GST_BASE_SRC (src), FALSE);
}

void
gst_wopr_base_src_class_set_defaults (GstWoprBaseSrcClass *klass, gboolean live, gdouble fade_in_s)
{
  gst_wopr_settings_install_own (G_OBJECT_CLASS (klass), live, fade_in_s);
}

GstWoprSettings
gst_wopr_base_src_get_settings (GstWoprBaseSrc *src)
{
  return take_snapshot (src).settings;
}

GstWoprOrigin
gst_wopr_base_src_get_origin (GstWoprBaseSrc *src)
{
  return private_of (src)->origin;
}

guint
gst_wopr_base_src_get_cookie (GstWoprBaseSrc *src)
{
  return (guint) g_atomic_int_get (&private_of (src)->cookie);
}

WoprBudget *
gst_wopr_base_src_get_budget (GstWoprBaseSrc *src)
{
  return private_of (src)->has_budget ? &private_of (src)->budget : NULL;
}

void
gst_wopr_base_src_post_error (GstWoprBaseSrc *src, const GError *error)
{
  if (g_error_matches (error, WOPR_ERROR, WOPR_ERROR_UNREADABLE))
    GST_ELEMENT_ERROR (src, RESOURCE, OPEN_READ, ("%s", error->message), (NULL));
  else
    GST_ELEMENT_ERROR (src, RESOURCE, SETTINGS, ("%s", error->message), (NULL));
}

void
gst_wopr_base_src_set_natural_end (GstWoprBaseSrc *src, guint64 frame)
{
  gst_wopr_stream_set_natural_end (private_of (src)->stream, frame);
}

void
gst_wopr_base_src_finish_at (GstWoprBaseSrc *src, guint64 frame, gdouble fade_s)
{
  gst_wopr_stream_finish_at (private_of (src)->stream, frame, fade_s);
}

void
gst_wopr_base_src_set_looping (GstWoprBaseSrc *src, gboolean is_looping)
{
  gst_wopr_stream_set_looping (private_of (src)->stream, is_looping);
}

gboolean
gst_wopr_base_src_follows_on (GstWoprBaseSrc *src)
{
  return gst_wopr_stream_follows_on (private_of (src)->stream);
}

void
gst_wopr_base_src_get_frame_times (
    GstWoprBaseSrc *src, guint64 frame, GstClockTime *time, GstClockTime *running_time)
{
  gst_wopr_stream_get_frame_times (private_of (src)->stream, frame, time, running_time);
}

static void
emit (GstWoprBaseSrc *src, guint signal_id, va_list fields)
{
  GValue arguments[1 + MAX_NOTIFICATION_FIELDS] = {G_VALUE_INIT};
  guint count = 1;

  g_value_init_from_instance (&arguments[0], src);
  for (; va_arg (fields, const gchar *) != NULL; count++) {
    GType type = va_arg (fields, GType);
    g_autofree gchar *error = NULL;

    g_assert (count < G_N_ELEMENTS (arguments));
    G_VALUE_COLLECT_INIT (&arguments[count], type, fields, G_VALUE_NOCOPY_CONTENTS, &error);
    g_assert (error == NULL);
  }
  g_signal_emitv (arguments, signal_id, 0, NULL);
  while (count > 0)
    g_value_unset (&arguments[--count]);
}

void
gst_wopr_base_src_notify (GstWoprBaseSrc *src, guint signal_id, ...)
{
  va_list fields;

  /* Even with no handler: g_signal_has_handler_pending () allocates when it finds one. */
  va_start (fields, signal_id);
  emit (src, signal_id, fields);
  va_end (fields);
  if (g_atomic_int_get (&private_of (src)->posts_messages)) {
    va_start (fields, signal_id);
    const gchar *first = va_arg (fields, const gchar *);
    GstStructure *structure = gst_structure_new_valist (g_signal_name (signal_id), first, fields);
    va_end (fields);

    gst_element_post_message (
        GST_ELEMENT (src), gst_message_new_element (GST_OBJECT (src), structure));
  }
}
