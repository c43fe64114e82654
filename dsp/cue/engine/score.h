/* Plays the music: its sections with their notes and stems, and its events. It outlasts a swap of
 * the design. What it is given is in the stream's time, and what it keeps is in the music's. */
#pragma once

#include "dsp/cue/engine/parts.h"

typedef struct {
  WoprMusicPlays plays;
  WoprSequencer sequencer;
  WoprParts parts;
  WoprTempo tempo;        /* the mixer's, as it last saw it */
  guint64 params_version; /* likewise */
  guint64 n_starts;
  gboolean is_announced;  /* the current section */
  gboolean is_at_outset;  /* nothing has been played or asked for, so a design's `start` holds */
  gboolean has_faded_out; /* the stems, ahead of the section's end */
  gboolean is_finite;
  guint64 next_due; /* no later than the first frame with anything to do */

  /* The last start, in the stream's time, for what waits on the beat. NAN once it has been taken.
   */
  gdouble restart_s;
} WoprScore;

/* The design's `start` begins at once. */
void wopr_score_init (WoprScore *score, WoprAdmission *admission);

/* A name that the newest design lacks is ignored. */
void wopr_score_set_section (
    WoprScore *score, const gchar *name, WoprWhen when, gdouble time_s, guint64 frame);

/* Ends the section, if there is one. A play that is fading already keeps its fade. */
void wopr_score_abandon (WoprScore *score, gdouble time_s, guint64 frame);

/* After the mixer has swapped, while the old design is still there. */
void wopr_score_follow_swap (WoprScore *score);

/* The stems have been stopped, or are no longer where the beat is. */
void wopr_score_realign (WoprScore *score);

/* Does the first thing that is due before `end`, within the current block. With `is_last`, a finite
 * score ends with its section. FALSE if there is nothing. */
gboolean wopr_score_run_next (WoprScore *score, guint64 end, gboolean is_last);

/* Once for each block, after that: the ticks and the events. */
void wopr_score_advance_music (WoprScore *score);

/* The first frame at which either has anything to do. */
guint64 wopr_score_next_due (const WoprScore *score);

static inline gboolean
wopr_score_is_playing (const WoprScore *score)
{
  return score->sequencer.section != NULL;
}

/* FALSE is quick, and means that wopr_score_run_next () would do nothing. */
static inline gboolean
wopr_score_is_active (const WoprScore *score)
{
  return score->next_due != WOPR_FRAME_NEVER;
}
