#include "dsp/cue/voice/general.h"

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_SHAPE_MAX_FRAMES);

static const WoprDecay no_decay = {{1, 1, 1, 1, 1, 1, 1, 1, 1}};

void
wopr_general_path_init (
    WoprGeneralPath *path, const WoprVoiceKernels *kernels, const WoprPlaneShares *layout)
{
  memset (path, 0, sizeof *path);
  path->kernels = kernels;
  path->layout = layout;
}

void
wopr_general_path_begin (WoprGeneralPath *path, WoprBlock *out, guint frames)
{
  path->out = out;
  path->frames = frames;
}

/* Adds a signal to the block, a pair of planes at a time. The send goes with the first pair. */
static inline void
mix_signal (const WoprGeneralPath *path, const WoprPanning *own, const WoprFader *fader,
    const gfloat *samples)
{
  const WoprPlaneShares *layout = path->layout;
  const WoprGains *from = fader->moves ? &fader->from : &fader->to, *to = &fader->to;
  WoprPanning pair = {
      {own->from[0] * from->planes[0], own->from[1] * from->planes[1], own->from[2] * from->send},
      {own->to[0] * to->planes[0], own->to[1] * to->planes[1], own->to[2] * to->send},
      own->moves || fader->moves, own->decay};
  WoprBlock *out = path->out;

  if (layout->is_stereo) {
    path->kernels->pan (
        &pair, samples, (gfloat *[]){out->planes[0], out->planes[1], out->send}, path->frames);
    return;
  }
  for (guint p = 0; p < layout->n_planes; p += 2) {
    gboolean is_heard = p == 0;

    for (guint i = 0; i < 2; i++) {
      pair.from[i] =
          wopr_plane_gain (layout, p + i, (WoprStereoGains){own->from[0], own->from[1], 0}, from);
      pair.to[i] =
          wopr_plane_gain (layout, p + i, (WoprStereoGains){own->to[0], own->to[1], 0}, to);
      is_heard |= pair.from[i] != 0 || pair.to[i] != 0;
    }
    if (is_heard)
      path->kernels->pan (&pair, samples,
          (gfloat *[]){out->planes[p], out->planes[p + 1], out->send}, path->frames);
    pair.from[2] = pair.to[2] = 0;
  }
}

static void
mix_clipped (
    const WoprGeneralPath *path, const gfloat *samples, gfloat left, gfloat right, gfloat send)
{
  mix_signal (path, &(WoprPanning){{left, right, send}, {left, right, send}, FALSE, &no_decay},
      path->clipper, samples);
}

static void
finish_clipping (WoprGeneralPath *path)
{
  gfloat *left = path->unclipped[0], *right = path->unclipped[1], *send = path->unclipped[2];

  path->kernels->saturate (left, left, WOPR_BLOCK_MAX_FRAMES, 1, 1);
  mix_clipped (path, left, 1, path->unclipped_is_stereo ? 0 : 1, 0);
  if (path->unclipped_is_stereo) {
    path->kernels->saturate (right, right, WOPR_BLOCK_MAX_FRAMES, 1, 1);
    mix_clipped (path, right, 0, 1, 0);
  }
  if (path->unclipped_has_send) {
    mix_clipped (path, send, 0, 0, 1);
    memset (send, 0, sizeof path->unclipped[2]);
  }
  memset (left, 0, sizeof path->unclipped[0]);
  memset (right, 0, sizeof path->unclipped[1]);
  path->unclipped_is_stereo = path->unclipped_has_send = FALSE;
  path->clipper = NULL;
}

static void
apply_tremolo (const WoprGeneralPath *path, const WoprSignalFinish *finish, gfloat *samples)
{
  static const WoprWaveTable sine = {0};
  gfloat swing[WOPR_SIGNAL_FRAMES] = {0}, half_depth = finish->last_tremolo_depth / 2;
  gfloat slope = (finish->tremolo_depth / 2 - half_depth) / (gfloat) path->frames;

  path->kernels->oscillate (&(WoprOscillation){.ramp = finish->tremolo, .table = &sine},
      swing + finish->first_frame, path->frames - finish->first_frame);
  for (gint frame = 0; frame < WOPR_BLOCK_MAX_FRAMES; frame++)
    samples[frame] *= 1 + (half_depth + slope * (gfloat) frame) * (swing[frame] - 1);
}

static void
finish_signal (WoprGeneralPath *path, const WoprSignalFinish *finish, gfloat *samples)
{
  const gfloat *from = finish->own.from, *to = finish->own.to;

  if (path->clipper != NULL && path->clipper != finish->fader)
    finish_clipping (path);
  if (finish->last_tremolo_depth != 0 || finish->tremolo_depth != 0)
    apply_tremolo (path, finish, samples);
  if (finish->is_shaped)
    path->kernels->shape (
        &finish->shape, samples + finish->first_frame, path->frames - finish->first_frame);
  if (!finish->fader->soft_clip) {
    mix_signal (path, &finish->own, finish->fader, samples);
    return;
  }
  path->clipper = finish->fader;
  path->unclipped_is_stereo |= from[0] != from[1] || to[0] != to[1];
  path->unclipped_has_send |= from[2] != 0 || to[2] != 0;
  path->kernels->pan (&finish->own, samples,
      (gfloat *[]){path->unclipped[0], path->unclipped[1], path->unclipped[2]}, path->frames);
}

