#include "dsp/cue/voice/rows.h"

#include <string.h>

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_SHAPE_MAX_FRAMES);

static const WoprDecay no_decay = {{1, 1, 1, 1, 1, 1, 1, 1, 1}};

void
wopr_rows_init (WoprRows *rows, const WoprVoiceKernels *kernels)
{
  memset (rows, 0, sizeof *rows);
  rows->kernels = kernels;
}

void
wopr_rows_begin (WoprRows *rows, WoprBlock *out, guint frames)
{
  rows->out = out;
  rows->frames = frames;
}

static inline void
set_panning (WoprPanning *panning, WoprGains from, WoprGains to, WoprGains share)
{
  panning->from[0] = from.left * share.left;
  panning->from[1] = from.right * share.right;
  panning->from[2] = from.send * share.send;
  panning->to[0] = to.left * share.left;
  panning->to[1] = to.right * share.right;
  panning->to[2] = to.send * share.send;
}

static void
pan_row (const WoprRows *rows, const WoprPanning *panning, const gfloat *row, WoprBlock *out)
{
  rows->kernels->pan (panning, row, (gfloat *[]){out->left, out->right, out->send}, rows->frames);
}

static void
pan_clipped (const WoprRows *rows, const gfloat *row, WoprGains share)
{
  WoprPanning panning = {.moves = rows->clipper->moves, .decay = &no_decay};

  set_panning (&panning, rows->clipper->from, rows->clipper->to, share);
  pan_row (rows, &panning, row, rows->out);
}

static void
finish_clipping (WoprRows *rows)
{
  WoprBlock *sum = &rows->unclipped;

  rows->kernels->saturate (sum->left, sum->left, WOPR_BLOCK_MAX_FRAMES, 1, 1);
  pan_clipped (rows, sum->left, (WoprGains){1, rows->unclipped_is_stereo ? 0 : 1, 0});
  if (rows->unclipped_is_stereo) {
    rows->kernels->saturate (sum->right, sum->right, WOPR_BLOCK_MAX_FRAMES, 1, 1);
    pan_clipped (rows, sum->right, (WoprGains){0, 1, 0});
  }
  if (rows->unclipped_has_send) {
    pan_clipped (rows, sum->send, (WoprGains){0, 0, 1});
    memset (sum->send, 0, sizeof sum->send);
  }
  memset (sum->left, 0, sizeof sum->left);
  memset (sum->right, 0, sizeof sum->right);
  rows->unclipped_is_stereo = rows->unclipped_has_send = FALSE;
  rows->clipper = NULL;
}

static void
apply_tremolo (const WoprRows *rows, const WoprRowFinish *finish, gfloat *row)
{
  static const WoprWaveTable sine = {0};
  gfloat swing[WOPR_ROW_FRAMES] = {0}, half_depth = finish->last_tremolo_depth / 2;
  gfloat slope = (finish->tremolo_depth / 2 - half_depth) / (gfloat) rows->frames;

  rows->kernels->oscillate (&(WoprOscillation){.ramp = finish->tremolo, .table = &sine},
      swing + finish->first_frame, rows->frames - finish->first_frame);
  for (gint frame = 0; frame < WOPR_BLOCK_MAX_FRAMES; frame++)
    row[frame] *= 1 + (half_depth + slope * (gfloat) frame) * (swing[frame] - 1);
}

static void
finish_row (WoprRows *rows, const WoprRowFinish *finish, gfloat *row)
{
  if (rows->clipper != NULL && rows->clipper != finish->clipper)
    finish_clipping (rows);
  if (finish->clipper != NULL) {
    const gfloat *from = finish->panning.from, *to = finish->panning.to;

    rows->clipper = finish->clipper;
    rows->unclipped_is_stereo |= from[0] != from[1] || to[0] != to[1];
    rows->unclipped_has_send |= from[2] != 0 || to[2] != 0;
  }
  if (finish->last_tremolo_depth != 0 || finish->tremolo_depth != 0)
    apply_tremolo (rows, finish, row);
  if (finish->is_shaped)
    rows->kernels->shape (
        &finish->shape, row + finish->first_frame, rows->frames - finish->first_frame);
  pan_row (rows, &finish->panning, row, finish->clipper != NULL ? &rows->unclipped : rows->out);
}

