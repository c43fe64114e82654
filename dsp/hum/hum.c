#include "dsp/hum/hum.h"

#include <string.h>

#include "dsp/core/denormals.h"
#include "dsp/core/random.h"
#include "dsp/core/units.h"
#include "dsp/hum/bursts.h"
#include "dsp/hum/echo.h"
#include "dsp/hum/floor.h"
#include "dsp/hum/glide.h"
#include "dsp/hum/partials.h"
#include "dsp/hum/upsampler.h"

#define BLOCK WOPR_HUM_BLOCK

/* Frames are exact as doubles up to here, which is 743 years at 384 kHz. A seek past it wraps. */
#define FRAME_LIMIT (G_GUINT64_CONSTANT (1) << 53)

/* However low the sound, a bus's blocks stay short enough for changes and bursts to be prompt. */
#define MIN_LOW_TOP_HZ 300.0
#define MIN_MIDDLE_TOP_HZ 2500.0

enum {
  STREAM_PARTIALS,
  STREAM_RUMBLE,
  STREAM_HISS,
  STREAM_BURSTS
};

struct WoprHum {
  WoprHumProfile *profile;
  WoprHumSettings settings;
  guint channels;
  WoprHumBurstFunc on_burst;
  gpointer user_data;

  gint64 frame;        /* the next to return */
  gboolean is_started; /* the run-up to `frame` waits for the first render, and its settings */

  WoprHumBus low_bus;
  WoprHumPartials *partials;
  WoprHumFloor *rumble;
  WoprHumUpsampler low_to_middle;
  gfloat *drone; /* a block of the low bus, as blocks of the middle one */
  guint drone_blocks_used;

  WoprHumBus middle_bus;
  WoprHumBursts *bursts;
  WoprHumEcho *echo;
  WoprHumFloor *hiss;
  WoprHumRamp level;
  WoprHumUpsampler middle_to_output;

  gfloat *spare; /* a block of output, for a caller that takes only part of it */
  guint block_frames, spare_frames_used;
};

static gdouble
low_top_hz (const WoprHumProfile *profile)
{
  /* The two drifts are independent, so their powers add. */
  gdouble most_drift = WOPR_HUM_MAX_SIGMAS * G_SQRT2 * WOPR_HUM_MAX_DRIFT;

  return fmax (MIN_LOW_TOP_HZ,
      fmax (profile->partials.highest_hz * (1 + most_drift), 1.2 * profile->rumble.cutoff_hz));
}

static gdouble
middle_top_hz (const WoprHumProfile *profile)
{
  gdouble top_hz =
      fmax (MIN_MIDDLE_TOP_HZ, fmax (low_top_hz (profile), 2.5 * profile->hiss.cutoff_hz));

  for (guint i = 0; i < profile->n_kinds; i++) {
    const WoprHumBurstKind *kind = &profile->kinds[i];
    /* The main lobe of a raised-cosine edge's spectrum. */
    gdouble skirt_hz = 1.5 / fmax (1e-6, fmin (kind->attack_s, kind->release_s));

    top_hz = fmax (top_hz,
        kind->partials.highest_hz * (1 + WOPR_HUM_MAX_SIGMAS * WOPR_HUM_BURST_DETUNE) + skirt_hz);
  }
  return top_hz;
}

WoprHum *
wopr_hum_new (WoprHumProfile *profile, const WoprHumSettings *settings, guint64 seed, guint rate,
    guint channels)
{
  WoprHum *self = g_new0 (WoprHum, 1);
  const WoprHumBus output = {.output_rate = rate, .factor = 1};
  guint64 key = wopr_hash (seed, 0);

  self->profile = wopr_hum_profile_ref (profile);
  self->channels = channels;
  self->middle_bus =
      wopr_hum_upsampler_init (&self->middle_to_output, &output, middle_top_hz (profile));
  self->low_bus =
      wopr_hum_upsampler_init (&self->low_to_middle, &self->middle_bus, low_top_hz (profile));
  self->block_frames = BLOCK * self->middle_bus.factor;
  self->drone = g_new0 (gfloat, (gsize) 2 * BLOCK * self->low_to_middle.factor);
  self->spare = g_new0 (gfloat, (gsize) 2 * self->block_frames);

  self->partials =
      wopr_hum_partials_new (&profile->partials, &self->low_bus, wopr_hash (key, STREAM_PARTIALS));
  self->rumble =
      wopr_hum_floor_new (&profile->rumble, &self->low_bus, wopr_hash (key, STREAM_RUMBLE));
  self->hiss = wopr_hum_floor_new (&profile->hiss, &self->middle_bus, wopr_hash (key, STREAM_HISS));
  self->bursts = wopr_hum_bursts_new (profile, &self->middle_bus, wopr_hash (key, STREAM_BURSTS));
  self->echo = wopr_hum_echo_new (&self->middle_bus, channels == 1);
  wopr_hum_set (self, settings);
  return self;
}

