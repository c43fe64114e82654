/* The plays that the music starts, for an event or for a part, and tracks: to release them
 * when their time is up, and to move their gain. Times and frames are the music's own. */
#pragma once

#include "dsp/cue/engine/admission.h"

#define WOPR_STEM_FADE_S 0.01

typedef struct {
  WoprAdmission *admission;
  gdouble next_release_s; /* no later than the first of them */
} WoprMusicPlays;

/* Fills in the rest of `request`, and starts it. NULL if the play is dropped, or left out because
 * its bus is paused without the music. */
WoprPlay *wopr_music_plays_start (WoprMusicPlays *self, WoprPlayRequest *request, guint64 frame);

/* `owner` is its part or its event. A held play is released at `release_s`. */
void wopr_music_plays_keep (
    WoprMusicPlays *self, WoprPlay *play, gconstpointer owner, gdouble release_s);

/* Releases those that are due at `next_release_s`. */
void wopr_music_plays_release_due (WoprMusicPlays *self, guint64 frame);

/* Releases an event's plays, or with NULL every note. */
void wopr_music_plays_release (WoprMusicPlays *self, gconstpointer owner, guint64 frame);

/* Releases the plays that wait for their event to come again, because it has been swapped out. */
void wopr_music_plays_release_untimed (WoprMusicPlays *self, guint64 frame);

/* For a change of tempo: each note keeps the beat of its end. */
void wopr_music_plays_retime (WoprMusicPlays *self, const WoprTempo *from, const WoprTempo *to);

void wopr_music_plays_set_gain (WoprMusicPlays *self, const WoprPart *part, gdouble gain);

/* Fades the stems of one part, or with NULL of all, out along a straight line. TRUE if any would
 * have sounded on. One that is fading by then keeps its fade. */
gboolean wopr_music_plays_fade_stems (WoprMusicPlays *self, const WoprPart *part, guint64 frame);

static inline WoprMixer *
wopr_music_plays_get_mixer (const WoprMusicPlays *self)
{
  return self->admission->plays->mixer;
}
