/* From a recording in memory to a profile. */
#pragma once

#include "cli/fit/likeness.h"
#include "cli/fit/steady.h"

#define WOPR_FIT_MIN_S 2

typedef struct {
  gchar *yaml;
  WoprFitModel *model;
  WoprSpectrum *recorded, *rendered;
  WoprSteadiness steadiness;
  WoprLikeness likeness;
  gdouble peak;          /* of the render; full scale is 1 */
  gboolean is_one_sided; /* a channel was all but silent, and the other stood for both */
} WoprFit;

/* Changes the clip. Refuses one that is silent or short, in words that follow its file's name. */
WoprFit *wopr_fit_new (WoprClip *clip, const gchar *name, GError **error);
void wopr_fit_free (WoprFit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprFit, wopr_fit_free)
