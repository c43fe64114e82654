#include "dsp/cue/engine/play.h"

#include "dsp/cue/engine/binding.h"
#include "dsp/text/expr.h"

/* The play's own two pitches reach this, and its bus and Doppler take it no further. */
#define MAX_SPEED (WOPR_MAX_PITCH * WOPR_MAX_PITCH)

/* Each change of speed retunes every voice, so Doppler moves in steps of two cents. */
#define DOPPLER_STEP_OCTAVES (2.0 / 1200)

/* While only its gains glide, a play is stepped so seldom, and its fader does the rest. That is cut
 * short where Doppler or the pole would move by more than a step meanwhile. */
#define MAX_SKIPPED_STEPS 15
#define POLE_STEP 0.005

/* A low-pass whose pole is under this changes nothing that can be heard. */
#define MIN_POLE 1e-4

static gdouble
smooth_s (const WoprPlay *play)
{
  return MAX (play->values.smooth_s, WOPR_MIN_SMOOTH_S);
}

void
wopr_play_notify (
    const WoprPlay *play, WoprNotifier *notifier, WoprNotificationKind kind, guint64 frame)
{
  wopr_notifier_add (
      notifier, (WoprNotification){kind, play->entry.id, play->cue->name, .frame = frame});
}

void
wopr_play_warn (
    const WoprPlay *play, WoprNotifier *notifier, const WoprPlanWarning *warnings, guint n_warnings)
{
  for (const WoprPlanWarning *warning = warnings; n_warnings-- > 0; warning++)
    wopr_notifier_add (notifier,
        (WoprNotification){WOPR_NOTIFY_WARNING, play->entry.id, play->cue->name,
            notifier->announce_from, NULL, warning->text, play->instance->design->name,
            .line = warning->line, .column = warning->column});
}

gboolean
wopr_play_move_to_quota (WoprPlay *play, WoprQuotaUse *uses, WoprQuota quota)
{
  if (quota == play->quota)
    return TRUE;
  if (!wopr_quota_has_room (uses, quota, wopr_voice_group_count (play->group)))
    return FALSE;
  uses[play->quota].n_plays--;
  uses[quota].n_plays++;
  play->quota = quota;
  wopr_voice_group_set_tally (play->group, &uses[quota].n_voices);
  return TRUE;
}

WoprAudibility
wopr_judge_audibility (
    const WoprCue *cue, const WoprPlacement *placement, const WoprBuses *buses, guint bus)
{
  if (!cue->held && !cue->is_virtual)
    return WOPR_AUDIBLE;
  if (wopr_bus_set_has (buses->muted, bus))
    return WOPR_ON_MUTED_BUS;
  return placement->gain == 0 ? WOPR_OUT_OF_EARSHOT : WOPR_AUDIBLE;
}

gdouble
wopr_estimate_loudness (const WoprCueValues *values, const WoprPlayParameters *parameters,
    const WoprPlacement *placement, const WoprBuses *buses, guint bus)
{
  return fabs (values->gain) * wopr_given_or (parameters->gain, 1) * placement->gain *
      wopr_buses_get_gain (buses, bus);
}

void
wopr_play_place (WoprPlay *play, const WoprMixer *mixer)
{
  play->placement = wopr_place (&play->values, &play->parameters, play->instance->design,
      &play->instance->mix, &mixer->listener);
}

/* Brings the smoothers up to where the fader has glided. */
static void
make_up_skipped_steps (WoprPlay *play, guint n_planes)
{
  gdouble left = 1;

  play->steps_to_skip = 0;
  if (play->steps_skipped == 0)
    return;
  for (; play->steps_skipped > 0; play->steps_skipped--)
    left *= 1 - play->share;
  wopr_smoother_move (&play->log_doppler, 1 - left);
  wopr_smoother_move (&play->pole, 1 - left);
  wopr_smoother_move (&play->send, 1 - left);
  for (guint plane = 0; plane < n_planes; plane++)
    wopr_smoother_move (&play->gains[plane], 1 - left);
}

