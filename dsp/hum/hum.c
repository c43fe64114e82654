#include "dsp/hum/hum.h"

#include <string.h>

#include "dsp/core/denormals.h"
#include "dsp/core/random.h"
#include "dsp/core/units.h"
#include "dsp/hum/bursts.h"
#include "dsp/hum/echo.h"
#include "dsp/hum/floor.h"
#include "dsp/hum/partials.h"
#include "dsp/hum/upsampler.h"

#define BLOCK WOPR_HUM_BLOCK

/* Frames are exact as doubles up to here, which is 743 years at 384 kHz. A seek past it wraps. */
#define FRAME_LIMIT (G_GUINT64_CONSTANT (1) << 53)

/* Past this, a new run-up costs less than catching up. */
#define MAX_CATCH_UP_S 0.5

/* However low the sound, a domain's blocks stay short enough for changes and bursts to be prompt.
 */
#define MIN_LOW_TOP_HZ 300.0
#define MIN_MIDDLE_TOP_HZ 2500.0

enum {
  STREAM_PARTIALS,
  STREAM_RUMBLE,
  STREAM_HISS,
  STREAM_BURSTS
};

typedef gfloat Quad __attribute__ ((vector_size (4 * sizeof (gfloat))));

struct WoprHum {
  WoprHumProfile *profile;
  WoprHumSettings settings;
  guint channels;
  WoprHumBurstFunc on_burst;
  gpointer user_data;

  gint64 frame;         /* the next to return */
  gboolean is_started;  /* the run-up to `frame` waits for the first render, and its settings */
  gboolean is_prepared; /* started ahead of time, and not yet played */

  WoprHumDomain low_domain;
  WoprHumPartials *partials;
  WoprHumFloor *rumble;
  WoprHumUpsampler low_to_middle;
  gfloat *drone; /* a block of the low domain, as blocks of the middle one */
  guint drone_blocks_used;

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
    guint channels)
{
  WoprHum *hum = g_new0 (WoprHum, 1);
  const WoprHumDomain output = {.output_rate = rate, .factor = 1};
  guint64 key = wopr_hash (seed, 0);

  hum->profile = wopr_hum_profile_ref (profile);
  hum->channels = channels;
  hum->middle_domain =
      wopr_hum_upsampler_init (&hum->middle_to_output, &output, middle_top_hz (profile));
  hum->low_domain =
      wopr_hum_upsampler_init (&hum->low_to_middle, &hum->middle_domain, low_top_hz (profile));
  hum->block_frames = BLOCK * hum->middle_domain.factor;
  hum->drone = g_new0 (gfloat, (gsize) 2 * BLOCK * hum->low_to_middle.factor);
  hum->held = g_new0 (gfloat, (gsize) 2 * hum->block_frames);

  hum->partials = wopr_hum_partials_new (
      &profile->partials, &hum->low_domain, wopr_hash (key, STREAM_PARTIALS));
  hum->rumble =
      wopr_hum_floor_new (&profile->rumble, &hum->low_domain, wopr_hash (key, STREAM_RUMBLE));
  hum->hiss =
      wopr_hum_floor_new (&profile->hiss, &hum->middle_domain, wopr_hash (key, STREAM_HISS));
  hum->bursts = wopr_hum_bursts_new (profile, &hum->middle_domain, wopr_hash (key, STREAM_BURSTS));
  hum->echo = wopr_hum_echo_new (&hum->middle_domain, channels == 1);
  wopr_hum_set (hum, settings);
  return hum;
}

void
wopr_hum_free (WoprHum *hum)
{
  if (hum == NULL)
    return;
  wopr_hum_partials_free (hum->partials);
  wopr_hum_floor_free (hum->rumble);
  wopr_hum_floor_free (hum->hiss);
  wopr_hum_bursts_free (hum->bursts);
  wopr_hum_echo_free (hum->echo);
  wopr_hum_upsampler_clear (&hum->low_to_middle);
  wopr_hum_upsampler_clear (&hum->middle_to_output);
  wopr_hum_profile_unref (hum->profile);
  g_free (hum->drone);
  g_free (hum->held);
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

  *s = wopr_hum_settings_clamp (settings);
  /* Mono is the left channel of a hum with no width. */
  if (hum->channels == 1)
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
  gfloat *low = wopr_hum_upsampler_input (&hum->low_to_middle);

  wopr_hum_partials_render (hum->partials, low);
  wopr_hum_floor_add (hum->rumble, low);
  wopr_hum_upsampler_run (&hum->low_to_middle, hum->drone);
  hum->drone_blocks_used = 0;
}

