/* Random use from several threads at once. A seed fixes what each thread does, though not how they
 * interleave. WOPR_SEEDS=FIRST-LAST picks the seeds, and GST_DEBUG=check:4 shows the moves. */
#include <gst/check/gstcheck.h>

#include "tests/elements/random/trial.h"

#define DEFAULT_SEEDS "0-7"
#define N_DRIVERS 3
#define N_PIPELINE_MOVES 60
#define ELEMENT_MOVES_PER_PIPELINE_MOVE 3

typedef struct {
  Trial *trial;
  GRand *dice;
  GThread *thread;
} StressDriver;

static gpointer
run_driver (gpointer data)
{
  StressDriver *driver = data;

  for (guint i = 0; i < N_PIPELINE_MOVES * ELEMENT_MOVES_PER_PIPELINE_MOVE; i++) {
    stress_element (driver->trial, driver->dice);
    sleep_randomly (driver->dice, 2000);
  }
  return NULL;
}

/* A handler for any signal, that takes none of its arguments. */
static void
stress_in_notification (GClosure *closure, GValue *result, guint n_arguments,
    const GValue *arguments, gpointer hint, gpointer marshal_data)
{
  StressDriver *driver = closure->data;

  if (one_in (driver->dice, 4))
    stress_element (driver->trial, driver->dice);
}

static void
stress_in_notifications (StressDriver *driver)
{
  GstElement *src = driver->trial->src;
  guint count;
  g_autofree guint *signals = g_signal_list_ids (G_OBJECT_TYPE (src), &count);

  for (guint i = 0; i < count; i++) {
    GSignalQuery signal;

    g_signal_query (signals[i], &signal);
    if (signal.signal_flags & G_SIGNAL_ACTION)
      continue;

    GClosure *handler = g_closure_new_simple (sizeof (GClosure), driver);

    g_closure_set_marshal (handler, stress_in_notification);
    g_signal_connect_closure_by_id (src, signals[i], 0, handler, FALSE);
  }
}

static void
run_stress_drivers (Trial *trial, GRand *dice)
{
  StressDriver drivers[1 + N_DRIVERS];

  for (guint i = 0; i <= N_DRIVERS; i++)
    drivers[i] = (StressDriver){trial, g_rand_new_with_seed (g_rand_int (dice)), NULL};
  stress_in_notifications (&drivers[0]);
  trial_set_state (trial, GST_STATE_PLAYING);
  for (guint i = 1; i <= N_DRIVERS; i++)
    drivers[i].thread = g_thread_new ("driver", run_driver, &drivers[i]);

  for (guint i = 0; i < N_PIPELINE_MOVES; i++) {
    stress_pipeline (trial, dice);
    sleep_randomly (dice, 2000 * ELEMENT_MOVES_PER_PIPELINE_MOVE);
  }

  for (guint i = 1; i <= N_DRIVERS; i++)
    g_thread_join (drivers[i].thread);
  if (trial_set_state (trial, GST_STATE_PLAYING)) {
    gst_element_send_event (trial->src, gst_event_new_eos ());
    watch_wait_for_eos (&trial->watch);
    ledger_assert_settled (trial->ledger);
  }
  trial_set_state (trial, GST_STATE_READY);
  g_signal_handlers_disconnect_by_data (trial->src, &drivers[0]);
  for (guint i = 0; i <= N_DRIVERS; i++)
    g_rand_free (drivers[i].dice);
}

static gchar *
checksum_of_plain_run (Trial *trial)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);

  properties_reset (trial);
  trial_ask_for_caps (trial, gst_caps_from_string ("audio/x-raw,rate=16000"));
  g_object_set (trial->src, "is-live", FALSE, "duration", 0.2, NULL);
  if (trial->has_cues)
    g_object_set (trial->src, "design", EVERYTHING, "script", "engine; explosion", NULL);

  /* This uses up any action or seek that is waiting for a start. */
  g_assert_true (trial_set_state (trial, GST_STATE_PAUSED));
  trial_set_state (trial, GST_STATE_READY);

  trial->watch.checksum = checksum;
  trial->watch.n_buffers = 0;
  g_assert_true (trial_set_state (trial, GST_STATE_PLAYING));
  watch_wait_for_eos (&trial->watch);
  trial_set_state (trial, GST_STATE_READY);
  trial->watch.checksum = NULL;
  g_assert_cmpuint (trial->watch.n_buffers, ==, 20);
  return g_strdup (g_checksum_get_string (checksum));
}

/* The seed's low bits choose the kind of trial, so that any eight in a row have every kind. */
static void
try_seed (gboolean has_cues, guint seed)
{
  static const gchar *const origins[] = {"start", "running-time", "clock"};
  static const gchar *const designs[] = {EVERYTHING, RECORDED, BUSES, RECORDED, SECTIONS};
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (Trial) trial = trial_new (has_cues, (seed & 2) != 0);
  g_autofree gchar *as_new = checksum_of_plain_run (trial);

  g_object_set (trial->src, "is-live", (seed & 1) != 0, "duration", 0.0, NULL);
  if (has_cues)
    g_object_set (
        trial->src, "design", designs[seed % G_N_ELEMENTS (designs)], "script", NULL, NULL);
  else
    gst_util_set_object_arg (G_OBJECT (trial->src), "origin", PICK (dice, origins));
  if (seed & 4)
    properties_control_one (trial, dice);
  run_stress_drivers (trial, dice);
  GST_INFO ("seed %u made %u buffers", seed, trial->watch.n_buffers);

  g_autofree gchar *afterwards = checksum_of_plain_run (trial);

  g_assert_cmpstr (afterwards, ==, as_new);
}

GST_START_TEST (test_the_hum_keeps_its_word_and_is_then_as_new)
{
  try_seed (FALSE, __i__);
}
GST_END_TEST;

GST_START_TEST (test_the_cues_keep_their_word_and_are_then_as_new)
{
  try_seed (TRUE, __i__);
}
GST_END_TEST;

static Suite *
random_suite (void)
{
  Suite *suite = suite_create ("random");
  TCase *tests = tcase_create ("general");
  const gchar *seeds = g_getenv ("WOPR_SEEDS");
  gchar *dash;
  gint first = (gint) g_ascii_strtoll (seeds != NULL ? seeds : DEFAULT_SEEDS, &dash, 10);
  gint last = *dash == '-' ? (gint) g_ascii_strtoll (dash + 1, NULL, 10) : first;

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, test_the_hum_keeps_its_word_and_is_then_as_new, first, last + 1);
  tcase_add_loop_test (tests, test_the_cues_keep_their_word_and_are_then_as_new, first, last + 1);
  return suite;
}

GST_CHECK_MAIN (random)
