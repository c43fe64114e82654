#include "tests/elements/base/rig.h"

#include <glib/gstdio.h>
#include <gst/controller/controller.h>
#include <math.h>

typedef struct {
  GstClockTime time;
  RigFunc func;
  gpointer user_data;
} Hook;

static void
forget_buffers (Rig *rig)
{
  g_array_set_size (rig->buffers, 0);
  g_byte_array_set_size (rig->bytes, 0);
}

static void
record_event (Rig *rig, GstEvent *event)
{
  GstCaps *caps;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    fail_unless (gst_audio_info_from_caps (&rig->info, caps));
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    gst_event_copy_segment (event, &rig->segment);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    forget_buffers (rig);
  }
  g_ptr_array_add (rig->events, gst_event_ref (event));
}

static void
record_buffer (Rig *rig, GstBuffer *buffer)
{
  RigBuffer record = {
      .pts = GST_BUFFER_PTS (buffer),
      .duration = GST_BUFFER_DURATION (buffer),
      .running_time = gst_segment_to_running_time (&rig->segment, GST_FORMAT_TIME, buffer->pts),
      .offset = GST_BUFFER_OFFSET (buffer),
      .offset_end = GST_BUFFER_OFFSET_END (buffer),
      .flags = GST_BUFFER_FLAGS (buffer),
      .size = gst_buffer_get_size (buffer),
      .first_byte = rig->bytes->len,
      .pool = buffer->pool,
  };

  g_array_append_val (rig->buffers, record);
  g_byte_array_set_size (rig->bytes, record.first_byte + record.size);
  gst_buffer_extract (buffer, 0, rig->bytes->data + record.first_byte, record.size);
}

static void
run_hooks (Rig *rig, GstClockTime time)
{
  while (rig->hooks.head != NULL && ((Hook *) rig->hooks.head->data)->time <= time) {
    g_autofree Hook *hook = g_queue_pop_head (&rig->hooks);

    hook->func (rig, hook->user_data);
  }
}

static GstPadProbeReturn
on_data (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Rig *rig = user_data;
  gboolean is_buffer = (info->type & GST_PAD_PROBE_TYPE_BUFFER) != 0;

  if (is_buffer)
    run_hooks (rig, GST_BUFFER_PTS (info->data) + GST_BUFFER_DURATION (info->data));

  g_mutex_lock (&rig->lock);
  if (is_buffer)
    record_buffer (rig, info->data);
  else if (GST_EVENT_IS_DOWNSTREAM (info->data))
    record_event (rig, info->data);
  g_cond_broadcast (&rig->changed);
  g_mutex_unlock (&rig->lock);
  return GST_PAD_PROBE_OK;
}

static GstBusSyncReply
on_message (GstBus *bus, GstMessage *message, gpointer user_data)
{
  Rig *rig = user_data;

  g_mutex_lock (&rig->lock);
  g_ptr_array_add (rig->messages, message);
  g_cond_broadcast (&rig->changed);
  g_mutex_unlock (&rig->lock);
  return GST_BUS_DROP;
}

Rig *
rig_new (const gchar *source_format, ...)
{
  Rig *rig = g_new0 (Rig, 1);
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, source_format);
  g_autofree gchar *source = g_strdup_vprintf (source_format, arguments);
  va_end (arguments);

  g_autofree gchar *line = g_strconcat (
      source, " name=src ! capsfilter name=filter ! fakesink name=sink sync=false", NULL);

  rig->pipeline = gst_parse_launch (line, &error);
  g_assert_no_error (error);
  rig->src = gst_bin_get_by_name (GST_BIN (rig->pipeline), "src");
  rig->filter = gst_bin_get_by_name (GST_BIN (rig->pipeline), "filter");
  rig->sink = gst_bin_get_by_name (GST_BIN (rig->pipeline), "sink");
  rig->pad = gst_element_get_static_pad (rig->src, "src");
  gst_util_set_object_arg (G_OBJECT (rig->filter), "caps-change-mode", "delayed");

  rig->buffers = g_array_new (FALSE, FALSE, sizeof (RigBuffer));
  rig->bytes = g_byte_array_new ();
  rig->events = g_ptr_array_new_with_free_func ((GDestroyNotify) gst_event_unref);
  rig->messages = g_ptr_array_new_with_free_func ((GDestroyNotify) gst_message_unref);
  gst_pad_add_probe (rig->pad,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM |
          GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      on_data, rig, NULL);
  gst_bus_set_sync_handler (GST_ELEMENT_BUS (rig->pipeline), on_message, rig, NULL);
  return rig;
}

