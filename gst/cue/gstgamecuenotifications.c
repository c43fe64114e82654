/* Turns what the player reports into signals, messages and log lines. */
#include "dsp/core/error.h"
#include "gst/cue/gstgamecuesrc-private.h"

static guint cue_signals[WOPR_NOTIFY_DROPPED + 1];
static guint bank_ready_signal, section_signal, beat_signal;

void
gst_game_cue_notifications_install (GstGameCueSrcClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  /**
   * GstGameCueSrc::cue-started:
   * @id: what `play` returned, or an id that a script or the music was given
   * @name: the cue
   * @time: nanoseconds from the first frame
   * @running_time: when it will be heard, less the pipeline's latency
   */
  cue_signals[WOPR_NOTIFY_STARTED] = g_signal_new ("cue-started", type, G_SIGNAL_RUN_LAST, 0, NULL,
      NULL, NULL, G_TYPE_NONE, 4, G_TYPE_UINT, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64);

  /**
   * GstGameCueSrc::cue-finished:
   *
   * Follows each #GstGameCueSrc::cue-started, with the same arguments.
   */
  cue_signals[WOPR_NOTIFY_FINISHED] = g_signal_new ("cue-finished", type, G_SIGNAL_RUN_LAST, 0,
      NULL, NULL, NULL, G_TYPE_NONE, 4, G_TYPE_UINT, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64);

  /**
   * GstGameCueSrc::cue-dropped:
   * @id: a play that will never start
   * @name: its cue
   * @reason: muted, gap, voices, not-ready, distance, late, invalid or cancelled
   */
  cue_signals[WOPR_NOTIFY_DROPPED] = g_signal_new ("cue-dropped", type, G_SIGNAL_RUN_LAST, 0, NULL,
      NULL, NULL, G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_STRING, G_TYPE_STRING);

  /**
   * GstGameCueSrc::bank-ready:
   *
   * Every sound that is not lazy is rendered. Once for each design and rate, bank or no bank.
   */
  bank_ready_signal =
      g_signal_new ("bank-ready", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  /**
   * GstGameCueSrc::section-started:
   * @name: the section, each time that it starts or repeats
   * @time: as for #GstGameCueSrc::cue-started
   * @running_time: likewise
   */
  section_signal = g_signal_new ("section-started", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
      G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64);

  /**
   * GstGameCueSrc::beat:
   * @bar: within the section, from 0
   * @beat: within the bar, from 0
   * @time: as for #GstGameCueSrc::cue-started
   * @running_time: likewise
   */
  beat_signal = g_signal_new ("beat", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 4,
      G_TYPE_UINT, G_TYPE_UINT, G_TYPE_UINT64, G_TYPE_UINT64);
}

static void
warn_of_file (GstElement *src, const WoprNotification *event)
{
  g_autofree gchar *design = wopr_make_printable (event->where);

  GST_ELEMENT_WARNING (src, RESOURCE, READ,
      ("%s:%u:%u: in its sound file, %s: %s", design, event->line, event->column, event->name,
          event->cause),
      (NULL));
}

static void
notify_of_music (GstWoprBaseSrc *src, const WoprNotification *event)
{
  GstClockTime time, running_time;

  gst_wopr_base_src_get_frame_times (src, event->frame, &time, &running_time);
  if (event->kind == WOPR_NOTIFY_BEAT) {
    gst_wopr_base_src_notify (src, beat_signal, "bar", G_TYPE_UINT, event->bar, "beat", G_TYPE_UINT,
        event->beat, "time", G_TYPE_UINT64, time, "running-time", G_TYPE_UINT64, running_time,
        NULL);
  } else {
    GST_DEBUG_OBJECT (
        src, "section %s starts at frame %" G_GUINT64_FORMAT, event->name, event->frame);
    gst_wopr_base_src_notify (src, section_signal, "name", G_TYPE_STRING, event->name, "time",
        G_TYPE_UINT64, time, "running-time", G_TYPE_UINT64, running_time, NULL);
  }
}

static void
notify (const WoprNotification *event, gpointer src)
{
  GstClockTime time, running_time;

  if (event->kind == WOPR_NOTIFY_FINISH) {
    gst_wopr_base_src_finish_at (src, event->frame, event->finish_s);
  } else if (event->kind == WOPR_NOTIFY_SECTION || event->kind == WOPR_NOTIFY_BEAT) {
    notify_of_music (src, event);
  } else if (event->kind == WOPR_NOTIFY_FILE) {
    warn_of_file (src, event);
  } else if (event->kind == WOPR_NOTIFY_WARNING) {
    GST_INFO_OBJECT (src, "%s (%u): %s:%u:%u: %s", event->name, event->id, event->where,
        event->line, event->column, event->cause);
  } else if (event->kind == WOPR_NOTIFY_DROPPED) {
    GST_INFO_OBJECT (src, "dropped %s (%u) as %s: %s%s%s", event->name, event->id, event->reason,
        event->cause, event->where != NULL ? ": " : "", event->where != NULL ? event->where : "");
    gst_wopr_base_src_notify (src, cue_signals[event->kind], "id", G_TYPE_UINT, event->id, "name",
        G_TYPE_STRING, event->name, "reason", G_TYPE_STRING, event->reason, NULL);
  } else {
    gst_wopr_base_src_get_frame_times (src, event->frame, &time, &running_time);
    gst_wopr_base_src_notify (src, cue_signals[event->kind], "id", G_TYPE_UINT, event->id, "name",
        G_TYPE_STRING, event->name, "time", G_TYPE_UINT64, time, "running-time", G_TYPE_UINT64,
        running_time, NULL);
  }
}

static void
on_bank_ready (gpointer src)
{
  gst_wopr_base_src_notify (src, bank_ready_signal, NULL);
}

static void
on_swap (const gchar *design, guint64 frame, gpointer src)
{
  GST_INFO_OBJECT (src, "swapping to %s at frame %" G_GUINT64_FORMAT, design, frame);
}

static void
on_end_known (guint64 frame, gpointer src)
{
  if (frame != WOPR_FRAME_NEVER)
    GST_INFO_OBJECT (src, "the script ends at frame %" G_GUINT64_FORMAT, frame);
  gst_wopr_base_src_set_natural_end (src, frame);
}

WoprCueListener
gst_game_cue_notifications_listener (GstWoprBaseSrc *src)
{
  return (WoprCueListener){notify, on_bank_ready, on_swap, on_end_known, src};
}
