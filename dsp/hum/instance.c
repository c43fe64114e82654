#include "dsp/hum/instance.h"

#include "dsp/core/fade.h"

/* In the loop crossfade, the louder of the two hums is the one whose bursts count. */
static gboolean
tail_is_louder (const WoprHumInstance *self, guint64 frame)
{
  return frame < self->loop.crossfade_frames / 2;
}

/* A fired burst went to the hum that was the louder then, which it may no longer be. */
static void
announce (const WoprHumInstance *self, const WoprHumBurstNotification *burst, gboolean is_in_tail)
{
  guint64 frame = burst->frame - (is_in_tail ? self->loop.frames : 0);

  if (self->on_burst != NULL && (burst->is_fired || tail_is_louder (self, frame) == is_in_tail))
    self->on_burst (burst->kind, frame, burst->duration_s, self->user_data);
}

static void
on_burst (const WoprHumBurstNotification *burst, gpointer instance)
{
  announce (instance, burst, FALSE);
}

static void
on_tail_burst (const WoprHumBurstNotification *burst, gpointer instance)
{
  announce (instance, burst, TRUE);
}

static void
watch_bursts (WoprHumInstance *self)
{
  wopr_hum_watch_bursts (self->hum, on_burst, self);
  if (self->loop_tail != NULL)
    wopr_hum_watch_bursts (self->loop_tail, on_tail_burst, self);
}

WoprHumInstance *
wopr_hum_instance_new (
    WoprHumProfile *profile, const WoprHumSettings *settings, guint64 seed, WoprHumFormat format)
{
  WoprHumInstance *self = g_new0 (WoprHumInstance, 1);

  self->profile = profile;
  self->seed = seed;
  self->channels = format.layout.n_channels;
  self->free_job = (WoprJob){.run = wopr_hum_instance_free, .data = self};
  self->hum = wopr_hum_new (profile, settings, seed, format.rate, &format.layout);
  if (format.can_loop)
    self->loop_tail = wopr_hum_new (profile, settings, seed, format.rate, &format.layout);
  watch_bursts (self);
  return self;
}

void
wopr_hum_instance_free (gpointer instance)
{
  WoprHumInstance *self = instance;

  wopr_hum_free (self->hum);
  wopr_hum_free (self->loop_tail);
  g_free (self);
}

void
wopr_hum_instance_set (WoprHumInstance *self, const WoprHumSettings *settings)
{
  wopr_hum_set (self->hum, settings);
  if (self->loop_tail != NULL)
    wopr_hum_set (self->loop_tail, settings);
}

void
wopr_hum_instance_seek (
    WoprHumInstance *self, WoprHumLoop loop, guint64 frame, WoprHumSeekFunc seek)
{
  self->loop = loop;
  self->frame = frame;
  seek (self->hum, frame);
  if (self->loop_tail != NULL && frame < loop.crossfade_frames)
    seek (self->loop_tail, loop.frames + frame);
}

void
wopr_hum_instance_glide_from (WoprHumInstance *self, const WoprHumSettings *heard)
{
  wopr_hum_glide_from (self->hum, heard);
  if (self->loop_tail != NULL)
    wopr_hum_glide_from (self->loop_tail, heard);
}

gboolean
wopr_hum_instance_jump (WoprHumInstance *self, WoprHumLoop loop, guint64 frame)
{
  WoprHum *playing = self->hum;
  WoprHumSettings heard = *wopr_hum_get_heard (playing);
  gboolean wraps = frame == 0 && self->frame == loop.frames && loop.crossfade_frames > 0;

  if (!wraps || !wopr_hum_has_changed (playing)) {
    wopr_hum_instance_seek (self, loop, frame, wopr_hum_seek);
    wopr_hum_instance_glide_from (self, &heard);
    return FALSE;
  }
  /* A seek would lose bent phases and fired bursts, so the playing hum itself follows the end. */
  self->hum = self->loop_tail;
  self->loop_tail = playing;
  self->loop = loop;
  self->frame = 0;
  watch_bursts (self);
  wopr_hum_seek (self->hum, 0);
  wopr_hum_glide_from (self->hum, &heard);
  return TRUE;
}

gboolean
wopr_hum_instance_fire_burst (
    WoprHumInstance *self, const WoprHumBurstCommand *burst, guint64 frame)
{
  gboolean is_in_tail = tail_is_louder (self, MAX (frame, self->frame));
  gint kind = burst->kind != NULL ? wopr_hum_profile_find_burst (self->profile, burst->kind)
                                  : WOPR_HUM_ANY_BURST;

  if (!wopr_hum_profile_has_burst (self->profile, burst->kind))
    return FALSE;
  frame = frame <= self->frame ? 0 : frame + (is_in_tail ? self->loop.frames : 0);
  wopr_hum_fire_burst (is_in_tail ? self->loop_tail : self->hum,
      (WoprHumBurstRequest){kind, frame, burst->gain, burst->pan, burst->angle_deg});
  return TRUE;
}

void
wopr_hum_instance_render (WoprHumInstance *self, gfloat *out, guint frames)
{
  guint64 length = self->loop.crossfade_frames;

  while (frames > 0 && self->frame < length) {
    gfloat tail[WOPR_HUM_CHUNK_SAMPLES];
    guint count = MIN (MIN (frames, WOPR_HUM_CHUNK_SAMPLES / self->channels), length - self->frame);

    wopr_hum_render (self->loop_tail, tail, count);
    wopr_hum_render (self->hum, out, count);
    wopr_crossfade (out, tail, self->frame, length, count, self->channels);
    out += (gsize) count * self->channels;
    frames -= count;
    self->frame += count;
  }
  wopr_hum_render (self->hum, out, frames);
  self->frame += frames;
}