static void
flush (WoprRows *rows)
{
  for (guint i = WOPR_VOICE_MAX_FILTERS; i-- > 0;) {
    WoprSvfBatch *stage = &rows->stages[i];

    if (stage->n_filters > 0)
      rows->kernels->filter (stage, rows->frames);
    stage->n_filters = 0;
    stage->sweeps = FALSE;
  }
  for (guint i = 0; i < rows->n_rows; i++)
    finish_row (rows, &rows->finishes[i], rows->samples[i]);
  rows->n_rows = 0;
}

static void
queue_filters (WoprRows *rows, WoprVoice *voice, gfloat *row)
{
  for (guint i = 0; i < voice->n_filters; i++) {
    WoprSvfBatch *stage = &rows->stages[i];

    stage->filters[stage->n_filters] = &voice->filters[i].svf;
    stage->rows[stage->n_filters++] = voice->is_stereo ? row + i * WOPR_ROW_FRAMES : row;
    stage->sweeps |= voice->filters_sweep;
  }
}

static inline void
plan_finish (WoprRowFinish *finish, const WoprVoice *voice, const WoprTape *tape,
    const WoprFader *fader, gboolean is_smooth, WoprGains share)
{
  static const WoprFader unity = {{1, 1, 1}, {1, 1, 1}, FALSE, FALSE};
  gfloat level = is_smooth ? voice->envelope.level : 1;

  finish->clipper = fader->soft_clip ? fader : NULL;
  if (fader->soft_clip)
    fader = &unity;
  set_panning (&finish->panning, wopr_gains_times (voice->last_gains, fader->from),
      wopr_gains_times (voice->gains, fader->to),
      wopr_gains_times (share, (WoprGains){level, level, level}));
  finish->panning.moves = fader->moves || voice->gains_move;
  finish->panning.decay = is_smooth ? &voice->envelope.decay : &no_decay;
  finish->last_tremolo_depth = voice->last_tremolo_depth;
  finish->tremolo_depth = voice->tremolo_depth;
  finish->tremolo = voice->tremolo.ramp;
  finish->is_shaped = !is_smooth;
  if (!is_smooth)
    finish->shape = wopr_envelope_shape (&voice->envelope, voice->age_s, tape);
}

void
wopr_rows_add (WoprRows *rows, WoprVoice *voice, const WoprTape *tape, const WoprFader *fader,
    guint first_frame, gboolean is_smooth)
{
  static const WoprGains shares[2][2] = {{{1, 1, 1}}, {{1, 0, 0.5F}, {0, 1, 0.5F}}};
  gfloat *row = rows->samples[rows->n_rows];

  for (gint channel = 0; channel <= voice->is_stereo; channel++, rows->n_rows++) {
    WoprRowFinish *finish = &rows->finishes[rows->n_rows];

    if (first_frame > 0)
      memset (rows->samples[rows->n_rows], 0, sizeof rows->samples[0]);
    finish->first_frame = first_frame;
    plan_finish (finish, voice, tape, fader, is_smooth, shares[voice->is_stereo][channel]);
  }
  wopr_source_play (&voice->source, rows->kernels, row + first_frame, rows->frames - first_frame);
  queue_filters (rows, voice, row);
  if (rows->stages[0].n_filters == WOPR_SVF_MAX_FILTERS || rows->n_rows + 2 > WOPR_N_ROWS)
    flush (rows);
}

void
wopr_rows_end (WoprRows *rows)
{
  flush (rows);
  if (rows->clipper != NULL)
    finish_clipping (rows);
}
