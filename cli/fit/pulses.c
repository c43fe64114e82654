#include "cli/fit/pulses.h"

#include "cli/fit/envelopes.h"
#include "cli/fit/numbers.h"
#include "cli/fit/peaks.h"
#include "cli/fit/series.h"
#include "cli/fit/slow-pulse.h"
#include "cli/fit/track.h"

#define MAX_ATTEMPTS 3
#define LOWEST_HZ 0.9
#define GAINS_PER_HARMONIC 6
#define MAX_HARMONICS (WOPR_FIT_MAX_GAINS / 3)

#define LINE_WINDOW_S 4
#define LINE_MARGIN 1.3 /* for a floor that is the median of few bins */
#define LINE_FLOOR_REACH (5 * WOPR_ENVELOPE_BINS_PER_HZ)

/* A pulse must be this sure in a band, and each of its harmonics a little. */
#define MIN_PULSE_EVIDENCE 12.0
#define MIN_HARMONIC_EVIDENCE 4.0

/* The false evidence that each bend of a track can find in noise. */
#define EVIDENCE_PER_BEND 1.6

/* A level that varies by under 3% is heard as steady. */
#define MIN_VARIANCE 0.001

/* A pulse widens a layer's spectrum by its highest harmonic. */
static const gdouble highest_hz[WOPR_FIT_BANDS] = {16, 250, 500, 500};

typedef struct {
  WoprFitModel *model;
  const WoprClip *clip;
  WoprEnvelopes *envelopes; /* of the noise, less the pulses found so far */
  const GPtrArray *tracks;
  GArray *tried_hz;
} Search;

typedef struct {
  guint n_harmonics;
  double complex harmonics[MAX_HARMONICS + 1];
  gdouble evidence; /* of the surest */
} Shape;

static gboolean
is_tried (const Search *search, const WoprLine *line)
{
  /* A pulse whose speed or depth wanders leaves weaker lines close beside its own. */
  WoprLine wide = {
      line->freq_hz, .error_hz = 0.05 + (0.003 + 2 * search->model->drift) * line->freq_hz};

  for (guint i = 0; i < search->tried_hz->len; i++)
    if (wopr_line_harmonic (&wide, g_array_index (search->tried_hz, gdouble, i)) > 0)
      return TRUE;
  return FALSE;
}

static void
add_lines (const Search *search, guint band, GArray *lines)
{
  g_autofree gdouble *power = wopr_envelopes_spectrum (search->envelopes, band, LINE_WINDOW_S);
  g_autofree gdouble *floor = g_new (gdouble, WOPR_ENVELOPE_BINS);
  gdouble n_averages = fmax (2 * search->envelopes->known_s / LINE_WINDOW_S - 0.5, 1);
  g_autoptr (GArray) peaks = NULL;

  wopr_running_median (power, WOPR_ENVELOPE_BINS, LINE_FLOOR_REACH, floor);
  peaks = wopr_find_peaks (power, floor, WOPR_ENVELOPE_BINS_PER_HZ,
      (guint) highest_hz[band] * WOPR_ENVELOPE_BINS_PER_HZ,
      LINE_MARGIN * wopr_chance_height (n_averages));
  for (guint i = 0; i < peaks->len; i++) {
    const WoprPeak *peak = &g_array_index (peaks, WoprPeak, i);
    gdouble freq_hz = peak->bin / WOPR_ENVELOPE_BINS_PER_HZ;
    WoprLine line = {freq_hz, 0.05 + 0.001 * freq_hz, peak->power, 1};

    if (peak->power > MIN_VARIANCE / 4 && !is_tried (search, &line))
      g_array_append_val (lines, line);
  }
}

/* A weaker line at a half or a third of the rate means that the beats differ, and repeat later. */
static gdouble
find_slowest_hz (const GArray *lines, gdouble freq_hz)
{
  for (guint i = 0; i < lines->len; i++) {
    const WoprLine *line = &g_array_index (lines, WoprLine, i);
    gdouble beats = round (freq_hz / line->freq_hz);

    if (beats >= 2 && beats <= 3 && line->weight > 0.1 &&
        wopr_line_harmonic (line, freq_hz / beats) == 1)
      return freq_hz / beats;
  }
  return freq_hz;
}

