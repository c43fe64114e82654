/* Phases are integers, 2³² to the cycle, so that every instruction set works out the same ones. */
#pragma once

#include <glib.h>
#include <math.h>

#define WOPR_PHASE_CYCLE 0x1p32
#define WOPR_PHASE_QUARTER 0x40000000U

/* sin (πx/2) for |x| ≤ 1 is x times this polynomial in x², highest power first, to within 1e-6. */
#define WOPR_SINE_TERMS -0.00433309628F, 0.0794343469F, -0.645892851F, 1.57079101F

/* The phase at frame 0, the step from there to frame 1, and what each step adds to the last. */
typedef struct {
  guint32 phase, step, bend;
} WoprPhaseRamp;

static inline guint32
wopr_to_phase (gdouble cycles)
{
  return (guint32) llrint (cycles * WOPR_PHASE_CYCLE);
}

static inline guint32
wopr_phase_at (const WoprPhaseRamp *ramp, guint frame)
{
  return ramp->phase + frame * ramp->step + frame * (frame - 1) / 2 * ramp->bend;
}
