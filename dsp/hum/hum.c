#include "dsp/hum/hum.h"

#include <string.h>

#include "dsp/core/denormals.h"
#include "dsp/core/random.h"
#include "dsp/hum/bursts.h"
#include "dsp/hum/echo.h"
#include "dsp/hum/floor.h"
#include "dsp/hum/partials.h"
#include "dsp/hum/upsampler.h"

#define BLOCK WOPR_HUM_BLOCK
#define STRIDE WOPR_HUM_UPSAMPLER_STRIDE

/* Frames are exact as doubles up to here, which is 743 years at 384 kHz. A seek past it wraps. */
#define FRAME_LIMIT (G_GUINT64_CONSTANT (1) << 53)

/* Past this, a new run-up costs less than catching up. */
#define MAX_CATCH_UP_S 0.5

/* However low the sound, blocks stay short enough for changes and bursts to be prompt. */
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
  WoprHumBurstFunc on_burst;
  gpointer user_data;

  gint64 frame;         /* the next to return */
  gboolean is_started;  /* the run-up to `frame` waits for the first render, and its settings */
  gboolean is_prepared; /* started ahead of time, and not yet played */
  gboolean is_joining;

  WoprHumDomain low_domain;
  WoprHumPartials *partials;
  WoprHumFloor *rumble;
  WoprHumUpsampler low_to_middle;
  gfloat *drone; /* a block of the low domain, as planes at the middle one's rate */
  guint drone_stride, drone_blocks_used;

  WoprHumDomain middle_domain;
  WoprHumBursts *bursts;
  WoprHumEcho *echo;
  WoprHumFloor *hiss;
  WoprHumFrameSmoother level;
  WoprHumUpsampler middle_to_output;

  gfloat *held; /* a block of output, for a caller that takes only part of it */
  guint block_frames, held_frames_used;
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
    const WoprLayout *layout)
{
  WoprHum *hum = g_new0 (WoprHum, 1);
  guint channels = layout->n_channels;
  const WoprHumDomain output = {.output_rate = rate,
      .channels = channels,
      .factor = 1,
      .allocations = g_ptr_array_new_with_free_func (g_free)};
  guint64 key = wopr_hash (seed, 0);

  hum->profile = wopr_hum_profile_ref (profile);
  hum->middle_domain = wopr_hum_upsampler_init (&hum->middle_to_output, &output,
      middle_top_hz (profile), channels == WOPR_STEREO ? WOPR_STEREO : 1);
  hum->low_domain =
      wopr_hum_upsampler_init (&hum->low_to_middle, &hum->middle_domain, low_top_hz (profile), 1);
  hum->block_frames = BLOCK * hum->middle_domain.factor;
  hum->drone_stride = BLOCK * hum->low_to_middle.factor;
  hum->drone = WOPR_HUM_NEW0 (&output, gfloat, (gsize) channels * hum->drone_stride);
  hum->held = WOPR_HUM_NEW0 (&output, gfloat, (gsize) channels * hum->block_frames);

  hum->partials = wopr_hum_partials_new (
      &profile->partials, &hum->low_domain, wopr_hash (key, STREAM_PARTIALS));
  hum->rumble =
      wopr_hum_floor_new (&profile->rumble, &hum->low_domain, wopr_hash (key, STREAM_RUMBLE));
  hum->hiss =
      wopr_hum_floor_new (&profile->hiss, &hum->middle_domain, wopr_hash (key, STREAM_HISS));
  hum->bursts = wopr_hum_bursts_new (profile, &hum->middle_domain, wopr_hash (key, STREAM_BURSTS));
  hum->echo = wopr_hum_echo_new (&hum->middle_domain);
  wopr_hum_set (hum, settings);
  return hum;
}

void
wopr_hum_free (WoprHum *hum)
{
  if (hum == NULL)
    return;
  g_ptr_array_unref (hum->low_domain.allocations);
  wopr_hum_profile_unref (hum->profile);
  g_free (hum);
}

void
wopr_hum_watch_bursts (WoprHum *hum, WoprHumBurstFunc func, gpointer user_data)
{
  hum->on_burst = func;
  hum->user_data = user_data;
}

