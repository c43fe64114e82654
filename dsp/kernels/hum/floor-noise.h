/* One short block of rumble or hiss, for a pair of channels: white noise, twice through a
 * high-pass, a tilt and a low-pass. In doubles, as a profile can put a 42 Hz corner at 384 kHz. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

#define WOPR_FLOOR_PASSES 2

/* One hash gives the shared source and two channels' own, each uniform over this many bits. */
#define WOPR_FLOOR_SOURCE_BITS 21

/* The filters have no constant factors. */
typedef struct {
  gdouble shared_gain, own_gain; /* of the sources */
  gdouble highpass_share, tilt_share;
  gdouble a1, a2; /* of the low-pass */
} WoprFloorFilter;

/* A pass's last values. In this direct form each waits only one multiplication for the last. */
typedef struct {
  gdouble in[WOPR_STEREO], above[WOPR_STEREO];
  gdouble tilted[2][WOPR_STEREO], out[2][WOPR_STEREO]; /* the newest first */
} WoprFloorPass;

typedef struct {
  guint64 shared_key, own_key;
  WoprFloorPass passes[WOPR_FLOOR_PASSES];
} WoprFloorPair;

/* Writes two adjacent planes of WOPR_PHASOR_FRAMES. */
typedef void WoprFloorNoiseFunc (
    const WoprFloorFilter *filter, WoprFloorPair *pair, guint64 first_frame, gfloat *out);

WOPR_KERNEL_DECLARE (WoprFloorNoiseFunc, wopr_floor_noise);

static inline gint32
wopr_floor_source (guint64 bits, guint index)
{
  return (gint32) ((bits << index * WOPR_FLOOR_SOURCE_BITS) >> 32) >> (32 - WOPR_FLOOR_SOURCE_BITS);
}
