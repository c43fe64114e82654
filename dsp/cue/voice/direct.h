/* Sample voices that need only steady gains in a block are added straight to a stereo bus. */
#pragma once

#include "dsp/cue/voice/voice.h"

/* It bounds the work of bringing a voice up to date. */
#define WOPR_MAX_PLAIN_BLOCKS 256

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

/* The coming blocks of a voice at the stream's rate in which nothing changes. They are read where
 * they lie, and with no visit to the voice, since hundreds of voices do not fit the first cache. */
typedef struct {
  const gfloat *samples[2]; /* of the first block */
  WoprStereoGains gains;
  guint16 n_blocks, n_done;
} WoprPlainBlocks;

/* After a block of a voice that wopr_direct_path_takes (). */
static inline void
wopr_plain_blocks_plan (WoprPlainBlocks *plain, const WoprVoice *voice, const WoprFader *fader,
    const WoprPlayback *playback)
{
  const WoprSampler *sampler = &voice->source.sampler;
  gdouble n_smooth, n_in_run;

  if (sampler->frame + WOPR_SUM_FRAMES > sampler->plain_until || voice->is_moving ||
      voice->has_tremolo)
    return;
  /* One less, for rounding. */
  n_smooth = (voice->envelope.smooth_until_s - voice->age_s) /
          (playback->block_frames * playback->step_s) -
      1;
  n_in_run =
      (gdouble) (sampler->plain_until - sampler->frame - WOPR_SUM_FRAMES) / playback->block_frames +
      1;
  *plain = (WoprPlainBlocks){.gains = wopr_stereo_gains_after (voice->gains, fader),
      .n_blocks = (guint16) CLAMP (MIN (n_smooth, n_in_run), 0, WOPR_MAX_PLAIN_BLOCKS)};
  for (gsize c = 0; c <= voice->is_stereo; c++)
    plain->samples[c] = sampler->run.samples[c] + (sampler->frame - sampler->run.first);
}

static inline void
wopr_plain_blocks_add_next (WoprPlainBlocks *plain, WoprDirectPath *path, guint block_frames)
{
  gsize offset = (gsize) plain->n_done++ * block_frames;

  wopr_direct_path_add_channels (path, plain->samples[0] + offset,
      plain->samples[1] != NULL ? plain->samples[1] + offset : NULL, plain->gains);
}
