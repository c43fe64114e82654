/* How often a gamecue event plays where the pipeline branches. */
#include "tests/elements/cue/game.h"

#define SOURCE "gamecuesrc name=src duration=0.05 "
#define SINK "fakesink async=false "
#define TWO_SINKS "tee name=t ! queue ! " SINK "name=a t. ! queue ! " SINK "name=b "

static const gchar design[] = PLAIN "cues: {blip: {" SHORT_TONE "}}";

static const gchar *const layouts[] = {
    SOURCE "! " SINK,
    SOURCE "! " TWO_SINKS,
    SOURCE "! tee name=t ! " SINK "t. ! " SINK "t. ! " SINK,
    /* A tee behind a tee, in a bin in a bin. */
    "( " SOURCE ") ( ( queue name=in ! " TWO_SINKS ") ) src. ! tee name=u ! in. u. ! queue ! " SINK,
    /* Branches that meet again, and then part again. */
    SOURCE "! tee name=u ! queue ! funnel name=f u. ! queue ! f. f. ! " TWO_SINKS,
    SOURCE "! tee name=t multiqueue name=q t. ! q.sink_0 t. ! q.sink_1 q.src_0 ! " SINK
           "q.src_1 ! " SINK,
    SOURCE "! audio/x-raw,channels=2 ! output-selector name=o ! " SINK "o. ! " SINK,
};

/* Two sources, whose sound is mixed or kept apart. */
static const gchar *const pairs[] = {
    SOURCE "! funnel name=f gamecuesrc name=other duration=0.05 ! f. f. ! " TWO_SINKS,
    SOURCE "! " TWO_SINKS "gamecuesrc name=other duration=0.05 ! tee name=u ! " SINK "u. ! " SINK,
    "multiqueue name=q " SOURCE "! q.sink_0 gamecuesrc name=other duration=0.05 ! q.sink_1 "
    "q.src_0 ! " SINK "q.src_1 ! " SINK,
};

static GstElement *pipeline;
static GstClock *system_clock;

static void
stop (void)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_clear_object (&pipeline);
  gst_system_clock_set_default (NULL);
  gst_clear_object (&system_clock);
}

/* Borrowed. */
static GstElement *
child (const gchar *name)
{
  g_autoptr (GstElement) element = gst_bin_get_by_name (GST_BIN (pipeline), name);

  return element;
}

/* A live source renders nothing while paused. With no clock it then runs as fast as it can. The
 * system clock stands still, so that no sending is slow, however busy the machine. */
static void
start_paused (const gchar *description)
{
  system_clock = gst_test_clock_new ();
  gst_system_clock_set_default (system_clock);
  pipeline = gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, NULL);
  g_assert_nonnull (pipeline);
  gst_pipeline_use_clock (GST_PIPELINE (pipeline), NULL);
  g_object_set (child ("src"), "design-text", design, NULL);
  if (child ("other") != NULL)
    g_object_set (child ("other"), "design-text", design, NULL);
  g_assert_cmpint (
      gst_element_set_state (pipeline, GST_STATE_PAUSED), ==, GST_STATE_CHANGE_NO_PREROLL);
}

static GstEvent *
event_new (const gchar *script)
{
  return gst_event_new_custom (GST_EVENT_CUSTOM_UPSTREAM,
      gst_structure_new ("gamecue", "script", G_TYPE_STRING, script, NULL));
}

static void
send_kept (GstElement *element, GstEvent *event)
{
  fail_unless (gst_element_send_event (element, gst_event_ref (event)));
}

static void
play_to_end (void)
{
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  g_assert_cmpint (GST_MESSAGE_TYPE (end), ==, GST_MESSAGE_EOS);
}

static guint64
played_by (const gchar *name)
{
  return game_stat (&(Rig){.src = child (name)}, "played");
}

GST_START_TEST (test_each_sending_to_the_pipeline_plays_once)
{
  g_autoptr (GstEvent) kept = event_new ("blip");

  start_paused (layouts[__i__]);
  fail_unless (gst_element_send_event (pipeline, event_new ("blip")));
  for (guint i = 0; i < 4; i++)
    send_kept (pipeline, kept);
  play_to_end ();
  g_assert_cmpuint (played_by ("src"), ==, 5);
  stop ();
}
GST_END_TEST;

GST_START_TEST (test_a_kept_event_plays_each_time_wherever_it_is_sent)
{
  static const gchar *const receivers[] = {"src", "a", "b"};
  g_autoptr (GstEvent) kept = event_new ("blip");

  start_paused (SOURCE "! " TWO_SINKS);
  for (guint i = 0; i < 2; i++) {
    send_kept (child (receivers[__i__]), kept);
    send_kept (child (receivers[__i__]), kept);
    send_kept (pipeline, kept);
  }
  play_to_end ();
  g_assert_cmpuint (played_by ("src"), ==, 6);
  stop ();
}
GST_END_TEST;

