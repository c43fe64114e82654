#include "dsp/hum/partials.h"

#include <string.h>

#include "dsp/core/random.h"
#include "dsp/hum/clock.h"
#include "dsp/hum/wander.h"
#include "dsp/kernels/hum/advance.h"

#define GROUP WOPR_PHASOR_GROUP
#define PAN_SPREAD_RADIANS 0.12
#define MAX_ELEVATION_DEG 45

/* A spacing that is safe to sum to mono would leave the speakers round a room all alike. */
#define ROOM_DELAY_S 0.001

G_STATIC_ASSERT (WOPR_HUM_MAX_CYCLES <= GROUP);

enum {
  STREAM_PHASE,
  STREAM_PAN,
  STREAM_COMMON_DRIFT,
  STREAM_OWN_DRIFT,
  STREAM_SHIMMER,
  STREAM_DIRECTION
};

/* A partial or a cycle. */
typedef struct {
  gdouble pan; /* at full width */
  gfloat facing[WOPR_MAX_CHANNELS];
} Source;

struct WoprHumPartials {
  const WoprHumProfile *profile;
  const WoprHumDomains *domains;
  guint64 key;
  WoprAdvanceFunc *advance;
  WoprPhasorsFunc *sum_phasors;

  /* Each domain's tones fill whole groups of lanes. One more group follows the cycles. */
  guint first_group[WOPR_HUM_MAX_DOMAINS + 1], n_groups;
  gint *lanes; /* of each tone, or -1 for one that is left out */

  WoprCascade drift, voice_drift, shimmer_db, width, spacing_s;
  gdouble drift_time_s, shimmer_time_s;

  gint64 frame; /* of the output */
  WoprHumClock drift_clock, shimmer_clock;
  WoprHumWander *common_wander, *own_wander, *shimmer_wander;
  gdouble common_drift;
  gdouble *own_drifts, *shimmers; /* of each lane */
  Source *sources;
  WoprPartialGroup *groups;
  WoprPhasors *phasors;
  WoprPhasorMix *mix, *old_mix;
  gboolean is_moving; /* from one mix to the other, in this period */
  WoprHumTurns cycles[WOPR_HUM_MAX_CYCLES];
  gfloat *scratch; /* a period of the fastest domain */
};

gdouble
wopr_hum_tone_top_hz (const WoprHumTone *tone, guint rate)
{
  /* The two drifts are independent, so their powers add. */
  gdouble most_drift = WOPR_HUM_MAX_SIGMAS * G_SQRT2 * WOPR_HUM_MAX_DRIFT;

  return tone->freq_hz <= rate / 2.0 ? tone->freq_hz * (1 + most_drift) : 0;
}

static void
choose_lanes (WoprHumPartials *self)
{
  const WoprHumProfile *profile = self->profile;
  const WoprHumDomains *domains = self->domains;

  for (guint i = 0; i < profile->n_tones; i++)
    self->lanes[i] = -1;
  for (guint d = 0; d < domains->n; d++) {
    guint lane = self->first_group[d] * GROUP;

    for (guint i = 0; i < profile->n_tones; i++) {
      gdouble top_hz = wopr_hum_tone_top_hz (&profile->tones[i], domains->at[0].output_rate);

      if (top_hz > 0 && wopr_hum_domains_find (domains, top_hz) == d)
        self->lanes[i] = (gint) lane++;
    }
    self->first_group[d + 1] = wopr_phasor_groups (lane);
  }
  self->n_groups = self->first_group[domains->n] + wopr_phasor_groups (profile->n_cycles);
}

static guint
cycle_lane (const WoprHumPartials *self, guint cycle)
{
  return self->first_group[self->domains->n] * GROUP + cycle;
}

/* The harmonics of a cycle have one drift between them, but each has its own shimmer. */
static void
fill_lanes (WoprHumPartials *self)
{
  static const guint first_id = 0;
  const WoprHumProfile *profile = self->profile;
  const WoprHumDomain *domain = &self->domains->at[0];
  guint n_lanes = self->n_groups * GROUP;
  guint *sources = WOPR_HUM_NEW0 (domain, guint, n_lanes);
  guint *tones = WOPR_HUM_NEW0 (domain, guint, n_lanes);

  for (guint i = 0; i < profile->n_tones; i++) {
    gint lane = self->lanes[i];

    if (lane < 0)
      continue;
    self->groups[lane / GROUP].freq_hz[lane % GROUP] = profile->tones[i].freq_hz;
    sources[lane] = profile->tones[i].source;
    tones[lane] = i;
  }
  for (guint i = 0; i < profile->n_cycles; i++) {
    self->groups[self->n_groups - 1].freq_hz[i] = profile->cycles[i].freq_hz;
    sources[cycle_lane (self, i)] = profile->partials.n + i;
  }
  self->common_wander =
      wopr_hum_wander_new_drift (domain, wopr_hash (self->key, STREAM_COMMON_DRIFT), &first_id, 1);
  self->own_wander =
      wopr_hum_wander_new_drift (domain, wopr_hash (self->key, STREAM_OWN_DRIFT), sources, n_lanes);
  self->shimmer_wander =
      wopr_hum_wander_new_shimmer (domain, wopr_hash (self->key, STREAM_SHIMMER), tones, n_lanes);
}

