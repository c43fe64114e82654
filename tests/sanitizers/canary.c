/* Commits the fault that it is asked to, so that a CI stage can show that its tools would catch it.
 * It is a gst-check program, because a report must also fail a test in a forked child. */
#include <gst/check/gstcheck.h>

static GMutex locks[2];
static gint shared;

static gpointer
count_under (gpointer lock)
{
  g_mutex_lock (lock);
  shared++;
  g_mutex_unlock (lock);
  return NULL;
}

static void
count_on_two_threads (GMutex *first, GMutex *second)
{
  GThread *thread = g_thread_new (NULL, count_under, first);

  count_under (second);
  g_thread_join (thread);
}

GST_START_TEST (no_fault)
{
  count_on_two_threads (&locks[0], &locks[0]);
  g_assert_cmpint (shared, ==, 2);
}
GST_END_TEST;

GST_START_TEST (wrong_lock)
{
  count_on_two_threads (&locks[0], &locks[1]);
}
GST_END_TEST;

GST_START_TEST (lost_memory)
{
  /* Several, as a stale pointer on the stack can hide the last. */
  for (guint i = 0; i < 8; i++)
    g_assert_nonnull (g_string_new ("lost"));
}
GST_END_TEST;

/* It can still be reached, so only GStreamer's tracer minds. */
GST_START_TEST (kept_buffer)
{
  static GstBuffer *volatile kept;

  kept = gst_buffer_new ();
  g_assert_nonnull (kept);
}
GST_END_TEST;

GST_START_TEST (wild_cast)
{
  volatile gdouble huge = 1e30;

  shared = (gint) huge;
}
GST_END_TEST;

static Suite *
canary_suite (void)
{
  Suite *suite = suite_create ("canary");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, no_fault);
  tcase_add_test (tests, wrong_lock);
  tcase_add_test (tests, lost_memory);
  tcase_add_test (tests, kept_buffer);
  tcase_add_test (tests, wild_cast);
  return suite;
}

GST_CHECK_MAIN (canary)
