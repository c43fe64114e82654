#include "dsp/cue/bank/renderer.h"

#include "dsp/core/units.h"
#include "dsp/cue/bank/reverbs.h"
#include "dsp/cue/bank/sample.h"
#include "dsp/cue/bank/saturator.h"
#include "dsp/cue/voice/pool.h"

#include <string.h>

#define BLOCK_FRAMES WOPR_BLOCK_MAX_FRAMES
#define DRY_CHUNK_FRAMES 1024 /* with a reverb, its response sets the length */
#define LEAD_FRAMES WOPR_SATURATOR_DELAY_FRAMES
/* Where an import with no chain is cut: -100 dB. */
#define SILENCE_FLOOR 1e-5

/* The start of a streamed file is kept, so that a play need not wait for the disk. That is a third
 * of a second, or less if there are so many that they would pass 32 MiB in stereo. */
#define HEAD_FRAMES 16384
#define ALL_HEADS_FRAMES (4 * 1024 * 1024)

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
  WoprRawSample raw;
} Job;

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

guint64
wopr_bank_plan_variant (WoprPlanner *planner, const WoprDesign *design, guint64 seed,
    const WoprBankSound *sound, guint variant, WoprPlan *plan)
{
  guint64 bank_key = wopr_hash (seed, wopr_hash_text ("bank"));
  guint64 key = wopr_hash (wopr_hash (bank_key, wopr_hash_text (sound->name)), variant);
  WoprRandom random = wopr_random_from_seed (wopr_hash (key, 0));

  wopr_planner_expand_sound (planner, design, sound, variant, &random, plan);
  return wopr_hash (key, 1);
}

static gboolean
open_channels (WoprBankRenderer *self, Job *job)
{
  const WoprBankSound *sound = job->sound;
  WoprResponse *responses[2] = {NULL, NULL};

  job->chunk_frames = DRY_CHUNK_FRAMES;
  if (sound->reverb != NULL && sound->wet != 0) {
    if (!wopr_reverbs_get (
            self->reverbs, sound->reverb, sound->channels, responses, job->cancelled))
      return FALSE;
    job->chunk_frames = wopr_response_get_chunk_frames (responses[0]);
  }

  g_assert (sound->channels <= G_N_ELEMENTS (responses));
  for (guint c = 0; c < sound->channels; c++) {
    job->channels[c] = (Channel){
        .dry = g_new (gfloat, job->chunk_frames),
        .wet = g_new (gfloat, job->chunk_frames),
        .saturator = wopr_saturator_new (sound->drive),
        .convolver = responses[c] != NULL ? wopr_convolver_new (responses[c]) : NULL,
    };
    /* The last chunk may start at the very end, and its reverb spills into one more. */
    job->raw.channels[c] = g_new0 (gfloat, job->raw.frames + 2 * (LEAD_FRAMES + job->chunk_frames));
  }
  return TRUE;
}

