/* The notifications: gathered while the engine renders, and sent once it has returned. */
#include "gst/cue/gstgamecuesrc-private.h"

static guint notice_signals[WOPR_NOTICE_DROPPED + 1];
static guint bank_ready_signal;

void
gst_game_cue_notices_install (GstGameCueSrcClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  /**
   * GstGameCueSrc::cue-started:
   * @id: what `play` returned, or an id that a script or the music was given
   * @name: the cue
   * @time: nanoseconds from the first frame
   * @running_time: when it will be heard, less the pipeline's latency
   */
  notice_signals[WOPR_NOTICE_STARTED] = g_signal_new ("cue-started", type, G_SIGNAL_RUN_LAST, 0,
      NULL, NULL, NULL, G_TYPE_NONE, 4, G_TYPE_UINT, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64);

  /**
   * GstGameCueSrc::cue-finished:
   *
   * Follows each #GstGameCueSrc::cue-started, with the same arguments.
   */
  notice_signals[WOPR_NOTICE_FINISHED] = g_signal_new ("cue-finished", type, G_SIGNAL_RUN_LAST, 0,
      NULL, NULL, NULL, G_TYPE_NONE, 4, G_TYPE_UINT, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64);

  /**
   * GstGameCueSrc::cue-dropped:
   * @id: a play that will never start
   * @name: its cue
   * @reason: muted, gap, voices, not-ready, distance, invalid or cancelled
   */
  notice_signals[WOPR_NOTICE_DROPPED] = g_signal_new ("cue-dropped", type, G_SIGNAL_RUN_LAST, 0,
      NULL, NULL, NULL, G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_STRING, G_TYPE_STRING);

  /**
   * GstGameCueSrc::bank-ready:
   *
   * Every sound that is not lazy is rendered. Once for each design and rate, bank or no bank.
   */
  bank_ready_signal =
      g_signal_new ("bank-ready", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

void
gst_game_cue_notices_add (const WoprNotice *notice, gpointer self)
{
  g_array_append_vals (((GstGameCueSrc *) self)->stream.notices, notice, 1);
}

static void
send_notice (GstWoprBaseSrc *src, const WoprNotice *notice)
{
  guint signal_id = notice_signals[notice->kind];
  GstClockTime time, running_time;

  if (notice->kind == WOPR_NOTICE_DROPPED) {
    GST_DEBUG_OBJECT (src, "dropped %s (%u): %s", notice->name, notice->id, notice->reason);
    gst_wopr_base_src_notify (src, signal_id, "id", G_TYPE_UINT, notice->id, "name", G_TYPE_STRING,
        notice->name, "reason", G_TYPE_STRING, notice->reason, NULL);
  } else {
    gst_wopr_base_src_get_frame_times (src, notice->frame, &time, &running_time);
    gst_wopr_base_src_notify (src, signal_id, "id", G_TYPE_UINT, notice->id, "name", G_TYPE_STRING,
        notice->name, "time", G_TYPE_UINT64, time, "running-time", G_TYPE_UINT64, running_time,
        NULL);
  }
}

void
gst_game_cue_notices_send (GstGameCueSrc *self)
{
  GArray *notices = self->stream.notices;

  for (guint i = 0; i < notices->len; i++)
    send_notice (&self->parent, &g_array_index (notices, WoprNotice, i));
  g_array_set_size (notices, 0);
}

void
gst_game_cue_notices_send_bank_ready (GstGameCueSrc *self)
{
  gst_wopr_base_src_notify (&self->parent, bank_ready_signal, NULL);
}
