#include "dsp/cue/bank/convolver.h"

#include "dsp/kernels/bank/spectrum.h"

#include <gst/fft/gstfftf32.h>
#include <string.h>

/* Chunks are five times a power of two: GstFFT takes longer for each point at the large plain
 * powers. Short ones are its quickest, until there are so many that multiplying their spectra costs
 * more than that saves. */
#define LEAST_CHUNK_FRAMES 1280
#define MOST_CHUNK_FRAMES 81920
#define MOST_CHUNKS_WANTED 32

/* Compilers turn a loop into vectors only when they can see that its length is a multiple. */
#define VECTOR_FRAMES 8

struct WoprResponse {
  guint chunk_frames, bins;
  GPtrArray *spectra;

  /* For every convolver to use, since planning a transform costs as much as running several. */
  GstFFTF32 *forward, *inverse;
  gfloat *samples; /* two chunks */
  GstFFTF32Complex *pairs;
};

struct WoprConvolver {
  WoprResponse *response;
  WoprSpectrumAddProductFunc *add_product;
  gfloat **past; /* a ring of the input's spectra; NULL for silence */
  guint newest;
  gfloat *sum;
};

static gsize
spectrum_bytes (const WoprResponse *response)
{
  return 2 * sizeof (gfloat) * response->bins;
}

G_GNUC_NO_INLINE static void
split_pairs (gfloat *restrict real, gfloat *restrict imaginary,
    const GstFFTF32Complex *restrict pairs, gsize n_vectors)
{
  for (gsize i = 0; i < n_vectors * VECTOR_FRAMES; i++) {
    real[i] = pairs[i].r;
    imaginary[i] = pairs[i].i;
  }
}

G_GNUC_NO_INLINE static void
join_pairs (GstFFTF32Complex *restrict pairs, const gfloat *restrict real,
    const gfloat *restrict imaginary, gsize n_vectors)
{
  for (gsize i = 0; i < n_vectors * VECTOR_FRAMES; i++) {
    pairs[i].r = real[i];
    pairs[i].i = imaginary[i];
  }
}

G_GNUC_NO_INLINE static void
add_scaled (gfloat *restrict out, const gfloat *restrict in, gfloat scale, gsize n_vectors)
{
  for (gsize i = 0; i < n_vectors * VECTOR_FRAMES; i++)
    out[i] += scale * in[i];
}

static gfloat *
spectrum_new (WoprResponse *self, const gfloat *in, guint frames)
{
  gfloat *spectrum = g_malloc (spectrum_bytes (self));

  memcpy (self->samples, in, frames * sizeof (gfloat));
  memset (self->samples + frames, 0, (2 * self->chunk_frames - frames) * sizeof (gfloat));
  gst_fft_f32_fft (self->forward, self->samples, self->pairs);
  split_pairs (spectrum, spectrum + self->bins, self->pairs, self->bins / VECTOR_FRAMES);
  return spectrum;
}

static void
add_samples_of (WoprResponse *self, const gfloat *spectrum, gfloat gain, gfloat *out)
{
  guint frames = 2 * self->chunk_frames;

  join_pairs (self->pairs, spectrum, spectrum + self->bins, self->bins / VECTOR_FRAMES);
  gst_fft_f32_inverse_fft (self->inverse, self->pairs, self->samples);
  add_scaled (out, self->samples, gain / frames, frames / VECTOR_FRAMES);
}

WoprResponse *
wopr_response_new (const gfloat *impulse, gsize frames, const gint *cancelled)
{
  g_autoptr (WoprResponse) self = g_new (WoprResponse, 1);
  guint chunk_frames = LEAST_CHUNK_FRAMES;

  while (chunk_frames < MOST_CHUNK_FRAMES && frames > chunk_frames * MOST_CHUNKS_WANTED)
    chunk_frames *= 2;
  *self = (WoprResponse){
      .chunk_frames = chunk_frames,
      .bins = chunk_frames + VECTOR_FRAMES, /* one more than the frames, rounded up */
      .spectra = g_ptr_array_new_with_free_func (g_free),
      .forward = gst_fft_f32_new (2 * chunk_frames, FALSE),
      .inverse = gst_fft_f32_new (2 * chunk_frames, TRUE),
      .samples = g_new (gfloat, 2 * chunk_frames),
      .pairs = g_new0 (GstFFTF32Complex, chunk_frames + VECTOR_FRAMES),
  };

  for (gsize at = 0; at < frames; at += chunk_frames) {
    if (g_atomic_int_get (cancelled))
      return NULL;
    g_ptr_array_add (
        self->spectra, spectrum_new (self, impulse + at, MIN (frames - at, chunk_frames)));
  }
  return g_steal_pointer (&self);
}

void
wopr_response_free (WoprResponse *response)
{
  g_ptr_array_unref (response->spectra);
  gst_fft_f32_free (response->forward);
  gst_fft_f32_free (response->inverse);
  g_free (response->samples);
  g_free (response->pairs);
  g_free (response);
}

guint
wopr_response_get_chunk_frames (const WoprResponse *response)
{
  return response->chunk_frames;
}

WoprConvolver *
wopr_convolver_new (WoprResponse *response)
{
  WoprConvolver *self = g_new0 (WoprConvolver, 1);

  self->response = response;
  self->add_product = wopr_spectrum_add_product_select ();
  self->past = g_new0 (gfloat *, response->spectra->len);
  self->sum = g_malloc (spectrum_bytes (response));
  return self;
}

void
wopr_convolver_free (WoprConvolver *convolver)
{
  for (guint i = 0; i < convolver->response->spectra->len; i++)
    g_free (convolver->past[i]);
  g_free (convolver->past);
  g_free (convolver->sum);
  g_free (convolver);
}

void
wopr_convolver_add (WoprConvolver *convolver, const gfloat *in, gfloat gain, gfloat *out)
{
  WoprResponse *response = convolver->response;
  const GPtrArray *spectra = response->spectra;
  gboolean ringing = FALSE;

  convolver->newest = (convolver->newest + spectra->len - 1) % spectra->len;
  g_clear_pointer (&convolver->past[convolver->newest], g_free);
  if (in != NULL)
    convolver->past[convolver->newest] = spectrum_new (response, in, response->chunk_frames);

  memset (convolver->sum, 0, spectrum_bytes (response));
  for (guint age = 0; age < spectra->len; age++) {
    const gfloat *past = convolver->past[(convolver->newest + age) % spectra->len];

    if (past != NULL) {
      convolver->add_product (convolver->sum, past, spectra->pdata[age], response->bins);
      ringing = TRUE;
    }
  }
  if (ringing)
    add_samples_of (response, convolver->sum, gain, out);
}
