#include "dsp/kernels/voice/svf.h"

static void
run_one (WoprSvf *filter, gfloat *samples, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    gfloat band = filter->band, low = filter->low, rise = samples[frame] - low;
    gfloat progress = (gfloat) frame * (1.0F / (gfloat) frames), now[WOPR_SVF_N_FACTORS];

    for (guint i = 0; i < WOPR_SVF_N_FACTORS; i++)
      now[i] = filter->factors[i] + progress * filter->changes[i];
    samples[frame] =
        now[WOPR_SVF_RISE_OUT] * rise + now[WOPR_SVF_BAND_OUT] * band + now[WOPR_SVF_LOW_OUT] * low;
    filter->band += now[WOPR_SVF_TURN] * rise - now[WOPR_SVF_LEAK] * band;
    filter->low += now[WOPR_SVF_TURN] * band + now[WOPR_SVF_PULL] * rise;
  }
}

void
wopr_svf_run_c (WoprSvfBatch *batch, guint frames)
{
  for (guint i = 0; i < batch->n_filters; i++)
    run_one (batch->filters[i], batch->signals[i], frames);
}

WOPR_KERNEL_TABLE_AVX512 (WoprSvfRun, wopr_svf_run)
