/* buffer-times [PROPERTY=VALUE... --] PIPELINE...
 *
 * Prints a line for each buffer: its PTS, then the streaming thread's CPU time and the wall time at
 * which it left the source, all in nanoseconds. Another thread sets the properties on the source,
 * in turn and over again, one after every fifth buffer. */
#include "tests/bench/pipeline.h"

#include <string.h>
#include <time.h>

/* Enough that the array does not grow while it is being timed. */
#define EXPECTED_BUFFERS 65536

#define BUFFERS_A_CHANGE 5

typedef struct {
  GstClockTime pts, cpu, wall;
} Times;

typedef struct {
  GArray *times;
  gchar **changes;
  guint n_changes, n_made;
  GThreadPool *application;
} Run;

static GstClockTime
read_clock (clockid_t id)
{
  struct timespec now;

  clock_gettime (id, &now);
  return GST_TIMESPEC_TO_TIME (now);
}

static void
change (gpointer source, gpointer data)
{
  Run *run = data;
  g_auto (GStrv) words = g_strsplit (run->changes[run->n_made++ % run->n_changes], "=", 2);
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (source), words[0]);
  g_auto (GValue) wanted = G_VALUE_INIT;
  g_auto (GValue) held = G_VALUE_INIT;

  if (pspec == NULL || words[1] == NULL ||
      !gst_value_deserialize (g_value_init (&wanted, pspec->value_type), words[1]))
    g_error ("%s is not a property with a value", words[0]);
  g_object_set_property (source, pspec->name, &wanted);
  g_object_get_property (source, pspec->name, g_value_init (&held, pspec->value_type));
  if (g_param_values_cmp (pspec, &wanted, &held) != 0)
    g_error ("%s=%s was refused", words[0], words[1]);
}

static GstPadProbeReturn
note_times (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Run *run = data;
  Times times = {GST_BUFFER_PTS (GST_PAD_PROBE_INFO_BUFFER (info)),
      read_clock (CLOCK_THREAD_CPUTIME_ID), read_clock (CLOCK_MONOTONIC)};

  g_array_append_val (run->times, times);
  if (run->n_changes > 0 && run->times->len % BUFFERS_A_CHANGE == 0)
    g_thread_pool_push (run->application, GST_PAD_PARENT (pad), NULL);
  return GST_PAD_PROBE_OK;
}

int
main (int argc, char **argv)
{
  gst_init (NULL, NULL);
  g_autoptr (GArray) all = g_array_sized_new (FALSE, FALSE, sizeof (Times), EXPECTED_BUFFERS);
  Run run = {.times = all, .changes = argv + 1};
  gchar **words = argv + 1;

  for (gint i = 1; i < argc; i++) {
    if (strcmp (argv[i], "--") == 0) {
      run.n_changes = i - 1;
      words = argv + i + 1;
    }
  }
  g_autoptr (GstElement) pipeline = pipeline_new_probed (words, note_times, &run);

  run.application = g_thread_pool_new (change, &run, 1, TRUE, NULL);
  pipeline_run (pipeline);
  g_thread_pool_free (run.application, FALSE, TRUE);
  for (guint i = 0; i < all->len; i++) {
    Times times = g_array_index (all, Times, i);

    g_print ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n", times.pts,
        times.cpu, times.wall);
  }
  return 0;
}