void
wopr_hum_set (WoprHum *hum, const WoprHumSettings *settings)
{
  WoprHumSettings *s = &hum->settings;

  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++)
    *wopr_option_value (option, s) =
        fmin (fmax (*wopr_option_value (option, settings), option->min), option->max);
  /* One channel has nothing to differ from. */
  if (hum->middle_domain.channels == 1)
    s->width = 0;
  wopr_hum_smoother_set_target (&hum->level, wopr_db_to_gain (s->level_db));
  wopr_hum_partials_set (hum->partials, s);
  wopr_hum_floor_set (hum->rumble, wopr_db_to_gain (s->rumble_level_db), s->width);
  wopr_hum_floor_set (hum->hiss, s->hiss != 0 ? wopr_db_to_gain (s->hiss_level_db) : 0, s->width);
  wopr_hum_bursts_set (hum->bursts, s);
  wopr_hum_echo_set (hum->echo, s);
}

void
wopr_hum_fire_burst (WoprHum *hum, gint kind)
{
  wopr_hum_bursts_fire (hum->bursts, kind);
}

static void
render_drone (WoprHum *hum)
{
  wopr_hum_partials_render (hum->partials, hum->low_to_middle.input, STRIDE);
  wopr_hum_floor_add (hum->rumble, hum->low_to_middle.input, STRIDE);
  wopr_hum_upsampler_run (&hum->low_to_middle, hum->drone);
  hum->drone_blocks_used = 0;
}

static const WoprHumPlanes *
render_bursts (WoprHum *hum)
{
  return wopr_hum_echo_process (hum->echo, wopr_hum_bursts_render (hum->bursts));
}

/* The output's upsampler takes stereo interleaved, so that it can write straight to the caller. */
static void
mix (const WoprHum *hum, const gfloat *restrict drone, const WoprHumPlanes *restrict bursts,
    gfloat *restrict out)
{
  const gfloat *level = hum->level.at;

  if (hum->middle_domain.channels == WOPR_STEREO) {
    const gfloat *second = drone + hum->drone_stride;

    for (gsize i = 0; i < BLOCK; i++) {
      out[WOPR_STEREO * i] = level[i] * (drone[i] + bursts->channel[0][i]);
      out[WOPR_STEREO * i + 1] = level[i] * (second[i] + bursts->channel[1][i]);
    }
    return;
  }
  for (gsize c = 0; c < hum->middle_domain.channels; c++, out += STRIDE, drone += hum->drone_stride)
    for (gsize i = 0; i < BLOCK; i++)
      out[i] = level[i] * (drone[i] + bursts->channel[c][i]);
}

/* Writes block_frames, in the planes of the output's upsampler. */
static void
render_block (WoprHum *hum, gfloat *out)
{
  gfloat *drone;

  if (hum->drone_blocks_used == hum->low_to_middle.factor)
    render_drone (hum);
  drone = hum->drone + (gsize) BLOCK * hum->drone_blocks_used++;
  wopr_hum_floor_add (hum->hiss, drone, hum->drone_stride);
  wopr_hum_smoother_next (&hum->level);
  mix (hum, drone, render_bursts (hum), hum->middle_to_output.input);
  wopr_hum_upsampler_run (&hum->middle_to_output, out);
}

/* How long a burst can still be heard after it starts. */
static gdouble
burst_memory_s (const WoprHum *hum)
{
  gdouble longest_s = 0, peak = 0;

  for (guint i = 0; i < hum->profile->n_kinds; i++) {
    const WoprHumBurstKind *kind = &hum->profile->kinds[i];

    longest_s =
        fmax (longest_s, kind->attack_s + kind->hold_s * (1 + kind->spread) + kind->release_s);
    peak = fmax (peak,
        wopr_db_to_gain (hum->settings.level_db + hum->settings.burst_level_db + kind->level_db) *
            kind->partials.n / kind->partials.at[0].amplitude);
  }
  return longest_s + wopr_hum_echo_tail_s (&hum->settings, peak);
}

static void
start_bursts (WoprHum *hum, gint64 block)
{
  gint64 from = block -
      wopr_hum_domain_run_up_blocks (
          &hum->middle_domain, hum->is_joining ? 0 : burst_memory_s (hum));

  /* No burst comes before frame 0. */
  from = MAX (from, MIN (block, 0));
  wopr_hum_bursts_start (hum->bursts, from);
  wopr_hum_echo_start (hum->echo);
  for (; from < block; from++)
    render_bursts (hum);
}

