/* soak FRAMES-A-LINE CUES SCRIPT PIPELINE...
 *
 * Watches a long stream of floats, plays CUES cues into it, and runs any SCRIPT each second. Each
 * line has, so far: the frames, the end of the last buffer in nanoseconds, the breaks in the
 * timestamps, how many of those cues finished, and the plays dropped. Then come the level since the
 * line before, and the resident KiB. */
#include "tests/bench/pipeline.h"

#include <math.h>
#include <string.h>

#define CUES_A_BUFFER 4
/* Measuring every sample would take longer than making it. */
#define LEVEL_STRIDE 61

static const gchar *const cues[] = {"coin", "lane", "near_miss", NULL};

typedef struct {
  const gchar *script;
  guint64 frames_a_line, cues_wanted;
  guint64 frames, breaks, played, finished, dropped;
  GstClockTime end;
  gdouble sum_of_squares;
  guint64 samples_summed;
} Soak;

/* Not getrusage, whose peak starts from the parent's. */
static gint64
resident_kib (void)
{
  g_autofree gchar *status = NULL;

  if (!g_file_get_contents ("/proc/self/status", &status, NULL, NULL))
    g_error ("The soak needs /proc");
  return g_ascii_strtoll (strstr (status, "VmRSS:") + strlen ("VmRSS:"), NULL, 10);
}

static void
print_line (Soak *soak)
{
  g_print ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT
           " %" G_GUINT64_FORMAT " %.3f %" G_GINT64_FORMAT "\n",
      soak->frames, soak->end, soak->breaks, soak->finished, soak->dropped,
      10 * log10 (soak->sum_of_squares / (gdouble) soak->samples_summed), resident_kib ());
  soak->sum_of_squares = 0;
  soak->samples_summed = 0;
}

static void
measure (Soak *soak, GstBuffer *buffer)
{
  GstMapInfo map;

  gst_buffer_map (buffer, &map, GST_MAP_READ);
  const gfloat *samples = (const gfloat *) map.data;
  gsize n_samples = map.size / sizeof (gfloat);
  for (gsize i = 0; i < n_samples; i += LEVEL_STRIDE, soak->samples_summed++)
    soak->sum_of_squares += samples[i] * samples[i];
  gst_buffer_unmap (buffer, &map);

  soak->breaks += GST_BUFFER_PTS (buffer) != soak->end;
  soak->end = GST_BUFFER_PTS (buffer) + GST_BUFFER_DURATION (buffer);
  soak->frames += GST_BUFFER_OFFSET_END (buffer) - GST_BUFFER_OFFSET (buffer);
}

static GstPadProbeReturn
watch_buffer (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Soak *soak = data;
  gboolean has_run;
  guint id;

  measure (soak, GST_PAD_PROBE_INFO_BUFFER (info));
  if (soak->frames % soak->frames_a_line == 0)
    print_line (soak);
  for (guint i = 0; i < CUES_A_BUFFER && soak->played < soak->cues_wanted; i++, soak->played++)
    g_signal_emit_by_name (
        GST_PAD_PARENT (pad), "play", cues[soak->played % (G_N_ELEMENTS (cues) - 1)], &id);
  if (soak->script[0] != '\0' && GST_BUFFER_PTS (info->data) % GST_SECOND == 0) {
    g_signal_emit_by_name (GST_PAD_PARENT (pad), "run-script", soak->script, &has_run);
    g_assert_true (has_run);
  }
  return GST_PAD_PROBE_OK;
}

static void
count (guint64 *counter)
{
  ++*counter;
}

static void
count_finished (Soak *soak, guint id, const gchar *name)
{
  soak->finished += g_strv_contains (cues, name);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  if (argc < 5) {
    g_printerr ("Usage: soak FRAMES-A-LINE CUES SCRIPT PIPELINE...\n");
    return 2;
  }

  Soak soak = {.frames_a_line = g_ascii_strtoull (argv[1], NULL, 10),
      .cues_wanted = g_ascii_strtoull (argv[2], NULL, 10),
      .script = argv[3]};
  g_autoptr (GstElement) pipeline = pipeline_new_probed (argv + 4, watch_buffer, &soak);
  g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (pipeline), "source");

  if (soak.cues_wanted > 0) {
    g_signal_connect_swapped (source, "cue-finished", G_CALLBACK (count_finished), &soak);
    g_signal_connect_swapped (source, "cue-dropped", G_CALLBACK (count), &soak.dropped);
  }
  pipeline_run (pipeline);
  return 0;
}
