/* The type, its states and events, and its subclasses' notifications. */
#include <gobject/gvaluecollector.h>

#include "dsp/core/error.h"
#include "gst/base/gstwoprbasesrc-private.h"

#define MAX_NOTIFICATION_FIELDS 8

gint gst_wopr_base_src_private_offset;
static GstBaseSrcClass *parent_class;

static gboolean
ensure_open (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);
  const GstWoprBaseSrcClass *klass = gst_wopr_class_of (src);

  if (!priv->is_open) {
    priv->budget = (WoprBudget){0};
    priv->has_budget = gst_wopr_base_src_is_from_uri (src);
    priv->is_open = klass->open == NULL || klass->open (src);
  }
  return priv->is_open;
}

static void
ensure_closed (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);
  const GstWoprBaseSrcClass *klass = gst_wopr_class_of (src);

  if (priv->is_open && klass->close != NULL)
    klass->close (src);
  priv->is_open = FALSE;
}

static gboolean
gst_wopr_base_src_start (GstBaseSrc *base)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (base);

  /* Activating the pad starts the source too, with no change of state. */
  if (!ensure_open (GST_WOPR_BASE_SRC (base)))
    return FALSE;

  GST_OBJECT_LOCK (base);
  priv->started = TRUE;
  GST_OBJECT_UNLOCK (base);

  gst_wopr_pacer_reset (&priv->pacer, base);
  gst_wopr_stream_start (GST_WOPR_BASE_SRC (base));
  return TRUE;
}

static gboolean
gst_wopr_base_src_stop (GstBaseSrc *base)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (base);

  ensure_closed (GST_WOPR_BASE_SRC (base));
  gst_wopr_output_clear (&priv->stream.output);
  gst_wopr_pacer_reset (&priv->pacer, base);

  GST_OBJECT_LOCK (base);
  priv->started = FALSE;
  priv->rate = priv->bytes_per_frame = 0;
  priv->seek_seqnum = GST_SEQNUM_INVALID;
  base->is_live = priv->settings.is_live;
  GST_OBJECT_UNLOCK (base);
  return TRUE;
}

static void
set_flushing (GstBaseSrc *base, gboolean flushing)
{
  GstWoprBaseSrc *src = GST_WOPR_BASE_SRC (base);

  gst_wopr_pacer_set_flushing (&gst_wopr_base_src_private (base)->pacer, base, flushing);
  if (gst_wopr_class_of (src)->set_flushing != NULL)
    gst_wopr_class_of (src)->set_flushing (src, flushing);
}

/* GStreamer 1.28 also unlocks a live source to pause it. Giving up the buffer would lose its sound,
 * and stops the task for good if playing resumes first. The pacer sits a pause out instead. */
static gboolean
gst_wopr_base_src_unlock (GstBaseSrc *base)
{
  if (g_atomic_pointer_get (&gst_wopr_base_src_private (base)->pausing_thread) != g_thread_self ())
    set_flushing (base, TRUE);
  return TRUE;
}

static gboolean
gst_wopr_base_src_unlock_stop (GstBaseSrc *base)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (base);

  /* A flush drops the events, and any buffer, that GstBaseSrc had not yet pushed. */
  priv->stream.needs_tags = TRUE;
  if (gst_wopr_pacer_is_flushing (&priv->pacer, base)) {
    priv->stream.needs_discont = TRUE;
    set_flushing (base, FALSE);
  }
  return TRUE;
}

/* Negotiation would find the same, but on the streaming thread, and gst-launch-1.0 hangs if an
 * error comes from there before its main loop has started. */
static gboolean
suits_coming_rate (GstWoprBaseSrc *src)
{
  const GstWoprBaseSrcClass *klass = gst_wopr_class_of (src);
  g_autoptr (GError) error = NULL;
  guint rate, bytes_per_frame;

  gst_wopr_query_format (src, &rate, &bytes_per_frame);
  if (rate == 0 || klass->check_rate == NULL || klass->check_rate (src, rate, &error))
    return TRUE;
  gst_wopr_base_src_post_error (src, error);
  return FALSE;
}

