#include "dsp/hum/hum.h"

#include <string.h>

#include "dsp/core/denormals.h"
#include "dsp/core/random.h"
#include "dsp/hum/bursts.h"
#include "dsp/hum/drone.h"
#include "dsp/hum/echo.h"
#include "dsp/hum/upsampler.h"
#include "dsp/hum/varispeed.h"
#include "dsp/kernels/hum/mixdown.h"

#define BLOCK WOPR_HUM_BLOCK
#define STRIDE WOPR_HUM_UPSAMPLER_STRIDE

/* Past this, a new run-up costs less than catching up. */
#define MAX_CATCH_UP_S 0.5

/* How often settings that `smooth` slows are passed on. The parts glide across the steps. */
#define GLIDE_STEP_S 0.004

struct WoprHum {
  WoprHumFrameSmoother level;
  WoprHumProfile *profile;
  WoprHumSettings settings, targets;
  gboolean is_gliding, has_changed;
  guint frames_since_glide;
  WoprHumWatchFunc on_burst;
  gpointer user_data;

  gint64 frame;         /* the next to return */
  gboolean is_started;  /* the run-up to `frame` waits for the first render, and its settings */
  gboolean is_prepared; /* started ahead of time, and not yet played */
  gboolean is_joining;

  WoprLayout layout, sounding; /* with and without LFE */
  WoprHumDomain domain;        /* the fastest */
  WoprHumDrone *drone;
  WoprHumBursts *bursts;
  WoprHumEcho *echo; /* NULL if there are no kinds of burst */
  WoprMixdownFunc *mix_down;
  WoprHumUpsampler to_output;

  /* From the first speed other than 1 to the next seek, the drone goes this way instead. */
  WoprHumVarispeed *varispeed;
  gboolean is_varied;

  gfloat *held; /* a block of output, for a caller that takes only part of it */
  guint block_frames, held_frames_used;
};

static gdouble
bursts_top_hz (const WoprHumProfile *profile)
{
  gdouble top_hz = 0;

  for (guint k = 0; k < profile->n_kinds; k++) {
    const WoprHumBurstKind *kind = &profile->kinds[k];
    /* The main lobe of a raised-cosine edge's spectrum. */
    gdouble skirt_hz = 1.5 / fmax (1e-6, fmin (kind->attack_s, kind->release_s));

    for (guint i = 0; i < kind->partials.n; i++)
      top_hz = fmax (top_hz,
          kind->partials.at[i].freq_hz * (1 + WOPR_HUM_MAX_SIGMAS * WOPR_HUM_BURST_DETUNE) +
              skirt_hz);
  }
  return top_hz;
}

static WoprLayout
without_lfe (const WoprLayout *layout)
{
  WoprLayout sounding = {0};

  for (guint c = 0; c < layout->n_channels; c++)
    if (!layout->speakers[c].is_lfe)
      sounding.speakers[sounding.n_channels++] = layout->speakers[c];
  return sounding;
}

static gboolean
is_interleaved (const WoprHum *hum)
{
  return hum->layout.n_channels <= WOPR_STEREO;
}

WoprHum *
wopr_hum_new (WoprHumProfile *profile, const WoprHumSettings *settings, guint64 seed, guint rate,
    const WoprLayout *layout)
{
  WoprHumDomain output = {
      rate, .factor = 1, .allocations = g_ptr_array_new_with_free_func (g_free)};
  WoprHum *hum = WOPR_HUM_NEW_ALIGNED (&output, WoprHum, 1);
  gdouble top_hz = fmax (wopr_hum_drone_top_hz (profile, rate), bursts_top_hz (profile));
  guint64 key = wopr_hash (seed, 0);

  hum->profile = wopr_hum_profile_ref (profile);
  hum->layout = *layout;
  hum->sounding = without_lfe (layout);
  hum->mix_down = wopr_mixdown_select ();
  output.channels = hum->sounding.n_channels;
  output.layout = &hum->sounding;
  hum->domain = wopr_hum_upsampler_init (
      &hum->to_output, &output, top_hz, is_interleaved (hum) ? output.channels : 1);
  hum->block_frames = BLOCK * hum->domain.factor;
  hum->held = WOPR_HUM_NEW_ALIGNED (&output, gfloat, (gsize) output.channels * hum->block_frames);
  hum->drone = wopr_hum_drone_new (profile, &hum->domain, key);
  hum->varispeed = wopr_hum_varispeed_new (hum->drone, &output, top_hz);
  hum->bursts =
      wopr_hum_bursts_new (profile, &hum->domain, wopr_hash (key, WOPR_HUM_STREAM_BURSTS));
  if (profile->n_kinds > 0)
    hum->echo = wopr_hum_echo_new (&hum->domain);
  wopr_hum_set (hum, settings);
  return hum;
}

void
wopr_hum_free (WoprHum *hum)
{
  if (hum == NULL)
    return;
  wopr_hum_profile_unref (hum->profile);
  g_ptr_array_unref (hum->domain.allocations);
}

