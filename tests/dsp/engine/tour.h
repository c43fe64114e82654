/* Renders that visit everything that an engine can do, and always give the same sound. */
#pragma once

#include "tests/support/measure.h"

typedef struct {
  guint rate, channels;
  GArray *samples;  /* interleaved floats */
  guint heap_calls; /* made by the calls that promise to make none */
  guint n_started;  /* bursts or plays */
} Tour;

typedef struct {
  const gchar *name;
  void (*take) (Tour *tour);
  guint rate, channels;
} TourPlan;

#define N_TOUR_PLANS 6
extern const TourPlan tour_plans[N_TOUR_PLANS];

Tour tour_take (const TourPlan *plan);
void tour_clear (Tour *tour);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tour, tour_clear)

/* Every sample, as if of one channel. */
Signal tour_signal (const Tour *tour);
