/* The music's timed ducks: at any time, the deepest of those that still hold. */
#pragma once

#include "dsp/core/smoother.h"

#define WOPR_DUCK_FALL_S 0.04
#define WOPR_MAX_DUCKS 16

typedef struct {
  WoprSmoother gain;
  gboolean is_rising; /* since a duck ended */
  guint n_holds;
  struct {
    gdouble to, until_s;
  } holds[WOPR_MAX_DUCKS];
} WoprDuck;

#define WOPR_DUCK_NONE ((WoprDuck){.gain = {1, 1}})

void wopr_duck_add (WoprDuck *duck, gdouble to, gdouble until_s);
void wopr_duck_replace (WoprDuck *duck, gdouble to, gdouble until_s);
void wopr_duck_step (WoprDuck *duck, gdouble time_s, gdouble step_s);

static inline gboolean
wopr_duck_is_steady (const WoprDuck *duck)
{
  return duck->n_holds == 0 && duck->gain.value == 1;
}
