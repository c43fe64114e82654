/* The hum is made in two or three rate domains, each as slow as its sound allows. The fastest adds
 * the bursts, their echo and the hiss. Each works in whole blocks on a fixed grid, so the sizes of
 * the caller's buffers cannot matter. */
#pragma once

#include "dsp/core/layout.h"
#include "dsp/core/smoother.h"
#include "dsp/hum/profile-private.h"
#include "dsp/kernels/hum/phasors.h"

#define WOPR_HUM_BLOCK WOPR_PHASOR_FRAMES

/* After a seek, filters and the echo run up until what came before is this faint. */
#define WOPR_HUM_FORGOTTEN 1e-6
#define WOPR_HUM_MAX_RUN_UP_S 30.0

#define WOPR_HUM_MAX_DOMAINS 3

/* The highest frequency that a domain slower than the output can carry, as a share of its rate. */
#define WOPR_HUM_TOP_SHARE 0.27

/* Bursts and their echo are as far apart as they get from the default width up. */
#define WOPR_HUM_FULL_WIDTH 0.6

/* Each part has its own random numbers, so that turning one off leaves the others as they were. */
enum {
  WOPR_HUM_STREAM_PARTIALS,
  WOPR_HUM_STREAM_RUMBLE,
  WOPR_HUM_STREAM_HISS,
  WOPR_HUM_STREAM_BURSTS,
  WOPR_HUM_STREAM_NOISE
};

typedef struct {
  guint output_rate, channels;
  const WoprLayout *layout; /* of the channels, none of which is LFE */
  guint factor;             /* output frames to one of the domain's */
  guint delay_frames;       /* the output frame at which the domain's frame 0 is heard */
  GPtrArray *allocations;   /* the hum's, so that its parts need no freeing */
} WoprHumDomain;

/* Slowest first. They are rendered a period at a time: one block of the slowest, and the frames of
 * each other that are heard at the same time. */
typedef struct {
  guint n;
  WoprHumDomain at[WOPR_HUM_MAX_DOMAINS];
} WoprHumDomains;

/* Where a domain's frames of a period go. */
typedef struct {
  gfloat *samples;
  gsize stride; /* from one channel to the next */
} WoprHumPeriod;

/* A block. Only the planes of the domain's channels are in use. */
typedef struct {
  WOPR_VECTOR_ALIGNED gfloat channel[WOPR_MAX_CHANNELS][WOPR_HUM_BLOCK];
} WoprHumPlanes;

/* Stands for a silent block, so that whoever gets it can skip work. */
extern const WoprHumPlanes wopr_hum_silence;

/* A smoothed value for each frame of a block. */
typedef struct {
  WOPR_VECTOR_ALIGNED gfloat at[WOPR_HUM_BLOCK];
  WoprCascade cascade;
  gboolean is_flat;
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

static inline guint
wopr_hum_period_frames (const WoprHumDomains *domains, guint index)
{
  return WOPR_HUM_BLOCK * domains->at[0].factor / domains->at[index].factor;
}

/* Rounds down, as the run-up to frame 0 needs. */
static inline gint64
wopr_hum_divide (gint64 count, gint64 size)
{
  return count / size - (count % size < 0);
}

/* The index of the slowest that can carry `top_hz`, or else of the fastest. */
guint wopr_hum_domains_find (const WoprHumDomains *domains, gdouble top_hz);

/* How far a speaker faces a source, from -1 to 1. In stereo every source is to the right. */
gdouble wopr_hum_domain_facing (const WoprHumDomain *domain, guint channel, WoprSpeaker source);

/* So that no vector straddles two lines of the cache. */
#define WOPR_HUM_ALIGNMENT (WOPR_MAX_LANES * sizeof (gfloat))

static inline gpointer
wopr_hum_align (gpointer memory)
{
  return (guint8 *) memory + -(guintptr) memory % WOPR_HUM_ALIGNMENT;
}

/* Zeroed, aligned, and freed with the hum. */
#define WOPR_HUM_NEW_ALIGNED(domain, type, n) \
  wopr_hum_domain_new_aligned (domain, (n) * sizeof (type))

gpointer wopr_hum_domain_new_aligned (const WoprHumDomain *domain, gsize bytes);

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