void
wopr_hum_free (WoprHum *self)
{
  if (self == NULL)
    return;
  wopr_hum_partials_free (self->partials);
  wopr_hum_floor_free (self->rumble);
  wopr_hum_floor_free (self->hiss);
  wopr_hum_bursts_free (self->bursts);
  wopr_hum_echo_free (self->echo);
  wopr_hum_upsampler_clear (&self->low_to_middle);
  wopr_hum_upsampler_clear (&self->middle_to_output);
  wopr_hum_profile_unref (self->profile);
  g_free (self->drone);
  g_free (self->spare);
  g_free (self);
}

void
wopr_hum_watch_bursts (WoprHum *self, WoprHumBurstFunc func, gpointer user_data)
{
  self->on_burst = func;
  self->user_data = user_data;
}

void
wopr_hum_set (WoprHum *self, const WoprHumSettings *settings)
{
  WoprHumSettings *s = &self->settings;

  *s = wopr_hum_settings_clamp (settings);
  /* Mono is the left channel of a hum with no width. */
  if (self->channels == 1)
    s->width = 0;
  wopr_hum_ramp_aim (&self->level, wopr_db_to_gain (s->level_db));
  wopr_hum_partials_set (self->partials, s);
  wopr_hum_floor_set (self->rumble, wopr_db_to_gain (s->rumble_level_db), s->width);
  wopr_hum_floor_set (self->hiss, s->hiss != 0 ? wopr_db_to_gain (s->hiss_level_db) : 0, s->width);
  wopr_hum_bursts_set (self->bursts, s);
  wopr_hum_echo_set (self->echo, s);
}

void
wopr_hum_seek (WoprHum *self, guint64 frame)
{
  self->frame = (gint64) (frame % FRAME_LIMIT);
  self->is_started = FALSE;
  wopr_hum_bursts_clear (self->bursts, self->frame);
}

void
wopr_hum_fire_burst (WoprHum *self, gint kind)
{
  wopr_hum_bursts_fire (self->bursts, kind);
}

static void
render_drone (WoprHum *self)
{
  gfloat *low = wopr_hum_upsampler_input (&self->low_to_middle);

  wopr_hum_partials_render (self->partials, low);
  wopr_hum_floor_add (self->rumble, low);
  wopr_hum_upsampler_run (&self->low_to_middle, self->drone);
  self->drone_blocks_used = 0;
}

static const WoprHumPlanes *
render_bursts (WoprHum *self)
{
  return wopr_hum_echo_process (self->echo, wopr_hum_bursts_render (self->bursts));
}

static void
mix (const gfloat *restrict drone, const WoprHumPlanes *restrict bursts,
    const gfloat *restrict level, gfloat *restrict out)
{
  for (gsize i = 0; i < BLOCK; i++) {
    out[2 * i] = level[i] * (drone[2 * i] + bursts->channel[0][i]);
    out[2 * i + 1] = level[i] * (drone[2 * i + 1] + bursts->channel[1][i]);
  }
}

/* Writes block_frames of stereo. */
static void
render_block (WoprHum *self, gfloat *out)
{
  gfloat *drone;

  if (self->drone_blocks_used == self->low_to_middle.factor)
    render_drone (self);
  drone = self->drone + (gsize) 2 * BLOCK * self->drone_blocks_used++;
  wopr_hum_floor_add (self->hiss, drone);
  wopr_hum_ramp_next (&self->level);
  mix (drone, render_bursts (self), self->level.at,
      wopr_hum_upsampler_input (&self->middle_to_output));
  wopr_hum_upsampler_run (&self->middle_to_output, out);
}