void
rig_free (Rig *rig)
{
  gst_element_set_state (rig->pipeline, GST_STATE_NULL);
  g_ptr_array_unref (rig->messages);
  g_ptr_array_unref (rig->events);
  g_byte_array_unref (rig->bytes);
  g_array_unref (rig->buffers);
  g_queue_clear_full (&rig->hooks, g_free);
  gst_object_unref (rig->pad);
  gst_object_unref (rig->sink);
  gst_object_unref (rig->filter);
  gst_object_unref (rig->src);
  gst_object_unref (rig->pipeline);
  gst_clear_object (&rig->clock);
  g_free (rig);
}

/* Frees `data` with the rig. */
static gpointer
keep (Rig *rig, gpointer data, GDestroyNotify destroy)
{
  g_autofree gchar *key = g_strdup_printf ("%p", data);

  g_object_set_data_full (G_OBJECT (rig->pipeline), key, data, destroy);
  return data;
}

void
rig_set_caps (Rig *rig, const gchar *fields)
{
  g_autofree gchar *caps = g_strconcat ("audio/x-raw,", fields, NULL);

  gst_util_set_object_arg (G_OBJECT (rig->filter), "caps", caps);
}

void
rig_call_at (Rig *rig, gdouble time_s, RigFunc func, gpointer user_data)
{
  Hook *hook = g_new (Hook, 1);

  *hook = (Hook){llround (time_s * GST_SECOND), func, user_data};
  g_queue_push_tail (&rig->hooks, hook);
}

static void
set_property (Rig *rig, gpointer user_data)
{
  gchar **pair = user_data;

  if (pair[1] == NULL)
    g_object_set (rig->src, pair[0], NULL, NULL);
  else
    gst_util_set_object_arg (G_OBJECT (rig->src), pair[0], pair[1]);
}

void
rig_set_at (Rig *rig, gdouble time_s, const gchar *property, const gchar *value)
{
  const gchar *pair[] = {property, value, NULL};

  g_assert_nonnull (g_object_class_find_property (G_OBJECT_GET_CLASS (rig->src), property));
  rig_call_at (rig, time_s, set_property,
      keep (rig, g_strdupv ((gchar **) pair), (GDestroyNotify) g_strfreev));
}

static void
set_caps (Rig *rig, gpointer fields)
{
  rig_set_caps (rig, fields);
}

void
rig_set_caps_at (Rig *rig, gdouble time_s, const gchar *fields)
{
  rig_call_at (rig, time_s, set_caps, keep (rig, g_strdup (fields), g_free));
}

GstStateChangeReturn
rig_set_state (Rig *rig, GstState state)
{
  GstState current;
  GstState pending;

  gst_element_get_state (rig->pipeline, &current, &pending, 0);
  if (state > GST_STATE_READY && current <= GST_STATE_READY && pending <= GST_STATE_READY) {
    forget_buffers (rig);
    g_ptr_array_set_size (rig->events, 0);
    g_ptr_array_set_size (rig->messages, 0);
    rig->messages_seen = 0;
  }
  return gst_element_set_state (rig->pipeline, state);
}

void
rig_preroll (Rig *rig)
{
  rig_set_state (rig, GST_STATE_PAUSED);
  g_assert_cmpint (gst_element_get_state (rig->pipeline, NULL, NULL, GST_CLOCK_TIME_NONE), ==,
      GST_STATE_CHANGE_SUCCESS);
}

void
rig_stop (Rig *rig)
{
  g_assert_cmpint (rig_set_state (rig, GST_STATE_READY), ==, GST_STATE_CHANGE_SUCCESS);
}

