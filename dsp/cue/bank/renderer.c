#include "dsp/cue/bank/renderer.h"

#include "dsp/core/units.h"
#include "dsp/cue/bank/reverbs.h"
#include "dsp/cue/bank/sample.h"
#include "dsp/cue/bank/saturator.h"
#include "dsp/cue/design/planner.h"
#include "dsp/cue/voice/pool.h"

#include <string.h>

#define BLOCK_FRAMES WOPR_BLOCK_MAX_FRAMES
#define DRY_CHUNK_FRAMES 1024 /* with a reverb, its response sets the length */
#define LEAD_FRAMES WOPR_SATURATOR_DELAY_FRAMES

G_STATIC_ASSERT (LEAD_FRAMES >= WOPR_SAMPLE_MARGIN_FRAMES);

struct WoprBankRenderer {
  const WoprDesign *design;
  guint64 seed;
  guint rate;
  WoprPlanner *planner;
  WoprReverbs *reverbs;
  WoprBiquad highpass, lowpass;
};

typedef struct {
  gfloat *dry, *wet; /* a chunk of the input to each path */
  WoprSaturator *saturator;
  WoprBiquadState highpass, lowpass;
  WoprConvolver *convolver; /* NULL is dry */
} Channel;

/* One variant in the making. It goes a chunk at a time, so only the result is as long as the sound.
 */
typedef struct {
  const WoprBankSound *sound;
  const gint *cancelled;
  WoprVoicePool *pool;
  WoprVoiceGroup *voices;
  guint chunk_frames;
  Channel channels[2];
  WoprRoughSample rough;
} Session;

WoprBankRenderer *
wopr_bank_renderer_new (const WoprDesign *design, guint64 seed, guint rate)
{
  const WoprBankSpec *bank = &design->bank;
  WoprBankRenderer *self = g_new (WoprBankRenderer, 1);

  *self = (WoprBankRenderer){
      .design = design,
      .seed = seed,
      .rate = rate,
      .planner = wopr_planner_new (),
      .reverbs = wopr_reverbs_new (bank->reverb_lowpass_hz, seed, rate),
      .highpass =
          wopr_biquad_design (WOPR_FILTER_HIGHPASS, bank->highpass_hz, WOPR_BANK_FILTER_Q, rate),
      .lowpass =
          wopr_biquad_design (WOPR_FILTER_LOWPASS, bank->lowpass_hz, WOPR_BANK_FILTER_Q, rate),
  };
  return self;
}

void
wopr_bank_renderer_free (WoprBankRenderer *renderer)
{
  wopr_planner_free (renderer->planner);
  wopr_reverbs_free (renderer->reverbs);
  g_free (renderer);
}

/* A pool of its own, since the lanes that voices land in decide how their sum is rounded. */
static void
start_voices (WoprBankRenderer *self, Session *session, guint variant)
{
  guint64 bank_key = wopr_hash (self->seed, wopr_hash_text ("bank"));
  guint64 key = wopr_hash (wopr_hash (bank_key, wopr_hash_text (session->sound->name)), variant);
  WoprRandom random = wopr_random_from_seed (wopr_hash (key, 0));
  WoprVoiceGroupSetup setup = {.speed = 1, .gains = {1, {1, 1}}, .noise_key = wopr_hash (key, 1)};
  WoprPlan plan = {0};

  if (!wopr_planner_expand_sound (
          self->planner, self->design, session->sound, variant, &random, &plan))
    plan.n_voices = 0;
  session->pool = wopr_voice_pool_new (MAX (plan.n_voices, 1), self->rate, BLOCK_FRAMES);
  session->voices = wopr_voice_pool_start (session->pool, &setup, plan.voices, plan.n_voices);
}

static gboolean
open_channels (WoprBankRenderer *self, Session *session)
{
  const WoprBankSound *sound = session->sound;
  WoprResponse *responses[2] = {NULL, NULL};

  session->chunk_frames = DRY_CHUNK_FRAMES;
  if (sound->reverb != NULL && sound->wet != 0) {
    if (!wopr_reverbs_get (
            self->reverbs, sound->reverb, sound->channels, responses, session->cancelled))
      return FALSE;
    session->chunk_frames = wopr_response_get_chunk_frames (responses[0]);
  }

  g_assert (sound->channels <= G_N_ELEMENTS (responses));
  for (guint c = 0; c < sound->channels; c++) {
    session->channels[c] = (Channel){
        .dry = g_new (gfloat, session->chunk_frames),
        .wet = g_new (gfloat, session->chunk_frames),
        .saturator = wopr_saturator_new (sound->drive),
        .convolver = responses[c] != NULL ? wopr_convolver_new (responses[c]) : NULL,
    };
    /* The last chunk may start at the very end, and its reverb spills into one more. */
    session->rough.channels[c] =
        g_new0 (gfloat, session->rough.frames + 2 * (LEAD_FRAMES + session->chunk_frames));
  }
  return TRUE;
}

