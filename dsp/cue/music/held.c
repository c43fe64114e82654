#include "dsp/cue/music/held.h"

/* The layer's gain does the fading, so the envelope only has to stay out of its way. */
#define ENVELOPE_S 0.002

void
wopr_held_voices_init (
    WoprHeldVoices *held, WoprVoiceSpec model, guint n_voices, guint64 key, WoprBlockFormat format)
{
  model.held = TRUE;
  model.gain = 1;
  model.to_hz = model.freq_hz;
  model.attack_s = model.decay_s = model.glide_s = ENVELOPE_S;

  *held = (WoprHeldVoices){
      .pool = wopr_voice_pool_new (MAX (n_voices, 1), format.rate, format.block_frames),
      .voices = g_new (WoprVoiceSpec, n_voices),
      .n_voices = n_voices,
      .key = key,
  };
  for (guint i = 0; i < n_voices; i++)
    held->voices[i] = model;
}

void
wopr_held_voices_clear (WoprHeldVoices *held)
{
  wopr_voice_pool_free (held->pool);
  g_free (held->voices);
}

void
wopr_held_voices_set_targets (WoprHeldVoices *held, gboolean moved, gdouble smooth_s)
{
  if (held->group != NULL && (moved || smooth_s != held->smooth_s))
    wopr_voice_group_retune (held->group, held->voices, smooth_s);
  held->smooth_s = smooth_s;
}

void
wopr_held_voices_restart (WoprHeldVoices *held, guint64 frame)
{
  WoprVoiceGroupSetup setup = {
      .speed = 1, .gains = {.planes = {1, 1}}, .noise_key = wopr_hash (held->key, frame)};

  if (held->group != NULL)
    wopr_voice_pool_close (held->pool, held->group);
  held->group = wopr_voice_pool_start (held->pool, &setup, held->voices, held->n_voices);
}

void
wopr_held_voices_render (WoprHeldVoices *held, WoprBlock *out)
{
  wopr_voice_pool_render (held->pool, out, out != NULL ? WOPR_ALL_BUSES : 0);
}

void
wopr_send_mid (WoprBlock *block)
{
  for (guint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
    block->send[i] = 0.5F * (block->planes[0][i] + block->planes[1][i]);
}