static void
flush (WoprGeneralPath *path)
{
  for (guint i = WOPR_VOICE_MAX_FILTERS; i-- > 0;) {
    WoprSvfBatch *stage = &path->stages[i];

    if (stage->n_filters > 0)
      path->kernels->filter (stage, path->frames);
    stage->n_filters = 0;
    stage->sweeps = FALSE;
  }
  if (path->fader_lowpass.n_filters > 0)
    path->kernels->filter (&path->fader_lowpass, path->frames);
  path->fader_lowpass.n_filters = 0;
  for (guint i = 0; i < path->n_signals; i++)
    finish_signal (path, &path->finishes[i], path->signals[i]);
  path->n_signals = 0;
}

static void
queue_filters (WoprGeneralPath *path, WoprVoice *voice, gfloat *samples)
{
  for (guint i = 0; i < voice->n_filters; i++) {
    WoprSvfBatch *stage = &path->stages[i];

    stage->filters[stage->n_filters] = &voice->filters[i].svf;
    stage->signals[stage->n_filters++] =
        voice->is_stereo ? samples + i * WOPR_SIGNAL_FRAMES : samples;
    stage->sweeps |= voice->filters_sweep;
  }
}

static void
queue_fader_lowpass (WoprGeneralPath *path, WoprVoice *voice, gfloat pole, gfloat *samples)
{
  for (gint channel = 0; channel <= voice->is_stereo; channel++, samples += WOPR_SIGNAL_FRAMES) {
    WoprSvf *svf = &voice->fader_lowpass[channel];

    svf->factors[WOPR_SVF_PULL] = svf->factors[WOPR_SVF_RISE_OUT] = 1 - pole;
    svf->factors[WOPR_SVF_LOW_OUT] = 1;
    path->fader_lowpass.filters[path->fader_lowpass.n_filters] = svf;
    path->fader_lowpass.signals[path->fader_lowpass.n_filters++] = samples;
  }
}

static void
narrow (WoprVoice *voice, gfloat narrowing, gfloat *left, guint frames)
{
  WoprRamp ramp = {isnan (voice->narrowing) ? narrowing : voice->narrowing, narrowing};
  gfloat slope = wopr_ramp_slope (ramp, frames), *right = left + WOPR_SIGNAL_FRAMES;

  voice->narrowing = narrowing;
  if (ramp.from == 0 && ramp.to == 0)
    return;
  for (guint i = 0; i < frames; i++) {
    gfloat side = (ramp.from + slope * (gfloat) i) * (left[i] - right[i]) / 2;

    left[i] -= side;
    right[i] += side;
  }
}

static inline void
plan_finish (WoprSignalFinish *finish, const WoprVoice *voice, const WoprPlayback *playback,
    const WoprFader *fader, gboolean is_smooth, WoprStereoGains share)
{
  gfloat level = is_smooth ? voice->envelope.level : 1;
  gfloat left = share.left * level, right = share.right * level, send = share.send * level;
  WoprStereoGains from = voice->last_gains, to = voice->gains;

  finish->fader = fader;
  finish->own = (WoprPanning){{from.left * left, from.right * right, from.send * send},
      {to.left * left, to.right * right, to.send * send}, voice->gains_move,
      is_smooth ? &voice->envelope.decay : &no_decay};
  finish->last_tremolo_depth = voice->last_tremolo_depth;
  finish->tremolo_depth = voice->tremolo_depth;
  finish->tremolo = voice->tremolo.ramp;
  finish->is_shaped = !is_smooth;
  if (!is_smooth)
    finish->shape = wopr_envelope_shape (&voice->envelope, voice->age_s, playback);
}

void
wopr_general_path_add (WoprGeneralPath *path, WoprVoice *voice, const WoprPlayback *playback,
    const WoprFader *fader, guint first_frame, gboolean is_smooth)
{
  static const WoprStereoGains shares[2][2] = {{{1, 1, 1}}, {{1, 0, 0.5F}, {0, 1, 0.5F}}};
  gfloat *samples = path->signals[path->n_signals];

  for (gint channel = 0; channel <= voice->is_stereo; channel++, path->n_signals++) {
    WoprSignalFinish *finish = &path->finishes[path->n_signals];

    if (first_frame > 0)
      memset (path->signals[path->n_signals], 0, sizeof path->signals[0]);
    finish->first_frame = first_frame;
    plan_finish (finish, voice, playback, fader, is_smooth, shares[voice->is_stereo][channel]);
  }
  voice->source.type->play (
      &voice->source, path->kernels, samples + first_frame, path->frames - first_frame);
  if (voice->is_stereo && voice->narrows)
    narrow (voice, fader->narrowing, samples, path->frames);
  queue_filters (path, voice, samples);
  if (fader->pole != 0)
    queue_fader_lowpass (path, voice, fader->pole, samples);
  if (path->stages[0].n_filters == WOPR_SVF_MAX_FILTERS ||
      path->fader_lowpass.n_filters + 2 > WOPR_SVF_MAX_FILTERS ||
      path->n_signals + 2 > WOPR_N_SIGNALS)
    flush (path);
}

void
wopr_general_path_end (WoprGeneralPath *path)
{
  flush (path);
  if (path->clipper != NULL)
    finish_clipping (path);
}
