/* The rules by which a play starts or is dropped. */
#pragma once

#include "dsp/cue/engine/plays.h"

typedef struct {
  WoprPlays *plays;
  guint64 seed;
  WoprRandom random;
  guint64 n_effect_plays;
} WoprAdmission;

typedef struct {
  guint id;
  const WoprCue *cue; /* of the newest instance */
  const gdouble *args;
  WoprPlayParameters parameters;
  gdouble fade_s;
  guint64 tag;
  gboolean is_event; /* the music asks for it, for an event or a part */
  gdouble time_s;
  guint64 frame; /* within the current block */

  /* For a part of a section. */
  const WoprPart *part;
  gdouble beat;
  WoprStemSection section; /* of a stem */
} WoprPlayRequest;

void wopr_admission_set_seed (WoprAdmission *admission, guint64 seed);

/* NULL if it is dropped. */
WoprPlay *wopr_admission_request (WoprAdmission *admission, const WoprPlayRequest *request);

/* By the design's number. */
static inline guint
wopr_request_get_bus (const WoprPlayRequest *request)
{
  if (request->part != NULL)
    return request->part->bus;
  return request->is_event ? request->cue->event_bus : request->cue->bus;
}
