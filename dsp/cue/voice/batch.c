#include "dsp/cue/voice/batch.h"

#include <string.h>

#include "dsp/cue/voice/sinc.h"

static const WoprDecay no_decay = {{1, 1, 1, 1, 1, 1, 1, 1, 1}};
static const WoprFader unity = {{1, 1, 1}, {1, 1, 1}, FALSE, FALSE};

void
wopr_batch_init (WoprBatch *batch)
{
  *batch = (WoprBatch){
      .kernels = {wopr_oscillate_select (), wopr_modulate_select (), wopr_voice_noise_select (),
          wopr_voice_resample_select (), wopr_svf_run_select (), wopr_voice_shape_select (),
          wopr_voice_pan_select (), wopr_saturate_select ()}};
  wopr_sinc_prepare ();
}

void
wopr_batch_begin (WoprBatch *batch, guint frames)
{
  batch->frames = frames;
  memset (&batch->sum, 0, sizeof batch->sum);
}

static WoprGains
gains_times (WoprGains a, WoprGains b)
{
  return (WoprGains){a.left * b.left, a.right * b.right, a.send * b.send};
}

static inline void
pan_row (WoprBatch *batch, const gfloat *row, const WoprDecay *decay, WoprGains from, WoprGains to,
    gboolean moves, WoprBlock *out)
{
  WoprPanning panning = {
      {from.left, from.right, from.send}, {to.left, to.right, to.send}, moves, decay};

  batch->kernels.pan (&panning, row, (gfloat *[]){out->left, out->right, out->send}, batch->frames);
}

static void
finish_clipping (WoprBatch *batch)
{
  const WoprFader *fader = batch->clipping;
  WoprBlock *unclipped = &batch->unclipped;
  const struct {
    const gfloat *row;
    WoprGains share;
  } channels[] = {
      {unclipped->left, {1, 0, 0}}, {unclipped->right, {0, 1, 0}}, {unclipped->send, {0, 0, 1}}};

  batch->kernels.saturate (unclipped->left, unclipped->left, WOPR_BLOCK_MAX_FRAMES, 1, 1);
  batch->kernels.saturate (unclipped->right, unclipped->right, WOPR_BLOCK_MAX_FRAMES, 1, 1);
  for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
    pan_row (batch, channels[i].row, &no_decay, gains_times (fader->from, channels[i].share),
        gains_times (fader->to, channels[i].share), fader->moves, &batch->sum);
  memset (unclipped, 0, sizeof *unclipped);
  batch->clipping = NULL;
}

static void
apply_tremolo (WoprBatch *batch, const WoprBatchEntry *entry)
{
  static const WoprWaveTable sine = {0};
  gfloat swing[WOPR_ROW_FRAMES] = {0}, half_depth = entry->voice->tremolo_depth / 2;
  gfloat *row = entry->row;

  batch->kernels.oscillate (&(WoprOscillation){.ramp = entry->tremolo, .table = &sine},
      swing + entry->first_frame, batch->frames - entry->first_frame);
  for (guint frame = 0; frame < WOPR_BLOCK_MAX_FRAMES; frame++)
    row[frame] *= 1 - half_depth + half_depth * swing[frame];
}

static inline void
mix_row (WoprBatch *batch, const WoprBatchEntry *entry, gfloat *row, WoprGains share)
{
  const WoprVoice *voice = entry->voice;
  const WoprFader *fader = entry->fader->soft_clip ? &unity : entry->fader;
  const WoprDecay *decay = &voice->envelope.decay;

  if (entry->is_smooth) {
    share = gains_times (share, (WoprGains){entry->level, entry->level, entry->level});
  } else {
    batch->kernels.shape (
        &entry->shape, row + entry->first_frame, batch->frames - entry->first_frame);
    decay = &no_decay;
  }
  pan_row (batch, row, decay, gains_times (gains_times (voice->last_gains, fader->from), share),
      gains_times (gains_times (voice->gains, fader->to), share), fader->moves || voice->is_moving,
      entry->fader->soft_clip ? &batch->unclipped : &batch->sum);
}

