#include "dsp/hum/echo.h"

#include <string.h>

#include "dsp/core/biquad.h"
#include "dsp/kernels/hum/feedback.h"

#define BLOCK WOPR_HUM_BLOCK

/* A new delay is crossfaded in, because sliding to it would bend the pitch. */
#define DELAY_FADE_S 0.03

WOPR_VECTOR_ALIGNED static const gfloat silence[BLOCK];

/* Silent blocks are only marked as such: never read or filtered. */
typedef struct {
  gfloat *samples;
  guint8 *has_sound;
  guint wanted_frames, delay_frames, old_delay_frames;
  guint fade_blocks_left;
  gfloat damped;
} Line;

struct WoprHumEcho {
  WoprHumPlanes out;
  WoprHumFrameSmoother gain, crosstalk, feedback;
  WoprFeedback loop;
  WoprFeedbackFunc *feed_back;
  WoprCascade damping_share;
  WoprHumDomain domain;
  guint n_blocks, fade_blocks;
  guint head; /* the block to write next */
  Line lines[WOPR_MAX_CHANNELS];
};

WoprHumEcho *
wopr_hum_echo_new (const WoprHumDomain *domain)
{
  WoprHumEcho *self = WOPR_HUM_NEW_ALIGNED (domain, WoprHumEcho, 1);
  gdouble blocks_per_s = wopr_hum_domain_rate (domain) / BLOCK;

  self->domain = *domain;
  self->feed_back = wopr_feedback_select ();
  self->loop = (WoprFeedback){.feedback_gains = self->feedback.at, .repeat_gains = self->gain.at};
  self->n_blocks = (guint) (WOPR_HUM_MAX_ECHO_DELAY_S * blocks_per_s) + 2;
  self->fade_blocks = (guint) ceil (DELAY_FADE_S * blocks_per_s);
  for (guint c = 0; c < self->domain.channels; c++) {
    /* Not zeroed, so that it takes no memory until there is sound. */
    self->lines[c].samples = wopr_hum_align (wopr_hum_keep (
        domain->allocations, g_new (gfloat, (gsize) self->n_blocks * BLOCK + WOPR_MAX_LANES)));
    self->lines[c].has_sound = WOPR_HUM_NEW0 (domain, guint8, self->n_blocks);
  }
  return self;
}

void
wopr_hum_echo_set (WoprHumEcho *self, const WoprHumSettings *settings)
{
  const WoprSpeaker right = {.azimuth_deg = 90};
  gdouble rate = wopr_hum_domain_rate (&self->domain);

  wopr_hum_smoother_set_target (
      &self->gain, settings->echo * wopr_db_to_gain (settings->echo_level_db));
  wopr_hum_smoother_set_target (
      &self->crosstalk, 1 - MIN (1, settings->width / WOPR_HUM_FULL_WIDTH));
  wopr_hum_smoother_set_target (&self->feedback, settings->echo_feedback);
  self->damping_share.first.target = wopr_one_pole_share (settings->echo_damping_hz, rate);
  for (guint c = 0; c < self->domain.channels; c++) {
    gdouble place = (1 + wopr_hum_domain_facing (&self->domain, c, right)) / 2;
    gdouble delay_s =
        (1 - place) * settings->echo_delay_left_s + place * settings->echo_delay_right_s;

    self->lines[c].wanted_frames = (guint) MAX (BLOCK, delay_s * rate + 0.5);
  }
}

void
wopr_hum_echo_start (WoprHumEcho *self)
{
  wopr_hum_smoother_start (&self->gain, &self->domain);
  wopr_hum_smoother_start (&self->crosstalk, &self->domain);
  wopr_hum_smoother_start (&self->feedback, &self->domain);
  wopr_hum_cascade_start (&self->damping_share, &self->domain);
  wopr_damping_design (&self->loop.damping, self->damping_share.second.value);
  self->head = 0;
  for (Line *line = self->lines; line < self->lines + self->domain.channels; line++) {
    memset (line->has_sound, 0, self->n_blocks);
    line->delay_frames = line->wanted_frames;
    line->fade_blocks_left = 0;
    line->damped = 0;
  }
}

gdouble
wopr_hum_echo_tail_s (const WoprHumSettings *settings, gdouble peak)
{
  gdouble feedback = MAX (settings->echo_feedback, WOPR_HUM_FORGOTTEN);
  gdouble loudest = MAX (1, peak * wopr_db_to_gain (settings->echo_level_db) / (1 - feedback));
  gdouble repeats = ceil (log (WOPR_HUM_FORGOTTEN / loudest) / log (feedback));

  /* The low-pass smears each repeat by a few of its time constants. */
  return repeats *
      (MAX (settings->echo_delay_left_s, settings->echo_delay_right_s) +
          1 / settings->echo_damping_hz);
}

static const gfloat *
stored_block (const Line *line, gsize block)
{
  return line->has_sound[block] ? line->samples + block * BLOCK : silence;
}

