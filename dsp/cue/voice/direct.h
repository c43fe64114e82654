/* Sample voices that need only steady gains in a block are added straight to a stereo bus. At the
 * stream's rate they are read where they lie. */
#pragma once

#include "dsp/cue/voice/voice.h"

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
wopr_direct_path_takes (const WoprVoice *voice, const WoprFader *fader)
{
  return voice->is_bare_sample && !fader->moves && fader->pole == 0 &&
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

/* Takes the voice's source through the block. */
static inline void
wopr_direct_path_add (WoprDirectPath *path, WoprVoice *voice, const WoprFader *fader, guint frames)
{
  WoprSampler *sampler = &voice->source.sampler;
  gfloat left = voice->gains.left * fader->to.planes[0],
         right = voice->gains.right * fader->to.planes[1];
  gfloat send = voice->gains.send * fader->to.send;
  const gfloat *first, *second;

  if (sampler->frame + WOPR_SUM_FRAMES <= sampler->plain_until) {
    first = sampler->run.samples[0] + (sampler->frame - sampler->run.first);
    second =
        voice->is_stereo ? sampler->run.samples[1] + (sampler->frame - sampler->run.first) : NULL;
    sampler->frame += frames;
  } else {
    gfloat *out = path->signals[path->waiting.n_signals];

    voice->source.type->play (&voice->source, path->kernels, out, frames);
    first = out;
    second = out + WOPR_SIGNAL_FRAMES;
  }
  if (voice->is_stereo) {
    wopr_direct_path_queue (path, first, left, 0, send / 2);
    wopr_direct_path_queue (path, second, 0, right, send / 2);
  } else {
    wopr_direct_path_queue (path, first, left, right, send);
  }
  if (path->waiting.n_signals + 2 > WOPR_SUM_MAX_SIGNALS)
    wopr_direct_path_flush (path);
}
