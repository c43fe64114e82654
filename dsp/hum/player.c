#include "dsp/hum/player.h"

#include "dsp/core/fade.h"
#include "dsp/core/units.h"

#define CHUNK_FRAMES 256

/* One profile and seed. */
typedef struct Take {
  WoprHumPlayer *player;
  WoprHumProfile *profile;
  guint64 seed;
  WoprHum *hum;
  WoprHum *sequel; /* the same hum a loop later, for the seam */
  struct Take *next_spent;
} Take;

struct WoprHumPlayer {
  WoprHumPlayerSetup setup;
  WoprHumSettings settings;
  guint64 frame;
  gboolean has_rendered;

  Take *current, *outgoing, *waiting;
  Take *spent; /* faded out, and kept so that rendering need not free them */
  guint switch_frames, switch_position;

  gfloat sequel_chunk[2 * CHUNK_FRAMES];
  gfloat outgoing_chunk[2 * CHUNK_FRAMES];
};

/* In the seam, the louder of a take's two hums is the one whose bursts count. */
static gboolean
sequel_leads (const WoprHumPlayer *self, guint64 frame)
{
  return frame < self->setup.seam_frames / 2;
}

static void
report (const Take *take, const gchar *kind, guint64 frame, gdouble duration_s)
{
  const WoprHumPlayerSetup *setup = &take->player->setup;

  if (take == take->player->current && setup->on_burst != NULL)
    setup->on_burst (kind, frame, duration_s, setup->user_data);
}

static void
on_burst (const gchar *kind, guint64 frame, gdouble duration_s, gpointer user_data)
{
  const Take *take = user_data;

  if (!sequel_leads (take->player, frame))
    report (take, kind, frame, duration_s);
}

static void
on_sequel_burst (const gchar *kind, guint64 frame, gdouble duration_s, gpointer user_data)
{
  const Take *take = user_data;

  frame -= take->player->setup.loop_frames;
  if (sequel_leads (take->player, frame))
    report (take, kind, frame, duration_s);
}

static WoprHum *
new_hum (Take *take, WoprHumBurstFunc watcher)
{
  const WoprHumPlayer *self = take->player;
  WoprHum *hum = wopr_hum_new (
      take->profile, &self->settings, take->seed, self->setup.rate, self->setup.channels);

  wopr_hum_watch_bursts (hum, watcher, take);
  return hum;
}

static Take *
take_new (WoprHumPlayer *self, WoprHumProfile *profile, guint64 seed)
{
  Take *take = g_new (Take, 1);

  *take = (Take){.player = self, .profile = wopr_hum_profile_ref (profile), .seed = seed};
  take->hum = new_hum (take, on_burst);
  if (self->frame < self->setup.seam_frames)
    take->sequel = new_hum (take, on_sequel_burst);
  return take;
}

static void
take_free (Take *take)
{
  wopr_hum_free (take->hum);
  g_clear_pointer (&take->sequel, wopr_hum_free);
  wopr_hum_profile_unref (take->profile);
  g_free (take);
}

static void
retire_outgoing_take (WoprHumPlayer *self)
{
  self->outgoing->next_spent = self->spent;
  self->spent = g_steal_pointer (&self->outgoing);
}

static void
free_spent_takes (WoprHumPlayer *self)
{
  while (self->spent != NULL) {
    Take *take = self->spent;

    self->spent = take->next_spent;
    take_free (take);
  }
}

static void
take_set (Take *take, const WoprHumSettings *settings)
{
  if (take == NULL)
    return;
  wopr_hum_set (take->hum, settings);
  if (take->sequel != NULL)
    wopr_hum_set (take->sequel, settings);
}

/* `frames` are a chunk at most if they start in the seam, and do not pass its end. */
static void
take_render (Take *take, gfloat *out, guint frames)
{
  WoprHumPlayer *self = take->player;

  if (self->frame >= self->setup.seam_frames) {
    wopr_hum_render (take->hum, out, frames);
    return;
  }
  wopr_hum_render (take->sequel, self->sequel_chunk, frames);
  wopr_hum_render (take->hum, out, frames);
  wopr_crossfade (
      out, self->sequel_chunk, self->frame, self->setup.seam_frames, frames, self->setup.channels);
}

