#include "dsp/cue/bank/convolver.h"

#include "dsp/kernels/bank/spectrum.h"

#include <gst/fft/gstfftf32.h>
#include <string.h>

/* Chunks are powers of four, at which GstFFT is quickest. Short ones keep its work in the cache,
 * until there are so many that multiplying their spectra costs more than that saves. */
#define LEAST_CHUNK_FRAMES 1024
#define MOST_CHUNK_FRAMES 65536
#define MOST_CHUNKS_WANTED 32

/* A chunk, padded to twice its length, in each of its forms. */
typedef struct {
  guint chunk_frames, bins;
  GstFFTF32 *forward, *inverse;
  gfloat *samples;
  GstFFTF32Complex *pairs;
} Transform;

struct WoprResponse {
  guint chunk_frames;
  GPtrArray *spectra;
};

struct WoprConvolver {
  const WoprResponse *response;
  WoprSpectrumAddProductFunc *add_product;
  Transform transform;
  gfloat **past; /* a ring of the input's spectra; NULL for silence */
  guint newest;
  gfloat *sum;
};

/* One more than the chunk's frames, rounded up so that both halves hold whole vectors. */
static guint
count_bins (guint chunk_frames)
{
  return chunk_frames + 8;
}

static gsize
spectrum_bytes (guint chunk_frames)
{
  return 2 * sizeof (gfloat) * count_bins (chunk_frames);
}

static Transform
transform_make (guint chunk_frames)
{
  return (Transform){
      .chunk_frames = chunk_frames,
      .bins = count_bins (chunk_frames),
      .forward = gst_fft_f32_new (2 * chunk_frames, FALSE),
      .inverse = gst_fft_f32_new (2 * chunk_frames, TRUE),
      .samples = g_new (gfloat, 2 * chunk_frames),
      .pairs = g_new0 (GstFFTF32Complex, count_bins (chunk_frames)),
  };
}

static void
transform_clear (Transform *transform)
{
  gst_fft_f32_free (transform->forward);
  gst_fft_f32_free (transform->inverse);
  g_free (transform->samples);
  g_free (transform->pairs);
}

static gfloat *
spectrum_new (Transform *transform, const gfloat *in, guint frames)
{
  gfloat *spectrum = g_malloc (spectrum_bytes (transform->chunk_frames));

  memcpy (transform->samples, in, frames * sizeof (gfloat));
  memset (transform->samples + frames, 0, (2 * transform->chunk_frames - frames) * sizeof (gfloat));
  gst_fft_f32_fft (transform->forward, transform->samples, transform->pairs);
  for (guint bin = 0; bin < transform->bins; bin++) {
    spectrum[bin] = transform->pairs[bin].r;
    spectrum[transform->bins + bin] = transform->pairs[bin].i;
  }
  return spectrum;
}

static void
add_samples_of (Transform *transform, const gfloat *spectrum, gfloat gain, gfloat *out)
{
  guint frames = 2 * transform->chunk_frames;
  gfloat scale = gain / frames;

  for (guint bin = 0; bin < transform->bins; bin++)
    transform->pairs[bin] = (GstFFTF32Complex){spectrum[bin], spectrum[transform->bins + bin]};
  gst_fft_f32_inverse_fft (transform->inverse, transform->pairs, transform->samples);
  for (guint i = 0; i < frames; i++)
    out[i] += scale * transform->samples[i];
}

WoprResponse *
wopr_response_new (const gfloat *impulse, gsize frames, const gint *cancelled)
{
  g_autoptr (WoprResponse) self = g_new (WoprResponse, 1);
  guint chunk_frames = LEAST_CHUNK_FRAMES;
  Transform transform;

  while (chunk_frames < MOST_CHUNK_FRAMES && frames > chunk_frames * MOST_CHUNKS_WANTED)
    chunk_frames *= 4;
  self->chunk_frames = chunk_frames;
  self->spectra = g_ptr_array_new_with_free_func (g_free);

  transform = transform_make (chunk_frames);
  for (gsize at = 0; at < frames && !g_atomic_int_get (cancelled); at += chunk_frames)
    g_ptr_array_add (
        self->spectra, spectrum_new (&transform, impulse + at, MIN (frames - at, chunk_frames)));
  transform_clear (&transform);
  return g_atomic_int_get (cancelled) ? NULL : g_steal_pointer (&self);
}

void
wopr_response_free (WoprResponse *response)
{
  g_ptr_array_unref (response->spectra);
  g_free (response);
}

guint
wopr_response_get_chunk_frames (const WoprResponse *response)
{
  return response->chunk_frames;
}

gsize
wopr_response_get_bytes (const WoprResponse *response)
{
  return response->spectra->len * spectrum_bytes (response->chunk_frames);
}

WoprConvolver *
wopr_convolver_new (const WoprResponse *response)
{
  WoprConvolver *self = g_new0 (WoprConvolver, 1);

  self->response = response;
  self->add_product = wopr_spectrum_add_product_select ();
  self->transform = transform_make (response->chunk_frames);
  self->past = g_new0 (gfloat *, response->spectra->len);
  self->sum = g_malloc (spectrum_bytes (response->chunk_frames));
  return self;
}

void
wopr_convolver_free (WoprConvolver *convolver)
{
  for (guint i = 0; i < convolver->response->spectra->len; i++)
    g_free (convolver->past[i]);
  transform_clear (&convolver->transform);
  g_free (convolver->past);
  g_free (convolver->sum);
  g_free (convolver);
}

void
wopr_convolver_add (WoprConvolver *convolver, const gfloat *in, gfloat gain, gfloat *out)
{
  const GPtrArray *spectra = convolver->response->spectra;
  Transform *transform = &convolver->transform;
  gboolean ringing = FALSE;

  convolver->newest = (convolver->newest + spectra->len - 1) % spectra->len;
  g_clear_pointer (&convolver->past[convolver->newest], g_free);
  if (in != NULL)
    convolver->past[convolver->newest] = spectrum_new (transform, in, transform->chunk_frames);

  memset (convolver->sum, 0, spectrum_bytes (transform->chunk_frames));
  for (guint age = 0; age < spectra->len; age++) {
    const gfloat *past = convolver->past[(convolver->newest + age) % spectra->len];

    if (past != NULL) {
      convolver->add_product (convolver->sum, past, spectra->pdata[age], transform->bins);
      ringing = TRUE;
    }
  }
  if (ringing)
    add_samples_of (transform, convolver->sum, gain, out);
}
