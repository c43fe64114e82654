#include "dsp/cue/bank/saturator.h"

#include "dsp/kernels/bank/saturate.h"

#include <math.h>
#include <string.h>

#define STEP_FRAMES 512
#define HISTORY_FRAMES (2 * WOPR_HALFBAND_REACH - 1)

/* Straight to a part in a million up to full scale, where 0 itself would divide by zero. */
#define LEAST_DRIVE 1e-3

struct WoprSaturator {
  WoprHalfbandFunc *halfband;
  WoprSaturateFunc *saturate;
  gfloat drive, half_gain;

  /* The even and odd samples of the doubled rate. Each starts with the end of the last step. */
  gfloat clean[HISTORY_FRAMES + STEP_FRAMES];
  gfloat between[HISTORY_FRAMES + STEP_FRAMES];
};

WoprSaturator *
wopr_saturator_new (gdouble drive)
{
  WoprSaturator *self = g_new0 (WoprSaturator, 1);

  self->halfband = wopr_halfband_select ();
  self->saturate = wopr_saturate_select ();
  self->drive = MAX (drive, LEAST_DRIVE);
  self->half_gain = 0.5F / tanhf (self->drive);
  return self;
}

static void
process_step (WoprSaturator *self, gfloat *samples, guint frames)
{
  gfloat *between = self->between + HISTORY_FRAMES;
  gfloat even[STEP_FRAMES] = {0}, odd[STEP_FRAMES] = {0};

  memcpy (self->clean + HISTORY_FRAMES, samples, frames * sizeof (gfloat));
  self->halfband (between, self->clean, frames);
  self->saturate (between, between, frames, self->drive, self->half_gain);
  self->saturate (even, self->clean, frames, self->drive, self->half_gain);

  /* Halving the rate averages each even sample with what the odd ones say of its moment. */
  self->halfband (odd, self->between, frames);
  for (guint i = 0; i < STEP_FRAMES; i++)
    even[i] += odd[i];
  memcpy (samples, even, frames * sizeof (gfloat));

  memmove (self->clean, self->clean + frames, HISTORY_FRAMES * sizeof (gfloat));
  memmove (self->between, self->between + frames, HISTORY_FRAMES * sizeof (gfloat));
}

void
wopr_saturator_process (WoprSaturator *saturator, gfloat *samples, gsize frames)
{
  for (gsize done = 0; done < frames; done += STEP_FRAMES)
    process_step (saturator, samples + done, MIN (frames - done, STEP_FRAMES));
}
