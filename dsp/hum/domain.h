/* The hum is made in two rate domains, both slower than the output. The low one has the partials
 * and the rumble. The middle one adds the bursts, their echo and the hiss. Each works in whole
 * blocks on a fixed grid, so the sizes of the caller's buffers cannot matter. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/hum/profile-private.h"
#include "dsp/kernels/hum/phasors.h"

#define WOPR_HUM_BLOCK WOPR_PHASOR_FRAMES

/* After a seek, filters and the echo run up until what came before is this faint. */
#define WOPR_HUM_FORGOTTEN 1e-6
#define WOPR_HUM_MAX_RUN_UP_S 30.0

typedef struct {
  guint output_rate, channels;
  guint factor;           /* output frames to one of the domain's */
  guint delay_frames;     /* the output frame at which the domain's frame 0 is heard */
  GPtrArray *allocations; /* the hum's, so that its parts need no freeing */
} WoprHumDomain;

/* A block. Only the planes of the domain's channels are in use. */
typedef struct {
  gfloat channel[WOPR_MAX_CHANNELS][WOPR_HUM_BLOCK];
} WoprHumPlanes;

/* Stands for a silent block, so that whoever gets it can skip work. */
extern const WoprHumPlanes wopr_hum_silence;

/* A smoothed value for each frame of a block. */
typedef struct {
  WoprCascade cascade;
  gboolean is_flat;
  gfloat at[WOPR_HUM_BLOCK];
} WoprHumFrameSmoother;

static inline gdouble
wopr_hum_domain_rate (const WoprHumDomain *domain)
{
  return (gdouble) domain->output_rate / domain->factor;
}

/* The output frame at which a frame of the domain is heard. */
static inline gint64
wopr_hum_domain_heard_at (const WoprHumDomain *domain, gint64 frame)
{
  return frame * domain->factor + domain->delay_frames;
}

/* Where a channel is heard from: evenly along a line, from 0 on the left to 1. */
static inline gdouble
wopr_hum_domain_place (const WoprHumDomain *domain, guint channel)
{
  return channel > 0 ? channel / (domain->channels - 1.0) : 0;
}

/* Equal power, and unity in every channel for a pan of 0. */
static inline gdouble
wopr_hum_domain_pan_gain (const WoprHumDomain *domain, guint channel, gdouble pan)
{
  return G_SQRT2 * sin ((1 + pan * (2 * wopr_hum_domain_place (domain, channel) - 1)) * G_PI_4);
}

/* Covers `time_s`, or the longest run-up if that is less. */
gint64 wopr_hum_domain_run_up_blocks (const WoprHumDomain *domain, gdouble time_s);

/* These snap to the target. The cascade is then for one step a block. */
void wopr_hum_cascade_start (WoprCascade *cascade, const WoprHumDomain *domain);
void wopr_hum_smoother_start (WoprHumFrameSmoother *self, const WoprHumDomain *domain);

/* Moves `at` on to the next block. */
static inline void
wopr_hum_smoother_next (WoprHumFrameSmoother *self)
{
  if (G_UNLIKELY (!self->is_flat))
    self->is_flat = wopr_cascade_fill (&self->cascade, self->at, WOPR_HUM_BLOCK);
}

static inline void
wopr_hum_smoother_set_target (WoprHumFrameSmoother *self, gdouble target)
{
  self->is_flat &= target == self->cascade.first.target;
  self->cascade.first.target = target;
}

static inline gboolean
wopr_hum_smoother_is_zero (const WoprHumFrameSmoother *self)
{
  return self->is_flat && self->cascade.second.value == 0;
}
