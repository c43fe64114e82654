/* A list of plays, oldest first, in which an update or a stop finds those that it reaches. */
#pragma once

#include "dsp/cue/engine/command.h"

#define WOPR_INDEX_BUCKETS 1024

/* All zeros is empty. */
typedef struct {
  GQueue plays; /* of the entries' owners */
  WoprIndexEntry *buckets[WOPR_INDEX_BUCKETS];
} WoprIndex;

/* The entry has its id, tag and cue name already. */
void wopr_index_add (WoprIndex *index, WoprIndexEntry *entry, gpointer owner);
void wopr_index_remove (WoprIndex *index, WoprIndexEntry *entry);

/* Starts a search. An id is looked up, and anything else walks the list. */
GList *wopr_index_search (const WoprIndex *index, const WoprCommand *command);

/* The next owner that the command reaches, or NULL. It may be removed before the next call. */
gpointer wopr_index_next (GList **search, const WoprCommand *command);
