#include "dsp/hum/partials.h"

#include "dsp/core/random.h"
#include "dsp/hum/clock.h"
#include "dsp/hum/wander.h"

#define GROUP WOPR_PHASOR_GROUP
#define PAN_SPREAD_RADIANS 0.12

/* A partial that drifts past Nyquist fades as it goes, to -139 dB at 0.52 of the rate. */
#define ALIAS_FADE_PER_TURN 800.0F
#define ALIAS_FADE_MAX 16.0F

enum {
  STREAM_PHASE,
  STREAM_PAN,
  STREAM_COMMON_DRIFT,
  STREAM_OWN_DRIFT,
  STREAM_SHIMMER
};

/* As at the start of the next block. */
typedef struct {
  gdouble freq_hz[GROUP];
  gdouble phase_turns[GROUP];
  gdouble own_drift[GROUP];
  gfloat level[GROUP];
} Group;

/* What the partials share over one block. */
typedef struct {
  gdouble elapsed_s;   /* with the common drift */
  gdouble own_drift_s; /* for a change of 1 in a partial's own wander */
  gfloat shimmer;      /* the RMS of the natural logarithm of gain */
} BlockStep;

struct WoprHumPartials {
  const WoprHumPartialTable *table;
  WoprHumDomain domain;
  guint64 key;
  guint n_groups;
  WoprPhasorsFunc *sum_phasors;

  WoprCascade drift, voice_drift, shimmer_db, width, spacing_s;
  gdouble drift_time_s, shimmer_time_s;

  gint64 frame; /* of the output */
  WoprHumClock drift_clock, shimmer_clock;
  WoprHumWander *common_wander, *own_wander, *shimmer_wander;
  gdouble common_drift;
  gdouble *own_drifts, *shimmers, *pans, *gains; /* one allocation */
  Group *groups;
  WoprPhasors *phasors;
  WoprPhasorMix *mix;
};

WoprHumPartials *
wopr_hum_partials_new (const WoprHumPartialTable *table, const WoprHumDomain *domain, guint64 key)
{
  WoprHumPartials *self = WOPR_HUM_NEW0 (domain, WoprHumPartials, 1);
  gsize n_lanes = (gsize) wopr_phasor_groups (table->n) * GROUP;

  self->table = table;
  self->domain = *domain;
  self->key = key;
  self->n_groups = wopr_phasor_groups (table->n);
  self->sum_phasors = wopr_phasors_select ();
  self->common_wander = wopr_hum_wander_new_drift (domain, wopr_hash (key, STREAM_COMMON_DRIFT), 1);
  self->own_wander =
      wopr_hum_wander_new_drift (domain, wopr_hash (key, STREAM_OWN_DRIFT), table->n);
  self->shimmer_wander =
      wopr_hum_wander_new_shimmer (domain, wopr_hash (key, STREAM_SHIMMER), table->n);
  self->own_drifts = WOPR_HUM_NEW0 (domain, gdouble, 4 * n_lanes);
  self->shimmers = self->own_drifts + n_lanes;
  self->pans = self->shimmers + n_lanes;
  self->gains = self->pans + n_lanes;
  self->groups = WOPR_HUM_NEW0 (domain, Group, self->n_groups);
  self->phasors = WOPR_HUM_NEW0 (domain, WoprPhasors, self->n_groups);
  self->mix = WOPR_HUM_NEW0 (domain, WoprPhasorMix, (gsize) self->n_groups * domain->channels);
  for (guint i = 0; i < table->n; i++) {
    self->groups[i / GROUP].freq_hz[i % GROUP] = table->at[i].freq_hz;
    self->pans[i] = PAN_SPREAD_RADIANS / G_PI_4 * wopr_hash_normal (wopr_hash (key, STREAM_PAN), i);
  }
  return self;
}

void
wopr_hum_partials_set (WoprHumPartials *self, const WoprHumSettings *settings)
{
  self->drift.first.target = settings->drift;
  self->voice_drift.first.target = settings->voice_drift;
  self->shimmer_db.first.target = settings->shimmer_db;
  self->width.first.target = settings->width;
  self->spacing_s.first.target = settings->spacing_s;
  self->drift_time_s = settings->drift_time_s;
  self->shimmer_time_s = settings->shimmer_time_s;
}

