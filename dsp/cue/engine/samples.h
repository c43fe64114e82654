/* Picks the samples for a play's bank parts, and keeps them in memory while it sounds. */
#pragma once

#include "dsp/cue/design/planner.h"
#include "dsp/cue/engine/instance.h"
#include "dsp/cue/engine/notifier.h"

typedef struct WoprHold {
  struct WoprHold *next;
  const WoprSample *sample;
  guint sound;
  gint8 variant_before;
  WoprSample looped; /* the sample with a loop, for a stem */
  guint64 serial;    /* of the repeat that plays it, or 0 */

  /* For a file that streams, or could not be read. */
  GList link; /* in `watched` */
  const WoprDesign *design;
  const WoprImport *import;
  WoprStream *stream;
  const gchar *failure; /* yet to be told */
} WoprHold;

typedef struct {
  WoprHold *holds;
  guint capacity, n_touched;
  WoprHold *spare;
  GQueue watched;
  const WoprInterrupt *wait; /* with this, a sound that is not ready is waited for */
} WoprSamples;

typedef enum {
  WOPR_SAMPLES_PICKED,
  WOPR_SAMPLES_NONE_READY,
  WOPR_SAMPLES_ONLY_LAST_READY,
  WOPR_SAMPLES_TOO_MANY,
  WOPR_SAMPLES_TOO_MANY_STREAMS,
} WoprSamplesResult;

void wopr_samples_init (WoprSamples *samples, guint capacity, const WoprInterrupt *wait);
void wopr_samples_clear (WoprSamples *samples);

/* Fills in the plan's bank parts, and lists what it holds in `*held`, whatever the result.
 * `*missing` is the name of a sound that is not ready. */
WoprSamplesResult wopr_samples_pick (WoprSamples *samples, WoprInstance *instance,
    const WoprCueValues *values, WoprRandom *random, WoprPlan *plan, WoprHold **held,
    const gchar **missing);

/* Tells what has gone wrong with the files of the samples that are held. */
void wopr_samples_report (WoprSamples *samples, WoprNotifier *notifier);

void wopr_samples_release (WoprSamples *samples, WoprInstance *instance, WoprHold *held);

/* Puts the holds of one time of a repeat before those of its play, and releases those of the times
 * before `oldest`. */
void wopr_samples_renew (WoprSamples *samples, WoprInstance *instance, WoprHold **held,
    WoprHold *fresh, guint64 serial, guint64 oldest);

/* Gives each part that got no sample the one that the play started with, if it has that sound. */
void wopr_samples_reuse (const WoprHold *held, WoprPlan *plan);

/* Releases the samples of a play that never sounded, which so do not count as the last played. */
void wopr_samples_put_back (WoprSamples *samples, WoprInstance *instance, WoprHold *held);
