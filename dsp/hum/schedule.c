#include "dsp/hum/schedule.h"

#include "dsp/core/random.h"

/* Each epoch is stretched to its expected length, so a seek finds its epoch by division. */
#define FLURRIES_PER_EPOCH 256

enum {
  OF_SCHEDULE_FLURRIES,
  OF_SCHEDULE_FIRST_REST,
  OF_SCHEDULE_FIRST_SHARE
};
enum {
  OF_FLURRY_SIZE,
  OF_FLURRY_KIND,
  OF_FLURRY_BURSTS
};
enum {
  OF_BURST_WAIT,
  OF_BURST_STRAYS,
  OF_BURST_KIND,
  OF_BURST_SOUND
};

const WoprHumBurstKind *
wopr_hum_pick_burst_kind (const WoprHumProfile *profile, gdouble chance)
{
  const WoprHumBurstKind *kind = profile->kinds;
  gdouble left = 0;

  for (guint i = 0; i < profile->n_kinds; i++)
    left += chance * profile->kinds[i].weight;
  for (; kind + 1 < profile->kinds + profile->n_kinds && left >= kind->weight; kind++)
    left -= kind->weight;
  return kind;
}

static gdouble
within (WoprHumSpan span, gdouble share)
{
  return span.min_s + (span.max_s - span.min_s) * share;
}

/* The clock's advance for one second of the profile's gaps and rests. */
static gdouble
pace (const WoprHumSchedule *self)
{
  return self->mean_size /
      ((self->mean_size - 1) * within (self->profile->gap, 0.5) +
          within (self->profile->rest, 0.5));
}

static guint64
flurry_key (const WoprHumSchedule *self, guint64 flurry)
{
  return wopr_hash (wopr_hash (self->key, OF_SCHEDULE_FLURRIES), flurry);
}

static guint64
burst_key (guint64 of_flurry, guint index)
{
  return wopr_hash (of_flurry, OF_FLURRY_BURSTS + index);
}

/* With a chance c of going on, the mean size is 1 + c + c² + …, as far as the longest flurry. */
static gdouble
chance_to_go_on (gdouble mean_size)
{
  gdouble low = 0, high = 1;

  while (high - low > 1e-9) {
    gdouble chance = (low + high) / 2;

    if ((1 - pow (chance, WOPR_HUM_MAX_FLURRY)) / (1 - chance) < mean_size)
      low = chance;
    else
      high = chance;
  }
  return (low + high) / 2;
}

/* Geometric, up to the longest. */
static guint
flurry_size (const WoprHumSchedule *self, guint64 of_flurry)
{
  gdouble more = log1p (-wopr_hash_uniform (of_flurry, OF_FLURRY_SIZE)) / self->log_go_on;

  return 1 + (guint) fmin (more, WOPR_HUM_MAX_FLURRY - 1);
}

static gdouble
wait_after_s (const WoprHumSchedule *self, guint64 of_flurry, guint index, guint size)
{
  return within (index + 1 < size ? self->profile->gap : self->profile->rest,
      wopr_hash_uniform (burst_key (of_flurry, index), OF_BURST_WAIT));
}

static gdouble
epoch_length (const WoprHumSchedule *self)
{
  return FLURRIES_PER_EPOCH * self->mean_size;
}

static void
enter_flurry (WoprHumSchedule *self, guint64 flurry)
{
  self->flurry = flurry;
  self->size = flurry_size (self, flurry_key (self, flurry));
  self->index = 0;
}

/* Its start is a product and not a sum, so that it rounds the same after a seek as without one. */
static void
enter_epoch (WoprHumSchedule *self, guint64 first_flurry)
{
  guint64 epochs = (first_flurry - self->base_flurry) / FLURRIES_PER_EPOCH;
  gdouble length_s = 0;

  for (guint i = 0; i < FLURRIES_PER_EPOCH; i++) {
    guint64 key = flurry_key (self, first_flurry + i);
    guint size = flurry_size (self, key);

    for (guint index = 0; index < size; index++)
      length_s += wait_after_s (self, key, index, size);
  }
  self->stretch = epoch_length (self) / (length_s * pace (self));
  self->epoch_start = self->base_start + (gdouble) epochs * epoch_length (self);
  self->epoch_is_altered = FALSE;
  self->due = 0;
  enter_flurry (self, first_flurry);
}

static void
next_epoch (WoprHumSchedule *self)
{
  if (self->epoch_is_altered) {
    self->base_start = self->epoch_start + self->due;
    self->base_flurry = self->flurry + 1;
  }
  enter_epoch (self, self->flurry + 1);
}

static void
find_due_frame (WoprHumSchedule *self)
{
  const WoprHumClock *clock = &self->clock;

  self->due_frame = INFINITY;
  if (clock->speed > 0 && self->profile->n_kinds > 0)
    self->due_frame = (gdouble) clock->origin_frame +
        ceil ((self->epoch_start + self->due - clock->origin) / clock->speed);
}

static void
step (WoprHumSchedule *self)
{
  self->due += self->stretch * pace (self) *
      wait_after_s (self, flurry_key (self, self->flurry), self->index, self->size);
  if (self->index + 1 < self->size)
    self->index++;
  else if ((self->flurry + 1) % FLURRIES_PER_EPOCH != 0)
    enter_flurry (self, self->flurry + 1);
  else
    next_epoch (self);
  find_due_frame (self);
}

void
wopr_hum_schedule_set (WoprHumSchedule *self, const WoprHumSettings *settings, gint64 frame)
{
  if (settings->burst_flurry != self->mean_size) {
    self->epoch_is_altered = TRUE;
    self->log_go_on = log (chance_to_go_on (settings->burst_flurry));
  }
  self->mean_size = settings->burst_flurry;
  self->stray = settings->burst_stray;
  wopr_hum_clock_set_speed (&self->clock, frame, settings->burst_rate_per_minute / 60 / self->rate);
  find_due_frame (self);
}

void
wopr_hum_schedule_start (WoprHumSchedule *self, gint64 frame)
{
  gdouble first = pace (self) * wopr_hash_uniform (self->key, OF_SCHEDULE_FIRST_SHARE) *
      within (self->profile->rest, wopr_hash_uniform (self->key, OF_SCHEDULE_FIRST_REST));
  gdouble epoch;

  self->clock = (WoprHumClock){.speed = self->clock.speed};
  epoch = floor (fmax (0, wopr_hum_clock_read (&self->clock, frame) - first) / epoch_length (self));
  self->base_start = first;
  self->base_flurry = 0;
  enter_epoch (self, (guint64) epoch * FLURRIES_PER_EPOCH);
  find_due_frame (self);
  while (self->due_frame < (gdouble) frame)
    step (self);
}

const WoprHumBurstKind *
wopr_hum_schedule_pop (WoprHumSchedule *self, guint64 *key)
{
  guint64 of_flurry = flurry_key (self, self->flurry),
          of_burst = burst_key (of_flurry, self->index);
  gdouble chance = wopr_hash_uniform (of_burst, OF_BURST_STRAYS) < self->stray
      ? wopr_hash_uniform (of_burst, OF_BURST_KIND)
      : wopr_hash_uniform (of_flurry, OF_FLURRY_KIND);

  *key = wopr_hash (of_burst, OF_BURST_SOUND);
  step (self);
  return wopr_hum_pick_burst_kind (self->profile, chance);
}
