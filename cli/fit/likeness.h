/* How close a render is to the recording. */
#pragma once

#include "cli/fit/texture.h"

typedef struct {
  gdouble bands_db, worst_band_db, worst_band_hz; /* RMS and largest error of the third-octaves */
  guint n_tones, n_tones_kept;                    /* of the strongest few */
  gdouble texture_db;                             /* RMS error */
  gdouble recorded_correlation, rendered_correlation;
} WoprLikeness;

WoprLikeness wopr_likeness_measure (const WoprSpectrum *recorded, const WoprSpectrum *rendered,
    const WoprTexture *recorded_texture, const WoprTexture *rendered_texture);
