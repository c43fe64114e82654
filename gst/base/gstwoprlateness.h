/* Tells time that downstream waits for from time that a live source has lost. A sink with a
 * ts-offset, or behind a pad with an offset, holds the streaming thread for a time that nothing
 * announces, and would hold it as long again after a skip. One long push does not tell that from a
 * stall, but the next few do: after a stall, downstream takes sound faster than real time.
 *
 * A jump in lateness therefore starts a trial, which lasts one window of sound. A hold is a push
 * that downstream waited in. Holds at the new lateness show that it is wanted, and none a stall. */
#pragma once

#include <gst/gst.h>

/* Audio sinks and mixers take a smaller step than this for jitter. */
#define GST_WOPR_JITTER_NS (40 * (gint64) GST_MSECOND)

/* Starts as zeros. Lateness is beyond the pipeline's latency and the source's own offset. */
typedef struct {
  gint64 last_ns, last_due_ns;
  gint64 accepted_ns;  /* what downstream has been seen to wait for */
  gint64 trial_ns;     /* what it may be waiting for, or 0 */
  gboolean is_retrial; /* lateness rose through the last trial, and this is its one repeat */

  /* The present window, and the lateness at its holds. */
  guint n_holds;
  gint64 lowest_hold_ns, highest_hold_ns;
  gint64 window_end_ns, last_stall_ns;
  guint window_doublings;
} GstWoprLateness;

/* For each buffer. `pushed_ns` is the lateness as the last push returned, and `late_ns` that after
 * the wait for `due_ns`. */
gboolean gst_wopr_lateness_must_skip (
    GstWoprLateness *self, gint64 due_ns, gint64 pushed_ns, gint64 late_ns, gint64 max_ns);
