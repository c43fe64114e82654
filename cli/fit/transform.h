/* The Fourier transform of a piece of signal under a Hann window. */
#pragma once

#include <gst/fft/gstfftf32.h>

typedef struct {
  guint length, size; /* of the window, and of the transform, which pads it with zeros */
  gfloat *window, *input;
  GstFFTF32 *fft;
  /* size / 2 + 1 of them. A sine of amplitude 1 gives 1, with its phase at the window's centre. */
  GstFFTF32Complex *bins;
} WoprTransform;

WoprTransform *wopr_transform_new (guint length, guint size);
void wopr_transform_free (WoprTransform *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprTransform, wopr_transform_free)

/* Reads `length` samples that lie `stride` apart. */
void wopr_transform_run (WoprTransform *self, const gfloat *samples, gsize stride);

/* Scaled so that the bins add up to the signal's mean square. A Hann window is 1.5 bins wide. */
static inline gdouble
wopr_transform_cross (const WoprTransform *self, const WoprTransform *other, guint bin)
{
  GstFFTF32Complex a = self->bins[bin], b = other->bins[bin];

  return ((gdouble) a.r * b.r + (gdouble) a.i * b.i) * (self->length / (2 * 1.5 * self->size));
}

static inline gdouble
wopr_transform_power (const WoprTransform *self, guint bin)
{
  return wopr_transform_cross (self, self, bin);
}