static void
draw_sources (WoprHumPartials *self)
{
  const WoprHumDomain *domain = &self->domains->at[0];
  guint n = self->profile->partials.n + self->profile->n_cycles;

  self->sources = WOPR_HUM_NEW0 (domain, Source, n);
  for (guint i = 0; i < n; i++) {
    guint64 key = wopr_hash (wopr_hash (self->key, STREAM_DIRECTION), i);
    WoprSpeaker direction = {.azimuth_deg = 360 * wopr_hash_uniform (key, 0),
        .elevation_deg = MAX_ELEVATION_DEG * (2 * wopr_hash_uniform (key, 1) - 1)};

    self->sources[i].pan =
        PAN_SPREAD_RADIANS / G_PI_4 * wopr_hash_normal (wopr_hash (self->key, STREAM_PAN), i);
    for (guint c = 0; c < domain->channels; c++)
      self->sources[i].facing[c] = (gfloat) wopr_hum_domain_facing (domain, c, direction);
  }
}

WoprHumPartials *
wopr_hum_partials_new (const WoprHumProfile *profile, const WoprHumDomains *domains, guint64 key)
{
  const WoprHumDomain *domain = &domains->at[0];
  WoprHumPartials *self = WOPR_HUM_NEW0 (domain, WoprHumPartials, 1);

  self->profile = profile;
  self->domains = domains;
  self->key = key;
  self->advance = wopr_advance_select ();
  self->sum_phasors = wopr_phasors_select ();
  self->lanes = WOPR_HUM_NEW0 (domain, gint, profile->n_tones);
  choose_lanes (self);
  self->own_drifts = WOPR_HUM_NEW_ALIGNED (domain, gdouble, (gsize) self->n_groups * GROUP);
  self->shimmers = WOPR_HUM_NEW_ALIGNED (domain, gdouble, (gsize) self->n_groups * GROUP);
  self->groups = WOPR_HUM_NEW_ALIGNED (domain, WoprPartialGroup, self->n_groups);
  self->phasors = WOPR_HUM_NEW_ALIGNED (domain, WoprPhasors, self->n_groups);
  self->mix =
      WOPR_HUM_NEW_ALIGNED (domain, WoprPhasorMix, (gsize) self->n_groups * domain->channels);
  self->old_mix =
      WOPR_HUM_NEW_ALIGNED (domain, WoprPhasorMix, (gsize) self->n_groups * domain->channels);
  self->scratch = WOPR_HUM_NEW0 (
      domain, gfloat, (gsize) domain->channels * wopr_hum_period_frames (domains, domains->n - 1));
  fill_lanes (self);
  draw_sources (self);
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

static gdouble
panned_amplitude (const WoprHumPartials *self, const WoprHumTone *tone, guint channel)
{
  const Source *source = &self->sources[tone->source];

  return tone->amplitude *
      wopr_pan_gain (self->width.second.value * source->pan * source->facing[channel]);
}

/* Pans and delays each tone for a channel. With those left out, they have the profile's RMS. */
static void
place_in_channel (WoprHumPartials *self, guint channel)
{
  const WoprHumProfile *profile = self->profile;
  guint channels = self->domains->at[0].channels;
  gdouble spacing_s = self->spacing_s.second.value;
  /* For a change of 1 in facing; stereo speakers differ by 2. */
  gdouble delay_s = self->width.second.value *
      (channels > WOPR_STEREO ? spacing_s + ROOM_DELAY_S : spacing_s / 2);
  gdouble power = 0;

  for (guint i = 0; i < profile->n_tones; i++)
    power += pow (panned_amplitude (self, &profile->tones[i], channel), 2) / 2;

  gdouble scale = wopr_db_to_gain (profile->tone_level_db) / sqrt (power);

  for (guint i = 0; i < profile->n_tones; i++) {
    if (self->lanes[i] < 0)
      continue;

    const WoprHumTone *tone = &profile->tones[i];
    const gfloat *facing = self->sources[tone->source].facing;
    WoprPhasorMix *mix = self->mix + (gsize) (self->lanes[i] / GROUP) * channels;
    guint lane = self->lanes[i] % GROUP;
    gfloat gain = (gfloat) (panned_amplitude (self, tone, channel) * scale);
    gdouble radians = WOPR_TAU * tone->freq_hz * delay_s * (facing[channel] - facing[0]);

    if (channel > 0 && mix->sine[lane] != 0)
      gain /= mix->sine[lane];
    mix[channel].sine[lane] = (gfloat) (gain * cos (radians));
    mix[channel].cosine[lane] = (gfloat) (gain * sin (radians));
  }
}

static void
place_tones (WoprHumPartials *self)
{
  for (guint c = 0; c < self->domains->at[0].channels; c++)
    place_in_channel (self, c);
}

static void
read_wanders (WoprHumPartials *self)
{
  gdouble drift_time = wopr_hum_clock_read (&self->drift_clock, self->frame);

  self->common_drift = wopr_hum_wander_read_first (self->common_wander, drift_time);
  wopr_hum_wander_read (self->own_wander, drift_time, self->own_drifts);
  wopr_hum_wander_read (self->shimmer_wander,
      wopr_hum_clock_read (&self->shimmer_clock, self->frame), self->shimmers);
}

static void
advance_cycles (WoprHumPartials *self, WoprPeriodStep shared)
{
  for (guint i = 0; i < self->profile->n_cycles; i++) {
    WoprPartialGroup *group = &self->groups[self->n_groups - 1];
    const gdouble *own_drifts = self->own_drifts + cycle_lane (self, 0);
    gdouble turns = wopr_turns_in_period (group, i, shared, own_drifts);

    self->cycles[i] = (WoprHumTurns){group->phase_turns[i], turns};
    group->phase_turns[i] = wopr_wrap_turns (group->phase_turns[i] + turns);
    group->own_drift[i] = own_drifts[i];
  }
}

/* Sets the phasors up for a period. Phase moves on by the change in the wanders, so the steps add
 * up to the formula of exact_phase (), and a change of settings bends it but cannot break it. */
static void
advance (WoprHumPartials *self)
{
  const WoprHumDomain *slowest = &self->domains->at[0];
  gdouble rate = slowest->output_rate, common_before = self->common_drift;
  WoprPeriodStep shared = {.max_sigmas = WOPR_HUM_MAX_SIGMAS};

  wopr_hum_clock_set_speed (&self->drift_clock, self->frame, 1 / (rate * self->drift_time_s));
  wopr_hum_clock_set_speed (&self->shimmer_clock, self->frame, 1 / (rate * self->shimmer_time_s));
  self->frame += (gint64) WOPR_HUM_BLOCK * slowest->factor;
  read_wanders (self);

  shared.elapsed_s = WOPR_HUM_BLOCK * slowest->factor / rate +
      wopr_cascade_step (&self->drift) * self->drift_time_s * (self->common_drift - common_before);
  shared.own_drift_s = wopr_cascade_step (&self->voice_drift) * self->drift_time_s;
  shared.shimmer = (gfloat) (wopr_cascade_step (&self->shimmer_db) * (G_LN10 / 20));
  advance_cycles (self, shared);
  for (guint d = 0; d < self->domains->n; d++) {
    gsize first = self->first_group[d];

    shared.per_frame = 1 / (gfloat) wopr_hum_period_frames (self->domains, d);
    self->advance (self->groups + first, self->first_group[d + 1] - first, &shared,
        self->own_drifts + first * GROUP, self->shimmers + first * GROUP, self->phasors + first);
  }
}

/* Of the partial or the cycle that a lane belongs to. */
static gdouble
exact_phase (const WoprHumPartials *self, guint source, guint lane)
{
  const WoprHumProfile *profile = self->profile;
  gint64 rate = self->domains->at[0].output_rate, whole_s = self->frame / rate;
  gdouble freq_hz = source < profile->partials.n
      ? profile->partials.at[source].freq_hz
      : profile->cycles[source - profile->partials.n].freq_hz;
  gdouble drift_s = self->drift_time_s *
      (self->drift.second.value * self->common_drift +
          self->voice_drift.second.value * self->own_drifts[lane]);
  /* After months this product has few bits left for its fraction, so fma () recovers the rest. */
  gdouble whole_turns = freq_hz * (gdouble) whole_s;
  gdouble turns = fmod (whole_turns, 1) + fma (freq_hz, (gdouble) whole_s, -whole_turns);

  turns += freq_hz * ((gdouble) (self->frame % rate) / (gdouble) rate + drift_s);
  return wopr_wrap_turns (turns + wopr_hash_uniform (wopr_hash (self->key, STREAM_PHASE), source));
}

static void
start_lane (WoprHumPartials *self, guint lane, const WoprHumTone *tone)
{
  WoprPartialGroup *group = &self->groups[lane / GROUP];

  group->phase_turns[lane % GROUP] =
      wopr_wrap_turns (tone->harmonic * exact_phase (self, tone->source, lane) + tone->phase_turns);
  group->own_drift[lane % GROUP] = self->own_drifts[lane];
}

void
wopr_hum_partials_start (WoprHumPartials *self, gint64 period)
{
  const WoprHumProfile *profile = self->profile;
  const WoprHumDomain *slowest = &self->domains->at[0];
  gdouble rate = slowest->output_rate;

  wopr_hum_cascade_start (&self->drift, slowest);
  wopr_hum_cascade_start (&self->voice_drift, slowest);
  wopr_hum_cascade_start (&self->shimmer_db, slowest);
  wopr_hum_cascade_start (&self->width, slowest);
  wopr_hum_cascade_start (&self->spacing_s, slowest);
  place_tones (self);

  /* A period's first levels come from the period before. */
  self->frame = wopr_hum_domain_heard_at (slowest, (period - 1) * WOPR_HUM_BLOCK);
  self->drift_clock = (WoprHumClock){.speed = 1 / (rate * self->drift_time_s)};
  self->shimmer_clock = (WoprHumClock){.speed = 1 / (rate * self->shimmer_time_s)};
  read_wanders (self);
  for (guint i = 0; i < profile->n_tones; i++)
    if (self->lanes[i] >= 0)
      start_lane (self, self->lanes[i], &profile->tones[i]);
  for (guint i = 0; i < profile->n_cycles; i++)
    start_lane (self, cycle_lane (self, i),
        &(WoprHumTone){.harmonic = 1, .source = profile->partials.n + i});
  advance (self);
}

const WoprHumTurns *
wopr_hum_partials_advance (WoprHumPartials *self)
{
  gdouble old_width = self->width.second.value, old_spacing_s = self->spacing_s.second.value;

  advance (self);
  wopr_cascade_step (&self->width);
  wopr_cascade_step (&self->spacing_s);
  self->is_moving =
      self->width.second.value != old_width || self->spacing_s.second.value != old_spacing_s;
  if (self->is_moving) {
    WoprPhasorMix *spare = self->old_mix;

    self->old_mix = self->mix;
    self->mix = spare;
    place_tones (self);
  }
  return self->cycles;
}

static void
add_mix (const WoprHumPartials *self, guint domain, const WoprPhasorMix *mix, WoprHumPeriod out)
{
  gsize first = self->first_group[domain], channels = self->domains->at[0].channels;

  self->sum_phasors (self->phasors + first, mix + first * channels,
      self->first_group[domain + 1] - first, channels,
      wopr_hum_period_frames (self->domains, domain), out.samples, out.stride);
}

static void
add_faded (const WoprHumPartials *self, guint domain, const WoprPhasorMix *mix, WoprRamp gain,
    WoprHumPeriod out)
{
  gsize channels = self->domains->at[0].channels;
  gsize frames = wopr_hum_period_frames (self->domains, domain);
  gfloat slope = wopr_ramp_slope (gain, frames);

  memset (self->scratch, 0, channels * frames * sizeof (gfloat));
  add_mix (self, domain, mix, (WoprHumPeriod){self->scratch, frames});
  for (gsize c = 0; c < channels; c++)
    for (gsize i = 0; i < frames; i++)
      out.samples[c * out.stride + i] +=
          (gain.from + slope * (gfloat) i) * self->scratch[c * frames + i];
}

void
wopr_hum_partials_add (WoprHumPartials *self, guint domain, WoprHumPeriod out)
{
  if (self->first_group[domain + 1] == self->first_group[domain])
    return;
  if (self->is_moving) {
    add_faded (self, domain, self->old_mix, (WoprRamp){1, 0}, out);
    add_faded (self, domain, self->mix, (WoprRamp){0, 1}, out);
  } else {
    add_mix (self, domain, self->mix, out);
  }
}