static gboolean
prepare_run (GstWoprBaseSrc *src)
{
  /* Activating the pad may have started the run already. */
  if (gst_wopr_base_src_private (src)->is_open)
    return TRUE;
  if (ensure_open (src) && suits_coming_rate (src))
    return TRUE;
  ensure_closed (src);
  return FALSE;
}

static GstStateChangeReturn
gst_wopr_base_src_change_state (GstElement *element, GstStateChange transition)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (element);
  GstWoprPacer *pacer = &priv->pacer;

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED && !prepare_run (GST_WOPR_BASE_SRC (element)))
    return GST_STATE_CHANGE_FAILURE;

  /* Both fall while GstBaseSrc holds the streaming thread back, so it wakes to the new base time.
   */
  if (transition == GST_STATE_CHANGE_PAUSED_TO_PLAYING)
    gst_wopr_pacer_interrupt (pacer, GST_BASE_SRC (element));
  if (transition == GST_STATE_CHANGE_PLAYING_TO_PAUSED)
    g_atomic_pointer_set (&priv->pausing_thread, g_thread_self ());

  GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);

  g_atomic_pointer_set (&priv->pausing_thread, NULL);
  if (transition == GST_STATE_CHANGE_PLAYING_TO_PAUSED)
    gst_wopr_pacer_interrupt (pacer, GST_BASE_SRC (element));
  return result;
}

static GstCaps *
gst_wopr_base_src_fixate (GstBaseSrc *base, GstCaps *caps)
{
  return gst_wopr_output_fixate (caps);
}

static gboolean
gst_wopr_base_src_is_seekable (GstBaseSrc *base)
{
  return !gst_base_src_is_live (base);
}

static gboolean
gst_wopr_base_src_query (GstBaseSrc *base, GstQuery *query)
{
  return gst_wopr_query_answer (GST_WOPR_BASE_SRC (base), query) ||
      parent_class->query (base, query);
}

static gboolean
handle_seek (GstWoprBaseSrc *src, GstEvent *seek)
{
  if (gst_wopr_seek_is_instant (seek))
    return gst_wopr_seek_change_rate (src, seek);

  GstEvent *resolved = gst_wopr_seek_resolve (src, seek);

  /* Unlike the `event` method, this keeps a seek that comes before the start. */
  return resolved && GST_ELEMENT_CLASS (parent_class)->send_event (GST_ELEMENT (src), resolved);
}

static void
note_pipeline_latency (GstBaseSrc *base, GstEvent *event)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (base);
  GstClockTime latency;

  gst_event_parse_latency (event, &latency);
  latency = MIN (latency, (GstClockTime) GST_WOPR_MAX_OFFSET_NS);

  GST_OBJECT_LOCK (base);
  GstClockTime ours = gst_wopr_settings_latency (&priv->settings, priv->rate);
  priv->pacer.downstream_latency = latency - MIN (latency, ours);
  GST_OBJECT_UNLOCK (base);
}

static gboolean
gst_wopr_base_src_event (GstBaseSrc *base, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    return handle_seek (GST_WOPR_BASE_SRC (base), event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_LATENCY)
    note_pipeline_latency (base, event);
  return parent_class->event (base, event);
}

static gboolean
gst_wopr_base_src_send_event (GstElement *element, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) != GST_EVENT_SEEK)
    return GST_ELEMENT_CLASS (parent_class)->send_event (element, event);

  gboolean handled = handle_seek (GST_WOPR_BASE_SRC (element), event);

  gst_event_unref (event);
  return handled;
}