void
wopr_hum_watch_bursts (WoprHum *hum, WoprHumWatchFunc func, gpointer user_data)
{
  hum->on_burst = func;
  hum->user_data = user_data;
}

static void
apply_settings (WoprHum *hum)
{
  wopr_hum_smoother_set_target (&hum->level, wopr_db_to_gain (hum->settings.level_db));
  wopr_hum_drone_set (hum->drone, &hum->settings);
  wopr_hum_varispeed_set (hum->varispeed, hum->settings.speed);
  wopr_hum_bursts_set (hum->bursts, &hum->settings);
  if (hum->echo != NULL)
    wopr_hum_echo_set (hum->echo, &hum->settings);
}

static void
snap_settings (WoprHum *hum)
{
  hum->settings = hum->targets;
  hum->is_gliding = FALSE;
  hum->frames_since_glide = 0;
  apply_settings (hum);
}

static gboolean
differ (const WoprHumSettings *a, const WoprHumSettings *b)
{
  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++)
    if (*wopr_option_value (option, a) != *wopr_option_value (option, b))
      return TRUE;
  return FALSE;
}

void
wopr_hum_set (WoprHum *hum, const WoprHumSettings *settings)
{
  const WoprHumSettings old = hum->targets;

  hum->targets = wopr_hum_profile_resolve (hum->profile, settings);
  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++) {
    gdouble *value = wopr_option_value (option, &hum->targets);

    *value = CLAMP (*value, option->min, option->max);
  }
  /* One channel has nothing to differ from. */
  if (hum->domain.channels == 1)
    hum->targets.width = 0;
  hum->has_changed |= hum->is_started && differ (&old, &hum->targets);
  if (hum->targets.smooth_s > 0 && (hum->is_started || hum->is_gliding))
    hum->is_gliding = TRUE;
  else
    snap_settings (hum);
}

const WoprHumSettings *
wopr_hum_get_heard (const WoprHum *hum)
{
  return &hum->settings;
}

void
wopr_hum_glide_from (WoprHum *hum, const WoprHumSettings *heard)
{
  if (hum->targets.smooth_s == 0)
    return;
  hum->settings = wopr_hum_settings_over (heard, &hum->settings);
  hum->is_gliding = differ (&hum->settings, &hum->targets);
  hum->has_changed |= hum->is_gliding;
  apply_settings (hum);
}

gboolean
wopr_hum_has_changed (const WoprHum *hum)
{
  return hum->has_changed;
}

/* The hiss and the echo fade with their switches, but a burst either comes or does not. */
static void
glide (WoprHum *hum)
{
  gdouble step_s =
      (gdouble) (hum->frames_since_glide += hum->block_frames) / hum->domain.output_rate;

  if (step_s < GLIDE_STEP_S)
    return;
  hum->frames_since_glide = 0;
  hum->is_gliding = FALSE;
  hum->settings.bursts = hum->targets.bursts;
  hum->settings.smooth_s = hum->targets.smooth_s;
  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++) {
    gdouble *value = wopr_option_value (option, &hum->settings);
    WoprSmoother smoother = {*value, *wopr_option_value (option, &hum->targets)};

    wopr_smoother_step (&smoother, step_s, hum->targets.smooth_s);
    hum->is_gliding |= wopr_smoother_is_moving (&smoother);
    *value = smoother.value;
  }
  apply_settings (hum);
}

void
wopr_hum_fire_burst (WoprHum *hum, WoprHumBurstRequest request)
{
  hum->has_changed = TRUE;
  wopr_hum_bursts_fire (hum->bursts, &request);
}

static const WoprHumPlanes *
render_bursts (WoprHum *hum)
{
  if (hum->echo == NULL)
    return &wopr_hum_silence;
  return wopr_hum_echo_process (hum->echo, wopr_hum_bursts_render (hum->bursts));
}

/* Makes one of the blocks of the output's upsampler. That takes stereo interleaved, so that it can
 * write straight to the caller. */
static void
mix_block (WoprHum *hum, gsize index)
{
  const WoprHumUpsampler *to = &hum->to_output;
  WoprHumPeriod drone = {(gfloat *) wopr_hum_silence.channel[0], 0};

  if (!hum->is_varied)
    drone = wopr_hum_drone_next (hum->drone);
  wopr_hum_smoother_next (&hum->level);

  const WoprHumPlanes *bursts = render_bursts (hum);

  for (gsize plane = 0; plane < to->n_planes; plane++)
    hum->mix_down (hum->level.at, drone.samples + plane * drone.stride, drone.stride,
        bursts->channel[plane], to->plane_channels,
        to->input + plane * STRIDE + index * BLOCK * to->plane_channels);
}

/* Whether the next block can be mixed before the last is given out. */
static gboolean
is_steady (const WoprHum *hum)
{
  return !hum->is_gliding && !hum->is_varied && !wopr_hum_bursts_has_notification (hum->bursts);
}