static const WoprHumPlanes *
render_bursts (WoprHum *hum)
{
  return wopr_hum_echo_process (hum->echo, wopr_hum_bursts_render (hum->bursts));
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
render_block (WoprHum *hum, gfloat *out)
{
  gfloat *drone;

  if (hum->drone_blocks_used == hum->low_to_middle.factor)
    render_drone (hum);
  drone = hum->drone + (gsize) 2 * BLOCK * hum->drone_blocks_used++;
  wopr_hum_floor_add (hum->hiss, drone);
  wopr_hum_smoother_next (&hum->level);
  mix (
      drone, render_bursts (hum), hum->level.at, wopr_hum_upsampler_input (&hum->middle_to_output));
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
  gint64 from = block - wopr_hum_domain_run_up_blocks (&hum->middle_domain, burst_memory_s (hum));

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

/* Each domain starts a block early, to fill its upsampler. */
static void
start (WoprHum *hum)
{
  gint64 block = hum->frame / hum->block_frames - 1;
  guint frames_into_block = hum->frame % hum->block_frames;

  start_drone (hum, block);
  start_bursts (hum, block);
  wopr_hum_floor_start (hum->hiss, block);
  wopr_hum_smoother_start (&hum->level, &hum->middle_domain);
  render_block (hum, hum->held);
  hum->held_frames_used = hum->block_frames;
  if (frames_into_block > 0) {
    render_block (hum, hum->held);
    hum->held_frames_used = frames_into_block;
  }
  hum->is_started = TRUE;
}

static void
copy_left (const gfloat *restrict stereo, gfloat *restrict out, gsize frames)
{
  gsize frame = 0;

  /* Spelt out, because GCC will not vectorise a loop that reads every other value. */
  for (; frame + 4 <= frames; frame += 4) {
    Quad in[2], left;

    memcpy (in, stereo + 2 * frame, sizeof in);
    left = (Quad){in[0][0], in[0][2], in[1][0], in[1][2]};
    memcpy (out + frame, &left, sizeof left);
  }
  for (; frame < frames; frame++)
    out[frame] = stereo[2 * frame];
}

/* Writes up to the end of a block, and returns how many frames that was. */
static guint
render_some (WoprHum *hum, gfloat *out, guint frames)
{
  const gfloat *held;

  if (!hum->is_started)
    start (hum);
  if (hum->held_frames_used == hum->block_frames) {
    if (hum->channels == 2 && frames >= hum->block_frames) {
      render_block (hum, out);
      return hum->block_frames;
    }
    render_block (hum, hum->held);
    hum->held_frames_used = 0;
  }
  held = hum->held + (gsize) 2 * hum->held_frames_used;
  frames = MIN (frames, hum->block_frames - hum->held_frames_used);
  if (hum->channels == 2)
    memcpy (out, held, frames * sizeof (gfloat[2]));
  else
    copy_left (held, out, frames);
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

    out += (gsize) done * hum->channels;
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

/* Moves on to `frame`, and drops the sound and the notifications before it. */
static void
catch_up (WoprHum *hum, gint64 frame)
{
  WoprFloatMode callers_mode = wopr_denormals_flush ();
  gint64 used = hum->held_frames_used + (frame - hum->frame);

  hum->frame = frame;
  wopr_hum_bursts_notify_from (hum->bursts, frame);
  for (; used > hum->block_frames; used -= hum->block_frames)
    render_block (hum, hum->held);
  hum->held_frames_used = (guint) used;
  wopr_denormals_restore (callers_mode);
}

void
wopr_hum_seek (WoprHum *hum, guint64 frame)
{
  gint64 to = (gint64) (frame % FRAME_LIMIT);

  if (hum->is_prepared && to >= hum->frame &&
      (gdouble) (to - hum->frame) <= MAX_CATCH_UP_S * hum->low_domain.output_rate) {
    catch_up (hum, to);
  } else {
    hum->frame = to;
    hum->is_started = FALSE;
    wopr_hum_bursts_clear (hum->bursts);
    wopr_hum_bursts_notify_from (hum->bursts, to);
  }
  hum->is_prepared = FALSE;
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
