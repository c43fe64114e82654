#include "dsp/cue/mix/bus-effects.h"

#include "dsp/cue/mix/plane.h"

#define BUTTERWORTH_Q (G_SQRT2 / 2)

/* A file that is saved many times a second would else pile up the tails of every version. */
#define MAX_OLD_REVERBS 4
#define OLD_REVERB_FADE_S 0.02

#define FILTER_OPERATIONS_PER_FRAME 2
#define REVERB_OPERATIONS_PER_FRAME 15

void
wopr_bus_effects_set_reverb (WoprBusEffects *effects, WoprBusReverb *reverb)
{
  guint age = 0;

  for (WoprBusReverb *old = effects->reverbs; old != NULL; old = old->older) {
    old->wet.target = 0;
    old->level.target = age++ < MAX_OLD_REVERBS;
  }
  effects->reverb = reverb;
  if (reverb == NULL)
    return;
  reverb->wet = (WoprSmoother){0, 0};
  reverb->level = (WoprSmoother){1, 1};
  reverb->older = effects->reverbs;
  effects->reverbs = reverb;
}

static void
set_filter_target (WoprBusFilter *filter, gdouble freq_hz)
{
  if (isnan (freq_hz))
    return;
  filter->share.target = freq_hz > 0;
  if (freq_hz > 0)
    filter->log_hz.target = log (freq_hz);
  if (filter->share.value == 0)
    wopr_smoother_snap (&filter->log_hz);
}

void
wopr_bus_effects_set_targets (
    WoprBusEffects *effects, gdouble highpass_hz, gdouble lowpass_hz, gdouble wet)
{
  set_filter_target (&effects->highpass, highpass_hz);
  set_filter_target (&effects->lowpass, lowpass_hz);
  if (effects->reverb != NULL && !isnan (wet))
    effects->reverb->wet.target = wet;
}

/* `place` is what points to it, and then points to the next. */
static void
return_reverb (WoprBusReverb **place)
{
  WoprBusReverb *reverb = *place;

  *place = reverb->older;
  g_atomic_int_set (&reverb->is_returned, TRUE);
}

static WoprBusReverb **
find_old_reverbs (WoprBusEffects *effects)
{
  return effects->reverb != NULL ? &effects->reverb->older : &effects->reverbs;
}

void
wopr_bus_effects_snap (WoprBusEffects *effects)
{
  WoprBusReverb **old = find_old_reverbs (effects);

  wopr_smoother_snap (&effects->highpass.log_hz);
  wopr_smoother_snap (&effects->highpass.share);
  wopr_smoother_snap (&effects->lowpass.log_hz);
  wopr_smoother_snap (&effects->lowpass.share);
  if (effects->reverb != NULL)
    wopr_smoother_snap (&effects->reverb->wet);
  while (*old != NULL)
    return_reverb (old);
}

static gboolean
step_filter (WoprBusFilter *filter, gdouble step_s, gdouble smooth_s)
{
  gboolean moves =
      wopr_smoother_is_moving (&filter->log_hz) || wopr_smoother_is_moving (&filter->share);

  wopr_smoother_step (&filter->log_hz, step_s, smooth_s);
  filter->share_ramp = wopr_smoother_step (&filter->share, step_s, smooth_s);
  return moves;
}

gboolean
wopr_bus_effects_step (WoprBusEffects *effects, gdouble step_s, gdouble smooth_s)
{
  gboolean moves = step_filter (&effects->highpass, step_s, smooth_s);

  moves |= step_filter (&effects->lowpass, step_s, smooth_s);
  for (WoprBusReverb *reverb = effects->reverbs; reverb != NULL; reverb = reverb->older) {
    moves |= wopr_smoother_is_moving (&reverb->wet) || reverb != effects->reverb;
    reverb->wet_ramp = wopr_smoother_step (&reverb->wet, step_s, smooth_s);
    reverb->level_ramp = wopr_smoother_step (&reverb->level, step_s, OLD_REVERB_FADE_S);
  }
  for (WoprBusReverb **old = find_old_reverbs (effects); *old != NULL;) {
    if ((*old)->level.value == 0 ||
        ((*old)->wet.value == 0 && !wopr_reverb_is_ringing ((*old)->reverb)))
      return_reverb (old);
    else
      old = &(*old)->older;
  }
  return moves;
}

/* The send is plane 0 here. */
static gfloat *
get_signal (WoprBlock *block, guint index)
{
  return index == 0 ? block->send : block->planes[index - 1];
}

