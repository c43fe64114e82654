/* Tunes a voice's filters, once a block. Frequencies are in cycles a frame. */
#pragma once

#include "dsp/core/biquad.h"
#include "dsp/kernels/voice/svf.h"

typedef struct {
  gfloat factors[WOPR_SVF_N_FACTORS];
} WoprSvfTuning;

WoprSvfTuning wopr_svf_tuning (WoprFilterKind kind, gdouble cycles, gdouble q);
WoprSvfTuning wopr_svf_tuning_one_pole (gdouble cycles);

typedef struct {
  WoprSvf svf;
  WoprSvfTuning reached; /* by the end of the block */
} WoprVoiceFilter;

/* Takes `tuning` at once, and keeps what is ringing. */
void wopr_voice_filter_jump (WoprVoiceFilter *filter, WoprSvfTuning tuning);

/* Goes from the end of the last block to `tuning`, over the next. FALSE if it is there already. */
gboolean wopr_voice_filter_sweep (WoprVoiceFilter *filter, WoprSvfTuning tuning);
