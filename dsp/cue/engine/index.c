#include "dsp/cue/engine/index.h"

void
wopr_index_add (WoprIndex *index, WoprIndexEntry *entry, gpointer owner)
{
  entry->link = (GList){.data = owner};
  g_queue_push_tail_link (&index->plays, &entry->link);

  entry->place = &index->buckets[entry->id % WOPR_INDEX_BUCKETS];
  entry->next = *entry->place;
  *entry->place = entry;
  if (entry->next != NULL)
    entry->next->place = &entry->next;
}

void
wopr_index_remove (WoprIndex *index, WoprIndexEntry *entry)
{
  g_queue_unlink (&index->plays, &entry->link);
  *entry->place = entry->next;
  if (entry->next != NULL)
    entry->next->place = entry->place;
  entry->place = NULL;
}

GList *
wopr_index_search (const WoprIndex *index, const WoprCommand *command)
{
  WoprIndexEntry *entry = index->buckets[command->id % WOPR_INDEX_BUCKETS];

  if (command->id == 0)
    return index->plays.head;
  while (entry != NULL && entry->id != command->id)
    entry = entry->next;
  return entry != NULL ? &entry->link : NULL;
}

gpointer
wopr_index_next (GList **search, const WoprCommand *command)
{
  while (*search != NULL) {
    const WoprIndexEntry *entry = (WoprIndexEntry *) *search;

    *search = command->id == 0 ? entry->link.next : NULL;
    if ((command->tag == 0 || command->tag == entry->tag) &&
        (command->cue_name == NULL || wopr_names_equal (command->cue_name, entry->cue_name)))
      return entry->link.data;
  }
  return NULL;
}
