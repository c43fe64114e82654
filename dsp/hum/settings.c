#include "dsp/hum/settings.h"

#include <math.h>

#define NUMBER(member, min, max, initial) WOPR_MEMBER (WoprHumSettings, member), min, max, initial
#define SWITCH(member, initial) NUMBER (member, 0, 1, initial), .is_switch = TRUE

const WoprOption wopr_hum_options[WOPR_HUM_N_OPTIONS + 1] = {
    {"level", .nick = "Level",
        "Loudness of the hum, in dBFS RMS; the noise and the bursts follow it",
        NUMBER (level_db, -120, 0, -18)},
    {"width", .nick = "Width", "Stereo width, from 0 (identical channels) to 1 (widest)",
        NUMBER (width, 0, 1, 0.6)},
    {"spacing", .nick = "Spacing",
        "Delay between the channels at full width, in seconds; more makes them less alike",
        NUMBER (spacing_s, 0, 0.01, 0.00045)},
    {"hiss", .nick = "Hiss", "Whether to add a band of noise above the hum", SWITCH (hiss, 0)},
    {"hiss-level", .nick = "Hiss level",
        "Level of the hiss, in dB relative to the hum; -28 is unobtrusive, -16 is as in the film",
        NUMBER (hiss_level_db, -120, 12, -28)},
    {"rumble-level", .nick = "Rumble level",
        "Level of the low noise under the hum, in dB relative to it",
        NUMBER (rumble_level_db, -120, 12, -42)},
    {"drift", .nick = "Drift",
        "How far the pitch of the whole hum wanders, as an RMS fraction (0.004 is 0.4%)",
        NUMBER (drift, 0, WOPR_HUM_MAX_DRIFT, 0.004)},
    {"drift-time", .nick = "Drift time",
        "How long a change of pitch takes, in seconds; less makes the drift faster",
        NUMBER (drift_time_s, 0.1, 600, 3)},
    {"voice-drift", .nick = "Voice drift",
        "How far each partial's own pitch wanders, as an RMS fraction; more makes beating uneven",
        NUMBER (voice_drift, 0, WOPR_HUM_MAX_DRIFT, 0.0008)},
    {"shimmer", .nick = "Shimmer",
        "How far each partial's level wanders, in dB RMS; more shifts the timbre",
        NUMBER (shimmer_db, 0, 12, 2)},
    {"shimmer-time", .nick = "Shimmer time",
        "How long a change of level takes, in seconds; less makes the shimmer faster",
        NUMBER (shimmer_time_s, 0.1, 600, 4)},
    {"bursts", .nick = "Bursts", "Whether bursts start at random times", SWITCH (bursts, 1)},
    {"burst-rate", .nick = "Burst rate",
        "Mean number of bursts a minute; 0 leaves only those fired by the burst action",
        NUMBER (burst_rate_per_minute, 0, 1200, 70)},
    {"burst-level", .nick = "Burst level", "Makes every burst louder or quieter, in dB",
        NUMBER (burst_level_db, -120, 24, 0)},
    {"burst-flurry", .nick = "Burst flurry",
        "Mean number of bursts in a group (a flurry); more makes longer groups and longer gaps",
        NUMBER (burst_flurry, 1, WOPR_HUM_MAX_FLURRY, 3.75)},
    {"burst-stray", .nick = "Burst stray",
        "Chance, from 0 to 1, that a burst's kind is picked at random instead of being its flurry's",
        NUMBER (burst_stray, 0, 1, 0.12)},
    {"echo", .nick = "Echo", "Whether the bursts echo", SWITCH (echo, 1)},
    {"echo-level", .nick = "Echo level", "Level of the first repeat, in dB relative to the burst",
        NUMBER (echo_level_db, -120, 6, -7)},
    {"echo-feedback", .nick = "Echo feedback",
        "Fraction of each repeat that repeats again; more makes a longer tail",
        NUMBER (echo_feedback, 0, 0.95, 0.15)},
    {"echo-damping", .nick = "Echo damping",
        "Cut-off of the low-pass between repeats, in Hz; less makes later ones duller",
        NUMBER (echo_damping_hz, 20, 20000, 2600)},
    {"echo-delay-left", .nick = "Echo delay, left",
        "Time between repeats in the left channel and in mono, in seconds",
        NUMBER (echo_delay_left_s, 0.005, WOPR_HUM_MAX_ECHO_DELAY_S, 0.205)},
    {"echo-delay-right", .nick = "Echo delay, right",
        "Time between repeats in the right channel, in seconds",
        NUMBER (echo_delay_right_s, 0.005, WOPR_HUM_MAX_ECHO_DELAY_S, 0.232)},
    {"speed", .nick = "Speed",
        "Scales every frequency but the bursts'; under 1 the level falls with it, to silence at 0",
        NUMBER (speed, 0, WOPR_HUM_MAX_SPEED, 1)},
    {"smooth", .nick = "Smooth",
        "Time constant of changes, a change of machine included, in seconds (0 = just enough not "
        "to click)",
        NUMBER (smooth_s, 0, 3600, 0)},
    {0},
};

WoprHumSettings
wopr_hum_settings_default (void)
{
  WoprHumSettings settings;

  wopr_options_reset (wopr_hum_options, &settings);
  return settings;
}

WoprHumSettings
wopr_hum_settings_unset (void)
{
  WoprHumSettings settings = {0};

  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++)
    *wopr_option_value (option, &settings) = NAN;
  return settings;
}

WoprHumSettings
wopr_hum_settings_over (const WoprHumSettings *settings, const WoprHumSettings *fallback)
{
  WoprHumSettings merged = *settings;

  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++)
    if (isnan (*wopr_option_value (option, settings)))
      *wopr_option_value (option, &merged) = *wopr_option_value (option, fallback);
  return merged;
}
