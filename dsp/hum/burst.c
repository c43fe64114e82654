#include "dsp/hum/burst.h"

#include "dsp/core/units.h"
#include "dsp/hum/chance.h"

#define GROUP WOPR_PHASOR_GROUP
#define PAN_SPREAD_RADIANS 0.45
#define FADE_OUT_S 0.01

enum {
  DRAW_DETUNE,
  DRAW_HOLD,
  DRAW_PAN,
  DRAW_PHASES
};

void
wopr_hum_burst_init (
    WoprHumBurst *self, const WoprHumBurstKind *kind, guint64 key, gdouble rate, gint64 start)
{
  const WoprHumPartial *partials = kind->partials.at;
  gdouble hold_s = kind->hold_s * (1 + kind->spread * (2 * wopr_hash_uniform (key, DRAW_HOLD) - 1));
  gdouble gain = wopr_db_to_gain (kind->level_db) / partials[0].amplitude;

  *self = (WoprHumBurst){
      .kind = kind,
      .key = key,
      .rate = rate,
      .start = start,
      .attack_frames = MAX (kind->attack_s * rate, 1),
      .release_frames = MAX (kind->release_s * rate, 1),
      .fade_from = INFINITY,
      .turns_per_hz =
          (1 + WOPR_HUM_BURST_DETUNE * wopr_hum_bounded_normal (key, DRAW_DETUNE)) / rate,
      .pan = PAN_SPREAD_RADIANS / G_PI_4 * wopr_hum_bounded_normal (key, DRAW_PAN),
  };
  self->length_frames = self->attack_frames + hold_s * rate + self->release_frames;
  for (guint i = 0; i < kind->partials.n; i++)
    if (partials[i].freq_hz * self->turns_per_hz < 0.5)
      self->mix[i / GROUP].left[i % GROUP] = (gfloat) (gain * partials[i].amplitude);
}

void
wopr_hum_burst_fade_out (WoprHumBurst *self, gint64 frame)
{
  self->fade_from = (gdouble) (frame - self->start);
}

gboolean
wopr_hum_burst_is_over (const WoprHumBurst *self, gint64 frame)
{
  gdouble age = (gdouble) (frame - self->start);

  return age >= self->length_frames || age >= self->fade_from + FADE_OUT_S * self->rate;
}

gboolean
wopr_hum_burst_is_held (const WoprHumBurst *self, gint64 frame)
{
  return isinf (self->fade_from) && !wopr_hum_burst_is_over (self, frame);
}

/* Scales a block by a raised cosine, whose progress starts at `from` and moves by `step`. */
static void
apply_edge (gfloat *sound, gdouble from, gdouble step)
{
  if (from >= 1 && from + WOPR_HUM_BLOCK * step >= 1)
    return;
  for (guint i = 0; i < WOPR_HUM_BLOCK; i++)
    sound[i] *= (gfloat) wopr_raised_cosine (from + i * step);
}

static void
render_tone (const WoprHumBurst *self, WoprPhasorsFunc *sum_phasors, gdouble age, gfloat *stereo)
{
  const WoprHumPartialTable *partials = &self->kind->partials;
  WoprPhasors phasors[G_N_ELEMENTS (self->mix)] = {0};

  for (guint i = 0; i < partials->n; i++) {
    gdouble step = partials->at[i].freq_hz * self->turns_per_hz;
    gdouble phase = wopr_hash_uniform (self->key, DRAW_PHASES + i) + step * age;

    phasors[i / GROUP].phase_turns[i % GROUP] = (gfloat) wopr_wrap_turns (phase);
    phasors[i / GROUP].step_turns[i % GROUP] = (gfloat) step;
  }
  sum_phasors (phasors, self->mix, wopr_phasor_groups (partials->n), stereo);
}

static void
add_panned (const WoprHumBurst *self, const gfloat *sound, gfloat width, guint from, guint to,
    WoprHumPlanes *out)
{
  gdouble left, right;

  wopr_pan_gains (CLAMP (self->pan * width, -1, 1), &left, &right);
  for (guint i = from; i < to; i++) {
    out->channel[0][i] += (gfloat) left * sound[i];
    out->channel[1][i] += (gfloat) right * sound[i];
  }
}

void
wopr_hum_burst_add (const WoprHumBurst *self, WoprPhasorsFunc *sum_phasors, gint64 frame,
    const WoprHumRamp *gain, const WoprHumRamp *width, WoprHumPlanes *out)
{
  gdouble age = (gdouble) (frame - self->start), fade_frames = FADE_OUT_S * self->rate;
  gfloat stereo[2 * WOPR_HUM_BLOCK], sound[WOPR_HUM_BLOCK];

  render_tone (self, sum_phasors, age, stereo);
  for (gsize i = 0; i < WOPR_HUM_BLOCK; i++)
    sound[i] = stereo[2 * i] * gain->at[i];
  apply_edge (sound, age / self->attack_frames, 1 / self->attack_frames);
  apply_edge (sound, (self->length_frames - age) / self->release_frames, -1 / self->release_frames);
  apply_edge (sound, 1 + (self->fade_from - age) / fade_frames, -1 / fade_frames);

  if (width->is_flat)
    add_panned (self, sound, width->at[0], 0, WOPR_HUM_BLOCK, out);
  else
    for (guint i = 0; i < WOPR_HUM_BLOCK; i++)
      add_panned (self, sound, width->at[i], i, i + 1, out);
}
