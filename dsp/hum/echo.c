#include "dsp/hum/echo.h"

#include <string.h>

#include "dsp/core/biquad.h"
#include "dsp/core/units.h"
#include "dsp/hum/glide.h"

#define BLOCK WOPR_HUM_BLOCK

/* The echo is at its widest from the default width up. */
#define FULL_WIDTH 0.6

/* A new delay is crossfaded in, because sliding to it would bend the pitch. */
#define DELAY_FADE_S 0.03

/* A block whose samples all stay under this is silence: 134 dB below the hum. */
#define SILENT 2e-7F

/* Silent blocks are only marked as such: never written, read or filtered. */
typedef struct {
  gfloat *samples;
  guint8 *has_sound;
  guint wanted_frames, delay_frames, old_delay_frames;
  guint fade_blocks_left;
  gfloat damped;
} Line;

struct WoprHumEcho {
  WoprHumBus bus;
  gboolean is_mono;
  guint n_blocks, fade_blocks;
  WoprHumRamp gain, crosstalk, feedback, damping_share;
  guint head; /* the block to write next */
  Line lines[2];
};

WoprHumEcho *
wopr_hum_echo_new (const WoprHumBus *bus, gboolean is_mono)
{
  WoprHumEcho *self = g_new0 (WoprHumEcho, 1);
  gdouble blocks_per_s = wopr_hum_bus_rate (bus) / BLOCK;

  self->bus = *bus;
  self->is_mono = is_mono;
  self->n_blocks = (guint) (WOPR_HUM_MAX_ECHO_DELAY_S * blocks_per_s) + 2;
  self->fade_blocks = (guint) ceil (DELAY_FADE_S * blocks_per_s);
  for (guint c = 0; c < 2; c++) {
    self->lines[c].samples = g_new (gfloat, (gsize) self->n_blocks * BLOCK);
    self->lines[c].has_sound = g_new0 (guint8, self->n_blocks);
  }
  return self;
}

void
wopr_hum_echo_free (WoprHumEcho *self)
{
  for (guint c = 0; c < 2; c++) {
    g_free (self->lines[c].samples);
    g_free (self->lines[c].has_sound);
  }
  g_free (self);
}

void
wopr_hum_echo_set (WoprHumEcho *self, const WoprHumSettings *settings)
{
  gdouble rate = wopr_hum_bus_rate (&self->bus);
  gdouble delays_s[] = {settings->echo_delay_left_s, settings->echo_delay_right_s};

  wopr_hum_ramp_aim (
      &self->gain, settings->echo != 0 ? wopr_db_to_gain (settings->echo_level_db) : 0);
  wopr_hum_ramp_aim (
      &self->crosstalk, self->is_mono ? 0 : (1 - MIN (1, settings->width / FULL_WIDTH)) / 2);
  wopr_hum_ramp_aim (&self->feedback, settings->echo_feedback);
  wopr_hum_ramp_aim (&self->damping_share, wopr_one_pole_share (settings->echo_damping_hz, rate));
  for (guint c = 0; c < 2; c++)
    self->lines[c].wanted_frames = (guint) MAX (BLOCK, delays_s[c] * rate + 0.5);
}

