#include "tests/elements/random/trial.h"

#define TICK_US 300

/* Ends each wait of a live source almost at once, and now and then very late. */
static gpointer
run_clock (gpointer data)
{
  static const GstClockTime delays[] = {GST_MSECOND, 300 * GST_MSECOND, 3600 * GST_SECOND};
  Trial *trial = data;
  g_autoptr (GRand) dice = g_rand_new_with_seed (0);
  GstClockID wait;

  for (; !g_atomic_int_get (&trial->is_over); g_usleep (TICK_US)) {
    if (!gst_test_clock_peek_next_pending_id (trial->clock, &wait))
      continue;

    GstClockTime due = gst_clock_id_get_time (wait) + (one_in (dice, 30) ? PICK (dice, delays) : 0);

    gst_clock_id_unref (wait);
    gst_test_clock_set_time (
        trial->clock, MAX (due, gst_clock_get_time (GST_CLOCK (trial->clock))));
    wait = gst_test_clock_process_next_clock_id (trial->clock);
    g_clear_pointer (&wait, gst_clock_id_unref);
  }
  return NULL;
}

/* Not a capsfilter, which refuses caps that it asked for a moment before. */
static GstPadProbeReturn
answer_caps_query (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Trial *trial = user_data;
  GstCaps *filter;

  if (GST_QUERY_TYPE (info->data) != GST_QUERY_CAPS)
    return GST_PAD_PROBE_OK;
  g_mutex_lock (&trial->caps_lock);
  gst_query_parse_caps (info->data, &filter);

  g_autoptr (GstCaps) caps = gst_caps_intersect (trial->caps, filter ? filter : trial->caps);

  g_mutex_unlock (&trial->caps_lock);
  gst_query_set_caps_result (info->data, caps);
  return GST_PAD_PROBE_HANDLED;
}

/* A pad sends this event a second time with its next buffer, even after a flush, and GstBaseSink
 * and GstPipeline then race with seeks and changes of state. */
static GstPadProbeReturn
swallow_rate_change (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  if (GST_EVENT_TYPE (info->data) != GST_EVENT_INSTANT_RATE_CHANGE)
    return GST_PAD_PROBE_OK;
  gst_event_unref (info->data);
  return GST_PAD_PROBE_HANDLED;
}

void
trial_ask_for_caps (Trial *trial, GstCaps *caps)
{
  GST_INFO ("asking for %" GST_PTR_FORMAT, caps);
  g_mutex_lock (&trial->caps_lock);
  gst_caps_take (&trial->caps, caps);
  g_mutex_unlock (&trial->caps_lock);
  gst_pad_send_event (trial->pad, gst_event_new_reconfigure ());
}

/* The only errors are those of a bad file or script, and of a profile too high for the rate. */
static GstBusSyncReply
on_message (GstBus *bus, GstMessage *message, gpointer user_data)
{
  gboolean *has_refused = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree gchar *details = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, &error, &details);
    GST_INFO ("error: %s", error->message);
    if (error->domain == GST_RESOURCE_ERROR)
      g_atomic_int_set (has_refused, TRUE);
    else if (!g_atomic_int_compare_and_exchange (has_refused, TRUE, FALSE))
      g_error ("%s %s", error->message, details);
  }
  gst_message_unref (message);
  return GST_BUS_DROP;
}

Trial *
trial_new (gboolean has_cues, gboolean goes_far)
{
  Trial *trial = g_new0 (Trial, 1);
  GstElement *sink = gst_element_factory_make ("fakesink", NULL);

  trial->has_cues = has_cues;
  trial->goes_far = goes_far;
  trial->pipeline = gst_pipeline_new (NULL);
  trial->src = gst_element_factory_make (has_cues ? "gamecuesrc" : "woprhumsrc", NULL);
  trial->pad = gst_element_get_static_pad (trial->src, "src");
  trial->ledger = ledger_new (trial->src);
  trial->caps = gst_caps_new_any ();

  /* A change of state that finishes on another thread races with seeks inside GStreamer. */
  g_object_set (sink, "sync", FALSE, "async", FALSE, NULL);
  gst_bin_add_many (GST_BIN (trial->pipeline), trial->src, sink, NULL);
  g_assert_true (gst_element_link (trial->src, sink));
  gst_pad_add_probe (trial->pad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH,
      answer_caps_query, trial, NULL);
  gst_pad_add_probe (
      trial->pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, swallow_rate_change, NULL, NULL);
  gst_bus_set_sync_handler (
      GST_ELEMENT_BUS (trial->pipeline), on_message, g_new0 (gboolean, 1), g_free);

  /* Nothing limits the hum, but at its loudest it is still far under this. */
  trial->watch.max_sample = has_cues ? 1 : 1e5;
  trial->watch.has_plain_time = !goes_far;
  watch_attach (&trial->watch, trial->pad);

  trial->clock = GST_TEST_CLOCK (gst_test_clock_new ());
  gst_pipeline_use_clock (GST_PIPELINE (trial->pipeline), GST_CLOCK (trial->clock));
  trial->ticker = g_thread_new ("clock", run_clock, trial);
  return trial;
}

gboolean
trial_set_state (Trial *trial, GstState state)
{
  GST_INFO ("going to %s", gst_element_state_get_name (state));
  if (state > GST_STATE_READY) {
    if (gst_element_set_state (trial->pipeline, state) != GST_STATE_CHANGE_FAILURE)
      return TRUE;
    trial_set_state (trial, GST_STATE_READY);
    return FALSE;
  }
  ledger_begin_forgetting (trial->ledger);
  g_assert_cmpint (gst_element_set_state (trial->pipeline, state), ==, GST_STATE_CHANGE_SUCCESS);
  ledger_end_forgetting (trial->ledger);
  watch_restart (&trial->watch);
  return TRUE;
}

void
trial_free (Trial *trial)
{
  trial_set_state (trial, GST_STATE_NULL);
  g_atomic_int_set (&trial->is_over, TRUE);
  g_thread_join (trial->ticker);
  gst_object_unref (trial->pad);
  gst_object_unref (trial->pipeline);
  gst_object_unref (trial->clock);
  gst_caps_unref (trial->caps);
  ledger_free (trial->ledger);
  g_free (trial);
}
