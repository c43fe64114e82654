/* Takes a group's voices, which are mono or stereo, to the planes of a block. */
#pragma once

#include "dsp/cue/voice/block.h"

/* A voice's own gains. */
typedef struct {
  gfloat left, right, send;
} WoprStereoGains;

/* How much of a voice's left and right each plane takes. Past n_planes, none. */
typedef struct {
  guint n_planes;
  gboolean is_stereo;
  gfloat left[WOPR_MAX_CHANNELS], right[WOPR_MAX_CHANNELS];
} WoprPlaneShares;

/* A group's gains at the start and the end of a block. */
typedef struct {
  gboolean moves, soft_clip;
  gfloat pole;      /* of a one-pole low-pass on each voice; 0 is none */
  gfloat narrowing; /* of imported stereo, from 0 for none to 1 for mono */
  gboolean glides;  /* each later block adds `step` to `to`, and multiplies it by `step_decay` */
  gfloat step_decay;
  WoprGains to, from, step;
} WoprFader;

static inline gfloat
wopr_plane_gain (
    const WoprPlaneShares *layout, guint plane, WoprStereoGains own, const WoprGains *group)
{
  return (own.left * layout->left[plane] + own.right * layout->right[plane]) * group->planes[plane];
}

/* For a fader in stereo that does not move. */
static inline WoprStereoGains
wopr_stereo_gains_after (WoprStereoGains own, const WoprFader *fader)
{
  return (WoprStereoGains){
      own.left * fader->to.planes[0], own.right * fader->to.planes[1], own.send * fader->to.send};
}