static WoprSeries
find_series (const Search *search)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (WoprLine));
  gdouble strongest = 0;
  WoprSeries series;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    if (wopr_fit_can_pulse (search->model, band))
      add_lines (search, band, lines);
  /* The deepest pulse goes first. The faint lines around it are often its products with others. */
  for (guint i = 0; i < lines->len; i++)
    strongest = fmax (strongest, g_array_index (lines, WoprLine, i).strength);
  for (guint i = 0; i < lines->len; i++) {
    WoprLine *line = &g_array_index (lines, WoprLine, i);

    line->weight = pow (line->strength / strongest, 0.75);
  }
  series = wopr_find_series (lines, LOWEST_HZ);
  series.freq_hz = find_slowest_hz (lines, series.freq_hz);
  return series;
}

static guint
count_harmonics (guint band, gdouble freq_hz)
{
  return MIN ((guint) (highest_hz[band] / freq_hz), MAX_HARMONICS);
}

static WoprTrack *
track_envelopes (WoprFrames **frames, gdouble freq_hz)
{
  g_autoptr (GArray) harmonics = g_array_new (FALSE, FALSE, sizeof (WoprHarmonic));

  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    for (guint k = 1; k <= MAX (count_harmonics (band, freq_hz), 1); k++)
      g_array_append_val (harmonics, ((WoprHarmonic){frames[band], k}));
  return wopr_track_new (freq_hz, harmonics);
}

/* The envelope's Fourier series over a turn. It has no harmonics if the band does not pulse. */
static Shape
measure_shape (const WoprTrack *track, const WoprFrames *frames, guint band)
{
  gdouble freq_hz = wopr_track_mean_hz (track), variance = 0;
  Shape shape = {0};

  for (guint k = 1; k <= count_harmonics (band, freq_hz); k++) {
    WoprLock lock = wopr_track_lock (track, (WoprHarmonic){frames, k});
    gdouble evidence = wopr_lock_evidence (lock);

    if (evidence < MIN_HARMONIC_EVIDENCE || cabs (lock.mean) < 0.015)
      continue;
    shape.harmonics[k] = lock.mean * sqrt (1 - 1 / evidence);
    shape.n_harmonics = k;
    variance += wopr_square (cabs (shape.harmonics[k])) / 2;
    shape.evidence = fmax (shape.evidence, evidence);
  }
  return shape.evidence > MIN_PULSE_EVIDENCE && variance > MIN_VARIANCE ? shape : (Shape){0};
}

static gdouble
gain_at (const Shape *shape, gdouble turns)
{
  double complex step = cexp (I * WOPR_TAU * turns), sum = 0;

  for (guint k = shape->n_harmonics; k > 0; k--)
    sum = (sum + shape->harmonics[k]) * step;
  return fmax (1 + creal (sum), 0);
}

static void
divide_out (WoprEnvelopes *envelopes, guint band, const WoprTrack *track, const Shape *shape)
{
  for (gsize i = 0; i < envelopes->length; i++)
    wopr_envelopes_divide (envelopes, band, i,
        gain_at (shape, wopr_track_turns_at (track, (gdouble) i / WOPR_ENVELOPE_RATE)));
}

static WoprFitPulse
make_pulse (Shape shape, guint cycle, gdouble freq_hz)
{
  WoprFitPulse pulse = {
      cycle, .n_gains = CLAMP (GAINS_PER_HARMONIC * shape.n_harmonics, 12, WOPR_FIT_MAX_GAINS)};

  for (guint k = 1; k <= shape.n_harmonics; k++)
    shape.harmonics[k] /= wopr_envelope_response (k * freq_hz);
  for (guint i = 0; i < pulse.n_gains; i++)
    pulse.gains[i] = gain_at (&shape, (gdouble) i / pulse.n_gains);
  return pulse;
}

