/* Keeps the most typical half minute of a recording of any length, as it streams past. */
#pragma once

#include "cli/fit/clip.h"

typedef struct WoprExcerpts WoprExcerpts;

typedef struct {
  WoprClip *clip;
  gdouble start_s, total_s;
  gboolean is_typical; /* most of the recording is like it */
} WoprExcerpt;

WoprExcerpts *wopr_excerpts_new (void);
void wopr_excerpts_free (WoprExcerpts *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprExcerpts, wopr_excerpts_free)

/* Takes interleaved stereo at WOPR_FIT_RATE. `power` is the mean square of the channels that it was
 * mixed from, which an excerpt is scaled to have: the hum plays every speaker at its level. */
void wopr_excerpts_push (WoprExcerpts *self, const gfloat *samples, gsize n_frames, gdouble power);

/* Call it once. The clip, which may be empty, lives as long as `self`. */
WoprExcerpt wopr_excerpts_finish (WoprExcerpts *self);