void
wopr_play_set_targets (WoprPlay *play, const WoprMixer *mixer)
{
  const WoprPlacement *placement = &play->placement;
  const WoprClock *clock = mixer->clock;
  gdouble gain = play->values.gain * wopr_given_or (play->parameters.gain, 1) * placement->gain;
  gdouble speed = play->values.pitch * wopr_given_or (play->parameters.pitch, 1);
  gdouble pole =
      placement->lowpass_hz > 0 ? exp (-WOPR_TAU * placement->lowpass_hz / clock->rate) : 0;
  gdouble blocks = smooth_s (play) * clock->rate / clock->block_frames;
  gdouble shares[WOPR_MAX_CHANNELS];

  make_up_skipped_steps (play, mixer->n_planes);
  if (play->audibility == WOPR_OVER_VOICE_LIMIT)
    gain = 0;
  wopr_placement_pan (placement, &mixer->routing, shares);
  for (guint plane = 0; plane < mixer->n_planes; plane++)
    play->gains[plane].target = gain * shares[plane];
  play->send.target = gain;
  play->log_speed.target = speed != 1 ? log2 (speed) : 0;
  play->log_doppler.target = placement->doppler != 1 ? log2 (placement->doppler) : 0;
  play->pole.target = pole >= MIN_POLE ? pole : 0;
  play->narrowing.target = placement->narrowing;
  if (blocks != play->smooth_blocks)
    play->share = wopr_smoothing_share (1, blocks);
  play->smooth_blocks = blocks;
  play->is_steady = play->is_updated = FALSE;
}

void
wopr_play_move_targets (WoprPlay *play, const WoprMixer *mixer)
{
  WoprSmoother *smoothers[3 + WOPR_MAX_CHANNELS] = {
      &play->log_speed, &play->log_doppler, &play->send};
  gdouble lags[G_N_ELEMENTS (smoothers)];
  guint count = 3;

  make_up_skipped_steps (play, mixer->n_planes);
  for (guint plane = 0; plane < mixer->n_planes; plane++)
    smoothers[count++] = &play->gains[plane];
  for (guint i = 0; i < count; i++)
    lags[i] = smoothers[i]->value - smoothers[i]->target;
  wopr_play_set_targets (play, mixer);
  for (guint i = 0; i < count; i++)
    smoothers[i]->value = smoothers[i]->target + lags[i];
}

static gdouble
find_speed (WoprPlay *play, const WoprMixer *mixer)
{
  gdouble speed;

  play->tuned_doppler = play->log_doppler.value;
  speed = exp2 (play->log_speed.value + play->tuned_doppler) * mixer->buses.all[play->bus].speed;
  return CLAMP (speed, 1 / MAX_SPEED, MAX_SPEED);
}

static void
snap_tuning (WoprPlay *play)
{
  wopr_smoother_snap (&play->log_speed);
  wopr_smoother_snap (&play->log_doppler);
  wopr_smoother_snap (&play->pole);
  wopr_smoother_snap (&play->narrowing);
}

static void
snap_gains (WoprPlay *play, guint n_planes)
{
  wopr_smoother_snap (&play->send);
  for (guint plane = 0; plane < n_planes; plane++)
    wopr_smoother_snap (&play->gains[plane]);
}

WoprVoiceGroupSetup
wopr_play_snap (WoprPlay *play, const WoprMixer *mixer)
{
  gdouble level = play->fade_in.length_s > 0 ? 0 : wopr_pause_get_gain (&play->pause);
  WoprVoiceGroupSetup setup = {.soft_clip = play->cue->soft_clip, .bus = play->bus};

  snap_tuning (play);
  snap_gains (play, mixer->n_planes);
  play->is_silent = TRUE;
  setup.speed = find_speed (play, mixer);
  setup.gains.send = (gfloat) (play->send.value * level);
  for (guint plane = 0; plane < mixer->n_planes; plane++)
    setup.gains.planes[plane] = (gfloat) (play->gains[plane].value * level);
  return setup;
}

