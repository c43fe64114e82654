#include "dsp/cue/bank/take.h"

#include "dsp/core/units.h"

#include <string.h>

#define MARGIN WOPR_TAKE_MARGIN_FRAMES

/* Scaling anything fainter to peak 1 would only show how it was rounded. */
#define LEAST_PEAK 1e-20F

static gfloat
find_peak (const gfloat *samples, guint frames)
{
  gfloat peak = 0;

  for (guint i = 0; i < frames; i++)
    peak = MAX (peak, fabsf (samples[i]));
  return peak;
}

static guint
find_end (const gfloat *samples, guint frames, gfloat threshold)
{
  while (frames > 0 && fabsf (samples[frames - 1]) <= threshold)
    frames--;
  return frames;
}

/* Moves the sound down to its margin as it scales it, and gives back the memory after it. */
static const gfloat *
finish_channel (gfloat *memory, guint lead_frames, guint frames, gfloat peak, guint fade_frames)
{
  gsize bytes = (frames + 2 * MARGIN) * sizeof (gfloat);
  gfloat *samples = memory + MARGIN;

  for (guint i = 0; i < frames; i++)
    samples[i] = memory[lead_frames + i] / peak;
  for (guint left = 0; left < fade_frames; left++)
    samples[frames - 1 - left] *= (gfloat) left / fade_frames;

  memory = g_realloc (memory, bytes);
  memset (memory, 0, MARGIN * sizeof (gfloat));
  memset (memory + MARGIN + frames, 0, MARGIN * sizeof (gfloat));
  return memory + MARGIN;
}

WoprTake
wopr_take_finish (WoprRoughTake *rough, gdouble floor, gdouble fade_s)
{
  guint n_channels = rough->channels[1] != NULL ? 2 : 1;
  WoprTake take = {.rate = rough->rate};
  gfloat peak = 0;
  guint fade_frames;

  for (guint c = 0; c < n_channels; c++) {
    gfloat own = find_peak (rough->channels[c] + rough->lead_frames, rough->frames);

    peak = MAX (peak, own);
  }
  for (guint c = 0; c < n_channels && peak > LEAST_PEAK; c++) {
    guint end = find_end (rough->channels[c] + rough->lead_frames, rough->frames, floor * peak);

    take.frames = MAX (take.frames, end);
  }

  /* A click shorter than the fade would otherwise lose its attack. */
  fade_frames = MIN (wopr_seconds_to_frames (fade_s, rough->rate), take.frames / 2);
  for (guint c = 0; c < n_channels; c++)
    take.samples[c] = finish_channel (
        g_steal_pointer (&rough->channels[c]), rough->lead_frames, take.frames, peak, fade_frames);
  return take;
}

void
wopr_take_clear (WoprTake *take)
{
  for (guint c = 0; c < G_N_ELEMENTS (take->samples); c++)
    if (take->samples[c] != NULL)
      g_free ((gfloat *) take->samples[c] - MARGIN);
  *take = (WoprTake){0};
}

gsize
wopr_take_get_bytes (const WoprTake *take)
{
  return take->frames * sizeof (gfloat) * (take->samples[1] != NULL ? 2 : 1);
}
