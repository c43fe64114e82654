/* Renders that visit everything that an engine can do, and always give the same sound. */
#pragma once

#include "tests/support/measure.h"

typedef struct {
  guint rate, channels;
  GArray *samples;  /* interleaved floats */
  guint heap_calls; /* made by the calls that promise to make none */
  guint n_started;  /* bursts or plays */
} Scenario;

typedef struct {
  const gchar *name;
  void (*render) (Scenario *scenario);
  guint rate, channels;
} ScenarioPlan;

#define N_SCENARIO_PLANS 6
extern const ScenarioPlan scenario_plans[N_SCENARIO_PLANS];

Scenario scenario_render (const ScenarioPlan *plan);
void scenario_clear (Scenario *scenario);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scenario, scenario_clear)

/* Every sample, as if of one channel. */
Signal scenario_signal (const Scenario *scenario);
