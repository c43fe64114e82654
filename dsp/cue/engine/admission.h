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
  gboolean is_event; /* of the music */
  gdouble time_s;
  guint64 frame; /* within the block in hand */
} WoprPlayRequest;

void wopr_admission_set_seed (WoprAdmission *admission, guint64 seed);
void wopr_admission_request (WoprAdmission *admission, const WoprPlayRequest *request);
