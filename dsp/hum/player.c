#include "dsp/hum/player.h"

#include <stdatomic.h>

#include "dsp/core/units.h"
#include "dsp/hum/crossfade.h"
#include "dsp/hum/profile-private.h"

#define QUICK_SWAP_S 0.1

/* In a crossfade of this many time constants, 1 - 1/e of the power has moved after the first. */
#define SWAP_PER_SMOOTH 1.71

/* How long before its time a burst is given to a hum. */
#define BURST_LEAD_S 0.01

struct WoprHumPlayer {
  WoprHumQueue *queue;
  guint rate;
  gboolean has_rendered;
  WoprHumSettings settings;

  WoprHumCrossfade fade;
  WoprHumInstance *waiting; /* the latest to arrive during a quick crossfade, until its end */
  guint64 quick_frames;

  guint64 stream_frame;     /* the next to render; never, before the first seek */
  guint64 next_burst_frame; /* the stream's, at which a queued burst is to be given to a hum */

  /* Timed bursts that a hum has been given. It may be replaced or sought before they start. */
  guint n_given;
  WoprHumBurstCommand given[WOPR_HUM_MAX_QUEUED_BURSTS];
};

WoprHumPlayer *
wopr_hum_player_new (WoprHumQueue *queue, WoprHumInstance *instance,
    const WoprHumSettings *settings, guint rate, gboolean is_live)
{
  WoprHumPlayer *self = g_new (WoprHumPlayer, 1);
  guint64 quick_frames = wopr_seconds_to_frames (QUICK_SWAP_S, rate);

  *self = (WoprHumPlayer){queue, rate, .settings = *settings,
      .fade = {is_live ? &queue->worker : NULL, instance, .length_frames = quick_frames},
      .quick_frames = quick_frames, .stream_frame = WOPR_FRAME_NEVER};
  instance->on_burst = queue->listener.on_burst;
  instance->user_data = queue->listener.user_data;
  return self;
}

static guint64
due_frame (const WoprHumPlayer *self, const WoprHumBurstCommand *burst)
{
  return wopr_seconds_to_frames (burst->at_s, self->rate);
}

/* The current instance's frame for a burst: the next, if its time is past. */
static guint64
instance_frame (const WoprHumPlayer *self, const WoprHumBurstCommand *burst)
{
  guint64 due = due_frame (self, burst);

  return self->fade.current->frame + due - MIN (self->stream_frame, due);
}

static void
forget_given_before (WoprHumPlayer *self, guint64 stream_frame)
{
  guint n_left = 0;

  for (guint i = 0; i < self->n_given; i++)
    if (due_frame (self, &self->given[i]) >= stream_frame)
      self->given[n_left++] = self->given[i];
  self->n_given = n_left;
}

/* Under the queue's lock. Those that have not started wait again. */
static void
requeue_given (WoprHumPlayer *self)
{
  WoprHumQueue *queue = self->queue;

  forget_given_before (self, self->stream_frame);
  for (guint i = 0; i < self->n_given && queue->n_bursts < G_N_ELEMENTS (queue->bursts); i++)
    queue->bursts[queue->n_bursts++] = self->given[i];
  self->n_given = 0;
}

void
wopr_hum_player_free (WoprHumPlayer *self)
{
  g_mutex_lock (&self->queue->lock);
  requeue_given (self);
  g_mutex_unlock (&self->queue->lock);

  self->fade.worker = NULL;
  wopr_hum_crossfade_end (&self->fade);
  wopr_hum_instance_free (self->fade.current);
  g_clear_pointer (&self->waiting, wopr_hum_instance_free);
  g_free (self);
}

static void
drop_waiting (WoprHumPlayer *self)
{
  if (self->waiting != NULL)
    wopr_worker_post (self->fade.worker, &g_steal_pointer (&self->waiting)->free_job);
}

static gboolean
is_fading_slowly (const WoprHumPlayer *self)
{
  return self->fade.n_outgoing > 0 && self->fade.length_frames > self->quick_frames;
}

static gboolean
can_swap (const WoprHumPlayer *self)
{
  return self->fade.n_outgoing == 0 ||
      (is_fading_slowly (self) && self->fade.n_outgoing < WOPR_HUM_MAX_OUTGOING);
}

