#include "dsp/hum/crossfade.h"

#include <string.h>

#include "dsp/core/fade.h"

static gdouble
progress (const WoprHumCrossfade *self)
{
  return (gdouble) self->position / (gdouble) self->length_frames;
}

static void
set_progress (WoprHumCrossfade *self, gdouble fraction)
{
  self->position =
      MIN ((guint64) llround (fraction * (gdouble) self->length_frames), self->length_frames - 1);
}

/* Makes the current instance an outgoing one, with the power that it has now. */
static void
demote_current (WoprHumCrossfade *self)
{
  gdouble share = self->n_outgoing > 0 ? pow (sin (G_PI_2 * progress (self)), 2) : 1;

  for (guint i = 0; i < self->n_outgoing; i++)
    self->shares[i] *= 1 - share;
  self->shares[self->n_outgoing] = share;
  self->outgoing[self->n_outgoing++] = g_steal_pointer (&self->current);
  self->position = 0;
}

/* Makes an outgoing instance the current one, with the power that it has now. */
static void
promote (WoprHumCrossfade *self, guint index)
{
  gdouble share = MIN (self->shares[index], 1), rest = 0;

  self->current = self->outgoing[index];
  self->n_outgoing--;
  self->outgoing[index] = self->outgoing[self->n_outgoing];
  self->shares[index] = self->shares[self->n_outgoing];
  for (guint i = 0; i < self->n_outgoing; i++)
    rest += self->shares[i];
  for (guint i = 0; rest > 0 && i < self->n_outgoing; i++)
    self->shares[i] /= rest;
  set_progress (self, asin (sqrt (share)) / G_PI_2);
}

void
wopr_hum_crossfade_start (WoprHumCrossfade *self, WoprHumInstance *next)
{
  demote_current (self);
  /* Two copies of one hum would add in amplitude, and be up to 3 dB too loud. */
  for (guint i = 0; i < self->n_outgoing; i++) {
    if (wopr_hum_instance_is_same (self->outgoing[i], next)) {
      promote (self, i);
      wopr_worker_post (self->worker, &next->free_job);
      return;
    }
  }
  self->current = next;
}

void
wopr_hum_crossfade_set_length (WoprHumCrossfade *self, guint64 frames)
{
  gdouble fraction = self->n_outgoing > 0 ? progress (self) : 0;

  self->length_frames = frames;
  set_progress (self, fraction);
}

void
wopr_hum_crossfade_end (WoprHumCrossfade *self)
{
  while (self->n_outgoing > 0)
    wopr_worker_post (self->worker, &self->outgoing[--self->n_outgoing]->free_job);
}

static void
mix_outgoing (WoprHumCrossfade *self, gfloat *mix, guint frames)
{
  gsize samples = (gsize) frames * self->current->channels;

  memset (mix, 0, samples * sizeof (gfloat));
  for (guint i = 0; i < self->n_outgoing; i++) {
    gfloat one[WOPR_HUM_CHUNK_SAMPLES], gain = (gfloat) sqrt (self->shares[i]);

    wopr_hum_instance_render (self->outgoing[i], one, frames);
    for (gsize at = 0; at < samples; at++)
      mix[at] += gain * one[at];
  }
}

guint
wopr_hum_crossfade_render (WoprHumCrossfade *self, gfloat *out, guint frames)
{
  guint channels = self->current->channels;
  gfloat old[WOPR_HUM_CHUNK_SAMPLES];

  if (G_LIKELY (self->n_outgoing == 0)) {
    wopr_hum_instance_render (self->current, out, frames);
    return frames;
  }
  frames =
      MIN (MIN (frames, WOPR_HUM_CHUNK_SAMPLES / channels), self->length_frames - self->position);
  wopr_hum_instance_render (self->current, out, frames);
  mix_outgoing (self, old, frames);
  wopr_crossfade (out, old, self->position, self->length_frames, frames, channels);
  self->position += frames;
  if (self->position == self->length_frames)
    wopr_hum_crossfade_end (self);
  return frames;
}