/* The parameters come first, and then the arguments. */
static gdouble *
find_value (WoprPlay *play, guint index)
{
  return index < WOPR_N_PLAY_PARAMETERS ? &play->parameters.all[index]
                                        : &play->args[index - WOPR_N_PLAY_PARAMETERS];
}

/* What each parameter comes to where the play does not give it. */
static WoprPlayParameters
list_defaults (const WoprPlay *play, const WoprListener *listener)
{
  return (WoprPlayParameters){
      {1, 1, play->placement.pan, wopr_given_or (play->values.x, listener->x),
          wopr_given_or (play->values.y, listener->y), listener->z, 0, 0, 0}};
}

static void
change_value (WoprPlay *play, guint index, gdouble to, gdouble fade_s, const WoprMixer *mixer)
{
  gdouble *value = find_value (play, index);
  guint64 bit = (guint64) 1 << index;

  play->moving &= ~bit;
  if (!(fade_s > 0)) {
    *value = to;
    return;
  }
  play->moving |= bit;
  play->transitions[index] =
      (WoprTransition){isnan (*value) ? list_defaults (play, &mixer->listener).all[index] : *value,
          to, wopr_play_time_s (play, mixer->clock, mixer->clock->block_start), fade_s};
}

gboolean
wopr_play_update (WoprPlay *play, const WoprCommand *update, const WoprMixer *mixer)
{
  WoprPlayOptions options = wopr_command_get_options (update);

  for (guint i = 0; i < WOPR_N_PLAY_PARAMETERS; i++)
    if (!isnan (options.parameters.all[i]))
      change_value (play, i, options.parameters.all[i], options.fade_s, mixer);
  for (guint i = 0; i < update->n_assignments; i++) {
    const WoprAssignment *arg = &update->assignments[i];

    if (arg->target == WOPR_TARGET_ARG) {
      change_value (play, WOPR_N_PLAY_PARAMETERS + arg->index, arg->value,
          play->cue->args[arg->index].takes_words ? 0 : options.fade_s, mixer);
      play->has_new_args = TRUE;
    }
  }
  if (!isnan (options.paused))
    play->is_asked_to_pause = wopr_is_true (options.paused);
  play->is_updated = TRUE;
  return !isnan (options.paused) || !isnan (options.parameters.pitch) || play->moving != 0 ||
      (play->has_new_args && (play->cue->position_varies || isfinite (play->end_s)));
}

static gdouble
find_progress (const WoprTransition *transition, gdouble time_s)
{
  return CLAMP ((time_s - transition->start_s) / transition->length_s, 0, 1);
}

static gdouble
find_end_of_block_s (const WoprPlay *play, const WoprClock *clock)
{
  return wopr_play_time_s (play, clock, clock->block_start + clock->block_frames);
}

void
wopr_play_step_transitions (WoprPlay *play, const WoprMixer *mixer)
{
  gdouble time_s = find_end_of_block_s (play, mixer->clock);

  play->has_fading_args = play->moving >> WOPR_N_PLAY_PARAMETERS != 0;
  play->has_new_args |= play->has_fading_args;
  for (guint64 left = play->moving; left != 0; left &= left - 1) {
    guint index = __builtin_ctzll (left);
    const WoprTransition *transition = &play->transitions[index];
    gdouble progress = find_progress (transition, time_s);

    *find_value (play, index) = transition->from * (1 - progress) + transition->to * progress;
    if (progress == 1)
      play->moving &= ~((guint64) 1 << index);
  }
}

static gdouble
find_fade_out_level (const WoprPlay *play, gdouble time_s)
{
  gdouble progress;

  if (play->fade_out.length_s == 0)
    return 1;
  progress = find_progress (&play->fade_out, time_s);
  return play->fade_out.from *
      (1 - (play->fades_straight ? progress : wopr_raised_cosine (progress)));
}