static void
job_clear (Job *job)
{
  for (guint c = 0; c < G_N_ELEMENTS (job->channels); c++) {
    g_free (job->channels[c].dry);
    g_free (job->channels[c].wet);
    g_free (job->channels[c].saturator);
    g_clear_pointer (&job->channels[c].convolver, wopr_convolver_free);
    g_free (job->raw.channels[c]);
  }
  g_clear_pointer (&job->pool, wopr_voice_pool_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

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
render_voices (Job *job, guint start)
{
  for (guint at = 0; at < job->chunk_frames; at += BLOCK_FRAMES) {
    WoprBlock block;

    wopr_block_clear (&block, 2);
    if (g_atomic_int_get (job->cancelled))
      return FALSE;
    if (start + at < job->raw.frames && !wopr_voice_group_is_done (job->voices)) {
      wopr_voice_pool_render (job->pool, &block, WOPR_ALL_BUSES);
      silence_from (&block, job->raw.frames - (start + at));
    }
    for (guint c = 0; c < job->sound->channels; c++)
      keep_block (&job->channels[c], at, block.planes[c], block.send);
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

/* With no chain there are no filters, and with no drive only the saturator's delay. */
static void
add_unfiltered (Channel *channel, gboolean saturates, guint frames, gfloat *out)
{
  if (saturates)
    wopr_saturator_process (channel->saturator, channel->dry, frames);
  else
    out += LEAD_FRAMES;
  for (guint i = 0; i < frames; i++)
    out[i] += channel->dry[i];
}

static gboolean
render_chunks (const WoprBankRenderer *self, Job *job)
{
  guint end = LEAD_FRAMES + job->raw.frames;

  for (guint at = 0; at < end; at += job->chunk_frames) {
    guint frames = MIN (end - at, job->chunk_frames);
    gboolean voices_ended = wopr_voice_group_is_done (job->voices);

    if (!render_voices (job, at))
      return FALSE;
    for (guint c = 0; c < job->sound->channels; c++) {
      Channel *channel = &job->channels[c];
      gfloat *out = job->raw.channels[c] + at;

      /* The saturator delays the dry path by the lead, so the wet one is written that much later.
       */
      if (job->sound->has_chain)
        add_dry (self, channel, frames, out);
      else
        add_unfiltered (channel, job->sound->drive != 0, frames, out);
      if (channel->convolver != NULL)
        wopr_convolver_add (channel->convolver, voices_ended ? NULL : channel->wet, job->sound->wet,
            out + LEAD_FRAMES);
    }
  }
  return TRUE;
}

/* Voices, and the loop that their sample is to have. */
typedef struct {
  const WoprVoiceSpec *voices;
  guint n_voices;
  guint64 noise_key;
  gdouble loop_start_s, loop_end_s;
} Input;

static gboolean
render_input (WoprBankRenderer *self, const WoprBankSound *sound, Input input,
    const gint *cancelled, WoprSample *sample)
{
  const WoprBankSpec *bank = &self->design->bank;
  g_auto (Job) job = {.sound = sound, .cancelled = cancelled};
  WoprVoiceGroupSetup setup = {.speed = 1, .gains = {1, {1, 1}}, .noise_key = input.noise_key};

  job.raw = (WoprRawSample){
      .lead_frames = LEAD_FRAMES,
      .frames = wopr_seconds_to_frames (sound->duration_s, self->rate),
      .rate = self->rate,
      .keeps_level = !sound->has_chain,
  };
  if (input.loop_end_s > 0)
    job.raw.min_frames = wopr_seconds_to_frames (
        input.loop_end_s + WOPR_LOOP_FADE_S + bank->trim_fade_s, self->rate);
  /* A pool of its own, since the lanes that voices land in decide how their sum is rounded. */
  job.pool = wopr_voice_pool_new (MAX (input.n_voices, 1), self->rate, BLOCK_FRAMES);
  job.voices = wopr_voice_pool_start (job.pool, &setup, input.voices, input.n_voices);
  if (!open_channels (self, &job) || !render_chunks (self, &job))
    return FALSE;
  *sample = sound->has_chain ? wopr_sample_finish (&job.raw, bank->trim_floor, bank->trim_fade_s)
                             : wopr_sample_finish (&job.raw, SILENCE_FLOOR, 0);
  wopr_sample_set_loop (sample, input.loop_start_s, input.loop_end_s);
  return TRUE;
}

static gboolean
render_recipe (WoprBankRenderer *self, const WoprBankSound *sound, guint variant,
    const gint *cancelled, WoprSample *sample)
{
  WoprPlan plan = {0};
  guint64 key =
      wopr_bank_plan_variant (self->planner, self->design, self->seed, sound, variant, &plan);
  Input input = {plan.voices, plan.n_voices, key, sound->loop_start_s, sound->loop_end_s};

  if (!render_input (self, sound, input, cancelled, sample))
    return FALSE;
  sample->warning.text = plan.failure;
  if (plan.failure == NULL && plan.n_warnings > 0) {
    sample->warning.line = plan.warnings->line;
    sample->warning.column = plan.warnings->column;
    sample->warning.text = plan.warnings->text;
  }
  return TRUE;
}

/* One that fails has no frames. */
static WoprSample
load_import (
    const WoprBankRenderer *self, const WoprBankSound *sound, guint variant, const gint *cancelled)
{
  const WoprImport *whole = &sound->imports[variant];
  WoprImport part = *whole;
  gfloat *channels[2] = {NULL, NULL};
  WoprSample sample;
  const gchar *failure;

  if (sound->streams)
    part.frames =
        MIN (part.frames, MIN (HEAD_FRAMES, ALL_HEADS_FRAMES / self->design->bank.n_streamed));
  sample = wopr_sample_allocate (part.rate, part.channels, part.frames, channels);
  failure = part.render (&part, cancelled, channels);
  if (failure != NULL) {
    wopr_sample_clear (&sample);
    return (WoprSample){.warning = {part.line, part.column, failure}};
  }
  /* A stream cannot be measured, and must sound the same as its file in memory. */
  sample.min_step = sample.max_step = 1;
  sample.frames = whole->frames;
  sample.head_frames = part.frames;
  sample.stream_from = sound->streams ? whole->file : NULL;
  sample.loop = (WoprSampleLoop){.start = whole->loop_start, .end = whole->loop_end};
  return sample;
}

static gboolean
render_import (WoprBankRenderer *self, const WoprBankSound *sound, guint variant,
    const gint *cancelled, WoprSample *sample)
{
  WoprSample loaded = load_import (self, sound, variant, cancelled);
  WoprVoiceSpec voice = {WOPR_VOICE_BANK, .gain = 1, .bank = {.sample = &loaded, .speed = 1}};
  gboolean is_done = !g_atomic_int_get (cancelled);

  loaded.is_imported = TRUE;
  if (is_done && (sound->duration_s == 0 || loaded.frames == 0)) {
    *sample = loaded;
    return TRUE;
  }
  loaded.is_bank_input = TRUE;
  is_done = is_done &&
      render_input (self, sound,
          (Input){&voice, 1, 0, (gdouble) loaded.loop.start / loaded.rate,
              (gdouble) loaded.loop.end / loaded.rate},
          cancelled, sample);
  sample->is_imported = TRUE;
  wopr_sample_clear (&loaded);
  return is_done;
}

gboolean
wopr_bank_renderer_render (WoprBankRenderer *renderer, const WoprBankSound *sound, guint variant,
    const gint *cancelled, WoprSample *sample)
{
  return sound->imports != NULL ? render_import (renderer, sound, variant, cancelled, sample)
                                : render_recipe (renderer, sound, variant, cancelled, sample);
}
