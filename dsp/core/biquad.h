/* Filters, one channel at a time. The biquads are those of Robert Bristow-Johnson's cookbook. */
#pragma once

#include <glib.h>

/* Every filter's frequency is clamped to this share of the rate that it runs at. */
#define WOPR_FILTER_MAX_SHARE 0.45

typedef enum {
  WOPR_FILTER_BANDPASS, /* unity at its peak */
  WOPR_FILTER_LOWPASS,
  WOPR_FILTER_HIGHPASS,
} WoprFilterKind;

/* Doubles, because floats lose a 35 Hz corner at 384 kHz. */
typedef struct {
  gdouble b0, b1, b2, a1, a2;
} WoprBiquad;

typedef struct {
  gdouble z1, z2;
} WoprBiquadState;

WoprBiquad wopr_biquad_design (WoprFilterKind kind, gdouble freq_hz, gdouble q, gdouble rate);

static inline gdouble
wopr_biquad_step (const WoprBiquad *filter, WoprBiquadState *state, gdouble in)
{
  gdouble out = filter->b0 * in + state->z1;

  state->z1 = (filter->b1 * in + state->z2) - filter->a1 * out;
  state->z2 = filter->b2 * in - filter->a2 * out;
  return out;
}

/* The k of the one-pole low-pass y += k (x - y). */
gdouble wopr_one_pole_share (gdouble freq_hz, gdouble rate);