/* How long a burst can still be heard after it starts. */
static gdouble
burst_memory_s (const WoprHum *self)
{
  gdouble longest_s = 0, peak = 0;

  for (guint i = 0; i < self->profile->n_kinds; i++) {
    const WoprHumBurstKind *kind = &self->profile->kinds[i];

    longest_s =
        fmax (longest_s, kind->attack_s + kind->hold_s * (1 + kind->spread) + kind->release_s);
    peak = fmax (peak,
        wopr_db_to_gain (self->settings.level_db + self->settings.burst_level_db + kind->level_db) *
            kind->partials.n / kind->partials.at[0].amplitude);
  }
  return longest_s + wopr_hum_echo_tail_s (&self->settings, peak);
}

static void
start_bursts (WoprHum *self, gint64 block)
{
  gint64 from = block - wopr_hum_bus_run_up_blocks (&self->middle_bus, burst_memory_s (self));

  /* No burst comes before frame 0. */
  from = MAX (from, MIN (block, 0));
  wopr_hum_bursts_start (self->bursts, from);
  wopr_hum_echo_start (self->echo);
  for (; from < block; from++)
    render_bursts (self);
}

/* `block` is of the middle bus, from -1. */
static void
start_drone (WoprHum *self, gint64 block)
{
  gint64 factor = self->low_to_middle.factor, low_block = (block + factor) / factor - 1;

  wopr_hum_partials_start (self->partials, low_block - 1);
  wopr_hum_floor_start (self->rumble, low_block - 1);
  render_drone (self);
  render_drone (self);
  self->drone_blocks_used = block - low_block * factor;
}

/* Each bus starts a block early, to fill its upsampler. */
static void
start (WoprHum *self)
{
  gint64 block = self->frame / self->block_frames - 1;
  guint frames_into_block = self->frame % self->block_frames;

  start_drone (self, block);
  start_bursts (self, block);
  wopr_hum_floor_start (self->hiss, block);
  wopr_hum_ramp_start (&self->level, &self->middle_bus);
  render_block (self, self->spare);
  self->spare_frames_used = self->block_frames;
  if (frames_into_block > 0) {
    render_block (self, self->spare);
    self->spare_frames_used = frames_into_block;
  }
  self->is_started = TRUE;
}

/* Writes up to the end of a block, and returns how many frames that was. */
static guint
render_some (WoprHum *self, gfloat *out, guint frames)
{
  const gfloat *spare;

  if (!self->is_started)
    start (self);
  if (self->spare_frames_used == self->block_frames) {
    if (self->channels == 2 && frames >= self->block_frames) {
      render_block (self, out);
      return self->block_frames;
    }
    render_block (self, self->spare);
    self->spare_frames_used = 0;
  }
  spare = self->spare + (gsize) 2 * self->spare_frames_used;
  frames = MIN (frames, self->block_frames - self->spare_frames_used);
  if (self->channels == 2)
    memcpy (out, spare, frames * sizeof (gfloat[2]));
  else
    for (gsize i = 0; i < frames; i++)
      out[i] = spare[2 * i];
  self->spare_frames_used += frames;
  return frames;
}

void
wopr_hum_render (WoprHum *self, gfloat *out, guint frames)
{
  WoprFloatMode callers_mode = wopr_denormals_flush ();
  WoprHumBurstReport report;

  while (frames > 0) {
    guint done = render_some (self, out, frames);

    out += (gsize) done * self->channels;
    frames -= done;
    self->frame += done;
    while (wopr_hum_bursts_pop_report (self->bursts, self->frame, &report)) {
      wopr_denormals_restore (callers_mode);
      if (self->on_burst != NULL)
        self->on_burst (report.kind, report.frame, report.duration_s, self->user_data);
      wopr_denormals_flush ();
    }
  }
  wopr_denormals_restore (callers_mode);
}
