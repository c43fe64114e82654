#include "gst/base/gstwoprlateness.h"

/* A mixer or an encoder takes a whole block of sound at once, and only then waits. Most blocks are
 * shorter than this. A longer one looks like one stall after another, and widens the window. */
#define WINDOW_NS (300 * (gint64) GST_MSECOND)
#define MAX_WINDOW_DOUBLINGS 4
#define REPEATED_STALL_NS (10 * (gint64) GST_SECOND)

/* A sink's waits end within this of each other. Those of a downstream that is too slow drift. */
#define SAME_LEVEL_NS (10 * (gint64) GST_MSECOND)

static void
begin_window (GstWoprLateness *self, gint64 due_ns)
{
  self->window_end_ns = due_ns + (WINDOW_NS << self->window_doublings);
  self->n_holds = 0;
  self->lowest_hold_ns = G_MAXINT64;
  self->highest_hold_ns = 0;
}

/* Returns how long downstream had stalled for, or 0. */
static gint64
end_window (GstWoprLateness *self, gint64 due_ns)
{
  gint64 trial_ns = self->trial_ns, stall_ns = 0;

  self->trial_ns = 0;
  if (trial_ns == 0) {
    /* Nothing jumped. Downstream may have come to wait for less than it did. */
    self->accepted_ns = MIN (self->accepted_ns, MAX (self->highest_hold_ns, self->last_ns));
  } else if (self->n_holds == 0) {
    /* It never waited, so it was catching up. */
    stall_ns = trial_ns - self->accepted_ns;
  } else if (self->lowest_hold_ns <= trial_ns + SAME_LEVEL_NS) {
    /* It waited, and at about the lateness that it had jumped to. */
    self->accepted_ns = self->highest_hold_ns;
  } else if (!self->is_retrial) {
    /* It waited, but later still. If that happens twice it is too slow, and nothing is accepted. */
    self->trial_ns = self->highest_hold_ns;
  }
  self->is_retrial = self->trial_ns > 0;
  begin_window (self, due_ns);
  return stall_ns;
}

static gboolean
is_long_after_stall (const GstWoprLateness *self, gint64 due_ns)
{
  return due_ns - self->last_stall_ns > REPEATED_STALL_NS;
}

static void
note_stall (GstWoprLateness *self, gint64 due_ns)
{
  if (is_long_after_stall (self, due_ns))
    self->window_doublings = 0;
  self->window_doublings = MIN (self->window_doublings + 1, MAX_WINDOW_DOUBLINGS);
  self->last_stall_ns = due_ns;
}

gboolean
gst_wopr_lateness_must_skip (
    GstWoprLateness *self, gint64 due_ns, gint64 pushed_ns, gint64 late_ns, gint64 max_ns)
{
  gint64 step_ns = MIN (max_ns / 2, GST_WOPR_JITTER_NS), stall_ns = 0;

  if (self->trial_ns == 0 && pushed_ns - MAX (self->last_ns, self->accepted_ns) > step_ns) {
    /* The last push took longer than jitter explains. */
    self->trial_ns = pushed_ns;
    self->is_retrial = FALSE;
    begin_window (self, due_ns);
  } else if (self->last_ns - pushed_ns < (due_ns - self->last_due_ns) / 2) {
    /* A hold: the push won back less than half of its sound's length. */
    self->n_holds++;
    self->lowest_hold_ns = MIN (self->lowest_hold_ns, pushed_ns);
    self->highest_hold_ns = MAX (self->highest_hold_ns, pushed_ns);
  }
  self->last_ns = late_ns;
  self->last_due_ns = due_ns;
  /* Behind long blocks, downstream would be seen to wait. */
  if (self->trial_ns == 0 && self->accepted_ns <= step_ns && is_long_after_stall (self, due_ns))
    self->window_doublings = 0;
  if (due_ns >= self->window_end_ns)
    stall_ns = end_window (self, due_ns);

  gint64 allowed_ns =
      self->trial_ns > 0 ? MAX (self->trial_ns, self->highest_hold_ns) : self->accepted_ns;

  if (stall_ns > max_ns && late_ns - allowed_ns > step_ns)
    note_stall (self, due_ns);
  else if (late_ns - allowed_ns <= max_ns)
    return FALSE;
  self->last_ns = self->accepted_ns = self->trial_ns = 0;
  return TRUE;
}
