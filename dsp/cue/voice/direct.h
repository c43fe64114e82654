/* Sample voices that need only steady gains in a block are added straight to a stereo bus. */
#pragma once

#include "dsp/cue/voice/voice.h"

/* It bounds the work of bringing a voice up to date. */
#define WOPR_MAX_PLAIN_BLOCKS G_MAXUINT8

typedef struct {
  WOPR_VECTOR_ALIGNED gfloat signals[WOPR_SUM_MAX_SIGNALS][WOPR_SIGNAL_FRAMES];
  WoprSummands waiting;
  const WoprVoiceKernels *kernels;
  WoprBlock *out;
} WoprDirectPath;

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES == WOPR_SUM_FRAMES);

/* Adds the voices that wait to `out`. */
static inline void
wopr_direct_path_flush (WoprDirectPath *path)
{
  WoprBlock *out = path->out;

  if (path->waiting.n_signals > 0)
    path->kernels->sum (&path->waiting, (gfloat *[]){out->planes[0], out->planes[1], out->send});
  path->waiting.n_signals = 0;
  path->waiting.has_send = FALSE;
}

/* For a voice with a smooth envelope, which in a sample is flat. */
static inline gboolean
wopr_direct_path_takes (
    const WoprVoice *voice, const WoprFader *fader, const WoprPlaneShares *layout)
{
  return voice->is_bare_sample && layout->is_stereo && !fader->soft_clip && !fader->moves &&
      fader->pole == 0 &&
      (!voice->is_stereo || !voice->narrows || (fader->narrowing == 0 && voice->narrowing == 0));
}

static inline void
wopr_direct_path_queue (
    WoprDirectPath *path, const gfloat *samples, gfloat left, gfloat right, gfloat send)
{
  guint i = path->waiting.n_signals++;

  path->waiting.signals[i].samples = samples;
  path->waiting.signals[i].gains[0] = left;
  path->waiting.signals[i].gains[1] = right;
  path->waiting.signals[i].gains[2] = send;
  path->waiting.has_send |= send != 0;
}

/* `second` is NULL in mono. */
static inline void
wopr_direct_path_add_channels (
    WoprDirectPath *path, const gfloat *first, const gfloat *second, WoprStereoGains gains)
{
  if (second != NULL) {
    wopr_direct_path_queue (path, first, gains.left, 0, gains.send / 2);
    wopr_direct_path_queue (path, second, 0, gains.right, gains.send / 2);
  } else {
    wopr_direct_path_queue (path, first, gains.left, gains.right, gains.send);
  }
  if (path->waiting.n_signals + 2 > WOPR_SUM_MAX_SIGNALS)
    wopr_direct_path_flush (path);
}

/* Takes the voice's source through the block. */
static inline void
wopr_direct_path_add (WoprDirectPath *path, WoprVoice *voice, const WoprFader *fader, guint frames)
{
  gfloat *out = path->signals[path->waiting.n_signals];

  voice->source.type->play (&voice->source, path->kernels, out, frames);
  wopr_direct_path_add_channels (path, out, voice->is_stereo ? out + WOPR_SIGNAL_FRAMES : NULL,
      wopr_stereo_gains_after (voice->gains, fader));
}

/* The coming blocks of a voice in which nothing changes. They are read with no visit to the voice,
 * since hundreds of voices do not fit the first cache. */
typedef struct {
  const gfloat *samples[2]; /* of the next block */
  WoprStereoGains gains;
  guint8 n_blocks, n_done, is_resampled;
} WoprPlainBlocks;

/* What those of a resampled voice need too. It is apart so that other voices touch less memory. */
typedef struct {
  WoprResampling resampling;
  guint cost;
} WoprPlainPitch;

/* After a block of a voice that wopr_direct_path_takes (). */
static inline void
wopr_plain_blocks_plan (WoprPlainBlocks *plain, WoprPlainPitch *pitch, const WoprVoice *voice,
    const WoprFader *fader, const WoprPlayback *playback)
{
  gdouble n_smooth, n_in_run;

  if (voice->is_moving || voice->has_tremolo)
    return;
  n_in_run = wopr_sampler_plan_blocks (
      &voice->source.sampler, playback->block_frames, plain->samples, &pitch->resampling);
  if (n_in_run == 0)
    return;
  /* One less, for rounding. */
  n_smooth = (voice->envelope.smooth_until_s - voice->age_s) /
          (playback->block_frames * playback->step_s) -
      1;
  plain->n_blocks = (guint8) CLAMP (MIN (n_smooth, n_in_run), 0, WOPR_MAX_PLAIN_BLOCKS);
  plain->gains = wopr_stereo_gains_after (voice->gains, fader);
  plain->is_resampled = pitch->resampling.filter != NULL;
  pitch->cost = voice->source.cost;
}

/* Returns the voice's cost. */
static inline guint
wopr_plain_blocks_add_next (
    WoprPlainBlocks *plain, WoprPlainPitch *pitch, WoprDirectPath *path, guint block_frames)
{
  const gfloat *first = plain->samples[0], *second = plain->samples[1];
  gsize frames_read = block_frames;

  plain->n_done++;
  if (plain->is_resampled) {
    WoprResampling *resampling = &pitch->resampling;
    gfloat *out = path->signals[path->waiting.n_signals];
    guint64 moved = (guint32) resampling->position + block_frames * resampling->step;

    path->kernels->resample (resampling, first, out, block_frames);
    first = out;
    if (second != NULL) {
      path->kernels->resample (resampling, second, out + WOPR_SIGNAL_FRAMES, block_frames);
      second = out + WOPR_SIGNAL_FRAMES;
    }
    /* The samples move and the position stays in its frame, to round as the sampler's does. */
    resampling->position = (resampling->position & ~(guint64) G_MAXUINT32) | (guint32) moved;
    frames_read = moved >> 32;
  }
  plain->samples[0] += frames_read;
  if (second != NULL)
    plain->samples[1] += frames_read;
  wopr_direct_path_add_channels (path, first, second, plain->gains);
  return plain->is_resampled ? pitch->cost : WOPR_SAMPLER_COST;
}
