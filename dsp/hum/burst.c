#include "dsp/hum/burst.h"

#include "dsp/core/random.h"

#define PAN_SPREAD_RADIANS 0.45
#define FADE_OUT_S 0.01
#define N_EDGES 3

enum {
  DRAW_DETUNE,
  DRAW_HOLD,
  DRAW_PAN,
  DRAW_PHASES
};

void
wopr_hum_burst_init (WoprHumBurst *self, const WoprHumBurstKind *kind, guint64 key,
    const WoprHumDomain *domain, gint64 start)
{
  gdouble rate = wopr_hum_domain_rate (domain);
  gdouble hold_s = kind->hold_s * (1 + kind->spread * (2 * wopr_hash_uniform (key, DRAW_HOLD) - 1));

  *self = (WoprHumBurst){
      .kind = kind,
      .key = key,
      .domain = domain,
      .rate = rate,
      .start = start,
      .attack_frames = MAX (kind->attack_s * rate, 1),
      .release_frames = MAX (kind->release_s * rate, 1),
      .fade_from = INFINITY,
      .turns_per_hz = (1 + WOPR_HUM_BURST_DETUNE * wopr_hash_normal (key, DRAW_DETUNE)) / rate,
      .pan = PAN_SPREAD_RADIANS / G_PI_4 * wopr_hash_normal (key, DRAW_PAN),
      .azimuth_deg = 360 * wopr_hash_uniform (~key, DRAW_PAN),
      .gain = wopr_db_to_gain (kind->level_db) / kind->partials.at[0].amplitude,
      .panned_for_width = NAN,
  };
  self->length_frames = self->attack_frames + hold_s * rate + self->release_frames;
}

void
wopr_hum_burst_adjust (WoprHumBurst *self, const WoprHumBurstRequest *request)
{
  self->gain *= request->gain;
  self->is_placed = !isnan (request->angle_deg) || !isnan (request->pan);
  if (!isnan (request->angle_deg)) {
    self->azimuth_deg = remainder (request->angle_deg, 360);
    self->pan = sin (self->azimuth_deg * G_PI / 180);
  } else if (!isnan (request->pan)) {
    self->azimuth_deg = wopr_layout_azimuth_of_pan (self->domain->layout, request->pan);
    self->pan = request->pan;
  }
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

/* Leaves out any that its detune takes past Nyquist. */
static guint
find_partials (const WoprHumBurst *self, gdouble age, WoprTonePartial *partials)
{
  const WoprHumPartialTable *table = &self->kind->partials;
  guint n = 0;

  for (guint i = 0; i < table->n; i++) {
    gdouble step = table->at[i].freq_hz * self->turns_per_hz;
    gdouble phase = wopr_hash_uniform (self->key, DRAW_PHASES + i) + step * age;

    if (step < 0.5)
      partials[n++] = (WoprTonePartial){(gfloat) wopr_wrap_turns (phase), (gfloat) step,
          (gfloat) (self->gain * table->at[i].amplitude)};
  }
  return n;
}

/* Those of attack, release and fade-out that reach into the block. */
static guint
find_edges (const WoprHumBurst *self, gdouble age, WoprToneEdge edges[N_EDGES])
{
  gdouble fade_frames = FADE_OUT_S * self->rate;
  const struct {
    gdouble zero_at, frames;
  } all[N_EDGES] = {{0, self->attack_frames}, {self->length_frames, -self->release_frames},
      {self->fade_from + fade_frames, -fade_frames}};
  guint n = 0;

  for (guint i = 0; i < N_EDGES; i++) {
    gdouble step = 1 / all[i].frames, progress = (age - all[i].zero_at) * step;

    if (progress < 1 || progress + WOPR_HUM_BLOCK * step < 1)
      edges[n++] = (WoprToneEdge){(gfloat) progress, (gfloat) step};
  }
  return n;
}

/* With any number of speakers but one, a burst has the power that it has in stereo. */
static void
find_pan_gains (const WoprHumBurst *self, gdouble width, gdouble *gains)
{
  guint channels = self->domain->channels;
  gdouble focus = self->is_placed ? 1 : MIN (1, width / WOPR_HUM_FULL_WIDTH);
  gdouble pan = channels == 1 ? 0 : self->pan * (self->is_placed ? 1 : width);

  if (channels <= WOPR_STEREO) {
    wopr_pan_gains (CLAMP (pan, -1, 1), &gains[0], &gains[1]);
    return;
  }
  wopr_layout_pan (self->domain->layout, self->azimuth_deg, gains);
  for (guint c = 0; c < channels; c++)
    gains[c] = sqrt (WOPR_STEREO * (focus * gains[c] * gains[c] + (1 - focus) / channels));
}

void
wopr_hum_burst_add (WoprHumBurst *self, WoprToneFunc *render_tone, gint64 frame,
    const WoprHumFrameSmoother *gain, const WoprHumFrameSmoother *width,
    WoprHumPlanes *restrict out)
{
  gdouble age = (gdouble) (frame - self->start), end_width = width->at[WOPR_HUM_BLOCK - 1];
  WoprTonePartial partials[WOPR_HUM_MAX_BURST_PARTIALS];
  WoprToneEdge edges[N_EDGES];
  gfloat tone[WOPR_HUM_BLOCK];
  gdouble end_gains[WOPR_MAX_CHANNELS];
  gboolean is_moving = end_width != self->panned_for_width;

  render_tone (
      partials, find_partials (self, age, partials), edges, find_edges (self, age, edges), tone);
  if (age <= 0)
    find_pan_gains (self, width->at[0], self->pan_gains);
  if (is_moving)
    find_pan_gains (self, end_width, end_gains);
  for (guint c = 0; c < self->domain->channels; c++) {
    gfloat from = (gfloat) self->pan_gains[c], to = is_moving ? (gfloat) end_gains[c] : from;
    gfloat slope = (to - from) / WOPR_HUM_BLOCK;

    for (gint i = 0; i < WOPR_HUM_BLOCK; i++)
      out->channel[c][i] += tone[i] * gain->at[i] * (from + slope * (gfloat) i);
    self->pan_gains[c] = to;
  }
  self->panned_for_width = end_width;
}
