#include "dsp/hum/noise-band.h"

#include <string.h>

#include "dsp/core/random.h"
#include "dsp/kernels/common/noise.h"
#include "dsp/kernels/hum/overlap.h"

#define SIZE ((gsize) WOPR_FFT_SIZE)
#define HOP ((gsize) WOPR_HUM_NOISE_HOP)

/* The channels of one FFT: its real and its imaginary parts. */
#define PAIR 2

/* Of the white noise, which is uniform over ±1. */
#define WHITE_POWER (1.0 / 3)

/* An impulse's size is uniform, this far either side of 1. */
#define IMPULSE_SPREAD 0.6

typedef struct {
  gfloat window[SIZE];
  gdouble edge_octaves[HOP + 1]; /* of the top of each bin, in bins */
} Tables;

struct WoprHumNoiseBand {
  const WoprHumNoiseSpec *spec;
  const WoprHumDomain *domain;
  WoprHumModulator *modulator;
  guint64 key;
  const Tables *tables;
  const WoprFftTwiddles *twiddles;
  WoprFftFunc *fft;
  WoprNoiseFunc *make_white;
  WoprOverlapFunc *overlap;

  guint first_bin, end_bin;
  gfloat weights[HOP + 1]; /* of each bin's power: the level, and the crossovers */
  gdouble shift_octaves;   /* that `gains` are for */
  gfloat *gains;           /* of each bin, and mirrored */

  gint64 hop; /* the one being handed out */
  guint hop_frames_used;
  gfloat *hops; /* for each channel: that hop, then the start of the next */
  gfloat *scratch;
};

static gpointer
make_tables (gpointer unused)
{
  static Tables tables;

  /* Vorbis's window: its squares add up to 1, and it leaks little far from a band's edge. */
  for (guint i = 0; i < SIZE; i++)
    tables.window[i] = (gfloat) sin (G_PI_2 * pow (sin (G_PI * (i + 0.5) / SIZE), 2));
  for (guint bin = 0; bin <= HOP; bin++)
    tables.edge_octaves[bin] = log2 (MIN (bin + 0.5, HOP));
  return &tables;
}

gfloat *
wopr_hum_noise_band_new_scratch (const WoprHumDomain *domain)
{
  return WOPR_HUM_NEW_ALIGNED (domain, gfloat, (domain->channels + domain->channels % PAIR) * SIZE);
}

static gdouble
share_above (WoprHumCrossover crossover, gdouble freq_hz)
{
  return CLAMP ((freq_hz - crossover.from_hz) / (crossover.to_hz - crossover.from_hz), 0, 1);
}

static void
weigh_bins (WoprHumNoiseBand *self, WoprHumCrossover below, WoprHumCrossover above)
{
  gdouble bin_hz = wopr_hum_domain_rate (self->domain) / SIZE;
  gdouble power = pow (wopr_db_to_gain (self->spec->level_db), 2) / WHITE_POWER;

  self->first_bin = (guint) (below.from_hz / bin_hz);
  self->end_bin = 1 + (above.to_hz > 0 ? (guint) (above.to_hz / bin_hz) : HOP);
  for (guint bin = self->first_bin; bin < self->end_bin; bin++) {
    gdouble share = (below.to_hz > 0 ? share_above (below, bin * bin_hz) : 1) *
        (above.to_hz > 0 ? 1 - share_above (above, bin * bin_hz) : 1);

    /* But for the two at the ends, a bin shares its power with its mirror. */
    self->weights[bin] = (gfloat) (power * share / (bin % HOP == 0 ? 1 : 2));
  }
}

static void
shape (WoprHumNoiseBand *self, gdouble shift_octaves)
{
  const WoprHumSpectrum *spectrum = self->spec->spectrum;
  const gdouble *edges = self->tables->edge_octaves;
  gdouble offset = log2 (wopr_hum_domain_rate (self->domain) / SIZE) - shift_octaves;
  gdouble below = self->first_bin > 0
      ? wopr_hum_spectrum_below (spectrum, edges[self->first_bin - 1] + offset)
      : 0;

  for (guint bin = self->first_bin; bin < self->end_bin; bin++) {
    gdouble through = wopr_hum_spectrum_below (spectrum, edges[bin] + offset);

    self->gains[bin] = self->gains[(SIZE - bin) % SIZE] =
        sqrtf (fabsf ((gfloat) (through - below)) * self->weights[bin]);
    below = through;
  }
  self->shift_octaves = shift_octaves;
}

WoprHumNoiseBand *
wopr_hum_noise_band_new (const WoprHumNoiseSpec *spec, const WoprHumDomain *domain,
    WoprHumModulator *modulator, WoprHumCrossover below, WoprHumCrossover above, gfloat *scratch,
    guint64 key)
{
  static GOnce once = G_ONCE_INIT;
  WoprHumNoiseBand *self = WOPR_HUM_NEW0 (domain, WoprHumNoiseBand, 1);

  *self = (WoprHumNoiseBand){spec, domain, modulator, key, g_once (&once, make_tables, NULL),
      wopr_fft_get_twiddles (), wopr_fft_select (), wopr_noise_select (), wopr_overlap_select (),
      .gains = WOPR_HUM_NEW_ALIGNED (domain, gfloat, SIZE),
      .hops = WOPR_HUM_NEW_ALIGNED (domain, gfloat, domain->channels * SIZE)};
  self->scratch = scratch;
  weigh_bins (self, below, above);
  shape (self, 0);
  return self;
}

