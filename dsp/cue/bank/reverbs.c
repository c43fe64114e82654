#include "dsp/cue/bank/reverbs.h"

#include "dsp/core/units.h"
#include "dsp/cue/bank/impulse.h"

/* The low-pass rings 100 dB down in this many of its periods. */
#define RING_PERIODS 4.0

struct WoprReverbs {
  gdouble lowpass_hz;
  guint64 seed;
  guint rate;
  GHashTable *of_channel[2]; /* WoprReverbSpec to WoprResponse */
};

WoprReverbs *
wopr_reverbs_new (gdouble lowpass_hz, guint64 seed, guint rate)
{
  WoprReverbs *self = g_new (WoprReverbs, 1);

  *self = (WoprReverbs){.lowpass_hz = lowpass_hz, .seed = seed, .rate = rate};
  for (guint c = 0; c < G_N_ELEMENTS (self->of_channel); c++)
    self->of_channel[c] =
        g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) wopr_response_free);
  return self;
}

void
wopr_reverbs_free (WoprReverbs *reverbs)
{
  for (guint c = 0; c < G_N_ELEMENTS (reverbs->of_channel); c++)
    g_hash_table_unref (reverbs->of_channel[c]);
  g_free (reverbs);
}

/* Filtering the impulse once is the same as filtering everything that passes through it. */
static WoprResponse *
make_response (WoprReverbs *self, const WoprReverbSpec *spec, guint channel, const gint *cancelled)
{
  WoprBiquad lowpass =
      wopr_biquad_design (WOPR_FILTER_LOWPASS, self->lowpass_hz, WOPR_BANK_FILTER_Q, self->rate);
  WoprBiquadState state = {0};
  gsize frames, ring_frames = wopr_seconds_to_frames (RING_PERIODS / self->lowpass_hz, self->rate);
  g_autofree gfloat *impulse =
      wopr_impulse_new (spec, channel, self->seed, self->rate, &frames, cancelled);

  if (impulse == NULL)
    return NULL;
  impulse = g_renew (gfloat, impulse, frames + ring_frames);
  for (gsize i = 0; i < frames + ring_frames; i++)
    impulse[i] = wopr_biquad_step (&lowpass, &state, i < frames ? impulse[i] : 0);
  return wopr_response_new (impulse, frames + ring_frames, cancelled);
}

gboolean
wopr_reverbs_get (WoprReverbs *reverbs, const WoprReverbSpec *spec, guint n_channels,
    WoprResponse **responses, const gint *cancelled)
{
  for (guint c = 0; c < n_channels; c++) {
    WoprResponse *response = g_hash_table_lookup (reverbs->of_channel[c], spec);

    if (response == NULL) {
      response = make_response (reverbs, spec, c, cancelled);
      if (response == NULL)
        return FALSE;
      g_hash_table_insert (reverbs->of_channel[c], (gpointer) spec, response);
    }
    responses[c] = response;
  }
  return TRUE;
}