/* A track that was fitted to the envelopes themselves finds some pulse in any noise, and may stray
 * to what is left of another. */
static gboolean
is_beyond_chance (WoprFrames **frames, const WoprTrack *track, gdouble freq_hz)
{
  if (fabs (wopr_track_mean_hz (track) - freq_hz) > 0.05 + 0.01 * freq_hz)
    return FALSE;
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    if (measure_shape (track, frames[band], band).evidence >
        MIN_PULSE_EVIDENCE + EVIDENCE_PER_BEND * wopr_track_freedom (track))
      return TRUE;
  return FALSE;
}

static gboolean
add_pulses (Search *search, WoprFrames **frames, const WoprTrack *track, guint cycle)
{
  gboolean is_added = FALSE;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    WoprFitLayer *layer = &search->model->layers[band];
    Shape shape = measure_shape (track, frames[band], band);

    if (!wopr_fit_can_pulse (search->model, band) || shape.n_harmonics == 0)
      continue;
    layer->pulses[layer->n_pulses++] = make_pulse (shape, cycle, wopr_track_mean_hz (track));
    divide_out (search->envelopes, band, track, &shape);
    is_added = TRUE;
  }
  return is_added;
}

/* `cycle` may be the next free index. Returns whether any band pulses with it. */
static gboolean
try_cycle (Search *search, guint cycle, gdouble freq_hz)
{
  WoprFitModel *model = search->model;
  WoprFrames *frames[WOPR_FIT_BANDS];
  gboolean is_added = FALSE;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    frames[band] =
        wopr_frames_new (search->clip, search->envelopes->bands[band], 1, WOPR_ENVELOPE_DECIMATION);
  if (cycle < model->n_cycles) {
    is_added = add_pulses (search, frames, search->tracks->pdata[cycle], cycle);
  } else if (cycle < WOPR_FIT_MAX_CYCLES) {
    g_autoptr (WoprTrack) track = track_envelopes (frames, freq_hz);

    is_added =
        is_beyond_chance (frames, track, freq_hz) && add_pulses (search, frames, track, cycle);
    if (is_added)
      model->cycles_hz[model->n_cycles++] = freq_hz;
  }
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    wopr_frames_free (frames[band]);
  return is_added;
}

static WoprEnvelopes *
envelopes_of_noise (const WoprClip *clip, const WoprSpectrum *spectrum, const gdouble *noise)
{
  g_autofree gboolean *is_tone = g_new (gboolean, WOPR_FIT_BINS);

  for (guint bin = 0; bin < WOPR_FIT_BINS; bin++)
    is_tone[bin] = noise[bin] < 0.7 * spectrum->power[bin];
  return wopr_envelopes_new (clip, is_tone);
}

void
wopr_fit_pulses (WoprFitModel *model, const WoprClip *clip, const WoprSpectrum *spectrum,
    const gdouble *noise, const GPtrArray *tracks)
{
  g_autoptr (WoprEnvelopes) envelopes = envelopes_of_noise (clip, spectrum, noise);
  g_autoptr (GArray) tried_hz = g_array_new (FALSE, FALSE, sizeof (gdouble));
  Search search = {model, clip, envelopes, tracks, tried_hz};
  gdouble slow_hz;

  for (guint cycle = 0; cycle < model->n_cycles; cycle++)
    if (try_cycle (&search, cycle, model->cycles_hz[cycle]))
      g_array_append_val (tried_hz, model->cycles_hz[cycle]);
  slow_hz = wopr_fit_slow_pulse (model, envelopes);
  if (slow_hz > 0)
    g_array_append_val (tried_hz, slow_hz);
  for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    WoprSeries series = find_series (&search);

    if (series.evidence == 0)
      break;
    try_cycle (&search, model->n_cycles, series.freq_hz);
    g_array_append_val (tried_hz, series.freq_hz);
  }
}
