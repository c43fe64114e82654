#include "dsp/cue/bank/sample.h"

#include "dsp/core/units.h"
#include "dsp/cue/bank/bandwidth.h"

#include <string.h>

#define MARGIN WOPR_SAMPLE_MARGIN_FRAMES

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

WoprSample
wopr_sample_finish (WoprRawSample *raw, gdouble floor, gdouble fade_s)
{
  guint n_channels = raw->channels[1] != NULL ? 2 : 1;
  WoprSample sample = {.rate = raw->rate};
  gfloat peak = 0;
  guint fade_frames;

  for (guint c = 0; c < n_channels; c++) {
    gfloat own = find_peak (raw->channels[c] + raw->lead_frames, raw->frames);

    peak = MAX (peak, own);
  }
  for (guint c = 0; c < n_channels && peak > LEAST_PEAK; c++) {
    guint end = find_end (raw->channels[c] + raw->lead_frames, raw->frames, floor * peak);

    sample.frames = MAX (sample.frames, MAX (end, MIN (raw->min_frames, raw->frames)));
  }

  if (raw->keeps_level)
    peak = 1;
  /* A click shorter than the fade would otherwise lose its attack. */
  fade_frames = MIN (wopr_seconds_to_frames (fade_s, raw->rate), sample.frames / 2);
  for (guint c = 0; c < n_channels; c++)
    sample.samples[c] = finish_channel (
        g_steal_pointer (&raw->channels[c]), raw->lead_frames, sample.frames, peak, fade_frames);
  wopr_sample_measure_bandwidth (&sample);
  return sample;
}

static gdouble
sum_squares (const WoprSample *sample, guint first, guint frames)
{
  gdouble sum = 0;

  for (guint c = 0; c < 2 && sample->samples[c] != NULL; c++)
    for (guint i = first; i < first + frames; i++)
      sum += (gdouble) sample->samples[c][i] * sample->samples[c][i];
  return sum;
}

void
wopr_sample_set_loop (WoprSample *sample, gdouble start_s, gdouble end_s)
{
  WoprSampleLoop loop = {wopr_seconds_to_frames (start_s, sample->rate),
      wopr_seconds_to_frames (end_s, sample->rate), .fade_depth = 1};
  gdouble head, tail;

  if (loop.start >= loop.end || loop.end > sample->frames)
    return;
  loop.fade_frames = MIN (wopr_seconds_to_frames (WOPR_LOOP_FADE_S, sample->rate),
      MIN (loop.end - loop.start, sample->frames - loop.end));
  /* The start gives way only as far as the end makes up for it, so a beat keeps its attack. */
  head = sum_squares (sample, loop.start, loop.fade_frames);
  tail = sum_squares (sample, loop.end, loop.fade_frames);
  if (tail < head)
    loop.fade_depth = (gfloat) sqrt (tail / head);
  sample->loop = loop;
}

WoprSample
wopr_sample_allocate (guint rate, guint n_channels, guint frames, gfloat **channels)
{
  WoprSample sample = {.frames = frames, .rate = rate};

  for (guint c = 0; c < n_channels; c++)
    sample.samples[c] = channels[c] = g_new0 (gfloat, (gsize) frames + 2 * MARGIN) + MARGIN;
  return sample;
}

void
wopr_sample_clear (WoprSample *sample)
{
  for (guint c = 0; c < G_N_ELEMENTS (sample->samples); c++)
    if (sample->samples[c] != NULL)
      g_free ((gfloat *) sample->samples[c] - MARGIN);
  *sample = (WoprSample){0};
}

gsize
wopr_sample_get_bytes (const WoprSample *sample)
{
  if (sample->stream_from != NULL)
    return 0;
  return sample->frames * sizeof (gfloat) * (sample->samples[1] != NULL ? 2 : 1);
}
