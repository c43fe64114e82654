#include "dsp/cue/voice/steady.h"

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_LANES_MAX_FRAMES);

void
wopr_steady_init (WoprSteady *steady, const WoprVoiceKernels *kernels, const WoprLayout *layout)
{
  memset (steady, 0, sizeof *steady);
  steady->kernels = kernels;
  steady->layout = layout;
  for (guint source = 0; source < WOPR_LANES_N_SOURCES; source++)
    for (guint is_filtered = FALSE; is_filtered <= TRUE; is_filtered++)
      steady->waiting[source][is_filtered] = (WoprLanes){.source = source,
          .n_outputs = 1 + MAX (layout->n_planes, 2),
          .is_filtered = is_filtered,
          .is_plain = TRUE};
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
  steady->has_sums = TRUE;
  steady->has_send |= !lanes->is_plain;
  lanes->n_voices = 0;
  lanes->is_plain = TRUE;
}

void
wopr_steady_end (WoprSteady *steady, WoprBlock *out, guint frames)
{
  for (guint source = 0; source < WOPR_LANES_N_SOURCES; source++)
    for (guint is_filtered = FALSE; is_filtered <= TRUE; is_filtered++)
      if (steady->waiting[source][is_filtered].n_voices > 0)
        wopr_steady_flush (steady, &steady->waiting[source][is_filtered], frames);
  if (steady->has_send)
    steady->kernels->fold (steady->sums.lanes[0], out->send, frames);
  for (guint p = 0; steady->has_sums && p < steady->layout->n_planes; p++)
    steady->kernels->fold (steady->sums.lanes[1 + p], out->planes[p], frames);
  steady->has_sums = steady->has_send = FALSE;
}
