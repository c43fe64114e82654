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

static void
snap_until_begun (WoprMixer *mixer)
{
  if (!mixer->has_begun)
    wopr_buses_snap (&mixer->buses);
}

static void
evaluate_buses (WoprMixer *mixer)
{
  mixer->work +=
      wopr_buses_evaluate (&mixer->buses, &mixer->instance->mix, mixer->instance->params);
  snap_until_begun (mixer);
}

static void
place_listener (WoprMixer *mixer)
{
  const gdouble *controls = mixer->controls;
  gdouble angle = fmod (controls[WOPR_CONTROL_LISTENER_ANGLE], 360) * (G_PI / 180);

  mixer->listener = (WoprListener){controls[WOPR_CONTROL_LISTENER_X],
      controls[WOPR_CONTROL_LISTENER_Y], controls[WOPR_CONTROL_LISTENER_Z],
      controls[WOPR_CONTROL_LISTENER_VX], controls[WOPR_CONTROL_LISTENER_VY],
      controls[WOPR_CONTROL_LISTENER_VZ], cos (angle), sin (angle)};
  mixer->placement_version++;
}

/* Sets every target to what the design, the controls and set-param now say. */
static void
apply_settings (WoprMixer *mixer, gdouble time_s)
{
  const gdouble *controls = mixer->controls;
  const WoprMix *mix = &mixer->instance->mix;
  WoprInstance *instance = mixer->instance;

  do {
    override_mix (&instance->mix, &mixer->overrides);
    instance->space_level.target = instance->mix.space;
  } while ((instance = instance->older) != NULL);
  wopr_tempo_change (
      &mixer->tempo, wopr_mixer_beat_time_s (mixer, time_s), wopr_mixer_get_bpm (mixer));
  mixer->master.master.target = mix->master;
  mixer->master.width.target = controls[WOPR_CONTROL_WIDTH];
  mixer->master.level.target = wopr_db_to_gain (controls[WOPR_CONTROL_LEVEL]);
  wopr_master_set_chain (&mixer->master, &mixer->instance->design->chain);
  if (!mixer->has_begun) {
    wopr_smoother_snap (&mixer->instance->space_level);
    wopr_master_snap (&mixer->master);
  }
  evaluate_buses (mixer);
  place_listener (mixer);
}

static void
adopt_instance (WoprMixer *mixer, WoprInstance *instance)
{
  const WoprClock *clock = mixer->clock;

  mixer->instance = instance;
  mixer->buses.format.rate = clock->rate;
  mixer->buses.format.frames = clock->block_frames;
  wopr_buses_set_design (&mixer->buses, instance->design, instance->reverbs, instance->params);
  memcpy (instance->buses, mixer->buses.numbers, sizeof instance->buses);
  /* So that every level is read again, as the new design numbers them. */
  mixer->buses.metered |= WOPR_BUS_BIT (WOPR_BUS_MASTER);
  apply_settings (mixer, wopr_clock_now_s (clock));
}

void
wopr_mixer_init (
    WoprMixer *mixer, const WoprClock *clock, WoprInstance *instance, const gdouble *controls)
{
  WoprLayout stereo = wopr_layout_ring (WOPR_STEREO);

  *mixer = (WoprMixer){.clock = clock, .tempo.meter = WOPR_DEFAULT_METER};
  for (guint i = 0; i < WOPR_N_CONTROLS; i++)
    mixer->controls[i] = controls != NULL ? controls[i] : wopr_controls[i].initial;
  for (const WoprOption *number = wopr_mix_numbers; number->name != NULL; number++)
    *wopr_option_value (number, &mixer->overrides) = NAN;
  wopr_history_init (&mixer->history);
  wopr_buses_init (&mixer->buses);
  wopr_master_set_rate (&mixer->master, clock->rate, clock->block_frames);
  wopr_mixer_set_layout (mixer, &stereo);
  adopt_instance (mixer, instance);
  wopr_mixer_set_volume (mixer, WOPR_BUS_SFX, mixer->controls[WOPR_CONTROL_SFX_VOLUME], 0);
  wopr_mixer_set_volume (mixer, WOPR_BUS_MUSIC, mixer->controls[WOPR_CONTROL_MUSIC_VOLUME], 0);
}

void
wopr_mixer_clear (WoprMixer *mixer)
{
  wopr_instance_free_later (mixer->instance);
  wopr_instance_free_later (mixer->retired);
  wopr_history_clear (&mixer->history);
  wopr_buses_clear (&mixer->buses);
}

void
wopr_mixer_set_layout (WoprMixer *mixer, const WoprLayout *layout)
{
  mixer->routing = wopr_routing_make (layout);
  mixer->n_planes = mixer->buses.format.n_planes = MAX (layout->n_channels, WOPR_FRONT_PAIR);
  mixer->buses.format.lfe_planes = mixer->routing.lfe_planes;
  mixer->placement_version++;
}

