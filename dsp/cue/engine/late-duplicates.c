#include "dsp/cue/engine/late-duplicates.h"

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
wopr_late_duplicates_add (WoprLateDuplicates *late, const WoprPlayRequest *request, guint64 due_key)
{
  guint64 signature = wopr_hash_numbers (request->cue->index, request->args, request->cue->n_args);

  signature = wopr_hash_numbers (signature, request->parameters.all, WOPR_N_PLAY_PARAMETERS);
  signature = wopr_hash_numbers (signature, &request->fade_s, 1);
  if (!wopr_late_duplicates_are_at (late, request->frame)) {
    late->end_frame = request->frame + 1;
    late->n_entries = 0;
  }
  for (guint i = 0; i < late->n_entries; i++)
    if (late->entries[i].signature == signature)
      return late->entries[i].due_key == due_key;
  if (late->n_entries < WOPR_MAX_LATE_PLAYS) {
    late->entries[late->n_entries].signature = signature;
    late->entries[late->n_entries++].due_key = due_key;
  }
  return TRUE;
}
