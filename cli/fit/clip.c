#include "cli/fit/clip.h"

WoprClip *
wopr_clip_new (gsize n_frames)
{
  WoprClip *clip = g_new (WoprClip, 1);

  *clip = (WoprClip){g_new0 (gfloat, WOPR_STEREO * n_frames), n_frames,
      g_array_new (FALSE, FALSE, sizeof (WoprSpan))};
  return clip;
}

void
wopr_clip_free (WoprClip *clip)
{
  g_free (clip->samples);
  g_array_unref (clip->gaps);
  g_free (clip);
}

gboolean
wopr_clip_is_usable (const WoprClip *clip, WoprSpan span)
{
  for (guint i = 0; i < clip->gaps->len; i++) {
    WoprSpan gap = g_array_index (clip->gaps, WoprSpan, i);

    if (gap.start < span.end && span.start < gap.end)
      return FALSE;
  }
  return span.end <= clip->n_frames;
}

GArray *
wopr_clip_windows (const WoprClip *clip)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (gsize start = 0; start < clip->n_frames;) {
    gboolean is_usable = wopr_clip_is_usable (clip, (WoprSpan){start, start + WOPR_FIT_WINDOW});

    if (is_usable)
      g_array_append_val (starts, start);
    start += WOPR_FIT_WINDOW / (is_usable ? 2 : 4);
  }
  return starts;
}

gdouble
wopr_clip_power (const WoprClip *clip, guint channel)
{
  gdouble squares = 0;

  for (gsize i = channel; i < WOPR_STEREO * clip->n_frames; i += WOPR_STEREO)
    squares += (gdouble) clip->samples[i] * clip->samples[i];
  return squares / (gdouble) MAX (clip->n_frames, 1);
}

void
wopr_clip_remove_offset (WoprClip *clip)
{
  gdouble sums[WOPR_STEREO] = {0};

  for (gsize i = 0; i < WOPR_STEREO * clip->n_frames; i++)
    sums[i % WOPR_STEREO] += clip->samples[i];
  for (gsize i = 0; i < WOPR_STEREO * clip->n_frames; i++)
    clip->samples[i] -= (gfloat) (sums[i % WOPR_STEREO] / (gdouble) clip->n_frames);
}
