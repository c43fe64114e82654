#include "dsp/hum/player.h"

#include <stdatomic.h>
#include <string.h>

#include "dsp/core/fade.h"
#include "dsp/core/units.h"
#include "dsp/hum/profile-private.h"

#define SWAP_S 0.1
#define CHUNK_SAMPLES 512

struct WoprHumPlayer {
  WoprHumQueue *queue;
  guint rate;
  WoprWorker *worker; /* NULL unless it is live */
  gboolean has_rendered, is_refusing;
  WoprHumSettings settings;

  /* During a crossfade, the latest instance to arrive waits for its end. */
  WoprHumInstance *current, *outgoing, *waiting;
  guint swap_frames, swap_frames_left;
};

WoprHumPlayer *
wopr_hum_player_new (WoprHumQueue *queue, WoprHumInstance *instance,
    const WoprHumSettings *settings, guint rate, gboolean is_live)
{
  WoprHumPlayer *self = g_new (WoprHumPlayer, 1);

  *self = (WoprHumPlayer){queue, rate, is_live ? &queue->worker : NULL, .settings = *settings,
      .current = instance, .swap_frames = wopr_seconds_to_frames (SWAP_S, rate)};
  instance->on_burst = queue->listener.on_burst;
  instance->user_data = queue->listener.user_data;
  return self;
}

void
wopr_hum_player_free (WoprHumPlayer *self)
{
  g_clear_pointer (&self->current, wopr_hum_instance_free);
  g_clear_pointer (&self->outgoing, wopr_hum_instance_free);
  g_clear_pointer (&self->waiting, wopr_hum_instance_free);
  g_free (self);
}

static void
drop (WoprHumPlayer *self, WoprHumInstance **instance)
{
  if (*instance != NULL)
    wopr_worker_post (self->worker, &g_steal_pointer (instance)->free_job);
}

static void
start_waiting_instance (WoprHumPlayer *self)
{
  const WoprHumListener *listener = &self->queue->listener;
  WoprHumInstance *old = self->current, *next = g_steal_pointer (&self->waiting);

  wopr_hum_instance_seek (next, old->loop, old->frame, wopr_hum_seek);
  next->on_burst = g_steal_pointer (&old->on_burst);
  next->user_data = old->user_data;
  self->current = next;
  self->outgoing = old;
  if (self->has_rendered)
    self->swap_frames_left = self->swap_frames;
  else
    drop (self, &self->outgoing);
  listener->on_swap (next->profile->source, next->seed, next->frame, listener->user_data);
}

/* Where a new drift would pass Nyquist, keeps the old one and says so, once. */
static void
apply_settings (WoprHumPlayer *self, WoprHumSettings settings)
{
  WoprHumInstance *all[] = {self->waiting, self->current, self->outgoing};
  const WoprHumInstance *newest = self->waiting != NULL ? self->waiting : self->current;
  gboolean fits = wopr_hum_profile_check_rate (newest->profile, self->rate, NULL);

  if (!fits) {
    settings.drift = self->settings.drift;
    settings.voice_drift = self->settings.voice_drift;
    if (!self->is_refusing)
      wopr_worker_post (self->worker, &self->queue->refusal_job);
  }
  self->is_refusing = !fits;
  self->settings = settings;
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i] != NULL)
      wopr_hum_instance_set (all[i], &settings);
}

/* A kind that the current profile lacks stays queued while another profile is on its way. */
static void
fire_bursts (WoprHumPlayer *self)
{
  WoprHumQueue *queue = self->queue;
  guint done = 0;

  g_mutex_lock (&queue->lock);
  while (done < queue->n_bursts &&
      (wopr_hum_instance_fire_burst (self->current, queue->bursts[done]) ||
          (self->waiting == NULL && queue->instance == NULL && !queue->is_building)))
    done++;
  queue->n_bursts -= done;
  memmove (queue->bursts, queue->bursts + done, queue->n_bursts * sizeof queue->bursts[0]);
  if (queue->n_bursts > 0)
    g_atomic_int_set (&queue->is_dirty, TRUE);
  g_mutex_unlock (&queue->lock);
}

static void
drain_queue (WoprHumPlayer *self)
{
  WoprHumQueue *queue = self->queue;

  g_mutex_lock (&queue->lock);
  WoprHumInstance *next = g_steal_pointer (&queue->instance);
  WoprHumSettings settings = queue->settings;

  g_atomic_int_set (&queue->is_dirty, FALSE);
  g_mutex_unlock (&queue->lock);

  if (next != NULL) {
    drop (self, &self->waiting);
    self->waiting = next;
    if (next->profile == self->current->profile && next->seed == self->current->seed)
      drop (self, &self->waiting);
  }
  apply_settings (self, settings);
  if (self->waiting != NULL && self->outgoing == NULL)
    start_waiting_instance (self);
  fire_bursts (self);
}

void
wopr_hum_player_seek (WoprHumPlayer *self, WoprHumLoop loop, guint64 frame)
{
  WoprHumQueue *queue = self->queue;

  loop.crossfade_frames = MIN (loop.crossfade_frames, loop.frames);
  drop (self, &self->outgoing);
  self->swap_frames_left = 0;
  self->has_rendered = FALSE;
  wopr_hum_instance_seek (self->current, loop, frame, wopr_hum_seek);

  g_mutex_lock (&queue->lock);
  queue->loop = loop;
  queue->swap_frame = WOPR_FRAME_NEVER;
  g_atomic_int_set (&queue->is_dirty, TRUE);
  g_mutex_unlock (&queue->lock);
}

void
wopr_hum_player_render (WoprHumPlayer *self, gfloat *out, guint frames)
{
  if (G_UNLIKELY (g_atomic_int_get (&self->queue->is_dirty)))
    drain_queue (self);
  self->has_rendered = TRUE;

  while (frames > 0 && self->outgoing != NULL) {
    gfloat old[CHUNK_SAMPLES];
    guint channels = self->current->channels;
    guint count = MIN (MIN (frames, CHUNK_SAMPLES / channels), self->swap_frames_left);

    wopr_hum_instance_render (self->current, out, count);
    wopr_hum_instance_render (self->outgoing, old, count);
    wopr_crossfade (
        out, old, self->swap_frames - self->swap_frames_left, self->swap_frames, count, channels);
    out += (gsize) count * channels;
    frames -= count;
    self->swap_frames_left -= count;
    if (self->swap_frames_left == 0) {
      drop (self, &self->outgoing);
      if (self->waiting != NULL)
        start_waiting_instance (self);
    }
  }
  wopr_hum_instance_render (self->current, out, frames);
  atomic_store_explicit (&self->queue->swap_frame, self->current->frame + self->swap_frames_left,
      memory_order_relaxed);
}