static void
gst_wopr_base_src_finalize (GObject *object)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (object);

  g_free (priv->uri);
  gst_clear_structure (&priv->uri_properties);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_wopr_base_src_class_init (gpointer klass, gpointer data)
{
  GstElementClass *element_class = klass;
  GstBaseSrcClass *base_class = klass;
  g_autoptr (GstCaps) caps = gst_wopr_output_template_caps ();

  parent_class = g_type_class_peek_parent (klass);
  g_type_class_adjust_private_offset (klass, &gst_wopr_base_src_private_offset);

  G_OBJECT_CLASS (klass)->finalize = gst_wopr_base_src_finalize;
  gst_wopr_properties_install (klass);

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
  base_class->set_caps = GST_DEBUG_FUNCPTR (gst_wopr_stream_set_caps);
  base_class->decide_allocation = GST_DEBUG_FUNCPTR (gst_wopr_stream_decide_allocation);
  base_class->do_seek = GST_DEBUG_FUNCPTR (gst_wopr_stream_do_seek);
  base_class->create = GST_DEBUG_FUNCPTR (gst_wopr_stream_create);

  gst_type_mark_as_plugin_api (G_TYPE_FROM_CLASS (klass), 0);
}

static void
gst_wopr_base_src_init (GTypeInstance *instance, gpointer klass)
{
  GstBaseSrc *base = GST_BASE_SRC (instance);
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (instance);

  priv->settings = gst_wopr_properties_defaults (klass);
  gst_base_src_set_live (base, priv->settings.is_live);
  gst_base_src_set_format (base, GST_FORMAT_TIME);

  /* The stream counts frames to the segment's stop itself. */
  gst_base_src_set_automatic_eos (base, FALSE);
}

/* Not G_DEFINE_TYPE, whose init is not told the subclass, and so could not read its defaults. */
GType
gst_wopr_base_src_get_type (void)
{
  static gsize registered;

  if (g_once_init_enter (&registered)) {
    const GInterfaceInfo preset = {.interface_init = gst_wopr_preset_interface_init};
    GType type = g_type_register_static_simple (GST_TYPE_BASE_SRC, "GstWoprBaseSrc",
        sizeof (GstWoprBaseSrcClass), gst_wopr_base_src_class_init, sizeof (GstWoprBaseSrc),
        gst_wopr_base_src_init, G_TYPE_FLAG_ABSTRACT);

    gst_wopr_base_src_private_offset =
        g_type_add_instance_private (type, sizeof (GstWoprBaseSrcPrivate));
    g_type_add_interface_static (type, GST_TYPE_PRESET, &preset);
    g_once_init_leave (&registered, type);
  }
  return registered;
}

gboolean
gst_wopr_base_src_is_from_uri (GstWoprBaseSrc *src)
{
  GST_OBJECT_LOCK (src);
  gboolean has_uri = gst_wopr_base_src_private (src)->uri != NULL;
  GST_OBJECT_UNLOCK (src);
  return has_uri;
}

WoprBudget *
gst_wopr_base_src_get_budget (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);

  return priv->has_budget ? &priv->budget : NULL;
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
gst_wopr_base_src_get_frame_times (
    GstWoprBaseSrc *src, guint64 frame, GstClockTime *time, GstClockTime *running_time)
{
  const GstWoprStream *stream = gst_wopr_stream_of (src);
  const GstWoprTimeline *timeline = &stream->timeline;
  const GstSegment *segment = &GST_BASE_SRC_CAST (src)->segment;

  /* What a seek cuts short is of the old segment, which ends where the new one starts. */
  gint64 pts =
      gst_wopr_timeline_pts (timeline, stream->needs_subclass_seek ? timeline->frame : frame);

  *time = MAX (gst_wopr_timeline_time (timeline, frame), 0);
  if (gst_segment_to_running_time_full (segment, GST_FORMAT_TIME, MAX (pts, 0), running_time) <= 0)
    *running_time = 0;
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

  if (g_signal_has_handler_pending (src, signal_id, 0, FALSE)) {
    va_start (fields, signal_id);
    emit (src, signal_id, fields);
    va_end (fields);
  }
  if (gst_wopr_base_src_private (src)->stream.settings.post_messages) {
    va_start (fields, signal_id);
    const gchar *first = va_arg (fields, const gchar *);
    GstStructure *structure = gst_structure_new_valist (g_signal_name (signal_id), first, fields);
    va_end (fields);

    gst_element_post_message (
        GST_ELEMENT (src), gst_message_new_element (GST_OBJECT (src), structure));
  }
}