/* What its fades and its pause leave of it at the end of the block. */
static gdouble
step_level (WoprPlay *play, const WoprClock *clock)
{
  gdouble time_s, level;

  play->is_steady = play->fade_out.length_s == 0 && play->fade_in.length_s == 0 &&
      play->pause.depth == 0 && play->moving == 0;
  if (play->is_steady)
    return 1;
  time_s = find_end_of_block_s (play, clock);
  level = find_fade_out_level (play, time_s) * wopr_pause_get_gain (&play->pause);
  if (play->fade_in.length_s == 0)
    return level;
  level *= find_progress (&play->fade_in, time_s);
  if (time_s >= play->fade_in.start_s + play->fade_in.length_s)
    play->fade_in.length_s = 0;
  return level;
}

static inline gdouble
glide (WoprPlay *play, WoprSmoother *smoother)
{
  if (!wopr_smoother_snap_if_near (smoother)) {
    wopr_smoother_move (smoother, play->share);
    play->is_steady = FALSE;
  }
  return smoother->value;
}

static void
step_tuning (WoprPlay *play, const WoprMixer *mixer, gboolean must_retune)
{
  gdouble doppler_error;

  must_retune |=
      wopr_smoother_is_moving (&play->log_speed) || play->tuned_speed != play->log_speed.value;
  play->tuned_speed = glide (play, &play->log_speed);
  doppler_error = fabs (glide (play, &play->log_doppler) - play->tuned_doppler);
  if (must_retune ||
      doppler_error > (wopr_smoother_is_moving (&play->log_doppler) ? DOPPLER_STEP_OCTAVES : 0))
    wopr_voice_group_set_speed (play->group, find_speed (play, mixer));
}

static void
step_fader (WoprPlay *play, WoprFader *fader, guint n_planes, gdouble level)
{
  gdouble pole = glide (play, &play->pole);

  /* A low-pass that was off has no state, so it first runs for a block in which it does nothing. */
  if (G_UNLIKELY (fader->pole == 0 && pole > MIN_POLE && !play->is_silent)) {
    pole = MIN_POLE;
    play->is_steady = FALSE;
  }
  fader->pole = (gfloat) pole;
  if (play->samples != NULL)
    fader->narrowing = (gfloat) glide (play, &play->narrowing);
  fader->to.send = (gfloat) (glide (play, &play->send) * level);
  play->is_silent = play->send.value == 0;
  for (guint plane = 0; plane < n_planes; plane++) {
    fader->to.planes[plane] = (gfloat) (glide (play, &play->gains[plane]) * level);
    play->is_silent &= play->gains[plane].value == 0;
  }
}

static gdouble
next_step (const WoprPlay *play, const WoprSmoother *smoother)
{
  return (smoother->target - smoother->value) * play->share;
}

static void
leave_glide_to_fader (WoprPlay *play, WoprFader *fader, guint n_planes)
{
  gdouble steps_a_block =
      MAX (fabs (next_step (play, &play->log_doppler)) * (1 / DOPPLER_STEP_OCTAVES),
          fabs (play->pole.value + next_step (play, &play->pole) - fader->pole) * (1 / POLE_STEP));

  if (steps_a_block > 0.5 || wopr_play_is_virtual (play) ||
      wopr_smoother_is_moving (&play->log_speed) ||
      (play->samples != NULL && wopr_smoother_is_moving (&play->narrowing)))
    return;
  play->steps_to_skip = (guint) (1 / MAX (steps_a_block, 1.0 / MAX_SKIPPED_STEPS));
  fader->glides = TRUE;
  fader->step_decay = (gfloat) (1 - play->share);
  fader->step.send = (gfloat) next_step (play, &play->send);
  for (guint plane = 0; plane < n_planes; plane++)
    fader->step.planes[plane] = (gfloat) next_step (play, &play->gains[plane]);
}

/* FALSE if it holds its place through this block. */
static gboolean
step_pause (WoprPlay *play, const WoprClock *clock)
{
  gdouble step_s = wopr_clock_seconds (clock, clock->block_frames);

  play->is_frozen = wopr_pause_is_frozen (&play->pause, play->is_paused);
  wopr_pause_step (&play->pause, play->is_paused, step_s);
  if (play->is_frozen) {
    wopr_voice_group_suspend (play->group);
    play->paused_s += step_s;
  } else {
    wopr_voice_group_resume (play->group);
  }
  return !play->is_frozen;
}

