/* How much each band's level fluctuates, in octaves of the fluctuation's rate. */
#pragma once

#include "cli/fit/model.h"

#define WOPR_TEXTURE_OCTAVES 11

/* A level that varies by under 3% is heard as steady, so this is added to every variance. */
#define WOPR_TEXTURE_FLOOR 0.001

typedef struct {
  gdouble variance[WOPR_FIT_BANDS][WOPR_TEXTURE_OCTAVES]; /* of the envelope over its mean */
  gboolean is_heard[WOPR_FIT_BANDS];
  gdouble seconds; /* that were measured */
} WoprTexture;

WoprTexture wopr_texture_measure (const WoprClip *clip);

/* The inverse of the variance that chance gives to the difference between two textures. */
gdouble wopr_texture_weight (
    const WoprTexture *self, const WoprTexture *other, guint band, guint octave);

/* Where an octave starts: from 0.19 Hz, and the last ends at 384 Hz. */
static inline gdouble
wopr_texture_octave_hz (guint octave)
{
  return ldexp (0.1875, (gint) octave);
}
