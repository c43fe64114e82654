#include "cli/fit/tones.h"

#include <string.h>

#include "cli/fit/numbers.h"

/* With the rest of a profile, this many stay under 20 kB. */
#define MAX_TONES 360
#define MAX_CANDIDATES 2000

#define LOWEST_HZ 16
#define MIN_HEIGHT 3.2 /* 5 dB */
#define RANGE 1e-7     /* under the strongest bin */
#define SKIRT_BINS 12

/* Tones are masked when their power is under this share of the noise's in their critical band. The
 * few strongest that stand clear are kept even so, as a spectrogram shows them. */
#define MASKED_SHARE 0.08
#define N_PROMINENT 20
#define PROMINENT_HEIGHT 10.0

typedef struct {
  const WoprSpectrum *spectrum;
  const gdouble *floor;
  gdouble *rest;
  gdouble drift;
} Split;

static gdouble
excess (const Split *split, gint bin)
{
  return fmax (split->rest[bin] - split->floor[bin], 0);
}

/* The last bin of a tone on one side: within its reach, and before the next peak. */
static gint
find_edge (const Split *split, gint top, gint step)
{
  gdouble spread_hz = split->drift * top;
  gint reach = MIN (2 + (gint) (2.5 * spread_hz), top / 4), edge = top;

  while (ABS (edge - top) < reach && edge < WOPR_FIT_BINS - SKIRT_BINS - 2 &&
      (ABS (edge - top) < 2 * spread_hz || split->rest[edge + step] < split->rest[edge]))
    edge += step;
  return edge;
}

/* Takes off what the window leaks from a tone into the bins beyond it, with a margin. */
static void
remove_skirts (Split *split, const WoprFitTone *tone)
{
  gint centre = (gint) lround (tone->freq_hz);

  for (gint bin = centre - SKIRT_BINS; bin <= centre + SKIRT_BINS; bin++) {
    gdouble distance = fmax (fabs (bin - tone->freq_hz), 2);
    gdouble leak = tone->power / wopr_square (G_PI * distance * (distance * distance - 1));

    split->rest[bin] -= fmin (leak, excess (split, bin));
  }
}

static WoprFitTone
take_tone (Split *split, gint top)
{
  gint first = find_edge (split, top, -1), last = find_edge (split, top, 1);
  WoprFitTone tone = {.height = split->rest[top] / (split->floor[top] + 1e-20),
      .first_bin = first,
      .n_bins = last - first + 1};
  gdouble moment = 0;

  for (gint bin = first; bin <= last; bin++) {
    gdouble power = excess (split, bin);

    tone.power += power;
    moment += power * bin;
    split->rest[bin] -= power;
  }
  tone.freq_hz = moment / tone.power;
  remove_skirts (split, &tone);
  return tone;
}

static gint
compare_bins (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const gdouble *power = user_data;
  gdouble first = power[*(const gint *) a], second = power[*(const gint *) b];

  return (first < second) - (first > second);
}

static gboolean
stands_out (const Split *split, gint bin)
{
  gdouble rest = split->rest[bin], floor = split->floor[bin];

  return rest > MIN_HEIGHT * floor &&
      rest > wopr_chance_height (wopr_spectrum_count_averages (split->spectrum, bin)) * floor;
}

/* From the strongest. A peak that is wider than the drift explains gives several. */
static GArray *
take_candidates (Split *split)
{
  GArray *tones = g_array_new (FALSE, FALSE, sizeof (WoprFitTone));
  g_autoptr (GArray) bins = g_array_new (FALSE, FALSE, sizeof (gint));
  gdouble least = RANGE * wopr_quantile (split->spectrum->power, WOPR_FIT_BINS, 1);

  for (gint bin = LOWEST_HZ; bin < WOPR_FIT_HIGH_HZ; bin++)
    if (split->spectrum->power[bin] > fmax (MIN_HEIGHT * split->floor[bin], least))
      g_array_append_val (bins, bin);
  g_array_sort_with_data (bins, compare_bins, (gpointer) split->spectrum->power);
  for (guint i = 0; i < bins->len && tones->len < MAX_CANDIDATES; i++) {
    gint bin = g_array_index (bins, gint, i);

    if (split->rest[bin] > least && stands_out (split, bin)) {
      WoprFitTone tone = take_tone (split, bin);

      g_array_append_val (tones, tone);
    }
  }
  return tones;
}

/* The critical band is Glasberg and Moore's equivalent rectangular bandwidth. Far stronger tones
 * in it mask as noise does. */
static gboolean
is_masked (const Split *split, const GArray *candidates, const WoprFitTone *tone)
{
  gdouble reach_hz = (24.7 + 0.108 * tone->freq_hz) / 2;
  gdouble low_hz = fmax (tone->freq_hz - reach_hz, 0), high_hz = tone->freq_hz + reach_hz;
  gdouble tones = wopr_fit_tone_power (candidates, low_hz, high_hz);
  gdouble noise = wopr_sum (split->rest, (gsize) low_hz, (gsize) high_hz);

  return tones < MASKED_SHARE * noise || tone->power < 0.003 * (tones + noise);
}

static gint
compare_freqs (gconstpointer a, gconstpointer b)
{
  const WoprFitTone *first = a, *second = b;

  return (first->freq_hz > second->freq_hz) - (first->freq_hz < second->freq_hz);
}

gdouble *
wopr_fit_tones (WoprFitModel *model, const WoprSpectrum *spectrum, const gdouble *floor)
{
  gdouble *rest = memcpy (g_new (gdouble, WOPR_FIT_BINS), spectrum->power, sizeof spectrum->power);
  Split split = {spectrum, floor, rest, model->drift};
  g_autoptr (GArray) candidates = take_candidates (&split);
  guint n_prominent = 0;

  for (guint i = 0; i < candidates->len; i++) {
    const WoprFitTone *tone = wopr_fit_tone (candidates, i);
    gboolean is_prominent = tone->height > PROMINENT_HEIGHT && n_prominent++ < N_PROMINENT;

    if (model->tones->len < MAX_TONES && (is_prominent || !is_masked (&split, candidates, tone)))
      g_array_append_val (model->tones, *tone);
    else
      for (guint bin = 0; bin < tone->n_bins; bin++)
        rest[tone->first_bin + bin] += tone->power / tone->n_bins;
  }
  g_array_sort (model->tones, compare_freqs);
  return rest;
}
