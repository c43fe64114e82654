#include "dsp/cue/engine/mixer.h"

#include "dsp/cue/mix/plane.h"

/* Of the buses, a few taps of space and the master. */
#define OPERATIONS_PER_FRAME 20

static void
override_mix (WoprMix *mix, const WoprMix *overrides)
{
  for (const WoprOption *number = wopr_mix_numbers; number->name != NULL; number++)
    if (!isnan (*wopr_option_value (number, overrides)))
      *wopr_option_value (number, mix) = *wopr_option_value (number, overrides);
}

/* Sets every target to what the design, the controls and set-param now say. */
static void
apply_settings (WoprMixer *mixer, gdouble time_s)
{
  const gdouble *controls = mixer->controls;
  const WoprMix *mix = &mixer->instance->mix;
  WoprInstance *instance = mixer->instance;
  gdouble angle = fmod (controls[WOPR_CONTROL_LISTENER_ANGLE], 360) * (G_PI / 180);

  do {
    override_mix (&instance->mix, &mixer->overrides);
    instance->space_level.target = instance->mix.space;
  } while ((instance = instance->older) != NULL);
  wopr_tempo_change (&mixer->tempo, time_s, mix->tempo_bpm);
  mixer->buses.levels[WOPR_BUS_EFFECTS].target = mix->sfx * controls[WOPR_CONTROL_SFX_VOLUME];
  mixer->buses.levels[WOPR_BUS_MUSIC].target = mix->music * controls[WOPR_CONTROL_MUSIC_VOLUME];
  mixer->master.master.target = mix->master;
  mixer->master.width.target = controls[WOPR_CONTROL_WIDTH];
  mixer->master.level.target = wopr_db_to_gain (controls[WOPR_CONTROL_LEVEL]);
  wopr_master_set_chain (&mixer->master, &mixer->instance->design->chain);
  if (!mixer->has_begun) {
    wopr_smoother_snap (&mixer->instance->space_level);
    wopr_buses_snap (&mixer->buses);
    wopr_master_snap (&mixer->master);
  }

  mixer->listener = (WoprListener){controls[WOPR_CONTROL_LISTENER_X],
      controls[WOPR_CONTROL_LISTENER_Y], cos (angle), sin (angle)};
  mixer->placement_version++;
}

void
wopr_mixer_init (
    WoprMixer *mixer, const WoprClock *clock, WoprInstance *instance, const gdouble *controls)
{
  *mixer = (WoprMixer){.clock = clock, .n_planes = WOPR_FRONT_PAIR, .instance = instance};
  for (guint i = 0; i < WOPR_N_CONTROLS; i++)
    mixer->controls[i] = controls != NULL ? controls[i] : wopr_controls[i].initial;
  for (const WoprOption *number = wopr_mix_numbers; number->name != NULL; number++)
    *wopr_option_value (number, &mixer->overrides) = NAN;
  wopr_history_init (&mixer->history);
  wopr_buses_init (&mixer->buses);
  wopr_master_set_rate (&mixer->master, clock->rate, clock->block_frames);
  apply_settings (mixer, 0);
}

void
wopr_mixer_clear (WoprMixer *mixer)
{
  wopr_instance_free_later (mixer->instance);
  wopr_instance_free_later (mixer->retired);
  wopr_history_clear (&mixer->history);
}

void
wopr_mixer_set_control (WoprMixer *mixer, WoprControl control, gdouble value)
{
  mixer->controls[control] = value;
  apply_settings (mixer, wopr_clock_now_s (mixer->clock));
}

/* TRUE if that changes it. It goes by name, for older designs' plays and for designs to come. */
static gboolean
set_param (WoprMixer *mixer, const WoprAssignment *setting)
{
  gboolean has_changed = FALSE;

  wopr_history_get (&mixer->history, setting->name)->value = setting->value;
  for (WoprInstance *instance = mixer->instance; instance != NULL; instance = instance->older) {
    gint index = wopr_design_find_param (instance->design, setting->name);

    if (index >= 0 && instance->params[index] != setting->value) {
      instance->params[index] = setting->value;
      has_changed = TRUE;
    }
  }
  return has_changed;
}

void
wopr_mixer_set (WoprMixer *mixer, const WoprCommand *command, gdouble time_s)
{
  gboolean moves_settings = FALSE, moves_params = FALSE;

  for (guint i = 0; i < command->n_assignments; i++) {
    const WoprAssignment *setting = &command->assignments[i];

    if (setting->target == WOPR_TARGET_CONTROL) {
      mixer->controls[setting->index] = setting->value;
      moves_settings = TRUE;
    } else if (setting->target == WOPR_TARGET_MIX) {
      *wopr_option_value (&wopr_mix_numbers[setting->index], &mixer->overrides) = setting->value;
      moves_settings = moves_params = TRUE;
    } else if (setting->target == WOPR_TARGET_PARAM) {
      moves_params |= set_param (mixer, setting);
    }
  }
  if (moves_params) {
    wopr_music_inputs_changed (mixer->instance->music);
    mixer->params_version++;
  }
  if (moves_settings)
    apply_settings (mixer, time_s);
}

static void
carry_params (WoprMixer *mixer, WoprInstance *instance, const WoprInstance *older)
{
  for (guint i = 0; i < instance->design->n_params; i++) {
    const gchar *name = instance->design->params[i].name;
    gdouble set = wopr_history_get (&mixer->history, name)->value;
    gint index = wopr_design_find_param (older->design, name);

    if (!isnan (set))
      instance->params[i] = set;
    else if (index >= 0)
      instance->params[i] = older->params[index];
  }
}

void
wopr_mixer_swap (WoprMixer *mixer, WoprInstance *instance)
{
  WoprInstance *older = mixer->instance;

  if (mixer->has_begun || older->n_plays > 0 || older->older != NULL) {
    carry_params (mixer, instance, older);
    wopr_instance_replace (instance, older);
  } else {
    /* Nothing has sounded, so there is nothing to keep: it is as if this design had come first. */
    older->older = mixer->retired;
    mixer->retired = older;
  }
  mixer->instance = instance;
  apply_settings (mixer, wopr_clock_now_s (mixer->clock));
}

void
wopr_mixer_follow_rate (WoprMixer *mixer, WoprInstance *instance)
{
  wopr_instance_carry_on (instance, mixer->instance, mixer->clock);
  mixer->instance = instance;
  wopr_instance_retire_older (instance, &mixer->retired);
  wopr_master_set_rate (&mixer->master, mixer->clock->rate, mixer->clock->block_frames);
  apply_settings (mixer, wopr_clock_now_s (mixer->clock));
}

void
wopr_mixer_begin_block (WoprMixer *mixer)
{
  const WoprClock *clock = mixer->clock;

  mixer->has_begun = TRUE;
  wopr_buses_begin_block (
      &mixer->buses, wopr_clock_now_s (clock), wopr_clock_seconds (clock, clock->block_frames));
}

gfloat
wopr_mixer_end_block (WoprMixer *mixer, gfloat *out, guint64 *work)
{
  const WoprClock *clock = mixer->clock;
  WoprBlock *sum;

  *work += clock->block_frames * OPERATIONS_PER_FRAME +
      wopr_instance_render_music (mixer->instance, clock, &mixer->buses, mixer->n_planes);
  sum = wopr_buses_sum (&mixer->buses, mixer->n_planes, clock->block_frames);
  wopr_instance_render_space (mixer->instance, clock, sum);
  wopr_instance_retire_older (mixer->instance, &mixer->retired);
  return wopr_master_render (&mixer->master, sum, mixer->n_planes, out);
}
