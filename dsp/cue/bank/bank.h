/* A design's bank at one rate and seed, and the thread that renders it. Any thread may call
 * anything, but that thread is niced, so a live stream uses only the calls that take no lock. */
#pragma once

#include "dsp/core/interrupt.h"
#include "dsp/cue/design/design.h"

typedef struct WoprBank WoprBank;

/* What a bank is made from. */
typedef struct {
  WoprDesign *design;
  guint64 seed;
  guint rate;
} WoprBankKey;

typedef struct {
  guint done, total; /* variants, of the sounds that are wanted */
  guint64 bytes;
  gdouble render_ms;
} WoprBankStats;

/* Starts on the sounds that are not lazy. Refuses a bank too big at this rate. */
WoprBank *wopr_bank_new (WoprDesign *design, guint64 seed, guint rate, GError **error);
WoprBank *wopr_bank_ref (WoprBank *bank);
void wopr_bank_unref (WoprBank *bank);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprBank, wopr_bank_unref)

/* Ends the thread, even in mid-render, and drops every sound for good. The last unref does too. */
void wopr_bank_stop (WoprBank *bank);

/* Moves a sound, lazy, dropped or neither, to the front of the queue. */
void wopr_bank_want (WoprBank *bank, guint sound);

/* Forgets a sound until it is wanted again, and frees those of its samples that are not held. */
void wopr_bank_drop (WoprBank *bank, guint sound);

/* Wants the sounds that were requested, and frees the dropped samples that were released. */
void wopr_bank_update (WoprBank *bank);

/* Wants a sound, and waits for all its variants. FALSE if interrupted, or the bank is stopped. */
gboolean wopr_bank_wait (WoprBank *bank, guint sound, const WoprInterrupt *interrupt);

WoprBankStats wopr_bank_get_stats (WoprBank *bank);

/* The rest take no lock. */

const WoprBankKey *wopr_bank_get_key (const WoprBank *bank);

/* Every sound that is not lazy has been rendered once, or dropped. */
gboolean wopr_bank_is_complete (WoprBank *bank);

/* Variants are rendered in order, so those ready are 0 to this - 1. */
guint wopr_bank_count_ready (WoprBank *bank, guint sound);

/* Has the next wopr_bank_update () want the sound. */
void wopr_bank_request (WoprBank *bank, guint sound);

/* NULL if it is not ready. The sample stays valid until it is released, which must come before the
 * last unref. A variant whose recipe passed a limit is a sample of no frames. */
const WoprSample *wopr_bank_hold (WoprBank *bank, guint sound, guint variant);

/* TRUE if that leaves a sample for wopr_bank_update () to free. */
gboolean wopr_bank_release (const WoprSample *sample);
