/* Voices with no envelope corner or change of wave in a block are rendered a vector
 * at a time. The batches are formed anew for each block, so they are full however voices come and
 * go. */
#pragma once

#include "dsp/cue/voice/voice.h"

typedef struct {
  WOPR_VECTOR_ALIGNED WoprLaneSums sums;
  WoprLanes waiting[WOPR_LANES_N_SOURCES][2]; /* by source, and whether they are filtered */
  gboolean has_sums, has_send;
  const WoprPlaneShares *layout;
  const WoprVoiceKernels *kernels;
} WoprBatches;

void wopr_batches_init (
    WoprBatches *batches, const WoprVoiceKernels *kernels, const WoprPlaneShares *layout);

/* Runs the lanes, which must have a voice, and empties them. */
void wopr_batches_flush (WoprBatches *batches, WoprLanes *lanes, guint frames);

/* Adds all the voices to `out`. */
void wopr_batches_end (WoprBatches *batches, WoprBlock *out, guint frames);

/* The lanes that a voice with a smooth envelope can join for this block, or NULL. */
static inline WoprLanes *
wopr_batches_lanes_for (WoprBatches *batches, const WoprVoice *voice)
{
  const WoprSource *source = &voice->source;

  if (!voice->can_batch)
    return NULL;
  if (source->noise_rate > 0)
    return &batches->waiting[WOPR_LANES_NOISE][voice->n_filters];
  if (source->table != source->last_table || source->table == NULL)
    return NULL;
  return &batches->waiting[source->table->samples != NULL ? WOPR_LANES_TABLE : WOPR_LANES_SINE]
                          [voice->n_filters];
}

/* For all but a voice in stereo whose gains are steady, with no low-pass of its fader. */
static inline void
wopr_batches_set_gains (const WoprBatches *batches, WoprLanes *lanes, gsize lane, WoprVoice *voice,
    const WoprFader *fader)
{
  const WoprGains *from = fader->moves ? &fader->from : &fader->to, *to = &fader->to;
  const WoprStereoGains *last = voice->gains_move ? &voice->last_gains : &voice->gains;

  lanes->is_plain = FALSE;
  lanes->gains[0].from[lane] = last->send * from->send;
  lanes->gains[0].to[lane] = voice->gains.send * to->send;
  if (fader->pole != 0) {
    lanes->has_one_pole = TRUE;
    lanes->poles[lane] = fader->pole;
    lanes->pole_states[lane] = &voice->fader_lowpass[0].low;
  }
  if (batches->layout->is_stereo) {
    lanes->gains[1].from[lane] = last->left * from->planes[0];
    lanes->gains[1].to[lane] = voice->gains.left * to->planes[0];
    lanes->gains[2].from[lane] = last->right * from->planes[1];
    lanes->gains[2].to[lane] = voice->gains.right * to->planes[1];
    return;
  }
  for (guint p = 0; p + 1 < lanes->n_outputs; p++) {
    lanes->gains[1 + p].from[lane] = wopr_plane_gain (batches->layout, p, *last, from);
    lanes->gains[1 + p].to[lane] = wopr_plane_gain (batches->layout, p, voice->gains, to);
  }
}

/* Takes the voice's source through the block, in the next lane, which has its gains. Inline, as it
 * is most of what such a voice costs outside the kernel. */
static inline void
wopr_batches_add_source (
    WoprBatches *batches, WoprLanes *lanes, WoprVoice *voice, gfloat fall, guint frames)
{
  WoprSource *source = &voice->source;
  gsize lane = lanes->n_voices++;

  lanes->phase[lane] = source->carrier.ramp.phase;
  lanes->step[lane] = source->carrier.ramp.step;
  lanes->bend[lane] = source->carrier.ramp.bend;
  source->carrier.ramp.phase += source->carrier.advance;
  if (lanes->source == WOPR_LANES_TABLE) {
    lanes->samples[lane] = source->table->samples;
    lanes->bits[lane] = source->table->bits;
  }
  lanes->filters[lane] = &voice->filters[0].svf;
  lanes->sweeps |= voice->filters_sweep;
  lanes->level[lane] = voice->envelope.level;
  lanes->fall[lane] = fall;
  if (lane + 1 == WOPR_MAX_LANES)
    wopr_batches_flush (batches, lanes, frames);
}

/* Adds a voice as its `steady` has it. */
static inline void
wopr_batches_add_steady (WoprBatches *batches, WoprVoice *voice, guint frames)
{
  WoprSteadyLane steady = voice->steady;
  WoprLanes *lanes = steady.lanes;
  gsize lane = lanes->n_voices;

  lanes->gains[0].from[lane] = lanes->gains[0].to[lane] = steady.gains.send;
  lanes->gains[1].from[lane] = lanes->gains[1].to[lane] = steady.gains.left;
  lanes->gains[2].from[lane] = lanes->gains[2].to[lane] = steady.gains.right;
  if (steady.gains.send != 0)
    lanes->is_plain = FALSE;
  wopr_batches_add_source (batches, lanes, voice, steady.fall, frames);
}

static inline void
wopr_batches_add (
    WoprBatches *batches, WoprLanes *lanes, WoprVoice *voice, const WoprFader *fader, guint frames)
{
  gfloat fall = voice->envelope.decay.after[1];

  if (batches->layout->is_stereo && !fader->moves && !voice->gains_move && fader->pole == 0) {
    voice->steady = (WoprSteadyLane){lanes, wopr_stereo_gains_after (voice->gains, fader), fall};
    voice->is_steady = TRUE;
    wopr_batches_add_steady (batches, voice, frames);
  } else {
    wopr_batches_set_gains (batches, lanes, lanes->n_voices, voice, fader);
    wopr_batches_add_source (batches, lanes, voice, fall, frames);
  }
}
