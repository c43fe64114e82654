/* The hum's options, in the one table that properties, URIs, music layers and docs all read. */
#pragma once

#include "dsp/core/option.h"

#define WOPR_HUM_MAX_DRIFT 0.05
#define WOPR_HUM_MAX_FLURRY 32
#define WOPR_HUM_MAX_ECHO_DELAY_S 4.0
#define WOPR_HUM_MAX_SPEED 4

/* A switch is a double too, 0 or 1, so that the table treats every option alike. NAN is an option
 * that is not set, and so is the profile's. */
typedef struct {
  gdouble level_db, width, spacing_s;
  gdouble hiss, hiss_level_db, rumble_level_db;
  gdouble drift, drift_time_s, voice_drift;
  gdouble shimmer_db, shimmer_time_s;
  gdouble bursts, burst_rate_per_minute, burst_level_db, burst_flurry, burst_stray;
  gdouble echo, echo_level_db, echo_feedback, echo_damping_hz;
  gdouble echo_delay_left_s, echo_delay_right_s;
  gdouble speed, smooth_s;
} WoprHumSettings;

#define WOPR_HUM_N_OPTIONS (sizeof (WoprHumSettings) / sizeof (gdouble))

extern const WoprOption wopr_hum_options[WOPR_HUM_N_OPTIONS + 1];

WoprHumSettings wopr_hum_settings_default (void);
WoprHumSettings wopr_hum_settings_unset (void);

/* `settings`, with the values of `fallback` for the options that are not set. */
WoprHumSettings wopr_hum_settings_over (
    const WoprHumSettings *settings, const WoprHumSettings *fallback);
