#include "dsp/cue/engine/play.h"

/* Even with `smooth: 0`, a change takes long enough not to click. */
#define MIN_SMOOTH_S 0.002

static gdouble
given_or (gdouble value, gdouble fallback)
{
  return isnan (value) ? fallback : value;
}

WoprPlacement
wopr_place (const WoprCueValues *values, const WoprPlayParameters *parameters, const WoprMix *mix,
    const WoprListener *listener)
{
  gboolean play_is_placed = !isnan (parameters->x) || !isnan (parameters->y);
  gdouble dx = given_or (parameters->x, given_or (values->x, listener->x)) - listener->x;
  gdouble dy = given_or (parameters->y, given_or (values->y, listener->y)) - listener->y;
  gdouble near = given_or (values->near, mix->near), far = given_or (values->far, mix->far);
  gdouble distance = sqrt (dx * dx + dy * dy);
  gdouble closeness = distance <= near ? 1 : distance >= far ? 0 : (far - distance) / (far - near);
  gdouble pan = (dx * listener->right_x + dy * listener->right_y) / mix->pan_width;

  pan = CLAMP (pan, -mix->pan_max, mix->pan_max);
  return (WoprPlacement){
      .gain = closeness * closeness,
      .pan = given_or (parameters->pan, play_is_placed ? pan : given_or (values->pan, pan)),
  };
}

void
wopr_play_set_targets (WoprPlay *play, const WoprMixer *mixer)
{
  WoprPlacement placement =
      wopr_place (&play->values, &play->parameters, &play->instance->mix, &mixer->listener);
  gdouble gain = play->values.gain * given_or (play->parameters.gain, 1) * placement.gain;
  gdouble speed = play->values.pitch * given_or (play->parameters.pitch, 1);
  gdouble left, right;

  wopr_pan_gains (placement.pan, &left, &right);
  play->gains[0].target = gain * left;
  play->gains[1].target = gain * right;
  play->send.target = gain;
  play->log_speed.target = log2 (speed);
  play->is_steady = play->is_updated = FALSE;
}

WoprVoiceGroupSetup
wopr_play_snap (WoprPlay *play, const WoprMixer *mixer)
{
  WoprVoiceGroupSetup setup = {
      .speed = exp2 (play->log_speed.target),
      .soft_clip = play->cue->soft_clip,
      .gains.send = (gfloat) play->send.target,
      .bus = play->bus,
  };

  wopr_smoother_snap (&play->log_speed);
  wopr_smoother_snap (&play->send);
  for (guint plane = 0; plane < mixer->n_planes; plane++) {
    wopr_smoother_snap (&play->gains[plane]);
    setup.gains.planes[plane] = (gfloat) play->gains[plane].value;
  }
  return setup;
}

static gdouble
smooth_s (const WoprPlay *play)
{
  return MAX (play->values.smooth_s, MIN_SMOOTH_S);
}

static gdouble
glide (WoprPlay *play, WoprSmoother *smoother, gdouble share)
{
  if (!wopr_smoother_snap_if_near (smoother))
    wopr_smoother_move (smoother, share);
  play->is_steady &= !wopr_smoother_is_moving (smoother);
  return smoother->value;
}

void
wopr_play_step (WoprPlay *play, const WoprMixer *mixer)
{
  const WoprClock *clock = mixer->clock;
  gdouble step_s = wopr_clock_seconds (clock, clock->block_frames);
  gdouble share = wopr_smoothing_share (step_s, smooth_s (play)), level = 1;
  WoprGains gains = {0};

  play->is_steady = play->fade_length_s == 0;
  if (!play->is_steady) {
    gdouble end_s = wopr_clock_seconds (clock, clock->block_start + clock->block_frames);

    level -= wopr_raised_cosine ((end_s - play->fade_from_s) / play->fade_length_s);
  }
  if (wopr_smoother_is_moving (&play->log_speed))
    wopr_voice_group_set_speed (play->group, exp2 (glide (play, &play->log_speed, share)));
  gains.send = (gfloat) (glide (play, &play->send, share) * level);
  for (guint plane = 0; plane < mixer->n_planes; plane++)
    gains.planes[plane] = (gfloat) (glide (play, &play->gains[plane], share) * level);
  wopr_voice_group_set_gains (play->group, &gains);
}

void
wopr_play_fade (WoprPlay *play, gdouble from_s, gdouble length_s)
{
  if (play->fade_length_s > 0)
    return;
  play->fade_from_s = from_s;
  play->fade_length_s = length_s;
  play->is_steady = FALSE;
}

gboolean
wopr_play_has_faded (const WoprPlay *play, gdouble time_s)
{
  return play->fade_length_s > 0 && (time_s - play->fade_from_s) / play->fade_length_s > 1 - 1e-6;
}

void
wopr_play_remember_origin (
    WoprPlay *play, const WoprPlayInputs *inputs, WoprRandom random, const WoprPlan *plan)
{
  WoprPlayOrigin *origin = &play->origin;
  gdouble rise_s = 0;

  for (guint i = 0; i < play->cue->n_args; i++)
    play->args[i] = origin->args[i] = inputs->args[i];
  memcpy (
      origin->params, inputs->world.params, play->instance->design->n_params * sizeof (gdouble));
  origin->random = random;
  origin->inputs = *inputs;
  origin->inputs.args = origin->args;
  origin->inputs.world.params = origin->params;

  for (guint i = 0; i < plan->n_voices; i++) {
    const WoprVoiceSpec *voice = &plan->voices[i];

    rise_s = MAX (rise_s, voice->at_s + voice->attack_s + voice->hold_s);
  }
  play->full_level_s = inputs->world.time_s + rise_s / exp2 (play->log_speed.value);
}

WoprPlan
wopr_play_revise (WoprPlay *play, WoprPlanner *planner)
{
  WoprPlayInputs now = play->origin.inputs;
  WoprPlan plan;

  now.args = play->args;
  now.world.params = play->instance->params;
  now.world.root_hz = play->instance->mix.root_hz;
  wopr_planner_revise (
      planner, play->cue, &play->origin.inputs, &now, play->origin.random, &play->values, &plan);
  wopr_voice_group_retune (play->group, plan.voices, smooth_s (play));
  return plan;
}
