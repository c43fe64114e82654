/* The hum of one profile and seed in one format, which can loop. For one thread at a time. Only
 * new and free use the heap. */
#pragma once

#include "dsp/core/worker.h"
#include "dsp/hum/hum.h"

/* What a crossfade renders at a time, on the stack. */
#define WOPR_HUM_CHUNK_SAMPLES 512

typedef struct {
  guint rate;
  WoprLayout layout;
  gboolean can_loop;
} WoprHumFormat;

/* What follows `frames` is crossfaded into the first `crossfade_frames`: 0 for no loop. */
typedef struct {
  guint64 frames, crossfade_frames;
} WoprHumLoop;

/* A burst as an app asks for it, which suits any profile and rate. */
typedef struct {
  const gchar *kind;            /* NULL is any */
  gdouble at_s;                 /* from the stream's first frame */
  gdouble gain, pan, angle_deg; /* as a WoprHumBurstRequest's */
} WoprHumBurstCommand;

/* `frame` is the instance's, which a loop takes back to 0. */
typedef void (*WoprHumBurstFunc) (
    const gchar *kind, guint64 frame, gdouble duration_s, gpointer user_data);

typedef struct {
  WoprHumProfile *profile; /* borrowed from `hum` */
  guint64 seed;
  guint channels;
  WoprHum *hum, *loop_tail; /* the tail is the same hum a loop later */
  WoprHumLoop loop;
  guint64 frame;
  WoprJob free_job;

  /* Optional, and for its owner to set. */
  WoprHumBurstFunc on_burst;
  gpointer user_data;
} WoprHumInstance;

/* wopr_hum_seek or wopr_hum_prepare. */
typedef void (*WoprHumSeekFunc) (WoprHum *hum, guint64 frame);

WoprHumInstance *wopr_hum_instance_new (
    WoprHumProfile *profile, const WoprHumSettings *settings, guint64 seed, WoprHumFormat format);
void wopr_hum_instance_free (gpointer instance);

static inline gboolean
wopr_hum_instance_is_same (const WoprHumInstance *a, const WoprHumInstance *b)
{
  return a->profile == b->profile && a->seed == b->seed;
}

/* As those of a WoprHum. */
void wopr_hum_instance_set (WoprHumInstance *self, const WoprHumSettings *settings);
void wopr_hum_instance_seek (
    WoprHumInstance *self, WoprHumLoop loop, guint64 frame, WoprHumSeekFunc seek);
void wopr_hum_instance_glide_from (WoprHumInstance *self, const WoprHumSettings *heard);
void wopr_hum_instance_render (WoprHumInstance *self, gfloat *out, guint frames);

/* A seek that is heard straight after the last frame, so that glides carry on. TRUE if the
 * fired bursts do too, as they do round a loop. */
gboolean wopr_hum_instance_jump (WoprHumInstance *self, WoprHumLoop loop, guint64 frame);

/* Starts it at `frame`, or now if that is past. FALSE if the profile has no such kind. */
gboolean wopr_hum_instance_fire_burst (
    WoprHumInstance *self, const WoprHumBurstCommand *burst, guint64 frame);
