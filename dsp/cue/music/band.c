/* A band of noise is one `noise` voice, held; or with a width, one on each side. */
#include "dsp/cue/music/held.h"

typedef struct {
  const WoprLayerSpec *spec;
  WoprHeldVoices held;
} Band;

static gpointer
band_make (const WoprLayerSpec *spec, guint64 key, WoprBlockFormat format)
{
  Band *self = g_new (Band, 1);
  WoprVoiceSpec model = {
      .kind = WOPR_VOICE_NOISE, .freq_hz = 1000, .q = 1, .noise.filter = spec->band.filter};

  self->spec = spec;
  wopr_held_voices_init (&self->held, model, spec->width != NULL ? 2 : 1, key, format);
  if (spec->width != NULL) {
    self->held.voices[0].pan = -1;
    self->held.voices[1].pan = 1;
  }
  return self;
}

static void
band_free (gpointer source)
{
  Band *self = source;

  wopr_held_voices_clear (&self->held);
  g_free (self);
}

static void
band_set_format (gpointer source, WoprBlockFormat format)
{
  Band *self = source;

  wopr_voice_pool_set_rate (self->held.pool, format.rate, format.block_frames);
}

static void
band_set_targets (gpointer source, WoprEvalContext *context, gdouble smooth_s)
{
  Band *self = source;
  WoprVoiceSpec *voice = self->held.voices;
  gdouble old_hz = voice->freq_hz, old_q = voice->q;

  wopr_eval_into (context, self->spec->band.freq_hz, WOPR_RANGE_FILTER, &voice->freq_hz);
  wopr_eval_into (context, self->spec->band.q, WOPR_RANGE_Q, &voice->q);
  for (WoprVoiceSpec *each = voice; each < voice + self->held.n_voices; each++) {
    each->freq_hz = each->to_hz = voice->freq_hz;
    each->q = voice->q;
  }
  wopr_held_voices_set_targets (
      &self->held, voice->freq_hz != old_hz || voice->q != old_q, smooth_s);
}

static void
band_restart (gpointer source, guint64 frame)
{
  Band *self = source;

  wopr_held_voices_restart (&self->held, frame);
}

static void
band_render (gpointer source, guint64 frame, gdouble smooth_s, WoprBlock *out)
{
  Band *self = source;

  wopr_held_voices_render (&self->held, out);
  if (out != NULL)
    wopr_send_mid (out);
}

const WoprLayerSource wopr_band_source = {band_make, band_free, band_set_format, band_set_targets,
    band_restart, band_render, NULL, NULL, NULL};
