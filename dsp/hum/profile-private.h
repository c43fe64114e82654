/* What a profile holds, for the parts of the hum. */
#pragma once

#include "dsp/hum/profile.h"
#include "dsp/hum/spectrum.h"

#define WOPR_HUM_MAX_PARTIALS 4096
#define WOPR_HUM_MAX_CYCLES 16
#define WOPR_HUM_MAX_HARMONICS 4096 /* of all the cycles */
#define WOPR_HUM_MAX_NOISES 16
#define WOPR_HUM_MAX_MODULATORS 4 /* a noise's pulses, and its gusts */
#define WOPR_HUM_MAX_PULSE_GAINS 256
#define WOPR_HUM_MAX_IMPULSES_PER_S 20000.0
#define WOPR_HUM_MAX_BURST_KINDS 64
#define WOPR_HUM_MAX_BURST_PARTIALS 32

/* How far out a wander or a detune is allowed for, in standard deviations. */
#define WOPR_HUM_MAX_SIGMAS 4.0
#define WOPR_HUM_BURST_DETUNE 0.004

typedef struct {
  gdouble freq_hz, amplitude;
} WoprHumPartial;

typedef struct {
  guint n;
  WoprHumPartial *at;
} WoprHumPartialTable;

typedef struct {
  gdouble amplitude, phase_turns;
} WoprHumHarmonic;

typedef struct {
  gchar *name;
  gdouble freq_hz;
  guint n_harmonics;
  WoprHumHarmonic *harmonics;
} WoprHumCycle;

/* A partial, or a harmonic of a cycle. */
typedef struct {
  gdouble freq_hz;
  gdouble amplitude; /* the loudest tone's is 1 */
  gdouble phase_turns;
  guint harmonic; /* 1 for a partial */
  guint source;   /* a partial's index; the cycles follow them */
} WoprHumTone;

typedef struct {
  gchar *cycle;
  guint n_gains;
  gdouble *gains; /* the largest is 1 */
} WoprHumPulse;

typedef struct {
  gdouble time_s, level_db, pitch_octaves;
  gboolean is_shared;
} WoprHumGust;

typedef struct {
  WoprHumSpectrum *spectrum;
  gdouble level_db;
  gdouble width;   /* NAN for the settings' */
  gdouble density; /* 0 for steady noise */
  guint n_pulses, n_gusts;
  WoprHumPulse pulses[WOPR_HUM_MAX_MODULATORS];
  WoprHumGust gusts[WOPR_HUM_MAX_MODULATORS];
} WoprHumNoiseSpec;

typedef struct {
  gchar *name;
  WoprHumPartialTable partials; /* the loudest has amplitude 1 */
  gdouble level_db, attack_s, hold_s, release_s, spread, weight;
} WoprHumBurstKind;

typedef struct {
  gdouble min_s, max_s;
} WoprHumSpan;

typedef struct {
  gboolean is_present;
  gdouble highpass_hz, tilt_hz, cutoff_hz;
} WoprHumBand;

struct WoprHumProfile {
  GPtrArray *allocations; /* what it leaves out is a built-in machine's, which is never freed */
  gchar *source;          /* its file, for logs */
  const gchar *name;
  WoprHumSettings settings; /* all set */

  WoprHumPartialTable partials;
  guint n_cycles;
  WoprHumCycle *cycles; /* by name */
  guint n_tones;
  WoprHumTone *tones; /* the partials, then the harmonics that sound */
  gdouble tone_level_db;

  guint n_noises;
  WoprHumNoiseSpec *noises;
  WoprHumBand hiss, rumble;

  guint n_kinds;
  WoprHumBurstKind *kinds; /* by name */
  WoprHumSpan gap, rest;
};

/* The index of a cycle, or -1. */
gint wopr_hum_profile_find_cycle (const WoprHumProfile *profile, const gchar *name);

/* Of the tones and noises; with neither, of the rest. INFINITY if nothing sounds. */
gdouble wopr_hum_profile_lowest_hz (const WoprHumProfile *profile);

/* Zeroed, and freed with a profile, or with the hum of a rate domain. */
#define WOPR_HUM_NEW0(owner, type, n) wopr_hum_keep ((owner)->allocations, g_new0 (type, n))

static inline gpointer
wopr_hum_keep (GPtrArray *allocations, gpointer allocation)
{
  g_ptr_array_add (allocations, allocation);
  return allocation;
}
