#include "tests/fuzz/exercise.h"

#include "dsp/cue/design/section.h"
#include "dsp/cue/engine/engine.h"

#define CHUNK_FRAMES 250
#define CHUNKS_PER_PHASE 3
#define CUES_PLAYED 4

/* A design may ask for any amount of honest work, which is no fault. Past this it is cut short. */
#define MAX_AWAITED_BANK_FRAMES 30000

WoprRandom
dice_for_input (const guint8 *data, gsize size)
{
  guint64 key = 0;

  for (gsize i = 0; i < size; i++)
    key = wopr_hash (key, data[i]);
  return wopr_random_from_seed (key);
}

guint
dice_roll (WoprRandom *dice, guint sides)
{
  return (guint) (wopr_random_next (dice) * sides);
}

guint
dice_rate (WoprRandom *dice)
{
  static const guint rates[] = {8000, 8000, 8009, 11025, 22050, 44100, 48000, 384000};

  return rates[dice_roll (dice, G_N_ELEMENTS (rates))];
}

WoprLayout
dice_layout (WoprRandom *dice)
{
  static const guint channels[] = {1, 2, 2, 2, 3, 6, WOPR_MAX_CHANNELS};

  return wopr_layout_ring (channels[dice_roll (dice, G_N_ELEMENTS (channels))]);
}

static gdouble
dice_number (WoprRandom *dice)
{
  static const gdouble numbers[] = {0, 1, -1, 0.5, 3, 440, 1e-300, 1e5, -1e9, 1e308};

  return numbers[dice_roll (dice, G_N_ELEMENTS (numbers))];
}

void
assert_bounded (const gfloat *samples, gsize count, gfloat limit)
{
  for (gsize i = 0; i < count; i++)
    if (!(fabsf (samples[i]) <= limit))
      g_error ("Sample %" G_GSIZE_FORMAT " is %g", i, samples[i]);
}

static void
render_phase (WoprEngine *engine, WoprRandom *dice, gint64 deadline_us)
{
  WoprLayout layout = dice_layout (dice);
  gfloat out[WOPR_MAX_CHANNELS * CHUNK_FRAMES];

  wopr_engine_set_layout (engine, &layout);
  for (guint i = 0; i < CHUNKS_PER_PHASE && g_get_monotonic_time () < deadline_us; i++)
    assert_bounded (
        out, (gsize) layout.n_channels * wopr_engine_render (engine, out, CHUNK_FRAMES), 1);
}

static void
submit_for_cue (WoprEngine *engine, WoprCommandKind kind, const WoprCue *cue, WoprRandom *dice)
{
  static const gchar *const options[] = {"x", "y", "z", "vx", "vy", "vz", "fade", "paused"};
  static const gdouble pitches[] = {1, 1, WOPR_MIN_PITCH, WOPR_MAX_PITCH};
  WoprCommand *command = wopr_command_new (kind, WOPR_ORIGIN_EVENT, cue->name);

  command->parameters.pitch = pitches[dice_roll (dice, G_N_ELEMENTS (pitches))];
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (dice_roll (dice, 8) == 0)
      wopr_command_set (command, options[i], NULL, dice_number (dice), NULL);
  for (guint i = 0; i < cue->n_args; i++)
    if (!cue->args[i].takes_words && dice_roll (dice, 2))
      wopr_command_set (command, cue->args[i].name, NULL, dice_number (dice), NULL);
  wopr_engine_submit (engine, command);
}

static void
move_params (WoprEngine *engine, const WoprDesign *design, WoprRandom *dice)
{
  WoprCommand *set = wopr_command_new (WOPR_COMMAND_SET, WOPR_ORIGIN_EVENT, NULL);

  for (guint i = 0; i < design->n_params; i++)
    wopr_command_set (set, design->params[i].name, NULL, dice_number (dice), NULL);
  wopr_engine_submit (engine, set);
}

