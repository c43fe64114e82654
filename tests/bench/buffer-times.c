/* buffer-times PIPELINE...
 *
 * Prints a line for each buffer: its PTS, then the streaming thread's CPU time and the wall time at
 * which it left the source, all in nanoseconds. */
#include "tests/bench/pipeline.h"

#include <time.h>

/* Enough that the array does not grow while it is being timed. */
#define EXPECTED_BUFFERS 65536

typedef struct {
  GstClockTime pts, cpu, wall;
} Times;

static GstClockTime
read_clock (clockid_t id)
{
  struct timespec now;

  clock_gettime (id, &now);
  return GST_TIMESPEC_TO_TIME (now);
}

static GstPadProbeReturn
note_times (GstPad *pad, GstPadProbeInfo *info, gpointer all)
{
  Times times = {GST_BUFFER_PTS (GST_PAD_PROBE_INFO_BUFFER (info)),
      read_clock (CLOCK_THREAD_CPUTIME_ID), read_clock (CLOCK_MONOTONIC)};

  g_array_append_val (all, times);
  return GST_PAD_PROBE_OK;
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  g_autoptr (GArray) all = g_array_sized_new (FALSE, FALSE, sizeof (Times), EXPECTED_BUFFERS);
  g_autoptr (GstElement) pipeline = pipeline_new_probed (argv + 1, note_times, all);

  pipeline_run (pipeline);
  for (guint i = 0; i < all->len; i++) {
    Times times = g_array_index (all, Times, i);

    g_print ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n", times.pts,
        times.cpu, times.wall);
  }
  return 0;
}
