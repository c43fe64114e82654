/* Tunes a voice's filters, once a block. Frequencies are in cycles a frame. */
#pragma once

#include "dsp/core/biquad.h"
#include "dsp/kernels/voice/svf.h"

typedef struct {
  gfloat factors[WOPR_SVF_N_FACTORS];
} WoprSvfTuning;

/* Inline, as it is most of what a sweep costs. The cut-off is warped to tan (angle) = above /
 * below, which is Lambert's continued fraction cut at seven terms. That leaves one division. */
static inline WoprSvfTuning
wopr_svf_tuning_damped (WoprFilterKind kind, gdouble cycles, gdouble damping)
{
  gdouble angle = G_PI * MIN (cycles, WOPR_FILTER_MAX_SHARE), square = angle * angle;
  gdouble above = angle * (135135 - square * (17325 - square * (378 - square)));
  gdouble below = 135135 - square * (62370 - square * (3150 - square * 28));
  gdouble loop = above * (above + damping * below), scale = 1 / (below * below + loop);
  gdouble direct = below * below * scale, once = above * below * scale,
          twice = above * above * scale;
  gfloat leak = 2 * loop * scale, turn = 2 * once, pull = 2 * twice;

  switch (kind) {
    case WOPR_FILTER_BANDPASS:
      return (WoprSvfTuning){{leak, turn, pull, damping * once, damping * direct, 0}};
    case WOPR_FILTER_HIGHPASS:
      return (WoprSvfTuning){{leak, turn, pull, direct, -damping * direct - once, 0}};
    default:
      return (WoprSvfTuning){{leak, turn, pull, twice, once, 1}};
  }
}

static inline WoprSvfTuning
wopr_svf_tuning (WoprFilterKind kind, gdouble cycles, gdouble q)
{
  return wopr_svf_tuning_damped (kind, cycles, 1 / q);
}

WoprSvfTuning wopr_svf_tuning_one_pole (gdouble cycles);

typedef struct {
  WoprSvf svf;
  WoprSvfTuning reached; /* by the end of the block */
} WoprVoiceFilter;

/* Takes `tuning` at once, and keeps what is ringing. */
void wopr_voice_filter_jump (WoprVoiceFilter *filter, WoprSvfTuning tuning);

/* Goes from the end of the last block to `tuning`, over the next. FALSE if it is there already. */
static inline gboolean
wopr_voice_filter_sweep (WoprVoiceFilter *filter, WoprSvfTuning tuning)
{
  gboolean moves = FALSE;

#pragma GCC unroll 6
  for (guint i = 0; i < WOPR_SVF_N_FACTORS; i++) {
    filter->svf.factors[i] = filter->reached.factors[i];
    filter->svf.changes[i] = tuning.factors[i] - filter->reached.factors[i];
    moves |= filter->svf.changes[i] != 0;
  }
  filter->reached = tuning;
  return moves;
}