/* Pans and delays each partial for each channel, and scales each channel to an RMS of 1. */
static void
place_partials (WoprHumPartials *self)
{
  const WoprHumDomain *domain = &self->domain;
  gdouble width = self->width.second.value;

  for (guint c = 0; c < domain->channels; c++) {
    gdouble delay_s = width * self->spacing_s.second.value * wopr_hum_domain_place (domain, c);
    gdouble power = 0, *gains = self->gains;

    for (guint i = 0; i < self->table->n; i++) {
      gains[i] = wopr_hum_domain_pan_gain (domain, c, width * self->pans[i]);
      power += pow (self->table->at[i].amplitude * gains[i], 2) / 2;
    }
    for (guint i = 0; i < self->table->n; i++) {
      const WoprHumPartial *partial = &self->table->at[i];
      WoprPhasorMix *mix = self->mix + (gsize) (i / GROUP) * domain->channels;
      gfloat gain = (gfloat) (partial->amplitude * gains[i] / sqrt (power));
      gdouble radians = WOPR_TAU * partial->freq_hz * delay_s;

      if (c > 0 && mix->sine[i % GROUP] != 0)
        gain /= mix->sine[i % GROUP];
      mix[c].sine[i % GROUP] = (gfloat) (gain * cos (radians));
      mix[c].cosine[i % GROUP] = (gfloat) (gain * sin (radians));
    }
  }
}

static void
read_wanders (WoprHumPartials *self)
{
  gdouble drift_time = wopr_hum_clock_read (&self->drift_clock, self->frame);
  gdouble common[GROUP];

  wopr_hum_wander_read (self->common_wander, drift_time, common);
  self->common_drift = common[0];
  wopr_hum_wander_read (self->own_wander, drift_time, self->own_drifts);
  wopr_hum_wander_read (self->shimmer_wander,
      wopr_hum_clock_read (&self->shimmer_clock, self->frame), self->shimmers);
}

/* CLAMP () has branches that stop a loop from vectorising. */
static inline gfloat
limit (gfloat value, gfloat bound)
{
  return 0.5F * (fabsf (value + bound) - fabsf (value - bound));
}

static void
advance_group (Group *restrict group, BlockStep shared, const gdouble *restrict own_drifts,
    const gdouble *restrict shimmers, WoprPhasors *restrict phasors)
{
  for (guint i = 0; i < GROUP; i++) {
    gdouble turns = group->freq_hz[i] *
        (shared.elapsed_s + shared.own_drift_s * (own_drifts[i] - group->own_drift[i]));
    gfloat step = (gfloat) turns / WOPR_HUM_BLOCK;
    gfloat fade = ALIAS_FADE_MAX / 2 +
        limit ((step - 0.5F) * ALIAS_FADE_PER_TURN - ALIAS_FADE_MAX / 2, ALIAS_FADE_MAX / 2);
    /* Shimmer that is even in dB adds power, which the second term takes back. */
    gfloat level =
        shared.shimmer * (limit ((gfloat) shimmers[i], WOPR_HUM_MAX_SIGMAS) - shared.shimmer) -
        fade;

    phasors->phase_turns[i] = (gfloat) group->phase_turns[i];
    phasors->step_turns[i] = step;
    phasors->level[i] = group->level[i];
    phasors->level_step[i] = (level - group->level[i]) / WOPR_HUM_BLOCK;
    group->phase_turns[i] = wopr_wrap_turns (group->phase_turns[i] + turns);
    group->own_drift[i] = own_drifts[i];
    group->level[i] = level;
  }
}

/* Sets the phasors up for a block. Phase moves on by the change in the wanders, so the steps add up
 * to the formula of exact_phase (), and a change of settings bends it but cannot break it. */
