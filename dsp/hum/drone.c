#include "dsp/hum/drone.h"

#include <string.h>

#include "dsp/core/random.h"
#include "dsp/hum/floor.h"
#include "dsp/hum/noise.h"
#include "dsp/hum/upsampler.h"

#define BLOCK WOPR_HUM_BLOCK

/* However low the sound, blocks stay short enough for changes and bursts to be prompt. */
#define MIN_LOW_TOP_HZ 300.0
#define MIN_MIDDLE_TOP_HZ 2500.0

/* The upsampling into a domain above the slowest. It delays what comes from below, so the domain's
 * own sound for a period starts `offset` frames into its planes, and overhangs them by as much. */
typedef struct {
  WoprHumUpsampler from_below;
  guint frames, offset;
  gboolean has_own_sound;
  WoprHumPeriod planes;
} Stage;

struct WoprHumDrone {
  WoprHumDomains domains;
  Stage stages[WOPR_HUM_MAX_DOMAINS - 1];
  WoprHumPeriod own[WOPR_HUM_MAX_DOMAINS];
  WoprHumPartials *partials;
  WoprHumNoise *noise;
  WoprHumFloor *rumble, *hiss;
  const Stage *last;
  gint64 period;     /* the next */
  guint frames_used; /* of the last stage's planes */
};

/* Whether the tones are spread over the domains, or all in the slowest, with the rumble. Spreading
 * those of a profile with only partials, rumble and hiss would lower that domain's rate, and so
 * change the samples of its rumble. */
static gboolean
spreads_tones (const WoprHumProfile *profile)
{
  return profile->n_noises > 0 || profile->n_cycles > 0 || !profile->rumble.is_present;
}

static gdouble
tones_top_hz (const WoprHumProfile *profile, guint rate)
{
  gdouble top_hz = 0;

  for (guint i = 0; i < profile->n_tones; i++)
    top_hz = fmax (top_hz, wopr_hum_tone_top_hz (&profile->tones[i], rate));
  return top_hz;
}

static gdouble
low_top_hz (const WoprHumProfile *profile, guint rate)
{
  return fmax (fmax (MIN_LOW_TOP_HZ, spreads_tones (profile) ? 0 : tones_top_hz (profile, rate)),
      profile->rumble.is_present ? 1.2 * profile->rumble.cutoff_hz : 0);
}

static gdouble
middle_top_hz (const WoprHumProfile *profile, guint rate)
{
  return fmax (MIN_MIDDLE_TOP_HZ, low_top_hz (profile, rate));
}

gdouble
wopr_hum_drone_top_hz (const WoprHumProfile *profile, guint rate)
{
  gdouble top_hz = fmax (middle_top_hz (profile, rate), tones_top_hz (profile, rate));

  for (guint i = 0; i < profile->n_noises; i++)
    top_hz = fmax (top_hz, wopr_hum_noise_top_hz (profile, &profile->noises[i], rate));
  return fmax (top_hz, profile->hiss.is_present ? 2.5 * profile->hiss.cutoff_hz : 0);
}

static void
choose_domains (WoprHumDrone *self, const WoprHumProfile *profile, const WoprHumDomain *fastest)
{
  WoprHumDomain *at = self->domains.at;
  gdouble middle_hz = middle_top_hz (profile, fastest->output_rate);
  gboolean has_middle = spreads_tones (profile) &&
      middle_hz <= WOPR_HUM_TOP_SHARE * wopr_hum_domain_rate (fastest) / 2;

  self->domains.n = has_middle ? 3 : 2;
  at[self->domains.n - 1] = *fastest;
  if (has_middle)
    at[1] = wopr_hum_upsampler_init (&self->stages[1].from_below, fastest, middle_hz, 1);
  at[0] = wopr_hum_upsampler_init (
      &self->stages[0].from_below, &at[1], low_top_hz (profile, fastest->output_rate), 1);
}

static void
make_planes (WoprHumDrone *self, gboolean has_own_sound)
{
  self->own[0] = (WoprHumPeriod){self->stages[0].from_below.input, WOPR_HUM_UPSAMPLER_STRIDE};
  for (guint d = 1; d < self->domains.n; d++) {
    const WoprHumDomain *domain = &self->domains.at[d];
    Stage *stage = &self->stages[d - 1];

    stage->frames = wopr_hum_period_frames (&self->domains, d);
    stage->has_own_sound = has_own_sound;
    stage->offset = (self->domains.at[0].delay_frames - domain->delay_frames) / domain->factor;
    stage->planes.stride = stage->frames + stage->offset;
    stage->planes.samples =
        WOPR_HUM_NEW_ALIGNED (domain, gfloat, domain->channels * stage->planes.stride);
    self->own[d] = (WoprHumPeriod){stage->planes.samples + stage->offset, stage->planes.stride};
    self->last = stage;
  }
}