GstMessage *
rig_wait_for (Rig *rig, GstMessageType types)
{
  GstMessage *message;

  g_mutex_lock (&rig->lock);
  do {
    while (rig->messages_seen == rig->messages->len)
      g_cond_wait (&rig->changed, &rig->lock);
    message = rig->messages->pdata[rig->messages_seen++];
  } while (GST_MESSAGE_TYPE_IS_EXTENDED (message) || !(GST_MESSAGE_TYPE (message) & types));
  g_mutex_unlock (&rig->lock);
  return message;
}

/* NULL if the end comes first. */
static gchar *
run (Rig *rig)
{
  g_autoptr (GError) error = NULL;

  rig_set_state (rig, GST_STATE_PLAYING);

  GstMessage *message =
      rig_wait_for (rig, GST_MESSAGE_EOS | GST_MESSAGE_SEGMENT_DONE | GST_MESSAGE_ERROR);

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, &error, NULL);
    return g_strdup (error->message);
  }

  /* An event follows the message of a segment's end. */
  GST_PAD_STREAM_LOCK (rig->pad);
  GST_PAD_STREAM_UNLOCK (rig->pad);
  return NULL;
}

Rig *
rig_run (Rig *rig)
{
  g_autofree gchar *error = run (rig);

  g_assert_cmpstr (error, ==, NULL);
  return rig;
}

gchar *
rig_run_to_error (Rig *rig)
{
  gchar *error = run (rig);

  g_assert_nonnull (error);
  return error;
}

gboolean
rig_seek (Rig *rig, GstSeekFlags flags, GstClockTime start, GstClockTime stop)
{
  return gst_element_seek (rig->src, 1.0, GST_FORMAT_TIME, flags, GST_SEEK_TYPE_SET, (gint64) start,
      GST_SEEK_TYPE_SET, (gint64) stop);
}

void
rig_play_live (Rig *rig)
{
  if (rig->clock == NULL) {
    rig->clock = GST_TEST_CLOCK (gst_test_clock_new ());
    gst_pipeline_use_clock (GST_PIPELINE (rig->pipeline), GST_CLOCK (rig->clock));
    g_object_set (rig->sink, "async", FALSE, NULL);
  }
  g_assert_cmpint (rig_set_state (rig, GST_STATE_PLAYING), ==, GST_STATE_CHANGE_SUCCESS);
  rig_awaited_time (rig);
}

GstClockTime
rig_awaited_time (Rig *rig)
{
  GstClockID wait;

  gst_test_clock_wait_for_next_pending_id (rig->clock, &wait);

  GstClockTime time = gst_clock_id_get_time (wait);

  gst_clock_id_unref (wait);
  return time;
}

void
rig_tick (Rig *rig, guint count)
{
  for (guint i = 0; i < count; i++) {
    rig_awaited_time (rig);

    guint before = rig->buffers->len;

    fail_unless (gst_test_clock_crank (rig->clock));
    g_mutex_lock (&rig->lock);
    while (rig->buffers->len == before)
      g_cond_wait (&rig->changed, &rig->lock);
    g_mutex_unlock (&rig->lock);
  }
}

void
rig_ramp_property (Rig *rig, const gchar *property, gdouble from, gdouble to, gdouble time_s)
{
  g_autoptr (GstControlSource) line = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *points = GST_TIMED_VALUE_CONTROL_SOURCE (line);

  g_object_set (line, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (points, 0, from);
  gst_timed_value_control_source_set (points, llround (time_s * GST_SECOND), to);
  fail_unless (gst_object_add_control_binding (GST_OBJECT (rig->src),
      gst_direct_control_binding_new_absolute (GST_OBJECT (rig->src), property, line)));
}

static void
remove_file (gpointer path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);

  g_unlink (path);
  g_rmdir (folder);
  g_free (path);
}

const gchar *
rig_write_file (Rig *rig, const gchar *name, const gchar *text)
{
  g_autofree gchar *folder = g_dir_make_tmp ("wopr-XXXXXX", NULL);
  gchar *path = g_build_filename (folder, name, NULL);

  fail_unless (g_file_set_contents (path, text, -1, NULL));
  return keep (rig, path, remove_file);
}