static void
advance (WoprHumPartials *self)
{
  gdouble rate = self->domain.output_rate, common_before = self->common_drift;
  BlockStep shared;

  wopr_hum_clock_set_speed (&self->drift_clock, self->frame, 1 / (rate * self->drift_time_s));
  wopr_hum_clock_set_speed (&self->shimmer_clock, self->frame, 1 / (rate * self->shimmer_time_s));
  self->frame += (gint64) WOPR_HUM_BLOCK * self->domain.factor;
  read_wanders (self);

  shared.elapsed_s = WOPR_HUM_BLOCK * self->domain.factor / rate +
      wopr_cascade_step (&self->drift) * self->drift_time_s * (self->common_drift - common_before);
  shared.own_drift_s = wopr_cascade_step (&self->voice_drift) * self->drift_time_s;
  shared.shimmer = (gfloat) (wopr_cascade_step (&self->shimmer_db) * (G_LN10 / 20));
  for (guint i = 0; i < self->n_groups; i++)
    advance_group (&self->groups[i], shared, self->own_drifts + i * GROUP,
        self->shimmers + i * GROUP, &self->phasors[i]);
}

static gdouble
exact_phase (const WoprHumPartials *self, guint partial)
{
  gint64 rate = self->domain.output_rate, whole_s = self->frame / rate;
  gdouble freq_hz = self->table->at[partial].freq_hz;
  gdouble drift_s = self->drift_time_s *
      (self->drift.second.value * self->common_drift +
          self->voice_drift.second.value * self->own_drifts[partial]);
  /* After months this product has few bits left for its fraction, so fma () recovers the rest. */
  gdouble whole_turns = freq_hz * (gdouble) whole_s;
  gdouble turns = fmod (whole_turns, 1) + fma (freq_hz, (gdouble) whole_s, -whole_turns);

  turns += freq_hz * ((gdouble) (self->frame % rate) / (gdouble) rate + drift_s);
  return wopr_wrap_turns (turns + wopr_hash_uniform (wopr_hash (self->key, STREAM_PHASE), partial));
}

void
wopr_hum_partials_start (WoprHumPartials *self, gint64 block)
{
  gdouble rate = self->domain.output_rate;

  wopr_hum_cascade_start (&self->drift, &self->domain);
  wopr_hum_cascade_start (&self->voice_drift, &self->domain);
  wopr_hum_cascade_start (&self->shimmer_db, &self->domain);
  wopr_hum_cascade_start (&self->width, &self->domain);
  wopr_hum_cascade_start (&self->spacing_s, &self->domain);
  place_partials (self);

  /* A block's first levels come from the block before. */
  self->frame = wopr_hum_domain_heard_at (&self->domain, (block - 1) * WOPR_HUM_BLOCK);
  self->drift_clock = (WoprHumClock){.speed = 1 / (rate * self->drift_time_s)};
  self->shimmer_clock = (WoprHumClock){.speed = 1 / (rate * self->shimmer_time_s)};
  read_wanders (self);
  for (guint i = 0; i < self->table->n; i++) {
    self->groups[i / GROUP].phase_turns[i % GROUP] = exact_phase (self, i);
    self->groups[i / GROUP].own_drift[i % GROUP] = self->own_drifts[i];
  }
  advance (self);
}

static void
fade_to_new_places (WoprHumPartials *self, gfloat *out, gsize stride)
{
  gfloat moved[WOPR_MAX_CHANNELS * WOPR_HUM_BLOCK];
  guint channels = self->domain.channels;

  place_partials (self);
  self->sum_phasors (self->phasors, self->mix, self->n_groups, channels, moved, WOPR_HUM_BLOCK);
  for (gsize c = 0; c < channels; c++, out += stride)
    for (gint i = 0; i < WOPR_HUM_BLOCK; i++)
      out[i] += (moved[c * WOPR_HUM_BLOCK + i] - out[i]) * ((gfloat) i / WOPR_HUM_BLOCK);
}

void
wopr_hum_partials_render (WoprHumPartials *self, gfloat *out, gsize stride)
{
  gdouble old_width = self->width.second.value, old_spacing_s = self->spacing_s.second.value;

  advance (self);
  self->sum_phasors (self->phasors, self->mix, self->n_groups, self->domain.channels, out, stride);
  wopr_cascade_step (&self->width);
  wopr_cascade_step (&self->spacing_s);
  if (self->width.second.value != old_width || self->spacing_s.second.value != old_spacing_s)
    fade_to_new_places (self, out, stride);
}
