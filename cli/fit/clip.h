/* Sound in memory, at the one rate that the analysis uses, and the parts of it that count. */
#pragma once

#include "dsp/core/units.h"

#define WOPR_FIT_RATE 48000

/* Spectra are taken over windows of a second, so a bin's number is its frequency in Hz. */
#define WOPR_FIT_WINDOW WOPR_FIT_RATE
#define WOPR_FIT_BINS (WOPR_FIT_WINDOW / 2 + 1)

typedef struct {
  gsize start, end; /* frames */
} WoprSpan;

typedef struct {
  gfloat *samples; /* interleaved stereo */
  gsize n_frames;
  GArray *gaps; /* of WoprSpan: what the analysis leaves out */
} WoprClip;

/* Silent, and with no gaps. */
WoprClip *wopr_clip_new (gsize n_frames);
void wopr_clip_free (WoprClip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprClip, wopr_clip_free)

/* Whether the span lies in the clip and touches no gap. */
gboolean wopr_clip_is_usable (const WoprClip *clip, WoprSpan span);

/* The first frames, as gsize, of usable windows that overlap by half. */
GArray *wopr_clip_windows (const WoprClip *clip);

/* The mean square of a channel. */
gdouble wopr_clip_power (const WoprClip *clip, guint channel);

void wopr_clip_remove_offset (WoprClip *clip);

static inline gdouble
wopr_clip_seconds (const WoprClip *clip)
{
  return (gdouble) clip->n_frames / WOPR_FIT_RATE;
}
