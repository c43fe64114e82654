/* What the engine remembers of each cue and param. It goes by name, so it outlasts any swap, even
 * through a design that lacks the name. */
#pragma once

#include <glib.h>

#define WOPR_HISTORY_BUCKETS 512

typedef struct WoprRecord {
  guint64 key;
  struct WoprRecord *next;
  gdouble value;            /* of a param; NAN until it is set */
  gdouble last_effect_s;    /* for a cue's gap */
  gdouble last_effect_gain; /* that its distance gave it */
  gdouble last_play_s;      /* for its ladder */
  guint rung;
  guint n_sounding; /* for its polyphony */
} WoprRecord;

typedef struct {
  WoprRecord *records;
  guint64 n_added;
  WoprRecord *buckets[WOPR_HISTORY_BUCKETS];
} WoprHistory;

void wopr_history_init (WoprHistory *history);
void wopr_history_clear (WoprHistory *history);

/* Adds a record if there is none, with no allocation. It lasts until the next call, and for as long
 * as n_sounding is above 0. */
WoprRecord *wopr_history_get (WoprHistory *history, const gchar *name);
