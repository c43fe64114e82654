#include "dsp/hum/bursts.h"

#include <string.h>

#include "dsp/core/random.h"
#include "dsp/hum/burst.h"
#include "dsp/hum/schedule.h"

/* Past MAX_HELD the oldest fades out. With every slot full, a new burst waits for a fade to end. */
#define MAX_HELD 8
#define MAX_SOUNDING (2 * MAX_HELD)
#define MAX_WAITING 64

/* A burst is heard in the block that starts it, or in the next. */
#define MAX_NOTIFICATIONS (2 * MAX_SOUNDING)

enum {
  STREAM_SCHEDULE,
  STREAM_FIRED_KIND,
  STREAM_FIRED_SOUND
};

struct WoprHumBursts {
  const WoprHumProfile *profile;
  WoprHumDomain domain;
  guint64 key;
  WoprToneFunc *render_tone;

  gboolean follows_schedule;
  WoprHumFrameSmoother gain, width;
  WoprHumSchedule schedule;
  gint64 frame;
  gint64 first_output_frame;
  guint64 n_fired;

  guint n_sounding, n_waiting, n_notifications;
  WoprHumBurst sounding[MAX_SOUNDING]; /* oldest first, as are the others */
  WoprHumBurstRequest waiting[MAX_WAITING];
  WoprHumBurstNotification notifications[MAX_NOTIFICATIONS];
  WoprHumPlanes out;
};

WoprHumBursts *
wopr_hum_bursts_new (const WoprHumProfile *profile, const WoprHumDomain *domain, guint64 key)
{
  WoprHumBursts *self = WOPR_HUM_NEW_ALIGNED (domain, WoprHumBursts, 1);

  self->profile = profile;
  self->domain = *domain;
  self->key = key;
  self->render_tone = wopr_tone_select ();
  self->schedule = (WoprHumSchedule){.profile = profile,
      .rate = wopr_hum_domain_rate (domain),
      .key = wopr_hash (key, STREAM_SCHEDULE)};
  return self;
}

void
wopr_hum_bursts_set (WoprHumBursts *self, const WoprHumSettings *settings)
{
  self->follows_schedule = settings->bursts != 0;
  wopr_hum_smoother_set_target (&self->gain, wopr_db_to_gain (settings->burst_level_db));
  wopr_hum_smoother_set_target (&self->width, settings->width);
  wopr_hum_schedule_set (&self->schedule, settings, self->frame);
}

void
wopr_hum_bursts_seek (WoprHumBursts *self, gint64 output_frame, gboolean is_catching_up)
{
  WoprHumBurstNotification dropped;

  self->first_output_frame = output_frame;
  if (!is_catching_up)
    self->n_fired = self->n_sounding = self->n_waiting = self->n_notifications = 0;
  while (wopr_hum_bursts_pop_notification (self, output_frame, &dropped))
    continue;
}

void
wopr_hum_bursts_start (WoprHumBursts *self, gint64 block)
{
  self->frame = block * WOPR_HUM_BLOCK;
  wopr_hum_smoother_start (&self->gain, &self->domain);
  wopr_hum_smoother_start (&self->width, &self->domain);
  wopr_hum_schedule_start (&self->schedule, self->frame);
}

void
wopr_hum_bursts_fire (WoprHumBursts *self, const WoprHumBurstRequest *request)
{
  gint n_kinds = (gint) self->profile->n_kinds;

  if (n_kinds > 0 && request->kind < n_kinds && self->n_waiting < MAX_WAITING)
    self->waiting[self->n_waiting++] = *request;
}

static void
make_room (WoprHumBursts *self, gint64 frame)
{
  guint n_held = 0;

  for (guint i = self->n_sounding; i-- > 0;)
    if (wopr_hum_burst_is_held (&self->sounding[i], frame) && ++n_held >= MAX_HELD)
      self->sounding[i].fade_from = (gdouble) (frame - self->sounding[i].start);
}

/* A burst that was fired for a later frame of this block may be there already. */
static void
add_notification (WoprHumBursts *self, WoprHumBurstNotification notification)
{
  guint i = self->n_notifications++;

  for (; i > 0 && self->notifications[i - 1].frame > notification.frame; i--)
    self->notifications[i] = self->notifications[i - 1];
  self->notifications[i] = notification;
}

