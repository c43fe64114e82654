/* Where the music is in its section, and what comes next there. It counts in beats from the
 * section's start, and the tempo that it shares with the rest of the music gives their times. */
#pragma once

#include "dsp/cue/design/section.h"
#include "dsp/cue/music/tempo.h"

typedef enum {
  WOPR_WHEN_NOW,
  WOPR_WHEN_BEAT,
  WOPR_WHEN_BAR,
  WOPR_WHEN_END,
} WoprWhen;

/* What falls on one beat comes in this order. */
typedef enum {
  WOPR_ITEM_CHANGE, /* the section gives way to `following` */
  WOPR_ITEM_BEAT,
  WOPR_ITEM_NOTE,
} WoprItemKind;

typedef struct {
  WoprItemKind kind;
  gdouble beat;

  /* Of a note. */
  guint part;
  guint64 index; /* it counts on through the repeats of its pattern */
  const WoprNote *note;
  gdouble end_beat;
} WoprItem;

typedef struct {
  const WoprSection *section;   /* NULL while none plays */
  const WoprSection *following; /* or NULL */
  guint change_beat;
  gboolean is_change_asked; /* and not the section's own `next` */
  WoprWhen when;

  guint next_beat;
  WoprItem notes[WOPR_MAX_PARTS]; /* the next of each part; at an infinite beat if it has none */
} WoprSequencer;

/* From the first item at or after `beat`. `section` may be NULL. */
void wopr_sequencer_start (WoprSequencer *sequencer, const WoprSection *section, gdouble beat);

/* Has `following` take over at the first such line that has yet to be played. */
void wopr_sequencer_ask (WoprSequencer *sequencer, const WoprSection *following, WoprWhen when);

/* While a section plays. */
WoprItem wopr_sequencer_peek (const WoprSequencer *sequencer);

/* Moves past a beat or a note. */
void wopr_sequencer_pass (WoprSequencer *sequencer, const WoprItem *item);
