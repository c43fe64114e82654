#include "dsp/cue/engine/play.h"

/* Even with `smooth: 0`, a change takes long enough not to click. */
#define MIN_SMOOTH_S 0.002

static gdouble
said_or (gdouble value, gdouble fallback)
{
  return isnan (value) ? fallback : value;
}

WoprPlacement
wopr_place (const WoprCueValues *values, const WoprSteering *steering, const WoprMix *mix,
    const WoprListener *listener)
{
  gboolean play_is_placed = !isnan (steering->x) || !isnan (steering->y);
  gdouble dx = said_or (steering->x, said_or (values->x, listener->x)) - listener->x;
  gdouble dy = said_or (steering->y, said_or (values->y, listener->y)) - listener->y;
  gdouble near = said_or (values->near, mix->near), far = said_or (values->far, mix->far);
  gdouble distance = sqrt (dx * dx + dy * dy);
  gdouble closeness = distance <= near ? 1 : distance >= far ? 0 : (far - distance) / (far - near);
  gdouble pan = (dx * listener->right_x + dy * listener->right_y) / mix->pan_width;

  pan = CLAMP (pan, -mix->pan_max, mix->pan_max);
  return (WoprPlacement){
      .gain = closeness * closeness,
      .pan = said_or (steering->pan, play_is_placed ? pan : said_or (values->pan, pan)),
  };
}

void
wopr_play_aim (WoprPlay *play, const WoprListener *listener)
{
  WoprPlacement placement =
      wopr_place (&play->values, &play->steering, &play->stage->mix, listener);
  gdouble gain = play->values.gain * said_or (play->steering.gain, 1) * placement.gain;
  gdouble speed = play->values.pitch * said_or (play->steering.pitch, 1);
  gdouble left, right;

  wopr_pan_gains (placement.pan, &left, &right);
  play->left.target = gain * left;
  play->right.target = gain * right;
  play->send.target = gain;
  play->log_speed.target = log2 (speed);
  play->is_steady = play->needs_aim = FALSE;
}

static WoprGains
gains_at_level (const WoprPlay *play, gdouble level)
{
  return (WoprGains){(gfloat) (play->send.value * level),
      {(gfloat) (play->left.value * level), (gfloat) (play->right.value * level)}};
}

WoprVoiceGroupSetup
wopr_play_arrive (WoprPlay *play, const WoprBuses *buses)
{
  play->left.value = play->left.target;
  play->right.value = play->right.target;
  play->send.value = play->send.target;
  play->log_speed.value = play->log_speed.target;
  return (WoprVoiceGroupSetup){
      .speed = exp2 (play->log_speed.value),
      .soft_clip = play->cue->soft_clip,
      .gains = gains_at_level (play, buses->gains[play->bus].to),
  };
}

static gdouble
smooth_s (const WoprPlay *play)
{
  return MAX (play->values.smooth_s, MIN_SMOOTH_S);
}

void
wopr_play_step (WoprPlay *play, const WoprBuses *buses, gdouble end_s, gdouble step_s)
{
  gdouble level = buses->gains[play->bus].to;
  gboolean is_fading = play->fade_length_s > 0;
  WoprGains gains;

  if (wopr_smoother_is_moving (&play->log_speed)) {
    wopr_smoother_step (&play->log_speed, step_s, smooth_s (play));
    wopr_voice_group_set_speed (play->group, exp2 (play->log_speed.value));
  }
  wopr_smoother_step (&play->left, step_s, smooth_s (play));
  wopr_smoother_step (&play->right, step_s, smooth_s (play));
  wopr_smoother_step (&play->send, step_s, smooth_s (play));
  if (is_fading)
    level *= 1 - wopr_raised_cosine ((end_s - play->fade_from_s) / play->fade_length_s);
  gains = gains_at_level (play, level);
  wopr_voice_group_set_gains (play->group, &gains);

  play->is_steady = !is_fading && !wopr_smoother_is_moving (&play->left) &&
      !wopr_smoother_is_moving (&play->right) && !wopr_smoother_is_moving (&play->send) &&
      !wopr_smoother_is_moving (&play->log_speed);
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
  memcpy (origin->params, inputs->world.params, play->stage->design->n_params * sizeof (gdouble));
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

void
wopr_play_revise (WoprPlay *play, WoprPlanner *planner)
{
  WoprPlayInputs now = play->origin.inputs;
  WoprPlan plan;

  now.args = play->args;
  now.world.params = play->stage->params;
  now.world.root_hz = play->stage->mix.root_hz;
  wopr_planner_revise (
      planner, play->cue, &play->origin.inputs, &now, play->origin.random, &play->values, &plan);
  wopr_voice_group_retune (play->group, plan.voices, smooth_s (play));
  play->is_stale = FALSE;
}
