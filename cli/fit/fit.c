#include "cli/fit/fit.h"

#include <string.h>

#include "cli/fit/cycles.h"
#include "cli/fit/drift.h"
#include "cli/fit/gusts.h"
#include "cli/fit/levels.h"
#include "cli/fit/noise.h"
#include "cli/fit/numbers.h"
#include "cli/fit/pulses.h"
#include "cli/fit/shimmer.h"
#include "cli/fit/stereo.h"
#include "cli/fit/tones.h"
#include "cli/fit/track.h"
#include "cli/fit/yaml.h"
#include "dsp/core/error.h"
#include "dsp/hum/hum.h"

#define RENDER_FRAMES (20 * WOPR_FIT_RATE)
#define RENDER_SEED 1
#define MAX_CORRECTIONS 3
#define ONE_SIDED_DB 20.0

/* What no pulse or gust comes this close to is events, such as beeps or words. */
#define UNSTEADY_TEXTURE_DB 5.0

/* Resampling and decoding can lose a few frames of a recording that is just long enough. */
#define LENGTH_MARGIN_S 0.01

/* One microphone in a stereo input leaves the other channel empty. */
static gboolean
fill_empty_channel (WoprClip *clip)
{
  gdouble balance_db =
      wopr_power_to_db (wopr_clip_power (clip, 0)) - wopr_power_to_db (wopr_clip_power (clip, 1));
  guint empty = balance_db > 0;

  if (fabs (balance_db) < ONE_SIDED_DB)
    return FALSE;
  for (gsize i = 0; i < clip->n_frames; i++)
    clip->samples[WOPR_STEREO * i + empty] = clip->samples[WOPR_STEREO * i + 1 - empty];
  return TRUE;
}

static gboolean
prepare (WoprFit *self, WoprClip *clip, GError **error)
{
  if (wopr_clip_seconds (clip) < WOPR_FIT_MIN_S - LENGTH_MARGIN_S) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "too short: there is %.2f s of sound, and a fit needs at least %d s",
        wopr_clip_seconds (clip), WOPR_FIT_MIN_S);
    return FALSE;
  }
  wopr_clip_remove_offset (clip);
  self->is_one_sided = fill_empty_channel (clip);
  self->steadiness = wopr_leave_out_disturbances (clip);
  self->recorded = wopr_spectrum_new (clip);
  if (self->steadiness.sounding_s < WOPR_FIT_MIN_S * 0.75 ||
      wopr_sum (self->recorded->power, WOPR_FIT_LOW_HZ, WOPR_FIT_HIGH_HZ) <
          wopr_db_to_power (WOPR_SILENCE_DB)) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "silent: a fit needs at least %d s of sound above %.0f dBFS", WOPR_FIT_MIN_S,
        WOPR_SILENCE_DB);
    return FALSE;
  }
  return TRUE;
}

/* All that can be read from the recording with no render to compare it to. */
static WoprFitModel *
analyse (const WoprClip *clip, const WoprSpectrum *spectrum)
{
  WoprFitModel *model = wopr_fit_model_new ();
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) wopr_track_free);
  g_autofree gdouble *floor = wopr_spectrum_floor (spectrum), *noise = NULL;

  wopr_fit_drift (model, spectrum, floor);
  noise = wopr_fit_tones (model, spectrum, floor);
  wopr_fit_cycles (model, clip, tracks);
  wopr_fit_noise (model, noise);
  wopr_fit_pulses (model, clip, spectrum, noise, tracks);
  wopr_fit_stereo (model, spectrum, noise);
  return model;
}

/* Goes through the profile's text, so that what is measured is what will be played. */
static gboolean
render (WoprFit *self, const gchar *name, WoprClip *out, GError **error)
{
  WoprHumSettings settings = wopr_hum_settings_unset ();
  WoprLayout layout = wopr_layout_ring (WOPR_STEREO);
  g_autoptr (WoprHumProfile) profile = NULL;
  g_autoptr (WoprHum) hum = NULL;

  g_free (self->yaml);
  self->yaml = wopr_fit_model_to_yaml (self->model, name);
  profile = wopr_hum_profile_load_text ("the fit", self->yaml, strlen (self->yaml), error);
  if (profile == NULL)
    return FALSE;
  hum = wopr_hum_new (profile, &settings, RENDER_SEED, WOPR_FIT_RATE, &layout);
  wopr_hum_render (hum, out->samples, out->n_frames);
  return TRUE;
}

static gboolean
correct_and_compare (WoprFit *self, const WoprClip *clip, const gchar *name, GError **error)
{
  g_autoptr (WoprClip) out = wopr_clip_new (RENDER_FRAMES);
  WoprTexture recorded = wopr_texture_measure (clip), rendered, plain;
  gboolean is_settled = FALSE, has_gusts = FALSE;

  for (guint n_corrections = 0;; n_corrections++) {
    if (!render (self, name, out, error))
      return FALSE;
    rendered = wopr_texture_measure (out);
    if (is_settled || n_corrections == MAX_CORRECTIONS)
      break;
    /* Gusts would take up what the shimmer should, so it goes first. */
    if (n_corrections == 0 && wopr_fit_shimmer (self->model, &recorded, &rendered))
      continue;
    if (!has_gusts)
      plain = rendered;
    has_gusts = wopr_fit_gusts (self->model, &recorded, &rendered, &plain);
    is_settled = !has_gusts;
  }
  for (gsize i = 0; i < WOPR_STEREO * out->n_frames; i++)
    self->peak = MAX (self->peak, fabsf (out->samples[i]));
  self->rendered = wopr_spectrum_new (out);
  self->likeness = wopr_likeness_measure (self->recorded, self->rendered, &recorded, &rendered);
  if (self->likeness.texture_db > UNSTEADY_TEXTURE_DB)
    self->steadiness.is_steady = FALSE;
  return TRUE;
}

WoprFit *
wopr_fit_new (WoprClip *clip, const gchar *name, GError **error)
{
  g_autoptr (WoprFit) self = g_new0 (WoprFit, 1);

  if (!prepare (self, clip, error))
    return NULL;
  self->model = analyse (clip, self->recorded);
  return correct_and_compare (self, clip, name, error) ? g_steal_pointer (&self) : NULL;
}

void
wopr_fit_free (WoprFit *self)
{
  g_free (self->yaml);
  g_clear_pointer (&self->model, wopr_fit_model_free);
  g_clear_pointer (&self->recorded, wopr_spectrum_free);
  g_clear_pointer (&self->rendered, wopr_spectrum_free);
  g_free (self);
}
