#include "dsp/cue/voice/filter.h"

#include <math.h>
#include <string.h>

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