static void
use_bus (WoprEngine *engine, const WoprDesign *design, WoprRandom *dice)
{
  WoprCommandKind kind =
      WOPR_FIRST_BUS_COMMAND + dice_roll (dice, WOPR_N_COMMAND_KINDS - WOPR_FIRST_BUS_COMMAND);
  WoprCommand *command = wopr_command_new (kind, WOPR_ORIGIN_EVENT, NULL);

  command->bus_name = g_strdup (design->buses[dice_roll (dice, design->n_buses)].name);
  command->volume = dice_roll (dice, 3) / 2.0;
  command->fade_s = dice_roll (dice, 2) / 100.0;
  wopr_engine_submit (engine, command);
}

static void
set_section (WoprEngine *engine, const WoprDesign *design, WoprRandom *dice)
{
  WoprCommand *command = wopr_command_new (WOPR_COMMAND_SET_SECTION, WOPR_ORIGIN_EVENT, NULL);
  guint index = dice_roll (dice, design->music.n_sections + 1);

  command->section_name = g_strdup (
      index < design->music.n_sections ? design->music.sections[index].name : WOPR_NO_SECTION);
  command->when = (gint) dice_roll (dice, 4);
  wopr_engine_submit (engine, command);
}

static void
play_and_update (WoprEngine *engine, const WoprDesign *design, WoprRandom *dice, gint64 deadline_us)
{
  guint first = dice_roll (dice, design->n_cues);

  for (guint kind = WOPR_COMMAND_PLAY; kind <= WOPR_COMMAND_UPDATE; kind++) {
    for (guint i = 0; i < MIN (design->n_cues, CUES_PLAYED); i++)
      submit_for_cue (engine, kind, &design->cues[(first + i) % design->n_cues], dice);
    move_params (engine, design, dice);
    render_phase (engine, dice, deadline_us);
    use_bus (engine, design, dice);
    set_section (engine, design, dice);

    /* On to the music's next tick, and to whatever a script has for later. */
    wopr_engine_skip (engine, wopr_engine_get_frame (engine) * 50);
  }
}

static gboolean
has_small_bank (const WoprDesign *design, guint rate)
{
  gdouble frames = 0;

  for (guint i = 0; i < design->bank.n_sounds; i++)
    frames += design->bank.sounds[i].duration_s * design->bank.sounds[i].variants * rate;
  return frames <= MAX_AWAITED_BANK_FRAMES;
}

void
exercise_design (WoprDesign *design, GPtrArray *commands, WoprRandom *dice)
{
  guint rate = dice_rate (dice), second_rate = dice_rate (dice);
  gint64 deadline_us = g_get_monotonic_time () + patience_us;
  g_autoptr (WoprBank) bank = wopr_bank_new (design, 0, rate, NULL);
  g_autoptr (WoprBank) second_bank = NULL;
  g_autoptr (WoprEngine) engine = NULL;

  if (bank == NULL)
    return;
  engine = wopr_engine_new (wopr_instance_new (bank),
      &(WoprEngineSetup){.is_live = !has_small_bank (design, MAX (rate, second_rate))});
  wopr_engine_set_seed (engine, dice->state);
  if (commands != NULL) {
    wopr_engine_submit_script (engine, commands);
    render_phase (engine, dice, deadline_us);
  }
  play_and_update (engine, design, dice, deadline_us);

  second_bank = dice_roll (dice, 4) == 0 ? wopr_bank_new (design, 0, second_rate, NULL) : NULL;
  if (second_bank != NULL)
    wopr_engine_set_rate (engine, wopr_instance_new (second_bank),
        wopr_engine_get_frame (engine) * second_rate / rate);
  else if (design->music.n_sections > 0)
    wopr_engine_swap (engine, wopr_instance_new (bank));
  render_phase (engine, dice, deadline_us);
  wopr_engine_submit (engine, wopr_command_new (WOPR_COMMAND_STOP, WOPR_ORIGIN_ACTION, NULL));
  render_phase (engine, dice, deadline_us);
}
