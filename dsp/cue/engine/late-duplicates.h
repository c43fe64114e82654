/* Finds the identical plays that a pause of the pipeline or a stall has put on one frame. */
#pragma once

#include "dsp/cue/engine/admission.h"

#define WOPR_MAX_LATE_PLAYS 512

/* All zeros is empty. With more different plays on a frame than fit, the rest are let through. */
typedef struct {
  guint64 end_frame; /* one past the frame that it is of */
  guint n_entries;
  struct {
    guint64 signature, due_key;
  } entries[WOPR_MAX_LATE_PLAYS];
} WoprLateDuplicates;

static inline gboolean
wopr_late_duplicates_are_at (const WoprLateDuplicates *late, guint64 frame)
{
  return late->end_frame == frame + 1;
}

/* FALSE if it has the same play on the same frame already, with another `due_key`: any number that
 * is alike for plays that were due at the same time. */
gboolean wopr_late_duplicates_add (
    WoprLateDuplicates *late, const WoprPlayRequest *request, guint64 due_key);

guint64 wopr_hash_numbers (guint64 key, const gdouble *numbers, guint count);
