#include "cli/fit/transform.h"

#include "dsp/core/units.h"

WoprTransform *
wopr_transform_new (guint length, guint size)
{
  WoprTransform *self = g_new (WoprTransform, 1);

  *self = (WoprTransform){length, size, g_new (gfloat, length), g_new0 (gfloat, size),
      gst_fft_f32_new ((gint) size, FALSE), g_new (GstFFTF32Complex, size / 2 + 1)};
  for (guint i = 0; i < length; i++)
    self->window[i] = (gfloat) (0.5 - 0.5 * cos (WOPR_TAU * i / length));
  return self;
}

void
wopr_transform_free (WoprTransform *self)
{
  g_free (self->window);
  g_free (self->input);
  gst_fft_f32_free (self->fft);
  g_free (self->bins);
  g_free (self);
}

void
wopr_transform_run (WoprTransform *self, const gfloat *samples, gsize stride)
{
  guint half = self->length / 2;
  gfloat scale = 4.0F / (gfloat) self->length;

  /* The window's centre goes first, and its first half wraps round to the end. */
  for (guint i = 0; i < self->length; i++)
    self->input[i < half ? self->size - half + i : i - half] =
        samples[i * stride] * self->window[i] * scale;
  gst_fft_f32_fft (self->fft, self->input, self->bins);
}
