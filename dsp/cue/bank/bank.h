/* A design's bank at one rate and seed, and the worker thread that renders it. Any thread may call
 * anything. Apart from new, unref and wait, no call allocates, frees or waits for the worker. */
#pragma once

#include "dsp/cue/design/design.h"

typedef struct WoprBank WoprBank;

typedef struct {
  guint done, total; /* variants, of the sounds that are wanted */
  guint64 bytes;
  gdouble render_ms;
} WoprBankStats;

/* Starts on the sounds that are not lazy. Refuses a bank too big at this rate. */
WoprBank *wopr_bank_new (WoprDesign *design, guint64 seed, guint rate, GError **error);
WoprBank *wopr_bank_ref (WoprBank *bank);

/* The last one stops the worker, promptly, even in mid-render. */
void wopr_bank_unref (WoprBank *bank);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprBank, wopr_bank_unref)

/* Moves a sound, lazy, dropped or neither, to the front of the worker's queue. */
void wopr_bank_want (WoprBank *bank, guint sound);

/* Forgets a sound until it is wanted again. The worker frees its samples once nobody holds them. */
void wopr_bank_drop (WoprBank *bank, guint sound);

/* Variants are rendered in order, so those ready are 0 to this - 1. */
guint wopr_bank_count_ready (WoprBank *bank, guint sound);

/* Wants a sound, and waits for all its variants. FALSE if `*cancelled` is set first: set it
 * atomically, then call wopr_bank_wake (). */
gboolean wopr_bank_wait (WoprBank *bank, guint sound, const gint *cancelled);
/* FALSE too once the monotonic clock reaches the deadline. */
gboolean wopr_bank_wait_until (
    WoprBank *bank, guint sound, const gint *cancelled, gint64 deadline_us);
void wopr_bank_wake (WoprBank *bank);

/* NULL if it is not ready. The sample stays valid until it is released, which must come before the
 * last unref. A variant whose recipe passed a limit is a sample of no frames. */
const WoprSample *wopr_bank_hold (WoprBank *bank, guint sound, guint variant);
void wopr_bank_release (WoprBank *bank, const WoprSample *sample);

/* Every sound that is not lazy has been rendered once, or dropped. One atomic read. */
gboolean wopr_bank_is_complete (WoprBank *bank);

WoprBankStats wopr_bank_get_stats (WoprBank *bank);