/* Nobody heard it move while it was parked. It glides up only if it is now to be heard. */
static void
catch_up (WoprPlay *play, const WoprMixer *mixer)
{
  snap_tuning (play);
  if (wopr_play_is_virtual (play) &&
      (play->audibility != WOPR_ON_MUTED_BUS || !wopr_bus_set_has (mixer->buses.heard, play->bus)))
    snap_gains (play, mixer->n_planes);
  play->was_parked = FALSE;
}

void
wopr_play_step (WoprPlay *play, const WoprMixer *mixer)
{
  gboolean must_retune = play->was_parked || play->pause.depth > 0 ||
      wopr_bus_set_has (mixer->buses.repitched, play->bus);
  gboolean has_no_fade;
  WoprFader *fader;
  gdouble level;

  make_up_skipped_steps (play, mixer->n_planes);
  if ((play->is_paused || play->pause.depth > 0) && !step_pause (play, mixer->clock))
    return;
  if (play->was_parked)
    catch_up (play, mixer);
  level = step_level (play, mixer->clock);
  has_no_fade = play->is_steady;
  step_tuning (play, mixer, must_retune);
  fader = wopr_voice_group_move_fader (play->group);
  step_fader (play, fader, mixer->n_planes, level);
  if (has_no_fade && !play->is_steady)
    leave_glide_to_fader (play, fader, mixer->n_planes);
}

void
wopr_play_fade_out (WoprPlay *play, gdouble from_s, gdouble length_s, gboolean is_straight)
{
  const WoprTransition *fade = &play->fade_out;

  if (fade->length_s > 0 &&
      (fade->start_s + fade->length_s <= from_s + length_s || !play->fades_straight))
    return;
  play->fade_out = (WoprTransition){find_fade_out_level (play, from_s), 0, from_s, length_s};
  play->fades_straight = is_straight;
  play->is_steady = FALSE;
}

gboolean
wopr_play_has_faded (const WoprPlay *play, gdouble time_s)
{
  return play->fade_out.length_s > 0 && find_progress (&play->fade_out, time_s) > 1 - 1e-6;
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
  play->full_level_s =
      play->fade_in.start_s + MAX (rise_s / exp2 (play->log_speed.value), play->fade_in.length_s);
}

static WoprPlayInputs
present_inputs (const WoprPlay *play)
{
  WoprPlayInputs now = play->origin.inputs;

  now.args = play->args;
  now.world.params = play->instance->params;
  now.world.root_hz = play->instance->mix.root_hz;
  return now;
}

gboolean
wopr_play_plan_repeat (WoprPlay *play, WoprPlanner *planner, guint index, const WoprWorld *clock,
    WoprRandom *random, WoprPlan *plan)
{
  WoprPlayInputs now = present_inputs (play);

  now.world.time_s = clock->time_s;
  now.world.beat = clock->beat;
  now.world.tempo_bpm = clock->tempo_bpm;
  now.world.bar = clock->bar;
  return wopr_planner_repeat (
      planner, play->cue, &play->origin.inputs, &now, play->origin.random, index, random, plan);
}

WoprPlan
wopr_play_revise (WoprPlay *play, WoprPlanner *planner)
{
  WoprPlayInputs now = present_inputs (play);
  WoprPlan plan;

  wopr_planner_revise (
      planner, play->cue, &play->origin.inputs, &now, play->origin.random, &play->values, &plan);
  /* A fade is a glide already, and what was put off while it was parked is not heard to glide. */
  wopr_voice_group_retune (
      play->group, plan.voices, play->has_fading_args ? WOPR_MIN_SMOOTH_S : smooth_s (play));
  if (play->was_parked)
    wopr_voice_group_snap (play->group);
  play->has_new_args = play->has_fading_args = FALSE;
  wopr_repeats_follow (&play->repeats, &plan, wopr_voice_group_get_age_s (play->group));
  return plan;
}
