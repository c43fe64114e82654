/* A signal's short-time spectra, with their phases. At any rate, frame n is of the same moment. */
#pragma once

#include <complex.h>

#include "cli/fit/clip.h"

/* In frames of the clip. A window is twice as long, and the first is centred one hop in. */
#define WOPR_FRAMES_HOP 4096
#define WOPR_FRAMES_HOP_S ((gdouble) WOPR_FRAMES_HOP / WOPR_FIT_RATE)

typedef struct {
  guint n_frames, n_bins;
  gdouble bin_hz;
  gboolean *is_usable;
  float complex *bins;
} WoprFrames;

/* The signal has a sample for each `decimation` frames of the clip, and they lie `stride` apart. */
WoprFrames *wopr_frames_new (
    const WoprClip *clip, const gfloat *samples, gsize stride, guint decimation);
void wopr_frames_free (WoprFrames *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprFrames, wopr_frames_free)

/* The amplitude of a cosine, and its phase at the frame's centre. */
double complex wopr_frames_read (const WoprFrames *self, guint frame, gdouble freq_hz);
