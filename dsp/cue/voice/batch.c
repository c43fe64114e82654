#include "dsp/cue/voice/batch.h"

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_LANES_MAX_FRAMES);

void
wopr_batches_init (
    WoprBatches *batches, const WoprVoiceKernels *kernels, const WoprPlaneShares *layout)
{
  memset (batches, 0, sizeof *batches);
  batches->kernels = kernels;
  batches->layout = layout;
  for (guint source = 0; source < WOPR_LANES_N_SOURCES; source++)
    for (guint is_filtered = FALSE; is_filtered <= TRUE; is_filtered++)
      batches->waiting[source][is_filtered] = (WoprLanes){.source = source,
          .n_outputs = 1 + MAX (layout->n_planes, 2),
          .is_filtered = is_filtered,
          .is_plain = TRUE};
}

void
wopr_batches_flush (WoprBatches *batches, WoprLanes *lanes, guint frames)
{
  guint last = lanes->n_voices - 1;

  for (guint lane = lanes->n_voices; lane < WOPR_MAX_LANES; lane++) {
    lanes->phase[lane] = lanes->phase[last];
    lanes->step[lane] = lanes->step[last];
    lanes->bend[lane] = lanes->bend[last];
    lanes->bits[lane] = lanes->bits[last];
    lanes->samples[lane] = lanes->samples[last];
    lanes->filters[lane] = lanes->filters[last];
    lanes->level[lane] = 0;
  }
  batches->kernels->lanes (lanes, &batches->sums, frames);
  batches->has_sums = TRUE;
  batches->has_send |= !lanes->is_plain;
  lanes->n_voices = 0;
  lanes->is_plain = TRUE;
  lanes->sweeps = FALSE;
  if (lanes->has_one_pole)
    memset (lanes->poles, 0, sizeof lanes->poles);
  lanes->has_one_pole = FALSE;
}

void
wopr_batches_end (WoprBatches *batches, WoprBlock *out, guint frames)
{
  for (guint source = 0; source < WOPR_LANES_N_SOURCES; source++)
    for (guint is_filtered = FALSE; is_filtered <= TRUE; is_filtered++)
      if (batches->waiting[source][is_filtered].n_voices > 0)
        wopr_batches_flush (batches, &batches->waiting[source][is_filtered], frames);
  if (batches->has_send)
    batches->kernels->fold (batches->sums.lanes[0], out->send, frames);
  for (guint p = 0; batches->has_sums && p < batches->layout->n_planes; p++)
    batches->kernels->fold (batches->sums.lanes[1 + p], out->planes[p], frames);
  batches->has_sums = batches->has_send = FALSE;
}