/* Returns a block: `silence`, or in the line, or joined up in `scratch`, which holds two. */
static inline const gfloat *
read_delayed (const WoprHumEcho *self, const Line *line, guint delay_frames, gfloat *scratch)
{
  guint head = self->head * BLOCK;
  guint from = head - delay_frames + (head < delay_frames ? self->n_blocks * BLOCK : 0);
  guint block = from / BLOCK;
  const gfloat *first = stored_block (line, block);
  const gfloat *second = stored_block (line, block + 1 < self->n_blocks ? block + 1 : 0);

  if (first == silence && second == silence)
    return silence;
  if (first != silence && second == first + BLOCK)
    return first + from % BLOCK;
  memcpy (scratch, first, sizeof silence);
  memcpy (scratch + BLOCK, second, sizeof silence);
  return scratch + from % BLOCK;
}

static const gfloat *
read_crossfaded (const WoprHumEcho *self, Line *line, gfloat *out)
{
  gfloat scratch[2][2 * BLOCK];
  const gfloat *before = read_delayed (self, line, line->old_delay_frames, scratch[0]);
  const gfloat *after = read_delayed (self, line, line->delay_frames, scratch[1]);
  gdouble blocks_left = line->fade_blocks_left--;

  if (before == silence && after == silence)
    return silence;
  for (guint i = 0; i < BLOCK; i++)
    out[i] = after[i] +
        (before[i] - after[i]) *
            (gfloat) wopr_raised_cosine ((blocks_left - (gdouble) i / BLOCK) / self->fade_blocks);
  return out;
}

static const gfloat *
read_repeat (const WoprHumEcho *self, Line *line, gfloat *scratch)
{
  if (line->fade_blocks_left == 0 && line->wanted_frames != line->delay_frames) {
    line->old_delay_frames = line->delay_frames;
    line->delay_frames = line->wanted_frames;
    line->fade_blocks_left = self->fade_blocks;
  }
  return line->fade_blocks_left == 0 ? read_delayed (self, line, line->delay_frames, scratch)
                                     : read_crossfaded (self, line, scratch);
}

/* If there is a repeat, it also writes the channel's output, as it is with no crosstalk. */
static void
feed (const WoprHumEcho *self, Line *line, const gfloat *dry, const gfloat *repeat, gfloat *out)
{
  if (dry != silence || repeat != silence || fabsf (line->damped) >= WOPR_FEEDBACK_SILENT) {
    line->has_sound[self->head] = self->feed_back (
        &self->loop, &line->damped, dry, repeat, line->samples + (gsize) self->head * BLOCK, out);
  } else {
    line->has_sound[self->head] = FALSE;
    line->damped = 0;
  }
}

/* Crosstalk blends each channel's repeat with the mean of all. */
static void
mix_with_crosstalk (const WoprHumEcho *self, const WoprHumPlanes *dry, const gfloat *const *repeats,
    WoprHumPlanes *restrict out)
{
  gfloat sum[BLOCK] = {0}, share = 1.0F / (gfloat) self->domain.channels;

  for (gsize c = 0; c < self->domain.channels; c++)
    for (gsize i = 0; i < BLOCK; i++)
      sum[i] += repeats[c][i] * share * self->crosstalk.at[i];
  for (gsize c = 0; c < self->domain.channels; c++)
    for (gsize i = 0; i < BLOCK; i++)
      out->channel[c][i] = dry->channel[c][i] +
          self->gain.at[i] * (repeats[c][i] * (1 - self->crosstalk.at[i]) + sum[i]);
}

const WoprHumPlanes *
wopr_hum_echo_process (WoprHumEcho *self, const WoprHumPlanes *dry)
{
  gfloat scratch[WOPR_MAX_CHANNELS][2 * BLOCK];
  const gfloat *repeats[WOPR_MAX_CHANNELS];
  guint channels = self->domain.channels;
  gboolean is_silent = TRUE;

  wopr_hum_smoother_next (&self->gain);
  wopr_hum_smoother_next (&self->crosstalk);
  wopr_hum_smoother_next (&self->feedback);
  if (self->damping_share.second.value != self->damping_share.first.target)
    wopr_damping_design (&self->loop.damping, wopr_cascade_step (&self->damping_share));
  for (guint c = 0; c < channels; c++) {
    repeats[c] = read_repeat (self, &self->lines[c], scratch[c]);
    feed (self, &self->lines[c], dry == &wopr_hum_silence ? silence : dry->channel[c], repeats[c],
        self->out.channel[c]);
    is_silent &= repeats[c] == silence;
  }
  self->head = self->head + 1 < self->n_blocks ? self->head + 1 : 0;
  if (is_silent || wopr_hum_smoother_is_zero (&self->gain))
    return dry;
  if (wopr_hum_smoother_is_zero (&self->crosstalk)) {
    for (guint c = 0; c < channels; c++)
      if (repeats[c] == silence)
        memcpy (self->out.channel[c], dry->channel[c], sizeof silence);
  } else {
    mix_with_crosstalk (self, dry, repeats, &self->out);
  }
  return &self->out;
}
