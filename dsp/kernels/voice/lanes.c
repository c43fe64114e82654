#include "dsp/kernels/voice/lanes.h"

#include "dsp/kernels/common/noise.h"
#include "dsp/kernels/voice/oscillate.h"

static void
play_source (const WoprLanes *voices, guint lane, gfloat *samples, guint frames)
{
  WoprOscillation oscillation = {
      .ramp = {voices->phase[lane], voices->step[lane], voices->bend[lane]}};
  WoprWaveTable table = {0};

  if (voices->source == WOPR_LANES_TABLE)
    table = (WoprWaveTable){voices->samples[lane], voices->bits[lane]};
  oscillation.table = &table;
  if (voices->source == WOPR_LANES_NOISE)
    wopr_noise_c (voices->phase[lane], samples, frames);
  else
    wopr_oscillate_c (&oscillation, samples, frames);
}

void
wopr_lanes_run_c (const WoprLanes *voices, WoprLaneSums *sums, guint frames)
{
  for (guint lane = 0; lane < voices->n_voices; lane++) {
    gfloat samples[WOPR_LANES_MAX_FRAMES], level = voices->level[lane];

    play_source (voices, lane, samples, frames);
    if (voices->is_filtered)
      wopr_svf_run_c (
          &(WoprSvfBatch){1, voices->sweeps, {voices->filters[lane]}, {samples}}, frames);
    for (guint frame = 0; voices->poles[lane] != 0 && frame < frames; frame++)
      samples[frame] = *voices->pole_states[lane] = samples[frame] * (1 - voices->poles[lane]) +
          *voices->pole_states[lane] * voices->poles[lane];
    for (guint frame = 0; frame < frames; frame++, level *= voices->fall[lane]) {
      for (guint i = 0; i < voices->n_outputs; i++) {
        gfloat from = voices->gains[i].from[lane], to = voices->gains[i].to[lane];

        sums->lanes[i][frame] +=
            samples[frame] * level * (from + (to - from) * (frame + 1) / frames);
      }
    }
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprLanesRun, wopr_lanes_run)
