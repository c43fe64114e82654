/* The builds of the kernels that a pool chose when it was made. */
#pragma once

#include "dsp/kernels/bank/halfband.h"
#include "dsp/kernels/bank/saturate.h"
#include "dsp/kernels/common/noise.h"
#include "dsp/kernels/common/resample.h"
#include "dsp/kernels/voice/fold.h"
#include "dsp/kernels/voice/modulate.h"
#include "dsp/kernels/voice/oscillate.h"
#include "dsp/kernels/voice/pan.h"
#include "dsp/kernels/voice/shape.h"
#include "dsp/kernels/voice/sum.h"
#include "dsp/kernels/voice/svf.h"

typedef struct {
  WoprOscillate *oscillate;
  WoprModulate *modulate;
  WoprNoiseFunc *noise;
  WoprResampleFunc *resample;
  WoprSvfRun *filter;
  WoprVoiceShape *shape;
  WoprVoicePan *pan;
  WoprSaturateFunc *saturate;
  WoprHalfbandFunc *halfband;
  WoprLanesRun *lanes;
  WoprLanesFold *fold;
  WoprVoiceSum *sum;
} WoprVoiceKernels;

static inline WoprVoiceKernels
wopr_voice_kernels_select (void)
{
  return (WoprVoiceKernels){wopr_oscillate_select (), wopr_modulate_select (), wopr_noise_select (),
      wopr_resample_select (), wopr_svf_run_select (), wopr_voice_shape_select (),
      wopr_voice_pan_select (), wopr_saturate_select (), wopr_halfband_select (),
      wopr_lanes_run_select (), wopr_lanes_fold_select (), wopr_voice_sum_select ()};
}
