/* crowd [OPTION...] PIPELINE...
 *
 * Holds plays of the cue "car", and updates those in earshot after each buffer, as a game would
 * after each picture. It prints the element's stats after a second. */
#include "tests/bench/crowd.h"

#include "tests/bench/pipeline.h"

typedef struct {
  gint n_near, n_far;
  gboolean listener_moves, reuses;
  guint *ids;
  guint tick;
} Crowd;

static GstStructure *
options_new (Motion motion)
{
  return gst_structure_new ("options", "x", G_TYPE_DOUBLE, motion.x, "y", G_TYPE_DOUBLE, motion.y,
      "vx", G_TYPE_DOUBLE, motion.vx, "vy", G_TYPE_DOUBLE, motion.vy, NULL);
}

/* The far ones stand 100 to 1,000 m away. */
static void
start (Crowd *crowd, GstElement *source)
{
  for (gint i = 0; i < crowd->n_near + crowd->n_far; i++) {
    gdouble distance = 100 + 900 * crowd_spread (i, G_E);
    Motion far = {.x = distance * cos (i), .y = distance * sin (i)};
    g_autoptr (GstStructure) options = options_new (i < crowd->n_near ? crowd_move (i, 0) : far);

    gst_structure_set (options, "f", G_TYPE_DOUBLE, crowd_pitch_hz (i), NULL);
    g_signal_emit_by_name (source, "play-full", "car", options, &crowd->ids[i]);
    if (crowd->ids[i] == 0)
      g_error ("play %d was refused", i);
  }
}

static void
print_stats (gpointer source)
{
  g_autoptr (GstStructure) stats = NULL;
  g_autofree gchar *text = NULL;

  g_object_get (source, "stats", &stats, NULL);
  text = gst_structure_to_string (stats);
  g_print ("%s\n", text);
}

static void
update_plainly (const Crowd *crowd, gpointer source)
{
  for (gint i = 0; i < crowd->n_near; i++) {
    g_autoptr (GstStructure) options = options_new (crowd_move (i, crowd->tick));

    g_signal_emit_by_name (source, "update", crowd->ids[i], options);
  }
}

static void
update_reusing (const Crowd *crowd, gpointer source)
{
  g_autoptr (GstStructure) options = gst_structure_new_empty ("options");
  guint update = g_signal_lookup ("update", G_OBJECT_TYPE (source));

  for (gint i = 0; i < crowd->n_near; i++) {
    Motion motion = crowd_move (i, crowd->tick);

    gst_structure_set (options, "x", G_TYPE_DOUBLE, motion.x, "y", G_TYPE_DOUBLE, motion.y, "vx",
        G_TYPE_DOUBLE, motion.vx, "vy", G_TYPE_DOUBLE, motion.vy, NULL);
    g_signal_emit (source, update, 0, crowd->ids[i], options);
  }
}

static GstPadProbeReturn
tick (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Crowd *crowd = data;
  gpointer source = GST_PAD_PARENT (pad);
  gdouble time_s = (gdouble) ++crowd->tick / CROWD_TICKS_A_SECOND;

  if (crowd->reuses)
    update_reusing (crowd, source);
  else
    update_plainly (crowd, source);
  if (crowd->listener_moves)
    g_object_set (source, "listener-x", 2 * sin (time_s), "listener-vx", 2 * cos (time_s), NULL);
  if (crowd->tick == CROWD_TICKS_A_SECOND)
    print_stats (source);
  return GST_PAD_PROBE_OK;
}

int
main (int argc, char **argv)
{
  Crowd crowd = {0};
  const GOptionEntry options[] = {
      {"near", 0, 0, G_OPTION_ARG_INT, &crowd.n_near, "Moving plays in earshot", "COUNT"},
      {"far", 0, 0, G_OPTION_ARG_INT, &crowd.n_far, "Standing plays out of earshot", "COUNT"},
      {"listener-moves", 0, 0, G_OPTION_ARG_NONE, &crowd.listener_moves, "Walk to and fro", NULL},
      {"reuse", 0, 0, G_OPTION_ARG_NONE, &crowd.reuses, "Keep the structure and the signal's id",
          NULL},
      {0},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("PIPELINE...");
  g_autoptr (GError) error = NULL;

  gst_init (NULL, NULL);
  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    g_error ("%s", error->message);

  g_autoptr (GstElement) pipeline = pipeline_new_probed (argv + 1, tick, &crowd);
  g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (pipeline), "source");
  g_autofree guint *ids = g_new (guint, crowd.n_near + crowd.n_far);

  crowd.ids = ids;
  start (&crowd, source);
  pipeline_run (pipeline);
  return 0;
}