void
wopr_hum_echo_start (WoprHumEcho *self)
{
  wopr_hum_ramp_start (&self->gain, &self->bus);
  wopr_hum_ramp_start (&self->crosstalk, &self->bus);
  wopr_hum_ramp_start (&self->feedback, &self->bus);
  wopr_hum_ramp_start (&self->damping_share, &self->bus);
  self->head = 0;
  for (Line *line = self->lines; line < self->lines + 2; line++) {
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

/* Returns FALSE, and writes nothing, for silence. */
static gboolean
read_delayed (const WoprHumEcho *self, const Line *line, guint delay_frames, gfloat *out)
{
  guint head = self->head * BLOCK;
  guint from = head - delay_frames + (head < delay_frames ? self->n_blocks * BLOCK : 0);
  guint blocks[2] = {from / BLOCK, from / BLOCK + 1 < self->n_blocks ? from / BLOCK + 1 : 0};
  gfloat both[2 * BLOCK];

  if (!line->has_sound[blocks[0]] && !line->has_sound[blocks[1]])
    return FALSE;
  for (gsize i = 0; i < 2; i++) {
    if (line->has_sound[blocks[i]])
      memcpy (both + i * BLOCK, line->samples + (gsize) blocks[i] * BLOCK, sizeof both / 2);
    else
      memset (both + i * BLOCK, 0, sizeof both / 2);
  }
  memcpy (out, both + from % BLOCK, sizeof both / 2);
  return TRUE;
}

static void
read_crossfaded (const WoprHumEcho *self, Line *line, gfloat *out)
{
  gfloat old[BLOCK] = {0}, new[BLOCK] = {0};
  gdouble blocks_done = self->fade_blocks - line->fade_blocks_left--;

  read_delayed (self, line, line->old_delay_frames, old);
  read_delayed (self, line, line->delay_frames, new);
  for (guint i = 0; i < BLOCK; i++) {
    out[i] = new[i];
    if (old[i] != new[i])
      out[i] += (old[i] - new[i]) *
          (gfloat) wopr_raised_cosine (1 - (blocks_done + (gdouble) i / BLOCK) / self->fade_blocks);
  }
}

static gboolean
read_repeat (const WoprHumEcho *self, Line *line, gfloat *out)
{
  if (line->fade_blocks_left == 0 && line->wanted_frames != line->delay_frames) {
    line->old_delay_frames = line->delay_frames;
    line->delay_frames = line->wanted_frames;
    line->fade_blocks_left = self->fade_blocks;
  }
  if (line->fade_blocks_left == 0)
    return read_delayed (self, line, line->delay_frames, out);
  read_crossfaded (self, line, out);
  return TRUE;
}

static void
damp (WoprHumEcho *self, const WoprHumPlanes *restrict repeat, WoprHumPlanes *restrict damped)
{
  const gfloat *share = self->damping_share.at;
  gfloat left = self->lines[0].damped, right = self->lines[1].damped;

  for (guint i = 0; i < BLOCK; i++) {
    damped->channel[0][i] = left = (1 - share[i]) * left + share[i] * repeat->channel[0][i];
    damped->channel[1][i] = right = (1 - share[i]) * right + share[i] * repeat->channel[1][i];
  }
  self->lines[0].damped = fabsf (left) < SILENT ? 0 : left;
  self->lines[1].damped = fabsf (right) < SILENT ? 0 : right;
}

static void
write_line (const WoprHumEcho *self, Line *line, const gfloat *dry, const gfloat *damped)
{
  gfloat sum[BLOCK];
  gint has_sound = 0;

  for (guint i = 0; i < BLOCK; i++) {
    sum[i] = dry[i] + self->feedback.at[i] * damped[i];
    has_sound |= fabsf (sum[i]) >= SILENT;
  }
  line->has_sound[self->head] = has_sound;
  if (has_sound)
    memcpy (line->samples + (gsize) self->head * BLOCK, sum, sizeof sum);
}

static void
add_narrowed (
    const WoprHumEcho *self, const WoprHumPlanes *restrict repeat, WoprHumPlanes *restrict out)
{
  for (guint i = 0; i < BLOCK; i++) {
    gfloat other = self->gain.at[i] * self->crosstalk.at[i], own = self->gain.at[i] - other;

    out->channel[0][i] += own * repeat->channel[0][i] + other * repeat->channel[1][i];
    out->channel[1][i] += own * repeat->channel[1][i] + other * repeat->channel[0][i];
  }
}

gboolean
wopr_hum_echo_process (WoprHumEcho *self, WoprHumPlanes *block, gboolean has_sound)
{
  WoprHumPlanes repeat, damped;
  gboolean repeats[2], is_busy = has_sound;

  wopr_hum_ramp_next (&self->gain);
  wopr_hum_ramp_next (&self->crosstalk);
  wopr_hum_ramp_next (&self->feedback);
  wopr_hum_ramp_next (&self->damping_share);
  for (guint c = 0; c < 2; c++) {
    repeats[c] = read_repeat (self, &self->lines[c], repeat.channel[c]);
    is_busy = is_busy || repeats[c] || self->lines[c].damped != 0;
    self->lines[c].has_sound[self->head] = FALSE;
  }
  if (is_busy) {
    for (guint c = 0; c < 2; c++) {
      if (!repeats[c])
        memset (repeat.channel[c], 0, sizeof repeat.channel[c]);
      if (!has_sound)
        memset (block->channel[c], 0, sizeof block->channel[c]);
    }
    damp (self, &repeat, &damped);
    for (guint c = 0; c < 2; c++)
      write_line (self, &self->lines[c], block->channel[c], damped.channel[c]);
    add_narrowed (self, &repeat, block);
  }
  self->head = self->head + 1 < self->n_blocks ? self->head + 1 : 0;
  return is_busy;
}
