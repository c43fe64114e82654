/* What a profile holds, for the parts of the hum. */
#pragma once

#include "dsp/hum/profile.h"

#define WOPR_HUM_MAX_PARTIALS 4096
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
  WoprHumPartial *at; /* the loudest has amplitude 1 */
  gdouble highest_hz;
  gchar *highest_place; /* "file:line:column" */
} WoprHumPartialTable;

typedef struct {
  gchar *name;
  WoprHumPartialTable partials;
  gdouble level_db, attack_s, hold_s, release_s, spread, weight;
} WoprHumBurstKind;

typedef struct {
  gdouble min_s, max_s;
} WoprHumSpan;

typedef struct {
  gdouble highpass_hz, tilt_hz, cutoff_hz;
} WoprHumBand;

struct WoprHumProfile {
  GPtrArray *allocations; /* what it leaves out is the built-in profile's, which is never freed */
  gchar *source;          /* its file, for logs */
  WoprHumPartialTable partials;
  guint n_kinds;
  WoprHumBurstKind *kinds;
  WoprHumSpan gap, rest;
  WoprHumBand hiss, rumble;
};

/* Zeroed, and freed with a profile, or with the hum of a rate domain. */
#define WOPR_HUM_NEW0(owner, type, n) wopr_hum_keep ((owner)->allocations, g_new0 (type, n))

static inline gpointer
wopr_hum_keep (GPtrArray *allocations, gpointer allocation)
{
  g_ptr_array_add (allocations, allocation);
  return allocation;
}