static void
session_clear (Session *session)
{
  for (guint c = 0; c < G_N_ELEMENTS (session->channels); c++) {
    g_free (session->channels[c].dry);
    g_free (session->channels[c].wet);
    g_free (session->channels[c].saturator);
    g_clear_pointer (&session->channels[c].convolver, wopr_convolver_free);
    g_free (session->rough.channels[c]);
  }
  g_clear_pointer (&session->pool, wopr_voice_pool_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Session, session_clear)

static void
keep_block (Channel *channel, guint at, const gfloat *voices, const gfloat *sends)
{
  gfloat wet[BLOCK_FRAMES];

  for (guint i = 0; i < BLOCK_FRAMES; i++)
    wet[i] = voices[i] + sends[i];
  memcpy (channel->dry + at, voices, sizeof wet);
  memcpy (channel->wet + at, wet, sizeof wet);
}

/* The convolver's rounding spreads over its whole chunk, so a voice that starts after the end
 * would show in the sample. */
static void
silence_from (WoprBlock *block, guint frame)
{
  for (guint i = frame; i < BLOCK_FRAMES; i++)
    block->planes[0][i] = block->planes[1][i] = block->send[i] = 0;
}

/* Fills the channels' inputs. A block of a thousand voices is slow, so each one looks for a cancel.
 */
static gboolean
record_chunk (Session *session, guint start)
{
  for (guint at = 0; at < session->chunk_frames; at += BLOCK_FRAMES) {
    WoprBlock block;

    wopr_block_clear (&block, 2);
    if (g_atomic_int_get (session->cancelled))
      return FALSE;
    if (start + at < session->rough.frames && !wopr_voice_group_is_done (session->voices)) {
      wopr_voice_pool_render (session->pool, &block, WOPR_ALL_BUSES);
      silence_from (&block, session->rough.frames - (start + at));
    }
    for (guint c = 0; c < session->sound->channels; c++)
      keep_block (&session->channels[c], at, block.planes[c], block.send);
  }
  return TRUE;
}

static void
add_dry (const WoprBankRenderer *self, Channel *channel, guint frames, gfloat *out)
{
  WoprBiquadState highpass = channel->highpass, lowpass = channel->lowpass;

  wopr_saturator_process (channel->saturator, channel->dry, frames);
  for (guint i = 0; i < frames; i++)
    out[i] += wopr_biquad_step (
        &self->lowpass, &lowpass, wopr_biquad_step (&self->highpass, &highpass, channel->dry[i]));
  channel->highpass = highpass;
  channel->lowpass = lowpass;
}

static gboolean
record (const WoprBankRenderer *self, Session *session)
{
  guint end = LEAD_FRAMES + session->rough.frames;

  for (guint at = 0; at < end; at += session->chunk_frames) {
    guint frames = MIN (end - at, session->chunk_frames);
    gboolean voices_ended = wopr_voice_group_is_done (session->voices);

    if (!record_chunk (session, at))
      return FALSE;
    for (guint c = 0; c < session->sound->channels; c++) {
      Channel *channel = &session->channels[c];
      gfloat *out = session->rough.channels[c] + at;

      /* The saturator delays the dry path by the lead, so the wet one is written that much later.
       */
      add_dry (self, channel, frames, out);
      if (channel->convolver != NULL)
        wopr_convolver_add (channel->convolver, voices_ended ? NULL : channel->wet,
            session->sound->wet, out + LEAD_FRAMES);
    }
  }
  return TRUE;
}

gboolean
wopr_bank_renderer_render (WoprBankRenderer *renderer, const WoprBankSound *sound, guint variant,
    const gint *cancelled, WoprSample *sample)
{
  const WoprBankSpec *bank = &renderer->design->bank;
  g_auto (Session) session = {.sound = sound, .cancelled = cancelled};

  session.rough = (WoprRoughSample){
      .lead_frames = LEAD_FRAMES,
      .frames = wopr_seconds_to_frames (sound->duration_s, renderer->rate),
      .rate = renderer->rate,
  };
  start_voices (renderer, &session, variant);
  if (!open_channels (renderer, &session) || !record (renderer, &session))
    return FALSE;
  *sample = wopr_sample_finish (&session.rough, bank->trim_floor, bank->trim_fade_s);
  return TRUE;
}
