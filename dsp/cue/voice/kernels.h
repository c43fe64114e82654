/* The builds of the kernels that a pool chose when it was made. */
#pragma once

#include "dsp/kernels/bank/saturate.h"
#include "dsp/kernels/voice/modulate.h"
#include "dsp/kernels/voice/noise.h"
#include "dsp/kernels/voice/oscillate.h"
#include "dsp/kernels/voice/pan.h"
#include "dsp/kernels/voice/resample.h"
#include "dsp/kernels/voice/shape.h"
#include "dsp/kernels/voice/svf.h"

typedef struct {
  WoprOscillate *oscillate;
  WoprModulate *modulate;
  WoprVoiceNoise *noise;
  WoprVoiceResample *resample;
  WoprSvfRun *filter;
  WoprVoiceShape *shape;
  WoprVoicePan *pan;
  WoprSaturateFunc *saturate;
} WoprVoiceKernels;
