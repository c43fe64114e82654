/* Whole voices in one pass, each in a lane: source → filter → decay → gains. It does for
 * the commonest block what the other kernels do in turn, without moving samples between them. */
#pragma once

#include "dsp/core/units.h"
#include "dsp/kernels/voice/svf.h"

#define WOPR_LANES_MAX_FRAMES 64
/* Output 0 is the send, and the planes follow it. */
#define WOPR_LANES_MAX_OUTPUTS (1 + WOPR_MAX_CHANNELS)
#define WOPR_LANES_STEREO_OUTPUTS 3

typedef enum {
  WOPR_LANES_TABLE,
  WOPR_LANES_SINE,
  WOPR_LANES_NOISE, /* the phase is its place, and the step 1 */
  WOPR_LANES_N_SOURCES,
} WoprLanesSource;

/* The fields mean what they do in a WoprOscillation and a WoprPanning. */
typedef struct {
  guint32 phase[WOPR_MAX_LANES], step[WOPR_MAX_LANES], bend[WOPR_MAX_LANES], bits[WOPR_MAX_LANES];
  gfloat level[WOPR_MAX_LANES],
      fall[WOPR_MAX_LANES]; /* each frame multiplies the one by the other */
  const gfloat *samples[WOPR_MAX_LANES];
  WoprSvf *filters[WOPR_MAX_LANES]; /* two-pole low-passes, unless the source is noise */
  WoprLanesSource source;
  guint n_voices;
  guint n_outputs; /* at least those of stereo */
  gboolean is_filtered;
  gboolean sweeps;   /* FALSE promises that no filter changes */
  gboolean is_plain; /* promises stereo, gains that do not move, no send and no one-pole */
  /* A one-pole low-pass, and its last output. A pole of 0 is none, and needs no state. */
  gboolean has_one_pole;
  gfloat poles[WOPR_MAX_LANES], *pole_states[WOPR_MAX_LANES];
  struct {
    gfloat from[WOPR_MAX_LANES], to[WOPR_MAX_LANES];
  } gains[WOPR_LANES_MAX_OUTPUTS];
} WoprLanes;

/* An output's frame is the sum of its lanes. Adding those up waits for the end of the block. A
 * frame has as many lanes as the build's vectors, so the same build must fold them. */
typedef struct {
  gfloat lanes[WOPR_LANES_MAX_OUTPUTS][WOPR_LANES_MAX_FRAMES * WOPR_MAX_LANES];
} WoprLaneSums;

/* Adds to `sums`. Lanes past n_voices repeat the last voice, at level 0. */
typedef void WoprLanesRun (const WoprLanes *voices, WoprLaneSums *sums, guint frames);
WOPR_KERNEL_DECLARE (WoprLanesRun, wopr_lanes_run);
