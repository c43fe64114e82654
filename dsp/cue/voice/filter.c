#include "dsp/cue/voice/filter.h"

#include <math.h>
#include <string.h>

WoprSvfTuning
wopr_svf_tuning (WoprFilterKind kind, gdouble cycles, gdouble q)
{
  gdouble warped = tan (G_PI * MIN (cycles, WOPR_FILTER_MAX_SHARE)), damping = 1 / q;
  gdouble loop = warped * (warped + damping);
  gdouble direct = 1 / (1 + loop), once = warped * direct, twice = warped * once;
  gfloat leak = 2 * loop * direct, turn = 2 * once, pull = 2 * twice;

  switch (kind) {
    case WOPR_FILTER_BANDPASS:
      return (WoprSvfTuning){{leak, turn, pull, damping * once, damping * direct, 0}};
    case WOPR_FILTER_HIGHPASS:
      return (WoprSvfTuning){{leak, turn, pull, direct, -damping * direct - once, 0}};
    default:
      return (WoprSvfTuning){{leak, turn, pull, twice, once, 1}};
  }
}

WoprSvfTuning
wopr_svf_tuning_one_pole (gdouble cycles)
{
  gfloat share = wopr_one_pole_share (cycles, 1);

  return (WoprSvfTuning){
      {[WOPR_SVF_PULL] = share, [WOPR_SVF_RISE_OUT] = share, [WOPR_SVF_LOW_OUT] = 1}};
}

void
wopr_voice_filter_jump (WoprVoiceFilter *filter, WoprSvfTuning tuning)
{
  filter->reached = tuning;
  memset (filter->svf.changes, 0, sizeof filter->svf.changes);
  memcpy (filter->svf.factors, tuning.factors, sizeof tuning.factors);
}

gboolean
wopr_voice_filter_sweep (WoprVoiceFilter *filter, WoprSvfTuning tuning)
{
  gboolean moves = FALSE;

  for (guint i = 0; i < WOPR_SVF_N_FACTORS; i++) {
    filter->svf.factors[i] = filter->reached.factors[i];
    filter->svf.changes[i] = tuning.factors[i] - filter->reached.factors[i];
    moves |= filter->svf.changes[i] != 0;
  }
  filter->reached = tuning;
  return moves;
}
