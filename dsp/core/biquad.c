#include "dsp/core/biquad.h"

#include "dsp/core/units.h"

static gdouble
radians_per_frame (gdouble freq_hz, gdouble rate)
{
  return WOPR_TAU * MIN (freq_hz / rate, WOPR_FILTER_MAX_SHARE);
}

WoprBiquad
wopr_biquad_design (WoprFilterKind kind, gdouble freq_hz, gdouble q, gdouble rate)
{
  gdouble angle = radians_per_frame (freq_hz, rate);
  gdouble cosine = cos (angle);
  gdouble alpha = sin (angle) / (2.0 * q);
  gdouble scale = 1.0 / (1.0 + alpha);
  WoprBiquad filter = {.a1 = -2.0 * cosine * scale, .a2 = (1.0 - alpha) * scale};

  switch (kind) {
    case WOPR_FILTER_BANDPASS:
      filter.b0 = alpha * scale;
      filter.b2 = -filter.b0;
      break;
    case WOPR_FILTER_LOWPASS:
      filter.b1 = (1.0 - cosine) * scale;
      filter.b0 = filter.b2 = filter.b1 / 2.0;
      break;
    case WOPR_FILTER_HIGHPASS:
      filter.b1 = -(1.0 + cosine) * scale;
      filter.b0 = filter.b2 = -filter.b1 / 2.0;
      break;
  }
  return filter;
}

gdouble
wopr_one_pole_share (gdouble freq_hz, gdouble rate)
{
  return -expm1 (-radians_per_frame (freq_hz, rate));
}