/* A crossfade that keeps an instance waiting is quick, whatever `smooth` is. */
static void
pace_crossfade (WoprHumPlayer *self)
{
  gdouble smooth_s =
      wopr_hum_profile_resolve (self->fade.current->profile, &self->settings).smooth_s;
  guint64 frames = wopr_seconds_to_frames (SWAP_PER_SMOOTH * smooth_s, self->rate);

  wopr_hum_crossfade_set_length (
      &self->fade, self->waiting != NULL ? self->quick_frames : MAX (frames, self->quick_frames));
}

WoprHumSettings
wopr_hum_player_get_heard (const WoprHumPlayer *self)
{
  WoprHumSettings heard = *wopr_hum_get_heard (self->fade.current->hum);

  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++)
    if (isnan (*wopr_option_value (option, &self->settings)))
      *wopr_option_value (option, &heard) = NAN;
  return heard;
}

void
wopr_hum_player_glide_from (WoprHumPlayer *self, const WoprHumSettings *heard)
{
  wopr_hum_instance_glide_from (self->fade.current, heard);
}

static void
start_waiting_instance (WoprHumPlayer *self)
{
  const WoprHumListener *listener = &self->queue->listener;
  WoprHumInstance *old = self->fade.current;
  WoprHumSettings heard = wopr_hum_player_get_heard (self);
  guint n_outgoing = self->fade.n_outgoing;

  wopr_hum_instance_seek (self->waiting, old->loop, old->frame, wopr_hum_seek);
  wopr_hum_instance_glide_from (self->waiting, &heard);
  wopr_hum_crossfade_start (&self->fade, g_steal_pointer (&self->waiting));

  WoprHumInstance *next = self->fade.current;

  next->on_burst = g_steal_pointer (&old->on_burst);
  next->user_data = old->user_data;
  forget_given_before (self, self->stream_frame);
  /* An instance that has come back from among the outgoing has these already. */
  for (guint i = 0; self->fade.n_outgoing > n_outgoing && i < self->n_given; i++)
    wopr_hum_instance_fire_burst (next, &self->given[i], instance_frame (self, &self->given[i]));
  if (!self->has_rendered)
    wopr_hum_crossfade_end (&self->fade);
  pace_crossfade (self);
  listener->on_swap (next->profile->source, next->seed, next->frame, listener->user_data);
}

static void
apply_settings (WoprHumPlayer *self)
{
  wopr_hum_instance_set (self->fade.current, &self->settings);
  for (guint i = 0; i < self->fade.n_outgoing; i++)
    wopr_hum_instance_set (self->fade.outgoing[i], &self->settings);
  if (self->waiting != NULL)
    wopr_hum_instance_set (self->waiting, &self->settings);
}

/* Early in a slow crossfade the current hum is too faint to carry a burst alone. */
static gboolean
fire_burst (WoprHumPlayer *self, const WoprHumBurstCommand *burst)
{
  guint64 frame = instance_frame (self, burst);

  if (!wopr_hum_instance_fire_burst (self->fade.current, burst, frame))
    return FALSE;
  for (guint i = 0; is_fading_slowly (self) && i < self->fade.n_outgoing; i++)
    wopr_hum_instance_fire_burst (self->fade.outgoing[i], burst, frame);
  if (due_frame (self, burst) > self->stream_frame && self->n_given < G_N_ELEMENTS (self->given))
    self->given[self->n_given++] = *burst;
  return TRUE;
}

/* Under the queue's lock. FALSE if it is to stay queued: it is not yet due, or its kind is one that
 * the current profile lacks, and another profile is on its way. */
static gboolean
take_burst (WoprHumPlayer *self, const WoprHumBurstCommand *burst)
{
  WoprHumQueue *queue = self->queue;
  guint64 frame = due_frame (self, burst);
  guint64 lead_frames = wopr_seconds_to_frames (BURST_LEAD_S, self->rate);

  if (frame > self->stream_frame + lead_frames) {
    self->next_burst_frame = MIN (self->next_burst_frame, frame - lead_frames);
    return FALSE;
  }
  if (fire_burst (self, burst) ||
      (self->waiting == NULL && queue->instance == NULL && !queue->is_building))
    return TRUE;
  g_atomic_int_set (&queue->is_dirty, TRUE);
  return FALSE;
}