static void
blend (WoprBlock *block, WoprBlock *dry, WoprRamp share, const WoprBusFormat *format)
{
  for (guint i = 0; i <= format->n_planes; i++) {
    wopr_plane_scale (get_signal (block, i), share, format->frames);
    wopr_plane_add (get_signal (block, i), get_signal (dry, i),
        (WoprRamp){1 - share.from, 1 - share.to}, format->frames);
  }
}

static void
run_reverb (WoprBusReverb *reverb, WoprBlock *block, const WoprBusFormat *format)
{
  gboolean fades = reverb->level.value < 1;
  WoprBlock dry;

  if (fades)
    dry = *block;
  wopr_reverb_render (reverb->reverb, block, format->n_planes, format->lfe_planes, format->frames,
      reverb->wet_ramp);
  if (fades)
    blend (block, &dry, reverb->level_ramp, format);
}

/* Returns whether it sweeps in this block. */
static gboolean
tune_filter (WoprBusFilter *filter, WoprFilterKind kind, guint rate)
{
  gdouble cycles = exp (filter->log_hz.value) / rate;
  WoprSvfTuning tuning = cycles == filter->tuned_cycles
      ? filter->tuning.reached
      : wopr_svf_tuning (kind, cycles, BUTTERWORTH_Q);

  if (filter->tuned_cycles == 0)
    wopr_voice_filter_jump (&filter->tuning, tuning);
  filter->tuned_cycles = cycles;
  return wopr_voice_filter_sweep (&filter->tuning, tuning);
}

/* Returns the size of what is left ringing. */
static gfloat
filter_signals (
    WoprBusFilter *filter, gboolean sweeps, WoprBlock *block, const WoprBusFormat *format)
{
  WoprSvf svfs[1 + WOPR_MAX_CHANNELS];
  WoprSvfBatch batch = {.sweeps = sweeps};
  gfloat left = 0;

  for (guint i = 0; i <= format->n_planes; i++) {
    svfs[i] = filter->tuning.svf;
    svfs[i].band = filter->states[i][0];
    svfs[i].low = filter->states[i][1];
    batch.filters[batch.n_filters] = &svfs[i];
    batch.signals[batch.n_filters++] = get_signal (block, i);
    if (batch.n_filters == WOPR_SVF_MAX_FILTERS || i == format->n_planes) {
      format->run_filters (&batch, format->frames);
      batch.n_filters = 0;
    }
  }
  for (guint i = 0; i <= format->n_planes; i++) {
    filter->states[i][0] = svfs[i].band;
    filter->states[i][1] = svfs[i].low;
    left += fabsf (svfs[i].band) + fabsf (svfs[i].low);
  }
  return left;
}

/* Returns whether it still rings. */
static gboolean
run_filter (
    WoprBusFilter *filter, WoprFilterKind kind, WoprBlock *block, const WoprBusFormat *format)
{
  WoprRamp share = filter->share_ramp;
  gboolean fades = share.from < 1 || share.to < 1, rings;
  WoprBlock dry;

  if (share.from == 0 && share.to == 0)
    return FALSE;
  if (fades)
    dry = *block;
  rings = filter_signals (filter, tune_filter (filter, kind, format->rate), block, format) >=
          WOPR_SILENCE &&
      share.to > 0;
  if (fades)
    blend (block, &dry, share, format);
  if (!rings) {
    memset (filter->states, 0, sizeof filter->states);
    filter->tuned_cycles = 0;
  }
  return rings;
}

gboolean
wopr_bus_effects_render (
    WoprBusEffects *effects, WoprBlock *block, const WoprBusFormat *format, guint64 *work)
{
  guint samples = format->frames * format->n_planes;
  gboolean rings = FALSE;

  for (WoprBusReverb *reverb = effects->reverbs; reverb != NULL; reverb = reverb->older) {
    run_reverb (reverb, block, format);
    rings |= wopr_reverb_is_ringing (reverb->reverb);
    *work += (guint64) samples * REVERB_OPERATIONS_PER_FRAME;
  }
  rings |= run_filter (&effects->highpass, WOPR_FILTER_HIGHPASS, block, format);
  rings |= run_filter (&effects->lowpass, WOPR_FILTER_LOWPASS, block, format);
  *work += (guint64) samples * 2 * FILTER_OPERATIONS_PER_FRAME;
  return rings;
}
