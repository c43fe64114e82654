#include "dsp/cue/voice/steady.h"

#include <string.h>

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_LANES_MAX_FRAMES);

void
wopr_steady_init (WoprSteady *steady, const WoprVoiceKernels *kernels)
{
  memset (steady, 0, sizeof *steady);
  steady->kernels = kernels;
  for (guint source = 0; source < WOPR_LANES_N_SOURCES; source++)
    for (guint is_filtered = FALSE; is_filtered <= TRUE; is_filtered++)
      steady->waiting[source][is_filtered] =
          (WoprLanes){.source = source, .is_filtered = is_filtered, .is_plain = TRUE};
}

void
wopr_steady_flush (WoprSteady *steady, WoprLanes *lanes, guint frames)
{
  guint last = lanes->n_voices - 1;

  for (guint lane = lanes->n_voices; lane < WOPR_N_LANES; lane++) {
    lanes->phase[lane] = lanes->phase[last];
    lanes->step[lane] = lanes->step[last];
    lanes->bend[lane] = lanes->bend[last];
    lanes->bits[lane] = lanes->bits[last];
    lanes->samples[lane] = lanes->samples[last];
    lanes->filters[lane] = lanes->filters[last];
    lanes->level[lane] = 0;
  }
  steady->kernels->lanes (lanes, &steady->sums, frames);
  steady->n_outputs =
      MAX (steady->n_outputs, lanes->is_plain ? WOPR_PAN_OUTPUTS - 1 : WOPR_PAN_OUTPUTS);
  lanes->n_voices = 0;
  lanes->is_plain = TRUE;
}

void
wopr_steady_end (WoprSteady *steady, WoprBlock *out, guint frames)
{
  gfloat *outputs[WOPR_PAN_OUTPUTS] = {out->left, out->right, out->send};

  for (guint source = 0; source < WOPR_LANES_N_SOURCES; source++)
    for (guint is_filtered = FALSE; is_filtered <= TRUE; is_filtered++)
      if (steady->waiting[source][is_filtered].n_voices > 0)
        wopr_steady_flush (steady, &steady->waiting[source][is_filtered], frames);
  for (guint i = 0; i < WOPR_PAN_OUTPUTS && i < steady->n_outputs; i++)
    steady->kernels->fold (steady->sums.lanes[i], outputs[i], frames);
  steady->n_outputs = 0;
}
