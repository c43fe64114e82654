/* The hum's options, in the one table that properties, URIs, music layers and docs all read. */
#pragma once

#include "dsp/core/option.h"

#define WOPR_HUM_MAX_DRIFT 0.05
#define WOPR_HUM_MAX_FLURRY 32
#define WOPR_HUM_MAX_ECHO_DELAY_S 4.0

/* A switch is a double too, 0 or 1, so that the table treats every option alike. */
typedef struct {
  gdouble level_db;
  gdouble width;
  gdouble spacing_s;
  gdouble hiss;
  gdouble hiss_level_db;
  gdouble rumble_level_db;
  gdouble drift;
  gdouble drift_time_s;
  gdouble voice_drift;
  gdouble shimmer_db;
  gdouble shimmer_time_s;
  gdouble bursts;
  gdouble burst_rate_per_minute;
  gdouble burst_level_db;
  gdouble burst_flurry;
  gdouble burst_stray;
  gdouble echo;
  gdouble echo_level_db;
  gdouble echo_feedback;
  gdouble echo_damping_hz;
  gdouble echo_delay_left_s;
  gdouble echo_delay_right_s;
} WoprHumSettings;

#define WOPR_HUM_N_OPTIONS (sizeof (WoprHumSettings) / sizeof (gdouble))

extern const WoprOption wopr_hum_options[WOPR_HUM_N_OPTIONS + 1];

WoprHumSettings wopr_hum_settings_default (void);

/* Brings every value into its range. NaN becomes the minimum. */
WoprHumSettings wopr_hum_settings_clamp (const WoprHumSettings *settings);
