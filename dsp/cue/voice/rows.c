#include "dsp/cue/voice/rows.h"

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_SHAPE_MAX_FRAMES);

static const WoprDecay no_decay = {{1, 1, 1, 1, 1, 1, 1, 1, 1}};

void
wopr_rows_init (WoprRows *rows, const WoprVoiceKernels *kernels, const WoprLayout *layout)
{
  memset (rows, 0, sizeof *rows);
  rows->kernels = kernels;
  rows->layout = layout;
}

void
wopr_rows_begin (WoprRows *rows, WoprBlock *out, guint frames)
{
  rows->out = out;
  rows->frames = frames;
}

/* Adds a row to the block, a pair of planes at a time. The send goes with the first pair. */
static inline void
mix_row (const WoprRows *rows, const WoprPanning *own, const WoprFader *fader, const gfloat *row)
{
  const WoprLayout *layout = rows->layout;
  const WoprGains *from = fader->moves ? &fader->from : &fader->to, *to = &fader->to;
  WoprPanning pair = {
      {own->from[0] * from->planes[0], own->from[1] * from->planes[1], own->from[2] * from->send},
      {own->to[0] * to->planes[0], own->to[1] * to->planes[1], own->to[2] * to->send},
      own->moves || fader->moves, own->decay};
  WoprBlock *out = rows->out;

  if (layout->is_stereo) {
    rows->kernels->pan (
        &pair, row, (gfloat *[]){out->planes[0], out->planes[1], out->send}, rows->frames);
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
      rows->kernels->pan (
          &pair, row, (gfloat *[]){out->planes[p], out->planes[p + 1], out->send}, rows->frames);
    pair.from[2] = pair.to[2] = 0;
  }
}

static void
mix_clipped (const WoprRows *rows, const gfloat *row, gfloat left, gfloat right, gfloat send)
{
  mix_row (rows, &(WoprPanning){{left, right, send}, {left, right, send}, FALSE, &no_decay},
      rows->clipper, row);
}

static void
finish_clipping (WoprRows *rows)
{
  gfloat *left = rows->unclipped[0], *right = rows->unclipped[1], *send = rows->unclipped[2];

  rows->kernels->saturate (left, left, WOPR_BLOCK_MAX_FRAMES, 1, 1);
  mix_clipped (rows, left, 1, rows->unclipped_is_stereo ? 0 : 1, 0);
  if (rows->unclipped_is_stereo) {
    rows->kernels->saturate (right, right, WOPR_BLOCK_MAX_FRAMES, 1, 1);
    mix_clipped (rows, right, 0, 1, 0);
  }
  if (rows->unclipped_has_send) {
    mix_clipped (rows, send, 0, 0, 1);
    memset (send, 0, sizeof rows->unclipped[2]);
  }
  memset (left, 0, sizeof rows->unclipped[0]);
  memset (right, 0, sizeof rows->unclipped[1]);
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
  const gfloat *from = finish->own.from, *to = finish->own.to;

  if (rows->clipper != NULL && rows->clipper != finish->fader)
    finish_clipping (rows);
  if (finish->last_tremolo_depth != 0 || finish->tremolo_depth != 0)
    apply_tremolo (rows, finish, row);
  if (finish->is_shaped)
    rows->kernels->shape (
        &finish->shape, row + finish->first_frame, rows->frames - finish->first_frame);
  if (!finish->fader->soft_clip) {
    mix_row (rows, &finish->own, finish->fader, row);
    return;
  }
  rows->clipper = finish->fader;
  rows->unclipped_is_stereo |= from[0] != from[1] || to[0] != to[1];
  rows->unclipped_has_send |= from[2] != 0 || to[2] != 0;
  rows->kernels->pan (&finish->own, row,
      (gfloat *[]){rows->unclipped[0], rows->unclipped[1], rows->unclipped[2]}, rows->frames);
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
    finish->shape = wopr_envelope_shape (&voice->envelope, voice->age_s, tape);
}

void
wopr_rows_add (WoprRows *rows, WoprVoice *voice, const WoprTape *tape, const WoprFader *fader,
    guint first_frame, gboolean is_smooth)
{
  static const WoprStereoGains shares[2][2] = {{{1, 1, 1}}, {{1, 0, 0.5F}, {0, 1, 0.5F}}};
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