static void
mix_entry (WoprBatch *batch, const WoprBatchEntry *entry)
{
  if (batch->clipping != NULL && batch->clipping != entry->fader)
    finish_clipping (batch);
  if (entry->fader->soft_clip)
    batch->clipping = entry->fader;
  if (entry->voice->tremolo_depth != 0)
    apply_tremolo (batch, entry);

  if (entry->voice->is_stereo) {
    mix_row (batch, entry, entry->row, (WoprGains){1, 0, 0.5F});
    mix_row (batch, entry, entry->row + WOPR_ROW_FRAMES, (WoprGains){0, 1, 0.5F});
  } else {
    mix_row (batch, entry, entry->row, (WoprGains){1, 1, 1});
  }
}

static void
flush (WoprBatch *batch)
{
  for (guint i = WOPR_VOICE_MAX_FILTERS; i-- > 0;) {
    WoprSvfBatch *stage = &batch->stages[i];

    if (stage->n_filters > 0)
      batch->kernels.filter (stage, batch->frames);
    stage->n_filters = 0;
    stage->sweeps = FALSE;
  }
  for (guint i = 0; i < batch->n_entries; i++)
    mix_entry (batch, &batch->entries[i]);
  batch->n_entries = batch->n_rows = 0;
}

static void
queue_filters (WoprBatch *batch, WoprVoice *voice, gfloat *row)
{
  for (guint i = 0; i < voice->n_filters; i++) {
    WoprSvfBatch *stage = &batch->stages[i];

    stage->filters[stage->n_filters] = &voice->filters[i].svf;
    stage->rows[stage->n_filters++] = voice->is_stereo ? row + i * WOPR_ROW_FRAMES : row;
    stage->sweeps |= voice->filters_sweep;
  }
}

static void
queue_voice (WoprBatch *batch, WoprVoice *voice, const WoprTape *tape, const WoprFader *fader,
    guint first_frame, gboolean is_smooth)
{
  WoprBatchEntry *entry = &batch->entries[batch->n_entries++];
  gfloat *row = batch->rows[batch->n_rows];
  guint n_rows = voice->is_stereo ? 2 : 1;

  batch->n_rows += n_rows;
  if (first_frame > 0)
    memset (row, 0, n_rows * sizeof batch->rows[0]);
  wopr_source_play (
      &voice->source, &batch->kernels, row + first_frame, batch->frames - first_frame);
  queue_filters (batch, voice, row);

  entry->voice = voice;
  entry->fader = fader;
  entry->row = row;
  entry->first_frame = first_frame;
  entry->is_smooth = is_smooth;
  entry->level = voice->envelope.level;
  entry->tremolo = voice->tremolo.ramp;
  if (!is_smooth)
    entry->shape = wopr_envelope_shape (&voice->envelope, voice->age_s, tape);
}

gboolean
wopr_batch_add (WoprBatch *batch, WoprVoice *voice, const WoprTape *tape, const WoprFader *fader,
    guint first_frame)
{
  WoprEnvelope *envelope = &voice->envelope;
  guint frames = tape->block_frames - first_frame;
  gdouble next_age_s = voice->age_s + frames * tape->step_s;
  gboolean is_smooth = next_age_s <= envelope->smooth_until_s ||
      wopr_envelope_find_smooth (envelope, voice->age_s, tape);

  if (voice->is_moving)
    wopr_voice_tune (voice, tape, frames);
  if (fader != NULL)
    queue_voice (batch, voice, tape, fader, first_frame, is_smooth);
  else
    wopr_source_play (&voice->source, &batch->kernels, NULL, frames);

  envelope->level *= envelope->block_decay;
  voice->tremolo.ramp.phase += voice->tremolo.advance;
  voice->age_s = next_age_s;
  if (batch->stages[0].n_filters == WOPR_SVF_MAX_FILTERS || batch->n_rows + 2 > WOPR_BATCH_ROWS)
    flush (batch);
  /* Its last frame is one at or past the end, which is zero. */
  return is_smooth || next_age_s - tape->step_s < envelope->end_s;
}

static void
add_row (gfloat *restrict to, const gfloat *restrict from)
{
  for (guint frame = 0; frame < WOPR_BLOCK_MAX_FRAMES; frame++)
    to[frame] += from[frame];
}

void
wopr_batch_end (WoprBatch *batch, WoprBlock *out)
{
  flush (batch);
  if (batch->clipping != NULL)
    finish_clipping (batch);
  add_row (out->left, batch->sum.left);
  add_row (out->right, batch->sum.right);
  add_row (out->send, batch->sum.send);
}
