#include "dsp/cue/engine/history.h"

#include <math.h>

#include "dsp/text/lookup.h"

/* More than a design's cues and params, and than can sound. Past it the oldest are forgotten. */
#define MAX_RECORDS 16384

void
wopr_history_init (WoprHistory *history)
{
  *history = (WoprHistory){.records = g_new (WoprRecord, MAX_RECORDS)};
}

void
wopr_history_clear (WoprHistory *history)
{
  g_free (history->records);
}

/* The pointer to the record, or to the end of its bucket. */
static WoprRecord **
find (WoprHistory *history, guint64 key)
{
  WoprRecord **place = &history->buckets[key % WOPR_HISTORY_BUCKETS];

  while (*place != NULL && (*place)->key != key)
    place = &(*place)->next;
  return place;
}

static WoprRecord *
take_free_record (WoprHistory *history)
{
  WoprRecord *record;

  if (history->n_added < MAX_RECORDS)
    return &history->records[history->n_added++];
  do
    record = &history->records[history->n_added++ % MAX_RECORDS];
  while (record->n_sounding > 0);
  *find (history, record->key) = record->next;
  return record;
}

WoprRecord *
wopr_history_get (WoprHistory *history, const gchar *name)
{
  guint64 key = wopr_hash_label (name);
  WoprRecord *record = *find (history, key);

  if (record == NULL) {
    record = take_free_record (history);
    *record = (WoprRecord){key, NULL, NAN, .last_effect_s = -INFINITY, .last_play_s = -INFINITY};
    *find (history, key) = record;
  }
  return record;
}
