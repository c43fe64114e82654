#include "dsp/cue/engine/pile.h"

guint64
wopr_hash_numbers (guint64 key, const gdouble *numbers, guint count)
{
  for (guint i = 0; i < count; i++) {
    guint64 bits;

    memcpy (&bits, &numbers[i], sizeof bits);
    key = wopr_hash (key, bits);
  }
  return key;
}

gboolean
wopr_pile_add (WoprPile *pile, const WoprPlayRequest *request, guint64 occasion)
{
  guint64 signature = wopr_hash_numbers (request->cue->index, request->args, request->cue->n_args);

  signature = wopr_hash_numbers (signature, request->parameters.all, WOPR_N_PLAY_PARAMETERS);
  signature = wopr_hash_numbers (signature, &request->fade_s, 1);
  if (!wopr_pile_is_at (pile, request->frame)) {
    pile->end_frame = request->frame + 1;
    pile->n_entries = 0;
  }
  for (guint i = 0; i < pile->n_entries; i++)
    if (pile->entries[i].signature == signature)
      return pile->entries[i].occasion == occasion;
  if (pile->n_entries < WOPR_PILE_SIZE) {
    pile->entries[pile->n_entries].signature = signature;
    pile->entries[pile->n_entries++].occasion = occasion;
  }
  return TRUE;
}