static WoprHumBurst *
begin (
    WoprHumBursts *self, const WoprHumBurstKind *kind, guint64 key, gint64 frame, gboolean is_fired)
{
  WoprHumBurst *burst = &self->sounding[self->n_sounding];
  gint64 heard_at = wopr_hum_domain_heard_at (&self->domain, frame);

  make_room (self, frame);
  wopr_hum_burst_init (burst, kind, key, &self->domain, frame);
  self->n_sounding++;
  if (heard_at >= self->first_output_frame && self->n_notifications < MAX_NOTIFICATIONS)
    add_notification (self,
        (WoprHumBurstNotification){
            kind->name, heard_at, burst->length_frames / burst->rate, is_fired});
  return burst;
}

static void
begin_request (WoprHumBursts *self, const WoprHumBurstRequest *request, gint64 frame)
{
  gdouble chance = wopr_hash_uniform (wopr_hash (self->key, STREAM_FIRED_KIND), self->n_fired);
  guint64 key = wopr_hash (wopr_hash (self->key, STREAM_FIRED_SOUND), self->n_fired++);
  const WoprHumBurstKind *kind = request->kind == WOPR_HUM_ANY_BURST
      ? wopr_hum_pick_burst_kind (self->profile, chance)
      : &self->profile->kinds[request->kind];

  wopr_hum_burst_adjust (begin (self, kind, key, frame, TRUE), request);
}

static void
begin_fired (WoprHumBursts *self)
{
  const WoprHumDomain *domain = &self->domain;
  gboolean is_run_up = self->frame * domain->factor < self->first_output_frame;
  guint n_left = 0;

  for (guint i = 0; i < self->n_waiting; i++) {
    const WoprHumBurstRequest *request = &self->waiting[i];
    gint64 heard_at = (gint64) (request->frame % WOPR_HUM_FRAME_LIMIT);
    gint64 frame = (heard_at - domain->delay_frames + domain->factor - 1) / domain->factor;

    if (is_run_up || frame >= self->frame + WOPR_HUM_BLOCK || self->n_sounding == MAX_SOUNDING)
      self->waiting[n_left++] = *request;
    else
      begin_request (self, request, MAX (frame, self->frame));
  }
  self->n_waiting = n_left;
}

static void
begin_scheduled (WoprHumBursts *self)
{
  while (self->schedule.due_frame < (gdouble) (self->frame + WOPR_HUM_BLOCK) &&
      self->n_sounding < MAX_SOUNDING) {
    gint64 frame = (gint64) fmax (self->schedule.due_frame, (gdouble) self->frame);
    guint64 key;
    const WoprHumBurstKind *kind = wopr_hum_schedule_pop (&self->schedule, &key);

    if (self->follows_schedule)
      begin (self, kind, key, frame, FALSE);
  }
}

static void
drop_finished (WoprHumBursts *self)
{
  for (guint i = self->n_sounding; i-- > 0;)
    if (wopr_hum_burst_is_over (&self->sounding[i], self->frame))
      memmove (self->sounding + i, self->sounding + i + 1,
          (--self->n_sounding - i) * sizeof self->sounding[0]);
}

const WoprHumPlanes *
wopr_hum_bursts_render (WoprHumBursts *self)
{
  wopr_hum_smoother_next (&self->gain);
  wopr_hum_smoother_next (&self->width);
  drop_finished (self);
  begin_fired (self);
  begin_scheduled (self);

  if (self->n_sounding > 0)
    memset (&self->out, 0, self->domain.channels * sizeof self->out.channel[0]);
  for (guint i = 0; i < self->n_sounding; i++)
    wopr_hum_burst_add (
        &self->sounding[i], self->render_tone, self->frame, &self->gain, &self->width, &self->out);
  self->frame += WOPR_HUM_BLOCK;
  return self->n_sounding > 0 ? &self->out : &wopr_hum_silence;
}

gboolean
wopr_hum_bursts_has_notification (const WoprHumBursts *self)
{
  return self->n_notifications > 0;
}

gboolean
wopr_hum_bursts_pop_notification (
    WoprHumBursts *self, gint64 output_frame, WoprHumBurstNotification *notification)
{
  if (self->n_notifications == 0 || self->notifications[0].frame >= output_frame)
    return FALSE;
  *notification = self->notifications[0];
  memmove (self->notifications, self->notifications + 1,
      --self->n_notifications * sizeof self->notifications[0]);
  return TRUE;
}