WoprHumDrone *
wopr_hum_drone_new (const WoprHumProfile *profile, const WoprHumDomain *domain, guint64 key)
{
  WoprHumDrone *self = WOPR_HUM_NEW_ALIGNED (domain, WoprHumDrone, 1);

  choose_domains (self, profile, domain);
  make_planes (self, spreads_tones (profile));
  self->partials =
      wopr_hum_partials_new (profile, &self->domains, wopr_hash (key, WOPR_HUM_STREAM_PARTIALS));
  self->noise =
      wopr_hum_noise_new (profile, &self->domains, wopr_hash (key, WOPR_HUM_STREAM_NOISE));
  self->rumble = wopr_hum_floor_new (
      &profile->rumble, &self->domains.at[0], wopr_hash (key, WOPR_HUM_STREAM_RUMBLE));
  self->hiss = wopr_hum_floor_new (&profile->hiss, domain, wopr_hash (key, WOPR_HUM_STREAM_HISS));
  return self;
}

void
wopr_hum_drone_set (WoprHumDrone *self, const WoprHumSettings *s)
{
  wopr_hum_partials_set (self->partials, s);
  wopr_hum_noise_set (self->noise, s);
  wopr_hum_floor_set (self->rumble, wopr_db_to_gain (s->rumble_level_db), s->width);
  wopr_hum_floor_set (self->hiss, s->hiss * wopr_db_to_gain (s->hiss_level_db), s->width);
}

/* Writes the period from below, and adds what overhung the last. */
static void
upsample (Stage *stage, const Stage *below, gsize channels)
{
  gsize factor = stage->from_below.factor;
  gsize n_blocks = MIN (stage->frames / (BLOCK * factor), WOPR_HUM_UPSAMPLER_BLOCKS);

  for (gsize frame = 0; frame < stage->frames; frame += n_blocks * BLOCK * factor) {
    if (below != NULL)
      wopr_hum_upsampler_take (&stage->from_below, n_blocks, below->planes.samples + frame / factor,
          below->planes.stride);
    wopr_hum_upsampler_run (
        &stage->from_below, n_blocks, stage->planes.samples + frame, stage->planes.stride);
  }
  for (gsize c = 0; stage->has_own_sound && c < channels; c++) {
    gfloat *restrict plane = stage->planes.samples + c * stage->planes.stride;
    gfloat *restrict overhang = plane + stage->frames;

    for (gsize i = 0; i < stage->offset; i++)
      plane[i] += overhang[i];
    memset (overhang, 0, stage->offset * sizeof (gfloat));
  }
}

static void
render_period (WoprHumDrone *self)
{
  gsize channels = self->domains.at[0].channels;
  const WoprHumTurns *cycles = wopr_hum_partials_advance (self->partials);

  for (gsize c = 0; c < channels; c++)
    memset (self->own[0].samples + c * self->own[0].stride, 0, sizeof (gfloat[BLOCK]));
  for (guint d = 0; d < self->domains.n; d++) {
    if (d > 0)
      upsample (&self->stages[d - 1], d > 1 ? &self->stages[d - 2] : NULL, channels);
    wopr_hum_partials_add (self->partials, d, self->own[d]);
    wopr_hum_noise_add (self->noise, d, self->period, cycles, self->own[d]);
    if (d == 0)
      wopr_hum_floor_add (self->rumble, self->own[0].samples, self->own[0].stride);
  }
  self->period++;
  self->frames_used = 0;
}

/* The period before fills the upsamplers and the overhangs. */
void
wopr_hum_drone_start (WoprHumDrone *self, gint64 block)
{
  gint64 period = wopr_hum_divide (block * BLOCK, self->last->frames);

  self->period = period - 1;
  wopr_hum_partials_start (self->partials, self->period);
  wopr_hum_noise_start (self->noise, self->period);
  wopr_hum_floor_start (self->rumble, self->period);
  render_period (self);
  render_period (self);
  self->frames_used = block * BLOCK - period * self->last->frames;
  wopr_hum_floor_start (self->hiss, block);
}

WoprHumPeriod
wopr_hum_drone_next (WoprHumDrone *self)
{
  WoprHumPeriod block = self->last->planes;

  if (self->frames_used == self->last->frames)
    render_period (self);
  block.samples += self->frames_used;
  self->frames_used += BLOCK;
  wopr_hum_floor_add (self->hiss, block.samples, block.stride);
  return block;
}