/* `block` is of the middle domain, from -1. */
static void
start_drone (WoprHum *hum, gint64 block)
{
  gint64 factor = hum->low_to_middle.factor, low_block = (block + factor) / factor - 1;

  wopr_hum_partials_start (hum->partials, low_block - 1);
  wopr_hum_floor_start (hum->rumble, low_block - 1);
  render_drone (hum);
  render_drone (hum);
  hum->drone_blocks_used = block - low_block * factor;
}

/* Moves `frames` on from the start of the held block. */
static void
skip_held (WoprHum *hum, gint64 frames)
{
  for (; frames > hum->block_frames; frames -= hum->block_frames)
    render_block (hum, hum->held);
  hum->held_frames_used = (guint) frames;
}

/* Each domain starts a block early, to fill its upsampler. */
static void
start (WoprHum *hum)
{
  gint64 block = hum->frame / hum->block_frames - 1;

  start_drone (hum, block);
  start_bursts (hum, block);
  wopr_hum_floor_start (hum->hiss, block);
  wopr_hum_smoother_start (&hum->level, &hum->middle_domain);
  skip_held (hum, hum->frame - (block - 1) * hum->block_frames);
  hum->is_started = TRUE;
}

/* Writes up to the end of a block, and returns how many frames that was. */
static guint
render_some (WoprHum *hum, gfloat *out, guint frames)
{
  gboolean is_interleaved = hum->middle_to_output.n_planes == 1;
  gsize channels = hum->middle_domain.channels, used;

  if (!hum->is_started)
    start (hum);
  if (hum->held_frames_used == hum->block_frames) {
    if (is_interleaved && frames >= hum->block_frames) {
      render_block (hum, out);
      return hum->block_frames;
    }
    render_block (hum, hum->held);
    hum->held_frames_used = 0;
  }
  used = hum->held_frames_used;
  frames = MIN (frames, hum->block_frames - used);
  if (is_interleaved)
    memcpy (out, hum->held + used * channels, frames * channels * sizeof (gfloat));
  else
    for (gsize c = 0; c < channels; c++)
      for (gsize i = 0; i < frames; i++)
        out[i * channels + c] = hum->held[c * hum->block_frames + used + i];
  hum->held_frames_used += frames;
  return frames;
}

void
wopr_hum_render (WoprHum *hum, gfloat *out, guint frames)
{
  WoprFloatMode callers_mode = wopr_denormals_flush ();
  WoprHumBurstNotification notification;

  hum->is_prepared = FALSE;
  while (frames > 0) {
    guint done = render_some (hum, out, frames);

    out += (gsize) done * hum->middle_domain.channels;
    frames -= done;
    hum->frame += done;
    while (wopr_hum_bursts_pop_notification (hum->bursts, hum->frame, &notification)) {
      wopr_denormals_restore (callers_mode);
      if (hum->on_burst != NULL)
        hum->on_burst (
            notification.kind, notification.frame, notification.duration_s, hum->user_data);
      wopr_denormals_flush ();
    }
  }
  wopr_denormals_restore (callers_mode);
}

void
wopr_hum_seek (WoprHum *hum, guint64 frame)
{
  WoprFloatMode callers_mode = wopr_denormals_flush ();
  gint64 ahead = (gint64) (frame % FRAME_LIMIT) - hum->frame;

  hum->frame += ahead;
  hum->is_started = hum->is_prepared && ahead >= 0 &&
      (gdouble) ahead <= MAX_CATCH_UP_S * hum->low_domain.output_rate;
  hum->is_prepared = hum->is_joining = FALSE;
  wopr_hum_bursts_seek (hum->bursts, hum->frame, hum->is_started);
  if (hum->is_started)
    skip_held (hum, hum->held_frames_used + ahead);
  wopr_denormals_restore (callers_mode);
}

void
wopr_hum_join (WoprHum *hum, guint64 frame)
{
  wopr_hum_seek (hum, frame);
  hum->is_joining = TRUE;
}

void
wopr_hum_prepare (WoprHum *hum, guint64 frame)
{
  WoprFloatMode callers_mode = wopr_denormals_flush ();

  hum->is_prepared = FALSE;
  wopr_hum_seek (hum, frame);
  start (hum);
  hum->is_prepared = TRUE;
  wopr_denormals_restore (callers_mode);
}
