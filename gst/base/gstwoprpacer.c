#include "gst/base/gstwoprpacer.h"

/* Audio sinks and mixers take a smaller step than this for jitter. */
#define JUMP_THRESHOLD_NS (40 * (gint64) GST_MSECOND)

static void
interrupt_locked (GstWoprPacer *pacer)
{
  pacer->interrupted = TRUE;
  if (pacer->wait != NULL)
    gst_clock_id_unschedule (pacer->wait);
}

void
gst_wopr_pacer_reset (GstWoprPacer *pacer, GstBaseSrc *src)
{
  GST_OBJECT_LOCK (src);
  g_clear_pointer (&pacer->wait, gst_clock_id_unref);
  *pacer = (GstWoprPacer){0};
  GST_OBJECT_UNLOCK (src);
}

void
gst_wopr_pacer_set_flushing (GstWoprPacer *pacer, GstBaseSrc *src, gboolean flushing)
{
  GST_OBJECT_LOCK (src);
  pacer->flushing = flushing;
  interrupt_locked (pacer);
  GST_OBJECT_UNLOCK (src);
}

gboolean
gst_wopr_pacer_is_flushing (GstWoprPacer *pacer, GstBaseSrc *src)
{
  GST_OBJECT_LOCK (src);
  gboolean flushing = pacer->flushing;
  GST_OBJECT_UNLOCK (src);
  return flushing;
}

void
gst_wopr_pacer_interrupt (GstWoprPacer *pacer, GstBaseSrc *src)
{
  GST_OBJECT_LOCK (src);
  interrupt_locked (pacer);
  GST_OBJECT_UNLOCK (src);
}

static gint64
running_time (GstClock *clock, GstClockTime base_time)
{
  return MAX (GST_CLOCK_DIFF (base_time, gst_clock_get_time (clock)), 0);
}

static gint64
due_time (const GstWoprTimeline *timeline)
{
  return timeline->origin_ns + gst_wopr_timeline_time (timeline, timeline->frame);
}

/* At the start, and where running time did not stand still for a pause, the next frame is due now.
 */
static void
anchor (GstWoprPacer *pacer, GstWoprTimeline *timeline, gint64 now_ns, gint64 max_lateness_ns,
    GstWoprPace *pace)
{
  gint64 late_ns = now_ns - due_time (timeline);
  gint64 tolerance_ns =
      max_lateness_ns > 0 ? MIN (max_lateness_ns, JUMP_THRESHOLD_NS) : JUMP_THRESHOLD_NS;
  gboolean jumped = late_ns > tolerance_ns || now_ns < pacer->last_due_ns - JUMP_THRESHOLD_NS;

  if (pacer->anchored && !jumped)
    return;
  timeline->origin_ns += late_ns;
  pacer->last_due_ns = now_ns;
  pacer->anchored = TRUE;
  pace->time_jumped = TRUE;
}

/* FALSE if interrupted, before the wait or during it. */
static gboolean
wait_until (GstWoprPacer *pacer, GstBaseSrc *src, GstClock *clock, GstClockTime time)
{
  GST_OBJECT_LOCK (src);
  if (pacer->wait == NULL || !gst_clock_id_uses_clock (pacer->wait, clock)) {
    g_clear_pointer (&pacer->wait, gst_clock_id_unref);
    pacer->wait = gst_clock_new_single_shot_id (clock, time);
  }
  if (!pacer->interrupted && gst_clock_single_shot_id_reinit (clock, pacer->wait, time)) {
    GST_OBJECT_UNLOCK (src);
    gst_clock_id_wait (pacer->wait, NULL);
    GST_OBJECT_LOCK (src);
  }
  gboolean completed = !pacer->interrupted;
  GST_OBJECT_UNLOCK (src);
  return completed;
}

GstFlowReturn
gst_wopr_pacer_wait (GstWoprPacer *pacer, GstBaseSrc *src, GstWoprTimeline *timeline,
    gint64 max_lateness_ns, GstWoprPace *pace)
{
  *pace = (GstWoprPace){.frame = timeline->frame};

  for (gboolean resumed = FALSE;;) {
    GstFlowReturn flow = gst_base_src_wait_playing (src);

    GST_OBJECT_LOCK (src);
    GstClock *element_clock = GST_ELEMENT_CLOCK (src);
    g_autoptr (GstClock) clock = element_clock ? gst_object_ref (element_clock) : NULL;
    GstClockTime base_time = GST_ELEMENT_CAST (src)->base_time;
    gint64 downstream_latency_ns = (gint64) pacer->downstream_latency;
    gboolean interrupted = pacer->interrupted;

    if (pacer->flushing)
      flow = GST_FLOW_FLUSHING;
    if (flow == GST_FLOW_OK)
      pacer->interrupted = FALSE;
    GST_OBJECT_UNLOCK (src);

    if (flow != GST_FLOW_OK || clock == NULL)
      return flow;

    /* The interruption may be a pause that came after wait_playing had returned. */
    resumed |= interrupted;
    if (interrupted)
      continue;

    if (resumed || !pacer->anchored || base_time != pacer->base_time)
      anchor (pacer, timeline, running_time (clock, base_time), max_lateness_ns, pace);
    pacer->base_time = base_time;

    gint64 due_ns = due_time (timeline);

    if (!wait_until (pacer, src, clock, base_time + due_ns))
      continue;
    pacer->last_due_ns = due_ns;

    /* A sink with no queue before it holds this thread for the pipeline's latency. That is not
     * lateness, and skipping would not cure it. */
    gint64 now_ns = running_time (clock, base_time);

    if (max_lateness_ns > 0 && now_ns - due_ns - downstream_latency_ns > max_lateness_ns)
      pace->frame = gst_wopr_timeline_frame_at_pts (timeline, now_ns + timeline->offset_ns);
    return GST_FLOW_OK;
  }
}
