#include "cli/fit/cycles.h"

#include "cli/fit/series.h"
#include "cli/fit/track.h"

#define MAX_CYCLES 3
#define MAX_ATTEMPTS 5
#define MAX_HARMONIC 400
#define MIN_HARMONICS 3
#define LOWEST_HZ 9.0
#define MIN_SERIES_EVIDENCE 9.0
#define ABSORBED_SIGMAS 4.0
#define MIN_LOCK_EVIDENCE 6.0

typedef struct {
  WoprFitModel *model;
  const WoprFrames *frames;
  gboolean *is_tried; /* for each tone */
} Search;

static WoprLine
line_of (const WoprFitModel *model, const WoprFitTone *tone)
{
  gdouble error_hz = 0.05 + 0.4 / sqrt (tone->height) + (5e-5 + model->drift / 3) * tone->freq_hz;

  return (WoprLine){tone->freq_hz, error_hz, tone->height, 1};
}

static WoprSeries
find_series (const Search *search)
{
  const GArray *tones = search->model->tones;
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (WoprLine));
  WoprSeries series;

  for (guint i = 0; i < tones->len; i++) {
    WoprLine line = line_of (search->model, wopr_fit_tone (tones, i));

    if (!search->is_tried[i])
      g_array_append_val (lines, line);
  }
  series = wopr_find_series (lines, LOWEST_HZ);
  series.freq_hz = wopr_divide_fundamental (lines, series.freq_hz, LOWEST_HZ);
  return series;
}

/* For each harmonic, the strongest partial that lies on it, or NULL. */
static WoprFitTone **
match_partials (Search *search, gdouble freq_hz)
{
  const GArray *tones = search->model->tones;
  WoprFitTone **matches = g_new0 (WoprFitTone *, MAX_HARMONIC + 1);

  for (guint i = 0; i < tones->len; i++) {
    WoprFitTone *tone = wopr_fit_tone (tones, i);
    WoprLine line = line_of (search->model, tone);
    guint k = wopr_line_harmonic (&line, freq_hz);

    search->is_tried[i] |= k > 0;
    if (k > 0 && k <= MAX_HARMONIC && tone->harmonic == 0 && tone->power > 0 &&
        (matches[k] == NULL || tone->power > matches[k]->power))
      matches[k] = tone;
  }
  return matches;
}

static WoprTrack *
track_matches (const Search *search, gdouble freq_hz, WoprFitTone **matches)
{
  g_autoptr (GArray) harmonics = g_array_new (FALSE, FALSE, sizeof (WoprHarmonic));

  for (guint k = 1; k <= MAX_HARMONIC; k++)
    if (matches[k] != NULL)
      g_array_append_val (harmonics, ((WoprHarmonic){search->frames, k}));
  return harmonics->len < MIN_HARMONICS ? NULL : wopr_track_new (freq_hz, harmonics);
}

/* Gives the matches that are locked to the track their phases, and forgets the others. */
static guint
keep_locked (const Search *search, const WoprTrack *track, WoprFitTone **matches)
{
  guint n_locked = 0;

  for (guint k = 1; k <= MAX_HARMONIC; k++) {
    WoprLock lock;

    if (matches[k] == NULL)
      continue;
    lock = wopr_track_lock (track, (WoprHarmonic){search->frames, k});
    if (wopr_lock_evidence (lock) < MIN_LOCK_EVIDENCE) {
      matches[k] = NULL;
      continue;
    }
    /* A harmonic is a sine, which is a quarter of a turn behind a cosine. */
    matches[k]->phase_turns = fmod (carg (lock.mean) / WOPR_TAU + 1.25, 1);
    n_locked++;
  }
  return n_locked;
}

/* A harmonic's drift leaves lumps beside its peak, which were taken for partials. The render's own
 * drift spreads their power again. */
static void
absorb_partials (Search *search, gdouble freq_hz, WoprFitTone **matches)
{
  const GArray *tones = search->model->tones;

  for (guint i = 0; i < tones->len; i++) {
    WoprFitTone *tone = wopr_fit_tone (tones, i);
    guint k = (guint) lround (tone->freq_hz / freq_hz);

    if (tone->harmonic == 0 && k <= MAX_HARMONIC && matches[k] != NULL &&
        fabs (tone->freq_hz - k * freq_hz) < ABSORBED_SIGMAS * search->model->drift * k * freq_hz) {
      matches[k]->power += tone->power;
      tone->power = 0;
      search->is_tried[i] = TRUE;
    }
  }
}

static void
try_cycle (Search *search, gdouble freq_hz, GPtrArray *tracks)
{
  WoprFitModel *model = search->model;
  g_autofree WoprFitTone **matches = match_partials (search, freq_hz);
  g_autoptr (WoprTrack) track = track_matches (search, freq_hz, matches);

  if (track == NULL || keep_locked (search, track, matches) < MIN_HARMONICS)
    return;
  for (guint k = 1; k <= MAX_HARMONIC; k++)
    if (matches[k] != NULL) {
      matches[k]->harmonic = k;
      matches[k]->cycle = model->n_cycles;
    }
  absorb_partials (search, freq_hz, matches);
  model->cycles_hz[model->n_cycles++] = freq_hz;
  g_ptr_array_add (tracks, g_steal_pointer (&track));
}

void
wopr_fit_cycles (WoprFitModel *model, const WoprClip *clip, GPtrArray *tracks)
{
  g_autoptr (WoprFrames) frames = wopr_frames_new (clip, clip->samples, WOPR_STEREO, 1);
  g_autofree gboolean *is_tried = g_new0 (gboolean, model->tones->len);
  Search search = {model, frames, is_tried};

  for (guint attempt = 0; attempt < MAX_ATTEMPTS && model->n_cycles < MAX_CYCLES; attempt++) {
    WoprSeries series = find_series (&search);

    if (series.evidence < MIN_SERIES_EVIDENCE)
      break;
    try_cycle (&search, series.freq_hz, tracks);
  }
  for (guint i = model->tones->len; i-- > 0;)
    if (wopr_fit_tone (model->tones, i)->power == 0)
      g_array_remove_index (model->tones, i);
}
