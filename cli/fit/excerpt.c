#include "cli/fit/excerpt.h"

#include <string.h>

#include "cli/fit/levels.h"
#include "cli/fit/numbers.h"

#define EXCERPT_FRAMES ((gsize) 30 * WOPR_FIT_RATE)

/* The latest excerpts that the typical one is judged by: over eight hours of them. */
#define MAX_SUMMARIES 1024

/* For channels that cancel in the mix. */
#define MAX_GAIN 10.0

#define UNLIKE_DB 4.0
#define MAX_UNLIKE_SHARE 0.25

typedef struct {
  gdouble db[WOPR_LEVEL_BANDS]; /* medians */
  gdouble flaws_db;             /* for changing level, and for being short */
  gboolean is_silent;
} Summary;

struct WoprExcerpts {
  WoprClip *filling, *best;
  gdouble energy; /* that `filling` should have */
  Summary best_summary;
  guint64 n_frames, best_start;
  gdouble history_db[WOPR_LEVEL_BANDS][MAX_SUMMARIES]; /* a ring, without the silent ones */
  guint n_summaries;
};

WoprExcerpts *
wopr_excerpts_new (void)
{
  WoprExcerpts *self = g_new0 (WoprExcerpts, 1);

  self->filling = wopr_clip_new (EXCERPT_FRAMES);
  self->best = wopr_clip_new (EXCERPT_FRAMES);
  self->filling->n_frames = self->best->n_frames = 0;
  return self;
}

void
wopr_excerpts_free (WoprExcerpts *self)
{
  wopr_clip_free (self->filling);
  wopr_clip_free (self->best);
  g_free (self);
}

static void
restore_level (WoprExcerpts *self)
{
  WoprClip *clip = self->filling;
  gdouble power = (wopr_clip_power (clip, 0) + wopr_clip_power (clip, 1)) / WOPR_STEREO;
  gfloat gain = (gfloat) fmin (
      sqrt (self->energy / (power * (gdouble) clip->n_frames + G_MINDOUBLE)), MAX_GAIN);

  for (gsize i = 0; i < WOPR_STEREO * clip->n_frames; i++)
    clip->samples[i] *= gain;
  self->energy = 0;
}

static Summary
summarise (const WoprClip *clip)
{
  g_autoptr (WoprLevels) levels = wopr_levels_new (clip);
  guint n = levels->n_blocks;
  Summary summary = {.flaws_db = log2 ((gdouble) EXCERPT_FRAMES / (gdouble) clip->n_frames),
      .is_silent = wopr_quantile (levels->total_db, n, 0.95) < WOPR_SILENCE_DB};

  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++) {
    summary.db[band] = wopr_quantile (levels->db[band], n, 0.5);
    for (guint block = 0; block < n; block++)
      summary.flaws_db += fabs (levels->db[band][block] - summary.db[band]) / n / WOPR_LEVEL_BANDS;
  }
  return summary;
}

static gdouble
distance_db (const WoprExcerpts *self, const Summary *summary, guint other)
{
  gdouble sum = 0;

  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    sum += fabs (summary->db[band] - self->history_db[band][other]);
  return sum / WOPR_LEVEL_BANDS;
}

/* The least goes to an excerpt that is steady, and near most of the others. */
static gdouble
cost_db (const WoprExcerpts *self, const Summary *summary)
{
  guint n = MIN (self->n_summaries, MAX_SUMMARIES);
  gdouble cost = summary->flaws_db;

  if (summary->is_silent)
    return G_MAXDOUBLE;
  for (guint i = 0; i < n; i++)
    cost += distance_db (self, summary, i) / n;
  return cost;
}

static void
remember (WoprExcerpts *self, const Summary *summary)
{
  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    self->history_db[band][self->n_summaries % MAX_SUMMARIES] = summary->db[band];
  self->n_summaries++;
}

static void
keep_as_best (WoprExcerpts *self)
{
  WoprClip *former = self->best;

  self->best = self->filling;
  self->best_start = self->n_frames - self->best->n_frames;
  self->filling = former;
}

static void
end_excerpt (WoprExcerpts *self)
{
  Summary summary;

  restore_level (self);
  summary = summarise (self->filling);
  if (!summary.is_silent && self->filling->n_frames >= EXCERPT_FRAMES / 2)
    remember (self, &summary);
  if (self->best->n_frames == 0 || cost_db (self, &summary) < cost_db (self, &self->best_summary)) {
    keep_as_best (self);
    self->best_summary = summary;
  }
  self->filling->n_frames = 0;
}

void
wopr_excerpts_push (WoprExcerpts *self, const gfloat *samples, gsize n_frames, gdouble power)
{
  while (n_frames > 0) {
    WoprClip *clip = self->filling;
    gsize n = MIN (n_frames, EXCERPT_FRAMES - clip->n_frames);

    memcpy (
        clip->samples + WOPR_STEREO * clip->n_frames, samples, WOPR_STEREO * n * sizeof (gfloat));
    clip->n_frames += n;
    self->n_frames += n;
    self->energy += power * (gdouble) n;
    samples += WOPR_STEREO * n;
    n_frames -= n;
    if (clip->n_frames == EXCERPT_FRAMES)
      end_excerpt (self);
  }
}

WoprExcerpt
wopr_excerpts_finish (WoprExcerpts *self)
{
  guint n, n_unlike = 0;

  if (self->filling->n_frames >= (self->best->n_frames == 0 ? 1 : 2) * WOPR_FIT_WINDOW)
    end_excerpt (self);
  else if (self->best->n_frames == 0)
    keep_as_best (self);

  n = MIN (self->n_summaries, MAX_SUMMARIES);
  for (guint i = 0; i < n; i++)
    n_unlike += distance_db (self, &self->best_summary, i) > UNLIKE_DB;
  return (WoprExcerpt){self->best, (gdouble) self->best_start / WOPR_FIT_RATE,
      (gdouble) self->n_frames / WOPR_FIT_RATE, n_unlike <= MAX_UNLIKE_SHARE * n};
}
