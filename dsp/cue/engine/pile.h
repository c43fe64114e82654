/* Finds the identical plays that a pause of the pipeline or a stall has piled onto one frame. */
#pragma once

#include "dsp/cue/engine/admission.h"

#define WOPR_PILE_SIZE 512

/* All zeros is empty. A pile of more different plays than fit lets the rest through. */
typedef struct {
  guint64 end_frame; /* one past the frame that it is of */
  guint n_entries;
  struct {
    guint64 signature, occasion;
  } entries[WOPR_PILE_SIZE];
} WoprPile;

static inline gboolean
wopr_pile_is_at (const WoprPile *pile, guint64 frame)
{
  return pile->end_frame == frame + 1;
}

/* FALSE if it has the same play on the same frame already, from another `occasion`: any number that
 * is alike for plays that were due at the same time. */
gboolean wopr_pile_add (WoprPile *pile, const WoprPlayRequest *request, guint64 occasion);

guint64 wopr_hash_numbers (guint64 key, const gdouble *numbers, guint count);