/* Writes from one block to `most`, in the planes of the output's upsampler. Returns the frames. */
static guint
render_blocks (WoprHum *hum, guint most, gfloat *out)
{
  gfloat old_level = hum->level.at[BLOCK - 1];
  guint n = 0;

  if (G_UNLIKELY (hum->is_gliding))
    glide (hum);
  if (G_UNLIKELY (!hum->is_varied && hum->settings.speed != 1)) {
    hum->is_varied = TRUE;
    wopr_hum_varispeed_take_over (hum->varispeed);
  }
  do
    mix_block (hum, n++);
  while (n < MIN (most, WOPR_HUM_UPSAMPLER_BLOCKS) && is_steady (hum));
  wopr_hum_upsampler_run (&hum->to_output, n, out, hum->block_frames);
  if (hum->is_varied)
    wopr_hum_varispeed_add (
        hum->varispeed, (WoprRamp){old_level, hum->level.at[BLOCK - 1]}, out, is_interleaved (hum));
  return n * hum->block_frames;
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
      wopr_hum_domain_run_up_blocks (&hum->domain, hum->is_joining ? 0 : burst_memory_s (hum));

  /* No burst comes before frame 0. */
  from = MAX (from, MIN (block, 0));
  wopr_hum_bursts_start (hum->bursts, from);
  wopr_hum_echo_start (hum->echo);
  for (; from < block; from++)
    render_bursts (hum);
}

/* Moves `frames` on from the start of the held block. */
static void
skip_held (WoprHum *hum, gint64 frames)
{
  for (; frames > hum->block_frames; frames -= hum->block_frames)
    render_blocks (hum, 1, hum->held);
  hum->held_frames_used = (guint) frames;
}

/* Each domain starts a block early, to fill its upsampler. */
static void
start (WoprHum *hum)
{
  gint64 block = hum->frame / hum->block_frames - 1;

  hum->is_varied = hum->settings.speed != 1;
  if (hum->is_varied)
    wopr_hum_varispeed_start (hum->varispeed, block);
  else
    wopr_hum_drone_start (hum->drone, block);
  if (hum->echo != NULL)
    start_bursts (hum, block);
  wopr_hum_smoother_start (&hum->level, &hum->domain);
  skip_held (hum, hum->frame - (block - 1) * hum->block_frames);
  hum->is_started = TRUE;
}

static void
interleave (const WoprHum *hum, const gfloat *plane, gsize frames, gfloat *out)
{
  gsize channels = hum->layout.n_channels;

  for (gsize c = 0; c < channels; c++) {
    gboolean is_lfe = hum->layout.speakers[c].is_lfe;

    for (gsize i = 0; i < frames; i++)
      out[i * channels + c] = is_lfe ? 0 : plane[i];
    plane += is_lfe ? 0 : hum->block_frames;
  }
}

/* Writes up to the end of a block, and returns how many frames that was. */
static guint
render_some (WoprHum *hum, gfloat *out, guint frames)
{
  gsize channels = hum->layout.n_channels, used;

  if (!hum->is_started)
    start (hum);
  if (hum->held_frames_used == hum->block_frames) {
    if (is_interleaved (hum) && frames >= hum->block_frames)
      return render_blocks (hum, frames / hum->block_frames, out);
    render_blocks (hum, 1, hum->held);
    hum->held_frames_used = 0;
  }
  used = hum->held_frames_used;
  frames = MIN (frames, hum->block_frames - used);
  if (is_interleaved (hum))
    memcpy (out, hum->held + used * channels, frames * channels * sizeof (gfloat));
  else
    interleave (hum, hum->held + used, frames, out);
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

    out += (gsize) done * hum->layout.n_channels;
    frames -= done;
    hum->frame += done;
    while (wopr_hum_bursts_pop_notification (hum->bursts, hum->frame, &notification)) {
      wopr_denormals_restore (callers_mode);
      if (hum->on_burst != NULL)
        hum->on_burst (&notification, hum->user_data);
      wopr_denormals_flush ();
    }
  }
  wopr_denormals_restore (callers_mode);
}

static void
seek (WoprHum *hum, guint64 frame, gdouble max_catch_up_s)
{
  WoprFloatMode callers_mode = wopr_denormals_flush ();
  gint64 ahead = (gint64) (frame % WOPR_HUM_FRAME_LIMIT) - hum->frame;

  hum->frame += ahead;
  hum->is_started =
      hum->is_prepared && ahead >= 0 && (gdouble) ahead <= max_catch_up_s * hum->domain.output_rate;
  hum->is_prepared = hum->is_joining = hum->has_changed = FALSE;
  if (hum->is_gliding)
    snap_settings (hum);
  wopr_hum_bursts_seek (hum->bursts, hum->frame, hum->is_started);
  if (hum->is_started)
    skip_held (hum, hum->held_frames_used + ahead);
  wopr_denormals_restore (callers_mode);
}

void
wopr_hum_seek (WoprHum *hum, guint64 frame)
{
  seek (hum, frame, MAX_CATCH_UP_S);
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

  /* After a slow run-up, another would leave it as far behind again. */
  seek (hum, frame, WOPR_HUM_MAX_RUN_UP_S);
  if (!hum->is_started)
    start (hum);
  hum->is_prepared = TRUE;
  wopr_denormals_restore (callers_mode);
}
