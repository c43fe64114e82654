/* Sounds the parts of the current section: their notes, their stems and their gains. Times and
 * frames are the music's own. */
#pragma once

#include "dsp/cue/engine/music-plays.h"
#include "dsp/cue/music/sequencer.h"

typedef struct {
  WoprMusicPlays *plays;
  const WoprSection *section; /* or NULL */
  guint64 key;
  guint64 stems_on;     /* a bit for each part whose `if` held as the section started */
  guint64 stems_paused; /* and for each whose bus is paused without the music */
  guint64 stems_due;    /* and for each that has yet to start or join */
  gdouble stems_due_s;  /* when those should; infinite once they have */
  gboolean is_repeat, fades_in;
  gdouble gains_due_s;
  gdouble gains[WOPR_MAX_PARTS];
} WoprParts;

/* `section`, which may be NULL, starts at this time. `key` decides its draws. */
void wopr_parts_begin (
    WoprParts *parts, const WoprSection *section, guint64 key, gdouble time_s, guint64 frame);

/* `section` is the new design's, and is under way. The notes that sound go on. */
void wopr_parts_carry_on (WoprParts *parts, const WoprSection *section, gdouble time_s);

/* Has the stems join again, where the beat is. */
void wopr_parts_realign (WoprParts *parts, gdouble time_s);

/* Does that for each stem whose own bus has been paused or resumed. TRUE if there is one. */
gboolean wopr_parts_follow_pauses (WoprParts *parts, gdouble time_s);

/* For when they are due. Stems that are not ready fall due again. */
void wopr_parts_start_stems (WoprParts *parts, guint64 frame);
void wopr_parts_read_gains (WoprParts *parts, gdouble time_s);

void wopr_parts_play_note (WoprParts *parts, const WoprItem *item, guint64 frame);

/* Asks the bank for the lazy sounds of a section that is to come, which may be NULL. */
void wopr_parts_prepare (const WoprParts *parts, const WoprSection *section);
