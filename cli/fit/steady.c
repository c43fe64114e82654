#include "cli/fit/steady.h"

#include "cli/fit/levels.h"
#include "cli/fit/numbers.h"

#define BLOCK_S ((gdouble) WOPR_LEVEL_BLOCK / WOPR_FIT_RATE)

/* A disturbance passes both: so many dB from its band's median, and so many of its deviations. */
#define DISTURBANCE_DB 6.0
#define DISTURBANCE_SIGMAS 4.0

/* Its tail, as of a door in a room, lasts while the level is still this far out. */
#define TAIL_SHARE 0.4

/* What comes this often is the machine's own knock. */
#define KNOCKS_PER_S 0.45
#define MIN_KNOCKS 4

#define UNSTEADY_DB 9.0
#define UNSTEADY_LEFT_OUT 0.3

/* Raises each block's score to how far out it is in one band. A disturbance scores 1 or more. */
static void
score_band (const gdouble *db, const gboolean *is_silent, guint n_blocks, gdouble *scores)
{
  g_autofree gdouble *values = g_new (gdouble, n_blocks);
  gdouble median, limit;
  guint n = 0;

  for (guint i = 0; i < n_blocks; i++)
    if (!is_silent[i])
      values[n++] = db[i];
  median = wopr_quantile (values, n, 0.5);
  for (guint i = 0; i < n; i++)
    values[i] = fabs (values[i] - median);
  limit = fmax (DISTURBANCE_DB, DISTURBANCE_SIGMAS * 1.48 * wopr_quantile (values, n, 0.5));
  for (guint i = 0; i < n_blocks; i++)
    scores[i] = fmax (scores[i], fabs (db[i] - median) / limit);
}

static void
add_gap (WoprClip *clip, guint first_block, guint end_block)
{
  WoprSpan gap = {(gsize) first_block * WOPR_LEVEL_BLOCK, (gsize) end_block * WOPR_LEVEL_BLOCK};

  g_array_append_val (clip->gaps, gap);
}

static void
add_disturbances (WoprClip *clip, const WoprLevels *levels, const gboolean *is_silent)
{
  guint n = levels->n_blocks;
  g_autofree gdouble *scores = g_new0 (gdouble, n);

  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    score_band (levels->db[band], is_silent, n, scores);
  for (guint block = 0; block < n; block++) {
    guint first = block > 0 && scores[block - 1] > TAIL_SHARE ? block - 1 : block;

    if (scores[block] < 1)
      continue;
    while (block < n && scores[block] > TAIL_SHARE)
      block++;
    add_gap (clip, first, block);
  }
}

static gboolean
has_window (const WoprClip *clip)
{
  g_autoptr (GArray) windows = wopr_clip_windows (clip);

  return windows->len > 0;
}

static gboolean
is_block_usable (const WoprClip *clip, gsize block)
{
  return wopr_clip_is_usable (
      clip, (WoprSpan){block * WOPR_LEVEL_BLOCK, (block + 1) * WOPR_LEVEL_BLOCK});
}

/* The range of a band's level from window to window, without the highest and lowest tenths. */
static gdouble
range_db (const gdouble *db, const GArray *windows)
{
  const guint n_blocks = WOPR_FIT_WINDOW / WOPR_LEVEL_BLOCK;
  g_autofree gdouble *means = g_new (gdouble, windows->len);

  for (guint i = 0; i < windows->len; i++) {
    gsize first = g_array_index (windows, gsize, i) / WOPR_LEVEL_BLOCK;

    means[i] = wopr_sum (db, first, first + n_blocks) / n_blocks;
  }
  return wopr_quantile (means, windows->len, 0.9) - wopr_quantile (means, windows->len, 0.1);
}

/* Only the bands that carry the sound count, and not a faint one that comes and goes. */
static gboolean
keeps_its_level (const WoprClip *clip, const WoprLevels *levels)
{
  g_autoptr (GArray) windows = wopr_clip_windows (clip);
  gdouble total_db = wopr_quantile (levels->total_db, levels->n_blocks, 0.9);

  for (guint band = 0; band < WOPR_LEVEL_BANDS; band++)
    if (wopr_quantile (levels->db[band], levels->n_blocks, 0.9) > total_db - 12 &&
        range_db (levels->db[band], windows) > UNSTEADY_DB)
      return FALSE;
  return TRUE;
}

WoprSteadiness
wopr_leave_out_disturbances (WoprClip *clip)
{
  g_autoptr (WoprLevels) levels = wopr_levels_new (clip);
  g_autofree gboolean *is_silent = g_new (gboolean, levels->n_blocks);
  WoprSteadiness found = {.is_steady = TRUE};

  for (guint block = 0; block < levels->n_blocks; block++) {
    is_silent[block] = levels->total_db[block] < WOPR_SILENCE_DB;
    found.sounding_s += is_silent[block] ? 0 : BLOCK_S;
  }
  if (found.sounding_s == 0)
    return found;

  add_disturbances (clip, levels, is_silent);
  if (clip->gaps->len >= fmax (MIN_KNOCKS, KNOCKS_PER_S * wopr_clip_seconds (clip))) {
    g_array_set_size (clip->gaps, 0);
  } else if (!has_window (clip)) {
    g_array_set_size (clip->gaps, 0);
    found.is_steady = FALSE;
  }
  for (guint block = 0; block < levels->n_blocks; block++)
    found.left_out_s += is_block_usable (clip, block) ? 0 : BLOCK_S;
  if (found.left_out_s > UNSTEADY_LEFT_OUT * wopr_clip_seconds (clip) ||
      !keeps_its_level (clip, levels))
    found.is_steady = FALSE;
  return found;
}
