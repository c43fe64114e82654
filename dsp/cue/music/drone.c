/* A drone: held tones, then a band-pass, a low-pass that an LFO moves, and a tremolo. */
#include "dsp/core/smoother.h"
#include "dsp/cue/music/held.h"
#include "dsp/cue/music/sweep.h"

#include <string.h>

#define BANDPASS_Q 0.7

#define MIN_NOTE_HZ 1.0

enum {
  BANDPASS_HZ,
  LOWPASS_HZ,
  LFO_RATE_HZ,
  LFO_DEPTH_HZ,
  TREMOLO_RATE_HZ,
  TREMOLO_DEPTH,
  N_VALUES,
};

typedef struct {
  const WoprLayerSpec *spec;
  WoprBlockFormat format;
  WoprHeldVoices held;
  WoprSmoother values[N_VALUES];
  WoprSweep bandpass[WOPR_STEREO], lowpass[WOPR_STEREO];
  gdouble lfo_turns, tremolo_turns;
} Drone;

/* Left and right in turn, with an odd one first, in the centre. The mid keeps each at gain 1. */
static void
spread_notes (WoprHeldVoices *held)
{
  for (guint i = held->n_voices % 2; i < held->n_voices; i++) {
    held->voices[i].pan = (held->n_voices - i) % 2 == 0 ? -1 : 1;
    held->voices[i].gain = G_SQRT2;
  }
}

static gpointer
drone_make (const WoprLayerSpec *spec, guint64 key, WoprBlockFormat format)
{
  Drone *self = g_new0 (Drone, 1);
  WoprVoiceSpec model = {
      .kind = WOPR_VOICE_TONE, .wave = spec->drone.wave, .freq_hz = 220, .q = WOPR_TONE_Q};

  self->spec = spec;
  self->format = format;
  self->values[BANDPASS_HZ].target = self->values[LOWPASS_HZ].target = 1000;
  wopr_held_voices_init (&self->held, model, spec->drone.n_notes, key, format);
  if (spec->width != NULL)
    spread_notes (&self->held);
  return self;
}

static void
drone_free (gpointer source)
{
  Drone *self = source;

  wopr_held_voices_clear (&self->held);
  g_free (self);
}

static void
drone_set_format (gpointer source, WoprBlockFormat format)
{
  Drone *self = source;

  self->format = format;
  for (guint plane = 0; plane < WOPR_STEREO; plane++)
    self->bandpass[plane].warped = self->lowpass[plane].warped = 0;
  wopr_voice_pool_set_rate (self->held.pool, format.rate, format.block_frames);
}

/* TRUE if it moved. */
static gboolean
tune_note (WoprVoiceSpec *voice, const WoprDroneNote *note, WoprEvalContext *context)
{
  gdouble base_hz =
      note->freq_hz != NULL ? wopr_eval (context, note->freq_hz) : context->world.root_hz;
  gdouble semitones = note->freq_hz != NULL ? 0 : wopr_eval (context, note->semitones);
  gdouble cents = wopr_eval (context, note->cents);
  gdouble freq_hz = base_hz * exp2 ((semitones + cents / 100.0) / 12.0);
  gdouble old_hz = voice->freq_hz;

  if (!isnan (freq_hz))
    voice->freq_hz = voice->to_hz = CLAMP (freq_hz, MIN_NOTE_HZ, WOPR_MAX_HZ);
  return voice->freq_hz != old_hz;
}

static void
drone_set_targets (gpointer source, WoprEvalContext *context, gdouble smooth_s)
{
  Drone *self = source;
  const WoprLayerSpec *spec = self->spec;
  const struct {
    const WoprExpr *expr;
    gdouble min, max;
  } values[N_VALUES] = {
      [BANDPASS_HZ] = {spec->drone.bandpass_hz, WOPR_RANGE_FILTER},
      [LOWPASS_HZ] = {spec->drone.lowpass_hz, WOPR_RANGE_FILTER},
      [LFO_RATE_HZ] = {spec->drone.lfo_rate_hz, WOPR_RANGE_LFO_RATE},
      [LFO_DEPTH_HZ] = {spec->drone.lfo_depth_hz, WOPR_RANGE_DEVIATION},
      [TREMOLO_RATE_HZ] = {spec->drone.tremolo_rate_hz, WOPR_RANGE_RATE},
      [TREMOLO_DEPTH] = {spec->drone.tremolo_depth, WOPR_RANGE_DEPTH},
  };
  gboolean moved = FALSE;

  for (guint i = 0; i < N_VALUES; i++)
    wopr_eval_into (context, values[i].expr, values[i].min, values[i].max, &self->values[i].target);
  for (guint i = 0; i < spec->drone.n_notes; i++)
    moved |= tune_note (&self->held.voices[i], &spec->drone.notes[i], context);
  wopr_held_voices_set_targets (&self->held, moved, smooth_s);
}

