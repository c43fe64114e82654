#include "cli/fit/frames.h"

#include <string.h>

#include "cli/fit/transform.h"

/* Bins this much closer than the window resolves can be joined by straight lines. */
#define PADDING 2

WoprFrames *
wopr_frames_new (const WoprClip *clip, const gfloat *samples, gsize stride, guint decimation)
{
  WoprFrames *self = g_new (WoprFrames, 1);
  guint hop = WOPR_FRAMES_HOP / decimation, size = PADDING * 2 * hop;
  g_autoptr (WoprTransform) transform = wopr_transform_new (2 * hop, size);

  self->n_frames = clip->n_frames / WOPR_FRAMES_HOP - 1;
  self->n_bins = size / 2 + 1;
  self->bin_hz = (gdouble) WOPR_FIT_RATE / decimation / size;
  self->is_usable = g_new (gboolean, self->n_frames);
  self->bins = g_new0 (float complex, (gsize) self->n_frames * self->n_bins);
  for (gsize i = 0; i < self->n_frames; i++) {
    self->is_usable[i] =
        wopr_clip_is_usable (clip, (WoprSpan){i * WOPR_FRAMES_HOP, (i + 2) * WOPR_FRAMES_HOP});
    if (!self->is_usable[i])
      continue;
    wopr_transform_run (transform, samples + i * hop * stride, stride);
    memcpy (self->bins + i * self->n_bins, transform->bins, self->n_bins * sizeof (float complex));
  }
  return self;
}

void
wopr_frames_free (WoprFrames *self)
{
  g_free (self->is_usable);
  g_free (self->bins);
  g_free (self);
}

double complex
wopr_frames_read (const WoprFrames *self, guint frame, gdouble freq_hz)
{
  const float complex *row = self->bins + (gsize) frame * self->n_bins;
  gdouble at = CLAMP (freq_hz / self->bin_hz, 0, self->n_bins - 2);
  guint bin = (guint) at;
  gdouble share = at - bin;

  /* A straight line passes 4% under the top of the window's main lobe. */
  return (row[bin] + share * (row[bin + 1] - row[bin])) * (1 + 0.16 * share * (1 - share));
}
