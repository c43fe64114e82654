#include "gst/base/gstwoprpacer.h"

#include "gst/base/gstwoprlateness.h"

struct GstWoprPacer {
  GstBaseSrc *src;
  gint is_flushing; /* atomic */

  /* Under the object lock. */
  GstClockID wait; /* kept, as making one allocates */
  gboolean is_interrupted, runs_free;
  gint64 downstream_latency_ns;
  guint64 paused_ns; /* by the clock, since the last wait; it wraps during a pause */

  /* The streaming thread's. */
  gboolean has_started;
  GstClockTime base_time;
  GstWoprLateness lateness;
};

GstWoprPacer *
gst_wopr_pacer_new (GstBaseSrc *src)
{
  GstWoprPacer *self = g_new0 (GstWoprPacer, 1);

  self->src = src;
  return self;
}

void
gst_wopr_pacer_free (GstWoprPacer *self)
{
  g_clear_pointer (&self->wait, gst_clock_id_unref);
  g_free (self);
}

void
gst_wopr_pacer_reset (GstWoprPacer *self)
{
  GST_OBJECT_LOCK (self->src);
  g_clear_pointer (&self->wait, gst_clock_id_unref);
  g_atomic_int_set (&self->is_flushing, FALSE);
  self->runs_free = self->has_started = FALSE;
  self->downstream_latency_ns = 0;
  self->lateness = (GstWoprLateness){0};
  GST_OBJECT_UNLOCK (self->src);
}

void
gst_wopr_pacer_set_downstream_latency (GstWoprPacer *self, GstClockTime latency)
{
  GST_OBJECT_LOCK (self->src);
  self->downstream_latency_ns = (gint64) MIN (latency, (GstClockTime) GST_WOPR_MAX_OFFSET_NS);
  GST_OBJECT_UNLOCK (self->src);
}

static void
interrupt (GstWoprPacer *self)
{
  self->is_interrupted = TRUE;
  if (self->wait != NULL)
    gst_clock_id_unschedule (self->wait);
}

void
gst_wopr_pacer_set_playing (GstWoprPacer *self, gboolean playing)
{
  GstClockTime now = gst_element_get_current_clock_time (GST_ELEMENT (self->src));

  GST_OBJECT_LOCK (self->src);
  self->paused_ns += playing ? now : -now;
  interrupt (self);
  GST_OBJECT_UNLOCK (self->src);
}

void
gst_wopr_pacer_set_flushing (GstWoprPacer *self, gboolean flushing)
{
  GST_OBJECT_LOCK (self->src);
  g_atomic_int_set (&self->is_flushing, flushing);
  self->runs_free = FALSE;
  interrupt (self);
  GST_OBJECT_UNLOCK (self->src);
}

void
gst_wopr_pacer_run_free (GstWoprPacer *self)
{
  self->runs_free = TRUE;
  interrupt (self);
}

gboolean
gst_wopr_pacer_is_flushing (GstWoprPacer *self)
{
  return g_atomic_int_get (&self->is_flushing);
}

GstClockTime
gst_wopr_pacer_get_base_time (const GstWoprPacer *self)
{
  return self->base_time;
}

static gint64
running_time (const GstWoprPacer *self, GstClock *clock)
{
  return MAX (GST_CLOCK_DIFF (self->base_time, gst_clock_get_time (clock)), 0);
}

static gint64
due_time (const GstWoprTimeline *timeline)
{
  return timeline->first_frame_ns + gst_wopr_timeline_time (timeline, timeline->frame);
}

/* At the start, and where running time did not stand still for a pause, the next frame is due now.
 * Lateness from before the pause stays, since a sink may be waiting for it. */
static void
follow_jump (GstWoprPacer *self, GstWoprTimeline *timeline, GstClock *clock, gint64 jump_ns)
{
  gint64 late_ns = running_time (self, clock) - due_time (timeline);

  timeline->first_frame_ns +=
      self->has_started && jump_ns > 0 ? CLAMP (late_ns, 0, jump_ns) : late_ns;
  self->has_started = TRUE;
  self->lateness.trial_ns = 0;
}

/* FALSE if interrupted, before the wait or during it. `late_ns` is how late it was to begin with.
 */
static gboolean
wait_until (GstWoprPacer *self, GstClock *clock, GstClockTime time, gint64 *late_ns)
{
  GST_OBJECT_LOCK (self->src);
  if (self->wait == NULL || !gst_clock_id_uses_clock (self->wait, clock)) {
    g_clear_pointer (&self->wait, gst_clock_id_unref);
    self->wait = gst_clock_new_single_shot_id (clock, time);
  }
  if (!self->is_interrupted && gst_clock_single_shot_id_reinit (clock, self->wait, time)) {
    GST_OBJECT_UNLOCK (self->src);
    gst_clock_id_wait (self->wait, late_ns);
    GST_OBJECT_LOCK (self->src);
  }
  gboolean completed = !self->is_interrupted;
  GST_OBJECT_UNLOCK (self->src);
  return completed;
}

GstFlowReturn
gst_wopr_pacer_wait (
    GstWoprPacer *self, GstWoprTimeline *timeline, gint64 max_lateness_ns, guint64 *frame)
{
  GstElement *element = GST_ELEMENT_CAST (self->src);

  for (*frame = timeline->frame;;) {
    GstFlowReturn flow = gst_base_src_wait_playing (self->src);

    if (flow != GST_FLOW_OK)
      return flow;

    GST_OBJECT_LOCK (element);
    g_autoptr (GstClock) clock =
        element->clock != NULL && !self->runs_free ? gst_object_ref (element->clock) : NULL;
    gint64 known_ns = self->downstream_latency_ns + MAX (timeline->offset_ns, 0);
    gint64 jump_ns = (gint64) (self->paused_ns + self->base_time - element->base_time);
    gboolean was_interrupted = self->is_interrupted;

    if (!was_interrupted) {
      self->base_time = element->base_time;
      self->paused_ns = 0;
    }
    self->is_interrupted = FALSE;
    GST_OBJECT_UNLOCK (element);

    if (gst_wopr_pacer_is_flushing (self))
      return GST_FLOW_FLUSHING;
    /* It may have been by a pause that came after wait_playing had returned. */
    if (was_interrupted)
      continue;
    if (clock == NULL)
      return GST_FLOW_OK;
    if (!self->has_started || jump_ns < -GST_WOPR_JITTER_NS ||
        jump_ns >
            (max_lateness_ns > 0 ? MIN (max_lateness_ns, GST_WOPR_JITTER_NS) : GST_WOPR_JITTER_NS))
      follow_jump (self, timeline, clock, jump_ns);

    gint64 due_ns = due_time (timeline);
    gint64 pushed_ns = 0;

    if (!wait_until (self, clock, self->base_time + due_ns, &pushed_ns))
      continue;

    gint64 now_ns = running_time (self, clock);

    if (max_lateness_ns > 0 &&
        gst_wopr_lateness_must_skip (&self->lateness, due_ns, pushed_ns - known_ns,
            MAX (now_ns - due_ns - known_ns, 0), max_lateness_ns))
      *frame = gst_wopr_timeline_frame_at_pts (timeline, now_ns + timeline->offset_ns);
    return GST_FLOW_OK;
  }
}