/* Its wobbles start where they would be had it always sounded, so one at the tempo is on the beat.
 */
static void
drone_restart (gpointer source, guint64 frame)
{
  Drone *self = source;
  gdouble time_s = (gdouble) frame / self->format.rate;

  for (guint i = 0; i < N_VALUES; i++)
    self->values[i].value = self->values[i].target;
  for (guint plane = 0; plane < WOPR_STEREO; plane++)
    self->bandpass[plane] = self->lowpass[plane] = (WoprSweep){0};
  self->lfo_turns = self->values[LFO_RATE_HZ].value * time_s;
  self->tremolo_turns = self->values[TREMOLO_RATE_HZ].value * time_s;
  wopr_held_voices_restart (&self->held, frame);
}

static void
filter (Drone *self, guint plane, gfloat *samples)
{
  const WoprSmoother *values = self->values;
  WoprBlockFormat format = self->format;

  if (self->spec->drone.bandpass_hz != NULL)
    wopr_sweep_filter (&self->bandpass[plane], WOPR_FILTER_BANDPASS, values[BANDPASS_HZ].value,
        BANDPASS_Q, format.rate, samples, format.block_frames);
  if (self->spec->drone.lowpass_hz != NULL) {
    gdouble freq_hz =
        values[LOWPASS_HZ].value + values[LFO_DEPTH_HZ].value * sin (WOPR_TAU * self->lfo_turns);

    wopr_sweep_filter (&self->lowpass[plane], WOPR_FILTER_LOWPASS,
        MAX (freq_hz, WOPR_MIN_FILTER_HZ), WOPR_TONE_Q, format.rate, samples, format.block_frames);
  }
}

/* A sine by recurrence, one for each sample: a line across each block would buzz at a fast rate. */
static void
add_tremolo (const Drone *self, gdouble turns, WoprRamp depth, gfloat *samples)
{
  gdouble step = WOPR_TAU * self->values[TREMOLO_RATE_HZ].value / self->format.rate;
  gdouble sine = sin (WOPR_TAU * turns), before = sin (WOPR_TAU * turns - step);
  gdouble twice_cosine = 2.0 * cos (step);
  gfloat slope = wopr_ramp_slope (depth, self->format.block_frames);

  for (guint i = 0; i < self->format.block_frames; i++) {
    gdouble next = twice_cosine * sine - before;

    samples[i] *= 1.0F + (depth.from + slope * (gfloat) i) * (gfloat) sine;
    before = sine;
    sine = next;
  }
}

static void
drone_render (gpointer source, guint64 frame, gdouble smooth_s, WoprBlock *out)
{
  Drone *self = source;
  gdouble block_s = wopr_block_seconds (self->format), tremolo_turns = self->tremolo_turns;
  guint n_planes = self->spec->width != NULL ? WOPR_STEREO : 1;
  WoprRamp ramps[N_VALUES];

  for (guint i = 0; i < N_VALUES; i++)
    ramps[i] = wopr_smoother_step (&self->values[i], block_s, smooth_s);
  self->lfo_turns += self->values[LFO_RATE_HZ].value * block_s;
  self->lfo_turns -= floor (self->lfo_turns);
  self->tremolo_turns += self->values[TREMOLO_RATE_HZ].value * block_s;
  self->tremolo_turns -= floor (self->tremolo_turns);

  wopr_held_voices_render (&self->held, out);
  if (out == NULL)
    return;
  for (guint plane = 0; plane < n_planes; plane++) {
    filter (self, plane, out->planes[plane]);
    if (self->spec->drone.tremolo_depth != NULL)
      add_tremolo (self, tremolo_turns, ramps[TREMOLO_DEPTH], out->planes[plane]);
  }
  if (n_planes == 1)
    memcpy (out->planes[1], out->planes[0], sizeof out->planes[1]);
  wopr_send_mid (out);
}

const WoprLayerSource wopr_drone_source = {drone_make, drone_free, drone_set_format,
    drone_set_targets, drone_restart, drone_render, NULL, NULL, NULL};
