#include "dsp/cue/mix/routing.h"

#include <float.h>
#include <string.h>

#include "dsp/cue/mix/plane.h"

gint
wopr_speaker_side (const WoprSpeaker *speaker)
{
  if (fmod (speaker->azimuth_deg, 180) == 0)
    return 0;
  return speaker->azimuth_deg > 0 ? 1 : -1;
}

/* The first speaker on the left (-1) or the right (1), as GStreamer orders the front pair before
 * the rest. With none there, the first that is least to the other side. */
static guint
find_front (const WoprLayout *layout, gint side)
{
  gint best_score = G_MININT;
  guint best = 0;

  for (guint c = 0; c < layout->n_channels; c++) {
    gint score = side * wopr_speaker_side (&layout->speakers[c]);

    if (!layout->speakers[c].is_lfe && score > best_score) {
      best_score = score;
      best = c;
    }
  }
  return best;
}

/* It is `left` only if there is no other speaker, since every speaker needs a plane of its own. */
static guint
find_right (const WoprLayout *layout, guint left)
{
  guint right = find_front (layout, 1);

  for (guint c = 0; right == left && c < layout->n_channels; c++)
    if (!layout->speakers[c].is_lfe)
      right = c;
  return right;
}

WoprRouting
wopr_routing_make (const WoprLayout *layout)
{
  guint left = find_front (layout, -1), right = find_right (layout, left), plane = WOPR_FRONT_PAIR;
  WoprRouting routing = {layout->n_channels, {left, right}, left == 0 && right == 1,
      .planes.n_channels = layout->n_channels};

  for (guint c = 0; c < layout->n_channels && plane < layout->n_channels; c++)
    if (c != left && c != right)
      routing.channels[plane++] = c;
  for (plane = 0; plane < layout->n_channels; plane++) {
    routing.planes.speakers[plane] = layout->speakers[routing.channels[plane]];
    routing.lfe_planes |= (guint32) routing.planes.speakers[plane].is_lfe << plane;
  }
  return routing;
}

/* Frames are handed out both with and without flush-to-zero, and must come out alike. */
static inline gfloat
mean (gfloat left, gfloat right)
{
  gfloat sum = left + right;

  return fabsf (sum) < 2 * FLT_MIN ? copysignf (0, sum) : 0.5F * sum;
}

void
wopr_routing_copy (
    const WoprRouting *routing, const gfloat *in, guint n_planes, gfloat *out, guint frames)
{
  const gsize n_channels = routing->n_channels;

  if (routing->is_in_order && n_planes == n_channels) {
    memcpy (out, in, frames * n_channels * sizeof (gfloat));
    return;
  }
  if (n_channels > 1)
    memset (out, 0, frames * n_channels * sizeof (gfloat));
  if (routing->channels[0] == routing->channels[1])
    for (gsize i = 0; i < frames; i++)
      out[n_channels * i + routing->channels[0]] = mean (in[n_planes * i], in[n_planes * i + 1]);
  else
    for (guint plane = 0; plane < MIN (n_planes, n_channels); plane++)
      for (gsize i = 0; i < frames; i++)
        out[n_channels * i + routing->channels[plane]] = in[n_planes * i + plane];
}