static void
take_bursts (WoprHumPlayer *self)
{
  WoprHumQueue *queue = self->queue;
  guint n_left = 0;

  self->next_burst_frame = WOPR_FRAME_NEVER;
  forget_given_before (self, self->stream_frame);
  g_mutex_lock (&queue->lock);
  for (guint i = 0; i < queue->n_bursts; i++)
    if (!take_burst (self, &queue->bursts[i]))
      queue->bursts[n_left++] = queue->bursts[i];
  queue->n_bursts = n_left;
  g_mutex_unlock (&queue->lock);
}

static void
drain_queue (WoprHumPlayer *self)
{
  WoprHumQueue *queue = self->queue;

  g_mutex_lock (&queue->lock);
  WoprHumInstance *next = g_steal_pointer (&queue->instance);

  self->settings = queue->settings;
  g_atomic_int_set (&queue->is_dirty, FALSE);
  g_mutex_unlock (&queue->lock);

  if (next != NULL) {
    drop_waiting (self);
    self->waiting = next;
    if (wopr_hum_instance_is_same (next, self->fade.current))
      drop_waiting (self);
  }
  apply_settings (self);
  if (self->waiting != NULL && can_swap (self))
    start_waiting_instance (self);
  else if (self->fade.n_outgoing > 0)
    pace_crossfade (self);
  take_bursts (self);
}

/* Under the queue's lock. */
static void
drop_bursts_before (WoprHumPlayer *self, guint64 stream_frame)
{
  WoprHumQueue *queue = self->queue;
  guint n_left = 0;

  for (guint i = 0; i < queue->n_bursts; i++) {
    guint64 frame = due_frame (self, &queue->bursts[i]);

    if (frame <= self->stream_frame || frame >= stream_frame)
      queue->bursts[n_left++] = queue->bursts[i];
  }
  queue->n_bursts = n_left;
}

void
wopr_hum_player_seek (
    WoprHumPlayer *self, WoprHumLoop loop, guint64 frame, guint64 stream_frame, gboolean follows_on)
{
  WoprHumQueue *queue = self->queue;

  loop.crossfade_frames = MIN (loop.crossfade_frames, loop.frames);
  self->has_rendered &= follows_on;
  if (self->has_rendered) {
    if (wopr_hum_instance_jump (self->fade.current, loop, frame))
      self->n_given = 0;
    for (guint i = 0; i < self->fade.n_outgoing; i++)
      wopr_hum_instance_jump (self->fade.outgoing[i], loop, frame);
  } else {
    wopr_hum_crossfade_end (&self->fade);
    wopr_hum_instance_seek (self->fade.current, loop, frame, wopr_hum_seek);
  }

  forget_given_before (self, stream_frame);
  g_mutex_lock (&queue->lock);
  drop_bursts_before (self, stream_frame);
  requeue_given (self);
  queue->loop = loop;
  queue->swap_frame = WOPR_FRAME_NEVER;
  g_atomic_int_set (&queue->is_dirty, TRUE);
  g_mutex_unlock (&queue->lock);
  self->stream_frame = stream_frame;
}

void
wopr_hum_player_render (WoprHumPlayer *self, gfloat *out, guint frames)
{
  WoprHumCrossfade *fade = &self->fade;

  if (G_UNLIKELY (g_atomic_int_get (&self->queue->is_dirty)))
    drain_queue (self);
  self->has_rendered = TRUE;

  while (frames > 0) {
    guint count = wopr_hum_crossfade_render (
        fade, out, MIN (frames, self->next_burst_frame - self->stream_frame));

    out += (gsize) count * fade->current->channels;
    frames -= count;
    self->stream_frame += count;
    if (G_UNLIKELY (self->waiting != NULL && fade->n_outgoing == 0))
      start_waiting_instance (self);
    if (G_UNLIKELY (self->stream_frame == self->next_burst_frame))
      take_bursts (self);
  }

  guint64 wait_frames =
      fade->n_outgoing == 0 || is_fading_slowly (self) ? 0 : fade->length_frames - fade->position;

  atomic_store_explicit (
      &self->queue->swap_frame, fade->current->frame + wait_frames, memory_order_relaxed);
}