static void
start_waiting_take (WoprHumPlayer *self)
{
  Take *take = g_steal_pointer (&self->waiting);

  wopr_hum_seek (take->hum, self->frame);
  if (take->sequel != NULL)
    wopr_hum_seek (take->sequel, self->setup.loop_frames + self->frame);

  self->outgoing = self->current;
  self->current = take;
  self->switch_position = 0;
  if (!self->has_rendered && self->outgoing != NULL)
    retire_outgoing_take (self);
}

WoprHumPlayer *
wopr_hum_player_new (const WoprHumPlayerSetup *setup, WoprHumProfile *profile, guint64 seed,
    const WoprHumSettings *settings, guint64 frame)
{
  WoprHumPlayer *self = g_new0 (WoprHumPlayer, 1);

  self->setup = *setup;
  self->setup.seam_frames = MIN (setup->seam_frames, setup->loop_frames);
  self->settings = *settings;
  self->frame = frame;
  self->switch_frames = wopr_seconds_to_frames (WOPR_HUM_SWITCH_S, setup->rate);
  self->waiting = take_new (self, profile, seed);
  start_waiting_take (self);
  return self;
}

void
wopr_hum_player_free (WoprHumPlayer *self)
{
  g_clear_pointer (&self->current, take_free);
  g_clear_pointer (&self->outgoing, take_free);
  g_clear_pointer (&self->waiting, take_free);
  free_spent_takes (self);
  g_free (self);
}

void
wopr_hum_player_set (WoprHumPlayer *self, const WoprHumSettings *settings)
{
  self->settings = *settings;
  take_set (self->current, settings);
  take_set (self->outgoing, settings);
  take_set (self->waiting, settings);
}

static gboolean
take_is (const Take *take, const WoprHumProfile *profile, guint64 seed)
{
  return take != NULL && take->profile == profile && take->seed == seed;
}

void
wopr_hum_player_switch (WoprHumPlayer *self, WoprHumProfile *profile, guint64 seed)
{
  free_spent_takes (self);
  if (take_is (self->waiting, profile, seed))
    return;
  g_clear_pointer (&self->waiting, take_free);
  if (take_is (self->current, profile, seed))
    return;
  self->waiting = take_new (self, profile, seed);
  if (self->outgoing == NULL)
    start_waiting_take (self);
}

gboolean
wopr_hum_player_fire_burst (WoprHumPlayer *self, const gchar *kind)
{
  const Take *take = self->current;
  gint index = kind ? wopr_hum_profile_find_burst (take->profile, kind) : WOPR_HUM_ANY_BURST;

  if (kind ? index < 0 : wopr_hum_profile_count_bursts (take->profile) == 0)
    return self->waiting == NULL;
  wopr_hum_fire_burst (sequel_leads (self, self->frame) ? take->sequel : take->hum, index);
  return TRUE;
}

/* Returns how many of `frames` it wrote. */
static guint
render_some (WoprHumPlayer *self, gfloat *out, guint frames)
{
  if (self->frame < self->setup.seam_frames)
    frames = MIN (MIN (frames, CHUNK_FRAMES), self->setup.seam_frames - self->frame);
  if (self->outgoing != NULL)
    frames = MIN (MIN (frames, CHUNK_FRAMES), self->switch_frames - self->switch_position);

  take_render (self->current, out, frames);
  if (self->outgoing != NULL) {
    take_render (self->outgoing, self->outgoing_chunk, frames);
    wopr_crossfade (out, self->outgoing_chunk, self->switch_position, self->switch_frames, frames,
        self->setup.channels);
    self->switch_position += frames;
  }
  self->frame += frames;
  self->has_rendered = TRUE;

  if (self->outgoing != NULL && self->switch_position == self->switch_frames) {
    retire_outgoing_take (self);
    if (self->waiting != NULL)
      start_waiting_take (self);
  }
  return frames;
}

void
wopr_hum_player_render (WoprHumPlayer *self, gfloat *out, guint frames)
{
  while (frames > 0) {
    guint done = render_some (self, out, frames);

    out += (gsize) done * self->setup.channels;
    frames -= done;
  }
}
