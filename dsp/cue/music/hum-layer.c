/* The hum as a layer. It keeps to the stream's time, whether it is heard or not. */
#include "dsp/core/smoother.h"
#include "dsp/cue/music/held.h"
#include "dsp/hum/echo.h"
#include "dsp/hum/hum.h"
#include "dsp/hum/profile-private.h"

/* How often moving settings are passed on. The hum glides across the steps by itself. */
#define UPDATE_S 0.01

/* Measured: for any run-up, and for each second of echoes at the highest rate of bursts. */
#define RUN_UP_OPERATIONS 200000
#define ECHO_OPERATIONS_PER_S 150000

/* Measured on the built-in machines, which are all that a URI can play: for a frame of each noise
 * at a speed of 1, and for a frame at another speed. */
#define NOISE_OPERATIONS 12
#define VARISPEED_OPERATIONS 120

typedef struct {
  const WoprLayerSpec *spec;
  guint64 key;
  WoprBlockFormat format;
  WoprHum *hum;
  guint64 next_frame; /* the hum's */
  WoprSmoother values[WOPR_HUM_N_OPTIONS];
  gboolean is_moving; /* the hum has not been given the targets yet */
  gdouble since_update_s;
  guint extra_work;
} HumLayer;

static WoprHumSettings
current_settings (const HumLayer *self)
{
  WoprHumSettings settings = {0};

  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++)
    *wopr_option_value (&wopr_hum_options[i], &settings) = self->values[i].value;
  return settings;
}

static void
hum_layer_set_format (gpointer source, WoprBlockFormat format)
{
  HumLayer *self = source;
  WoprHumSettings settings = current_settings (self);
  WoprLayout stereo = wopr_layout_ring (WOPR_STEREO);

  g_clear_pointer (&self->hum, wopr_hum_free);
  self->hum = wopr_hum_new (self->spec->hum.profile, &settings, self->key, format.rate, &stereo);
  self->format = format;
  self->next_frame = WOPR_FRAME_NEVER;
}

static gpointer
hum_layer_make (const WoprLayerSpec *spec, guint64 key, WoprBlockFormat format)
{
  HumLayer *self = g_new0 (HumLayer, 1);
  WoprHumSettings settings = wopr_hum_settings_unset ();

  /* The layer does the smoothing. */
  settings.smooth_s = 0;
  settings = wopr_hum_profile_resolve (spec->hum.profile, &settings);
  self->spec = spec;
  self->key = key;
  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++)
    self->values[i].value = self->values[i].target =
        *wopr_option_value (&wopr_hum_options[i], &settings);
  hum_layer_set_format (self, format);
  return self;
}

static void
hum_layer_free (gpointer source)
{
  HumLayer *self = source;

  wopr_hum_free (self->hum);
  g_free (self);
}

static void
hum_layer_set_targets (gpointer source, WoprEvalContext *context, gdouble smooth_s)
{
  HumLayer *self = source;

  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    const WoprOption *option = &wopr_hum_options[i];
    gdouble min = option->is_switch ? -1 : option->min; /* any switch but 0 is on */
    WoprSmoother *glide = &self->values[i];
    gdouble old_target = glide->target;

    wopr_eval_into (context, self->spec->hum.options[i], min, option->max, &glide->target);
    if (option->is_switch)
      glide->value = glide->target = glide->target != 0;
    self->is_moving |= glide->target != old_target;
  }
}

static void
hum_layer_restart (gpointer source, guint64 frame)
{
  HumLayer *self = source;

  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++)
    self->values[i].value = self->values[i].target;
  self->next_frame = WOPR_FRAME_NEVER;
}

/* TRUE if there are new settings to pass on. */
static gboolean
move_values (HumLayer *self, gdouble smooth_s)
{
  if (!self->is_moving)
    return FALSE;
  self->since_update_s += wopr_block_seconds (self->format);
  if (self->since_update_s < UPDATE_S)
    return FALSE;

  self->is_moving = FALSE;
  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    wopr_smoother_step (&self->values[i], self->since_update_s, smooth_s);
    self->is_moving |= wopr_smoother_is_moving (&self->values[i]);
  }
  self->since_update_s = 0;
  return TRUE;
}

static guint
hum_layer_count_run_up (gpointer source, guint64 frame)
{
  const HumLayer *self = source;

  if (self->next_frame == frame)
    return 0;

  WoprHumSettings settings = current_settings (self);
  gdouble echo_s = fmin (wopr_hum_echo_tail_s (&settings, 1), (gdouble) frame / self->format.rate);

  return RUN_UP_OPERATIONS + (guint) (ECHO_OPERATIONS_PER_S * fmin (echo_s, WOPR_HUM_MAX_RUN_UP_S));
}

static guint
hum_layer_count_extra_work (gpointer source)
{
  return ((const HumLayer *) source)->extra_work;
}

/* Once its speed has left 1, a hum is resampled until it next seeks. */
static void
pass_settings (HumLayer *self, gboolean has_sought)
{
  WoprHumSettings settings = current_settings (self);
  gdouble work = NOISE_OPERATIONS * self->spec->hum.profile->n_noises * MAX (settings.speed, 1) +
      (settings.speed != 1 ? VARISPEED_OPERATIONS : 0);

  self->extra_work = MAX ((guint) work, has_sought ? 0 : self->extra_work);
  wopr_hum_set (self->hum, &settings);
}

static void
hum_layer_join (gpointer source, guint64 frame)
{
  HumLayer *self = source;

  wopr_hum_join (self->hum, frame);
  pass_settings (self, TRUE);
  self->next_frame = frame;
}

static void
hum_layer_render (gpointer source, guint64 frame, gdouble smooth_s, WoprBlock *out)
{
  HumLayer *self = source;
  gboolean has_moved = move_values (self, smooth_s), must_seek = self->next_frame != frame;
  gfloat pairs[2 * WOPR_BLOCK_MAX_FRAMES];

  if (out == NULL)
    return;
  if (must_seek)
    wopr_hum_seek (self->hum, frame);
  if (must_seek || has_moved)
    pass_settings (self, must_seek);

  wopr_hum_render (self->hum, pairs, self->format.block_frames);
  self->next_frame = frame + self->format.block_frames;
  for (guint i = 0; i < self->format.block_frames; i++) {
    out->planes[0][i] = pairs[2 * i];
    out->planes[1][i] = pairs[2 * i + 1];
  }
  wopr_send_mid (out);
}

const WoprLayerSource wopr_hum_source = {hum_layer_make, hum_layer_free, hum_layer_set_format,
    hum_layer_set_targets, hum_layer_restart, hum_layer_render, hum_layer_count_run_up,
    hum_layer_join, hum_layer_count_extra_work};
