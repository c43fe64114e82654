/* The envelope of a clip's left channel in each band of the noise, and how it fluctuates. */
#pragma once

#include "cli/fit/model.h"

#define WOPR_ENVELOPE_DECIMATION 32
#define WOPR_ENVELOPE_RATE 1500
G_STATIC_ASSERT (WOPR_ENVELOPE_RATE == WOPR_FIT_RATE / WOPR_ENVELOPE_DECIMATION);

/* A spectrum of an envelope has this many bins to a Hz. */
#define WOPR_ENVELOPE_BINS_PER_HZ 4
#define WOPR_ENVELOPE_BINS (WOPR_ENVELOPE_BINS_PER_HZ * WOPR_ENVELOPE_RATE / 2 + 1)

typedef struct {
  gsize length;
  gboolean *is_known;            /* not in a gap, nor close to one or to an end */
  gfloat *bands[WOPR_FIT_BANDS]; /* over its mean, less 1; 0 where it is not known */
  gdouble means[WOPR_FIT_BANDS]; /* on one scale */
  gdouble known_s;
} WoprEnvelopes;

/* `is_cut`, unless it is NULL, says for each bin of 1 Hz whether to take it out of the sound. */
WoprEnvelopes *wopr_envelopes_new (const WoprClip *clip, const gboolean *is_cut);
void wopr_envelopes_free (WoprEnvelopes *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprEnvelopes, wopr_envelopes_free)

/* Bins that add up to the envelope's variance, from windows of at most `window_s`, up to 4. */
gdouble *wopr_envelopes_spectrum (const WoprEnvelopes *self, guint band, guint window_s);

/* The share of a fluctuation's amplitude that an envelope keeps. */
gdouble wopr_envelope_response (gdouble freq_hz);

/* Takes a pulse's gain out of one sample. Pulses multiply, so the next is looked for in the rest.
 */
static inline void
wopr_envelopes_divide (WoprEnvelopes *self, guint band, gsize index, gdouble gain)
{
  gfloat *sample = &self->bands[band][index];

  if (self->is_known[index])
    *sample = (gfloat) ((*sample + 1 - gain) / fmax (gain, 0.5));
}
