#include "dsp/core/worker.h"

typedef struct {
  WoprJob job;
  GString *log;
  GThread *thread;
  gchar letter;
} Task;

static void
write_letter (gpointer data)
{
  Task *task = data;

  task->thread = g_thread_self ();
  g_string_append_c (task->log, task->letter);
}

static void
jobs_run_in_order_on_another_thread_and_once_however_often_posted (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  Task a = {{.run = write_letter, &a}, log, NULL, 'a'};
  Task b = {{.run = write_letter, &b}, log, NULL, 'b'};
  WoprWorker worker;

  wopr_worker_init (&worker);
  wopr_worker_post (&worker, &a.job);
  wopr_worker_post (&worker, &b.job);
  wopr_worker_post (&worker, &a.job);
  wopr_worker_start (&worker);
  wopr_worker_drain (&worker);
  g_assert_cmpstr (log->str, ==, "ab");
  g_assert_true (a.thread != g_thread_self ());

  wopr_worker_post (&worker, &a.job);
  wopr_worker_clear (&worker);
  g_assert_cmpstr (log->str, ==, "aba");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/worker/order", jobs_run_in_order_on_another_thread_and_once_however_often_posted);
  return g_test_run ();
}