void
wopr_mixer_set_volume (WoprMixer *mixer, guint bus, gdouble volume, gdouble fade_s)
{
  wopr_buses_set_volume (&mixer->buses, bus, volume, fade_s);
  snap_until_begun (mixer);
}

void
wopr_mixer_set_paused (WoprMixer *mixer, guint bus, gboolean paused)
{
  wopr_buses_set_paused (&mixer->buses, bus, paused);
  snap_until_begun (mixer);
}

void
wopr_mixer_set_control (WoprMixer *mixer, WoprControl control, gdouble value)
{
  mixer->controls[control] = value;
  if (control >= WOPR_FIRST_LISTENER_CONTROL)
    place_listener (mixer);
  else if (control == WOPR_CONTROL_SFX_VOLUME)
    wopr_mixer_set_volume (mixer, WOPR_BUS_SFX, value, 0);
  else if (control == WOPR_CONTROL_MUSIC_VOLUME)
    wopr_mixer_set_volume (mixer, WOPR_BUS_MUSIC, value, 0);
  else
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
      wopr_mixer_set_control (mixer, setting->index, setting->value);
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
  else if (moves_params)
    evaluate_buses (mixer);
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
  adopt_instance (mixer, instance);
}

static guint64
convert_delay (const WoprMixer *mixer, guint64 frames)
{
  const WoprClock *clock = mixer->clock;

  return MIN (
      wopr_frame_at ((gdouble) frames / mixer->buses.format.rate, clock->rate), clock->block_start);
}

void
wopr_mixer_follow_rate (WoprMixer *mixer, WoprInstance *instance)
{
  mixer->beat_delay_frames = convert_delay (mixer, mixer->beat_delay_frames);
  mixer->music_delay_frames = convert_delay (mixer, mixer->music_delay_frames);
  wopr_instance_carry_on (instance, mixer->instance, mixer->clock);
  wopr_master_set_rate (&mixer->master, mixer->clock->rate, mixer->clock->block_frames);
  adopt_instance (mixer, instance);
  wopr_instance_retire_older (instance, &mixer->retired);
}

void
wopr_mixer_begin_block (WoprMixer *mixer)
{
  const WoprClock *clock = mixer->clock;

  mixer->has_begun = TRUE;
  wopr_buses_begin_block (
      &mixer->buses, wopr_clock_seconds (clock, clock->block_start - mixer->music_delay_frames));
}

gfloat
wopr_mixer_end_block (WoprMixer *mixer, gfloat *out)
{
  const WoprClock *clock = mixer->clock;
  WoprBuses *buses = &mixer->buses;
  guint64 slice = wopr_meter_slice_at (wopr_clock_now_s (clock));
  WoprBlock *sum;
  gfloat peak;

  mixer->work += clock->block_frames * OPERATIONS_PER_FRAME +
      wopr_instance_render_music (mixer->instance, clock, buses);
  sum = wopr_buses_sum (buses, slice, &mixer->work);
  wopr_instance_render_space (mixer->instance, clock, sum);
  wopr_buses_finish_master (buses, &mixer->work);
  wopr_instance_retire_older (mixer->instance, &mixer->retired);
  peak = wopr_master_render (&mixer->master, sum, mixer->n_planes, out);

  wopr_meter_add (&buses->all[WOPR_BUS_MASTER].meter, slice, peak);
  buses->metered |= WOPR_BUS_BIT (WOPR_BUS_MASTER);
  if (wopr_mixer_is_music_paused (mixer))
    mixer->beat_delay_frames += clock->block_frames;
  if (wopr_bus_set_has (buses->frozen, WOPR_BUS_MUSIC))
    mixer->music_delay_frames += clock->block_frames;
  return peak;
}

void
wopr_mixer_pass (WoprMixer *mixer, guint64 frames)
{
  if (!wopr_mixer_is_music_paused (mixer))
    return;
  mixer->beat_delay_frames += frames;
  mixer->music_delay_frames += frames;
}

guint
wopr_mixer_read_levels (WoprMixer *mixer, gfloat *peaks)
{
  const WoprClock *clock = mixer->clock;
  const WoprInstance *instance = mixer->instance;
  WoprBusSet metered = mixer->buses.metered;
  guint64 slice;

  if (metered == 0)
    return 0;
  slice = wopr_meter_slice_at (wopr_clock_seconds (
      clock, clock->block_start - MIN (clock->block_start, clock->block_frames)));
  mixer->buses.metered = 0;
  for (guint i = 0; i < instance->design->n_buses; i++) {
    guint bus = instance->buses[i];

    peaks[i] =
        wopr_bus_set_has (metered, bus) ? wopr_meter_read (&mixer->buses.all[bus].meter, slice) : 0;
    mixer->buses.metered |= peaks[i] > 0 ? WOPR_BUS_BIT (bus) : 0;
  }
  return instance->design->n_buses;
}