GST_START_TEST (test_one_sink_and_then_another_are_one_sending_only_within_a_second)
{
  g_autoptr (GstEvent) kept = event_new ("blip");

  start_paused (SOURCE "! " TWO_SINKS);
  send_kept (child ("a"), kept);
  gst_test_clock_advance_time (GST_TEST_CLOCK (system_clock), GST_SECOND + __i__);
  send_kept (child ("b"), kept);
  fail_unless (gst_element_send_event (child ("a"), event_new ("blip")));
  fail_unless (gst_element_send_event (child ("b"), event_new ("blip")));
  play_to_end ();
  g_assert_cmpuint (played_by ("src"), ==, 3 + __i__);
  stop ();
}
GST_END_TEST;

GST_START_TEST (test_a_pad_offset_copies_the_event_and_changes_nothing)
{
  g_autoptr (GstEvent) kept = event_new ("blip");

  start_paused (SOURCE "! " TWO_SINKS);
  gst_pad_set_offset (child ("a")->sinkpads->data, GST_MSECOND);
  send_kept (pipeline, kept);
  send_kept (pipeline, kept);
  play_to_end ();
  g_assert_cmpuint (played_by ("src"), ==, 2);
  stop ();
}
GST_END_TEST;

GST_START_TEST (test_each_of_two_sources_plays_once_unless_the_other_is_the_target)
{
  g_autoptr (GstEvent) kept = event_new ("blip");
  GstEvent *targeted = event_new ("blip");

  gst_structure_set (
      gst_event_writable_structure (targeted), "target", G_TYPE_STRING, "other", NULL);
  start_paused (pairs[__i__]);
  send_kept (pipeline, kept);
  send_kept (pipeline, kept);
  gst_element_send_event (pipeline, targeted);
  play_to_end ();
  g_assert_cmpuint (played_by ("src"), ==, 2);
  g_assert_cmpuint (played_by ("other"), ==, 3);
  stop ();
}
GST_END_TEST;

GST_START_TEST (test_branches_that_are_added_later_count_too)
{
  g_autoptr (GstEvent) kept = event_new ("blip");
  GstElement *branch = gst_parse_bin_from_description (TWO_SINKS, TRUE, NULL);

  start_paused (SOURCE "! tee name=first ! " SINK);
  send_kept (pipeline, kept);
  gst_bin_add (GST_BIN (pipeline), branch);
  fail_unless (gst_element_link (child ("first"), branch));
  gst_element_sync_state_with_parent (branch);
  send_kept (pipeline, kept);
  send_kept (pipeline, kept);
  play_to_end ();
  g_assert_cmpuint (played_by ("src"), ==, 3);
  stop ();
}
GST_END_TEST;

#define SENDINGS 50

typedef struct {
  GstElement *receiver;
  GstEvent *event;
} Sender;

static gpointer
keep_sending (gpointer data)
{
  const Sender *sender = data;

  for (guint i = 0; i < SENDINGS; i++) {
    send_kept (sender->receiver, sender->event);
    g_thread_yield ();
  }
  return NULL;
}

GST_START_TEST (test_threads_may_send_the_same_event_at_once)
{
  g_autoptr (GstEvent) kept = event_new ("blip");

  start_paused (SOURCE "! " TWO_SINKS);

  Sender senders[] = {{pipeline, kept}, {pipeline, kept}, {child ("a"), kept}, {child ("b"), kept}};
  GThread *threads[G_N_ELEMENTS (senders)];

  for (guint i = 0; i < G_N_ELEMENTS (senders); i++)
    threads[i] = g_thread_new ("sender", keep_sending, &senders[i]);
  for (guint i = 0; i < G_N_ELEMENTS (senders); i++)
    g_thread_join (threads[i]);
  play_to_end ();
  g_assert_cmpuint (played_by ("src"), ==, G_N_ELEMENTS (senders) * SENDINGS);
  stop ();
}
GST_END_TEST;

GST_START_TEST (test_a_bad_event_fails_and_warns_once)
{
  start_paused (SOURCE "! " TWO_SINKS);
  fail_if (gst_element_send_event (pipeline, event_new ("bilp")));

  GstBus *bus = GST_ELEMENT_BUS (pipeline);
  g_autoptr (GstMessage) first = gst_bus_pop_filtered (bus, GST_MESSAGE_WARNING);
  g_autoptr (GstMessage) second = gst_bus_pop_filtered (bus, GST_MESSAGE_WARNING);

  g_assert_nonnull (first);
  g_assert_null (second);
  stop ();
}
GST_END_TEST;

static Suite *
cue_forks_suite (void)
{
  Suite *suite = suite_create ("cue_forks");
  TCase *tests = tcase_create ("forks");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_each_sending_to_the_pipeline_plays_once, 0, G_N_ELEMENTS (layouts));
  tcase_add_loop_test (tests, test_a_kept_event_plays_each_time_wherever_it_is_sent, 0, 3);
  tcase_add_loop_test (
      tests, test_one_sink_and_then_another_are_one_sending_only_within_a_second, 0, 2);
  tcase_add_test (tests, test_a_pad_offset_copies_the_event_and_changes_nothing);
  tcase_add_loop_test (tests, test_each_of_two_sources_plays_once_unless_the_other_is_the_target, 0,
      G_N_ELEMENTS (pairs));
  tcase_add_test (tests, test_branches_that_are_added_later_count_too);
  tcase_add_test (tests, test_threads_may_send_the_same_event_at_once);
  tcase_add_test (tests, test_a_bad_event_fails_and_warns_once);
  return suite;
}

GST_CHECK_MAIN (cue_forks)