/* Of either sign, with an RMS of 1. */
static gdouble
impulse_size (guint64 key, guint64 counter)
{
  gdouble draw = 2 * wopr_hash_uniform (key, counter) - 1;

  return copysign (1 + IMPULSE_SPREAD * (2 * fabs (draw) - 1), draw) /
      sqrt (1 + IMPULSE_SPREAD * IMPULSE_SPREAD / 3);
}

/* Adds a hop's impulses to one half of the window. They go in backwards, because the same FFT done
 * twice reverses time. */
static void
add_impulses (WoprHumNoiseBand *self, gint64 hop, gsize first_frame, gdouble width)
{
  guint64 key = wopr_hash (self->key, hop), n_draws = 0;
  gdouble gap_frames = wopr_hum_domain_rate (self->domain) / self->spec->density;
  gdouble scale = sqrt (gap_frames * WHITE_POWER / SIZE), shared = sqrt (1 - width * width), at = 0;

  while ((at -= gap_frames * log (1 - wopr_hash_uniform (key, n_draws++))) < HOP) {
    gsize frame = first_frame + (gsize) at;
    gdouble common = shared * impulse_size (key, n_draws++);
    guint64 own_key = wopr_hash (key, n_draws++);

    for (guint c = 0; c < self->domain->channels; c++)
      self->scratch[c * SIZE + (SIZE - frame) % SIZE] += self->tables->window[frame] *
          (gfloat) (scale * (common + width * impulse_size (own_key, c)));
  }
}

/* Fills the scratch with a white spectrum for each pair of channels, for the window that ends with
 * `hop`. Returns how to mix the channels that it will give. */
static WoprOverlapMix
excite (WoprHumNoiseBand *self, gint64 hop, gdouble width)
{
  guint channels = self->domain->channels;

  if (self->spec->density == 0) {
    for (guint c = 0; c < channels; c += PAIR)
      self->make_white ((guint32) wopr_hash (wopr_hash (self->key, hop), c),
          self->scratch + c * SIZE, PAIR * SIZE);
    /* Any two channels then correlate by 1 - width², and each keeps its power. */
    return (WoprOverlapMix){(gfloat) width,
        (gfloat) ((sqrt (width * width + channels * (1 - width * width)) - width) / channels)};
  }
  width = channels > 1 ? width : 0;
  memset (self->scratch, 0, (channels + channels % PAIR) * SIZE * sizeof (gfloat));
  add_impulses (self, hop - 1, 0, width);
  add_impulses (self, hop, HOP, width);
  for (guint c = 0; c < channels; c += PAIR)
    self->fft (self->twiddles, NULL, self->scratch + c * SIZE);
  /* Channels that should be the same differ by the FFT's rounding, which their mean does not. */
  return width > 0 ? (WoprOverlapMix){1, 0} : (WoprOverlapMix){0, 1 / (gfloat) channels};
}

static void
next_hop (WoprHumNoiseBand *self, gdouble width)
{
  gint64 last = ++self->hop + 1;
  gdouble shift_octaves = wopr_hum_modulator_octaves (self->modulator, last * (gint64) HOP);
  WoprOverlapMix mix = excite (self, last, width);

  if (shift_octaves != self->shift_octaves)
    shape (self, shift_octaves);
  for (guint c = 0; c < self->domain->channels; c += PAIR)
    self->fft (self->twiddles, self->gains, self->scratch + c * SIZE);
  self->overlap (self->tables->window, mix, self->domain->channels, self->scratch, self->hops);
  self->hop_frames_used = 0;
}

void
wopr_hum_noise_band_start (WoprHumNoiseBand *self, gint64 frame, gdouble width)
{
  self->hop = wopr_hum_divide (frame, HOP) - 2;
  next_hop (self, width);
  next_hop (self, width);
  self->hop_frames_used = frame - self->hop * (gint64) HOP;
}

static void
add_block (const gfloat *restrict in, const gfloat *restrict gains, gfloat *restrict out)
{
  if (gains == NULL) {
#pragma GCC unroll 8
    for (gsize i = 0; i < WOPR_HUM_BLOCK; i++)
      out[i] += in[i];
  } else {
#pragma GCC unroll 8
    for (gsize i = 0; i < WOPR_HUM_BLOCK; i++)
      out[i] += gains[i] * in[i];
  }
}

void
wopr_hum_noise_band_add (
    WoprHumNoiseBand *self, gdouble width, const gfloat *gains, guint frames, WoprHumPeriod out)
{
  for (gsize frame = 0; frame < frames; frame += WOPR_HUM_BLOCK) {
    if (self->hop_frames_used == HOP)
      next_hop (self, width);
    for (gsize c = 0; c < self->domain->channels; c++)
      add_block (self->hops + c * SIZE + self->hop_frames_used,
          gains != NULL ? gains + frame : NULL, out.samples + c * out.stride + frame);
    self->hop_frames_used += WOPR_HUM_BLOCK;
  }
}
