/* Follows a cycle's position through a recording, as its speed wanders. */
#pragma once

#include "cli/fit/frames.h"

/* One harmonic of the cycle in one signal. */
typedef struct {
  const WoprFrames *frames;
  guint number;
} WoprHarmonic;

typedef struct {
  guint n_frames;
  gdouble *turns; /* at each frame */
} WoprTrack;

/* A harmonic's mean, with the cycle's position taken out of its phase. */
typedef struct {
  double complex mean;
  gdouble variance; /* of the mean */
} WoprLock;

/* `harmonics` is of WoprHarmonic, and has at least one. Some may be only noise. */
WoprTrack *wopr_track_new (gdouble freq_hz, const GArray *harmonics);
void wopr_track_free (WoprTrack *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprTrack, wopr_track_free)

gdouble wopr_track_mean_hz (const WoprTrack *self);
gdouble wopr_track_turns_at (const WoprTrack *self, gdouble time_s);
WoprLock wopr_track_lock (const WoprTrack *self, WoprHarmonic harmonic);

/* How many bends the track can make, each of which can fit noise. */
gdouble wopr_track_freedom (const WoprTrack *self);

/* Noise passes x with a chance of about exp (-x). */
static inline gdouble
wopr_lock_evidence (WoprLock lock)
{
  return creal (lock.mean * conj (lock.mean)) / lock.variance;
}
