/* The hum of one profile and seed in one format, which can loop. For one thread at a time. Only
 * new and free use the heap. */
#pragma once

#include "dsp/core/worker.h"
#include "dsp/hum/hum.h"

typedef struct {
  guint rate;
  WoprLayout layout;
  gboolean can_loop;
} WoprHumFormat;

/* What follows `frames` is crossfaded into the first `crossfade_frames`: 0 for no loop. */
typedef struct {
  guint64 frames, crossfade_frames;
} WoprHumLoop;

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

typedef void (*WoprHumSeekFunc) (WoprHum *hum, guint64 frame); /* seek, or prepare */

WoprHumInstance *wopr_hum_instance_new (
    WoprHumProfile *profile, const WoprHumSettings *settings, guint64 seed, WoprHumFormat format);
void wopr_hum_instance_free (gpointer instance);

/* As those of a WoprHum. */
void wopr_hum_instance_set (WoprHumInstance *self, const WoprHumSettings *settings);
void wopr_hum_instance_seek (
    WoprHumInstance *self, WoprHumLoop loop, guint64 frame, WoprHumSeekFunc seek);
void wopr_hum_instance_render (WoprHumInstance *self, gfloat *out, guint frames);

/* NULL is any kind. FALSE if the profile has none such. */
gboolean wopr_hum_instance_fire_burst (WoprHumInstance *self, const gchar *kind);
