/* buffer-times [OPTION...] PIPELINE...
 *
 * Prints a line for each buffer: its PTS, then the streaming thread's CPU time and the wall time at
 * which it left the source, all in nanoseconds. Meanwhile another thread acts as the options say.
 */
#include "tests/bench/pipeline.h"

#include <time.h>

/* Enough that the array does not grow while it is being timed. */
#define EXPECTED_BUFFERS 65536

#define BUFFERS_A_CHANGE 5
#define TICKS_A_PLAY 3
#define BUFFERS_BEFORE_PAUSE 50

typedef struct {
  GstClockTime pts, cpu, wall;
} Times;

typedef struct {
  GArray *times;
  gchar **changes;
  gint n_held, n_paused_ticks;
  guint *held_ids;
  guint n_changes, n_buffers, n_ticks;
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
change (gpointer source, const gchar *assignment)
{
  g_auto (GStrv) words = g_strsplit (assignment, "=", 2);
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

/* What a game sends for one frame of its picture. */
static void
tick (Run *run, gpointer source)
{
  gdouble swing = run->n_ticks++ % 100 / 100.0;
  gboolean is_set;
  guint id;

  for (gint i = 0; i < run->n_held; i++) {
    g_autoptr (GstStructure) options = gst_structure_new (
        "options", "f", G_TYPE_DOUBLE, 110 + i + 20 * swing, "x", G_TYPE_DOUBLE, i * swing, NULL);

    if (run->held_ids[i] == 0)
      g_signal_emit_by_name (source, "play-full", "held", options, &run->held_ids[i]);
    else
      g_signal_emit_by_name (source, "update", run->held_ids[i], options);
    g_assert (run->held_ids[i] != 0);
  }
  g_signal_emit_by_name (source, "set-param", "danger", swing, &is_set);
  if (run->n_ticks % TICKS_A_PLAY == 0)
    g_signal_emit_by_name (source, "play", "shot", &id);
}

static void
act (gpointer source, gpointer data)
{
  Run *run = data;

  if (++run->n_buffers % BUFFERS_A_CHANGE == 0 && run->changes != NULL)
    change (source, run->changes[run->n_changes++ % g_strv_length (run->changes)]);
  if (run->n_held > 0)
    tick (run, source);
  if (run->n_paused_ticks > 0 && run->n_buffers == BUFFERS_BEFORE_PAUSE) {
    gst_element_set_state (GST_ELEMENT_PARENT (source), GST_STATE_PAUSED);
    for (gint i = 0; i < run->n_paused_ticks; i++)
      tick (run, source);
    gst_element_set_state (GST_ELEMENT_PARENT (source), GST_STATE_PLAYING);
  }
}

static GstPadProbeReturn
note_times (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Run *run = data;
  Times times = {GST_BUFFER_PTS (GST_PAD_PROBE_INFO_BUFFER (info)),
      read_clock (CLOCK_THREAD_CPUTIME_ID), read_clock (CLOCK_MONOTONIC)};

  g_array_append_val (run->times, times);
  if (run->changes != NULL || run->n_held > 0)
    g_thread_pool_push (run->application, GST_PAD_PARENT (pad), NULL);
  return GST_PAD_PROBE_OK;
}

int
main (int argc, char **argv)
{
  gst_init (NULL, NULL);
  g_autoptr (GArray) all = g_array_sized_new (FALSE, FALSE, sizeof (Times), EXPECTED_BUFFERS);
  Run run = {.times = all};
  const GOptionEntry options[] = {
      {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &run.changes,
          "Set these in turn and over again, one after every fifth buffer", "PROPERTY=VALUE"},
      {"held", 0, 0, G_OPTION_ARG_INT, &run.n_held,
          "Hold this many plays, and tick after every buffer", "COUNT"},
      {"paused-ticks", 0, 0, G_OPTION_ARG_INT, &run.n_paused_ticks,
          "Pause once, and tick this often before playing on", "COUNT"},
      {0},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("PIPELINE...");
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    g_error ("%s", error->message);

  g_autoptr (GstElement) pipeline = pipeline_new_probed (argv + 1, note_times, &run);
  g_autofree guint *held_ids = g_new0 (guint, run.n_held);

  run.held_ids = held_ids;
  run.application = g_thread_pool_new (act, &run, 1, TRUE, NULL);
  pipeline_run (pipeline);
  g_thread_pool_free (run.application, TRUE, TRUE);
  g_strfreev (run.changes);
  for (guint i = 0; i < all->len; i++) {
    Times times = g_array_index (all, Times, i);

    g_print ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n", times.pts,
        times.cpu, times.wall);
  }
  return 0;
}
