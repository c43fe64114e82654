/* Adds many signals to a pair of planes and the send, at gains that do not move. */
#pragma once

#include "dsp/kernels/voice/pan.h"

#define WOPR_SUM_MAX_SIGNALS 16
#define WOPR_SUM_FRAMES 64

typedef struct {
  guint n_signals;
  gboolean has_send; /* FALSE promises that the last of each signal's gains is 0 */
  struct {
    const gfloat *samples;
    gfloat gains[WOPR_PAN_OUTPUTS];
  } signals[WOPR_SUM_MAX_SIGNALS];
} WoprSummands;

/* Always WOPR_SUM_FRAMES. */
typedef void WoprVoiceSum (const WoprSummands *summands, gfloat *const *outputs);
WOPR_KERNEL_DECLARE (WoprVoiceSum, wopr_voice_sum);
