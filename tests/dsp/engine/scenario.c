#include "tests/dsp/engine/scenario.h"

#include "dsp/cue/engine/engine.h"
#include "dsp/cue/engine/script.h"
#include "dsp/hum/hum.h"
#include "tests/support/bursts.h"
#include "tests/support/heap.h"

#define SEED 7

extern const unsigned char everything_design[];

#define WATCHED(scenario, call) \
  G_STMT_START \
  { \
    guint before = heap_calls (); \
    call; \
    (scenario)->heap_calls += heap_calls () - before; \
  } \
  G_STMT_END

/* Room for more of the scenario. */
static gfloat *
extend (Scenario *scenario, gdouble seconds, guint *frames)
{
  guint used = scenario->samples->len;

  *frames = (guint) (seconds * scenario->rate);
  g_array_set_size (scenario->samples, used + *frames * scenario->channels);
  return &g_array_index (scenario->samples, gfloat, used);
}

static void
count_burst (const WoprHumBurstNotification *burst, gpointer scenario)
{
  ((Scenario *) scenario)->n_started++;
}

static void
hear_hum (Scenario *scenario, WoprHum *hum, gdouble seconds)
{
  guint frames;
  gfloat *out = extend (scenario, seconds, &frames);

  WATCHED (scenario, wopr_hum_render (hum, out, frames));
}

static void
render_hum (Scenario *scenario)
{
  g_autoptr (WoprHumProfile) profile = wopr_hum_profile_machine (WOPR_HUM_MACHINE_WOPR);
  WoprHumSettings settings = wopr_hum_settings_default ();
  WoprLayout layout = wopr_layout_ring (scenario->channels);
  g_autoptr (WoprHum) hum = wopr_hum_new (profile, &settings, SEED, scenario->rate, &layout);

  wopr_hum_watch_bursts (hum, count_burst, scenario);
  hear_hum (scenario, hum, 2);

  /* Each option in turn goes a third of the way to its far end, and each switch is thrown. */
  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    const WoprOption *option = &wopr_hum_options[i];
    WoprHumSettings moved = settings;
    gdouble *value = wopr_option_value (option, &moved);
    gdouble far = *value - option->min > option->max - *value ? option->min : option->max;

    *value = option->is_switch ? far : *value + (far - *value) / 3;
    WATCHED (scenario, wopr_hum_set (hum, &moved));
    WATCHED (scenario, wopr_hum_fire_burst (hum, BURST_NOW (WOPR_HUM_ANY_BURST)));
    hear_hum (scenario, hum, 0.07);
  }

  settings.hiss = 1;
  WATCHED (scenario, wopr_hum_seek (hum, (guint64) 1000 * 3600 * scenario->rate));
  WATCHED (scenario, wopr_hum_set (hum, &settings));
  hear_hum (scenario, hum, 1);
}

static void
count_play (const WoprNotification *notification, gpointer scenario)
{
  ((Scenario *) scenario)->n_started += notification->kind == WOPR_NOTIFY_STARTED;
}

/* Gives how many frames short of `seconds` the sound ended. */
static guint
hear_script (Scenario *scenario, WoprEngine *engine, const WoprDesign *design, const gchar *script,
    gdouble seconds)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) commands =
      wopr_script_parse (script, WOPR_ORIGIN_EVENT, WOPR_RESERVED_COMMANDS, &error);
  guint frames, rendered;
  gfloat *out = extend (scenario, seconds, &frames);

  g_assert_no_error (error);
  g_assert (commands != NULL);
  wopr_script_bind (commands, design, &error);
  g_assert_no_error (error);
  g_ptr_array_set_free_func (commands, NULL);
  for (guint i = 0; i < commands->len; i++)
    WATCHED (scenario, wopr_engine_submit (engine, commands->pdata[i]));
  WATCHED (scenario, rendered = wopr_engine_render (engine, out, frames));
  WATCHED (scenario, wopr_engine_flush (engine));
  return frames - rendered;
}

static void
play_everything (Scenario *scenario, WoprEngine *engine, const WoprDesign *design, WoprBank *bank)
{
  hear_script (scenario, engine, design,
      "voices; coin,at=0.05; coin,at=0.06,combo=2; coin,at=0.07,combo=3,pan=-1;"
      "steps,at=0.1,x=80,y=20; steps,at=0.15,stuff=jars,quantize=1; explosion,at=0.2,pitch=0.7;"
      "door,at=0.25; explosion,at=0.3; voices,at=0.3,x=1e6; voices,at=0.35,pitch=2",
      0.4);
  hear_script (scenario, engine, design,
      "engine,tag=car; engine,rpm=900,x=-60; update,at=0.05,tag=car,rpm=5000,gain=0.5;"
      "set,at=0.1,intensity=1,mix.space=0.9; update,at=0.15,cue=engine,pitch=1.5,x=40;"
      "set,at=0.2,listener-x=30,listener-angle=90,sfx-volume=0.6; duck,at=0.25,to=0.2,hold=0.05;"
      "stop,at=0.3,tag=car; door,at=0.38",
      0.4);

  /* The door's sample is dropped as it sounds, and then wanted again. */
  wopr_bank_drop (bank, wopr_design_find_sound (design, "creak"));
  hear_script (scenario, engine, design, "door,at=0.15", 0.2);

  /* More than the mix has voices for. */
  for (guint i = 0; i < 30; i++)
    hear_script (scenario, engine, design, "voices,gain=0.3", 0.001);
}

static void
render_cues (Scenario *scenario)
{
  const gchar *text = (const gchar *) everything_design;
  g_autoptr (WoprDesign) design =
      wopr_design_load_text ("everything", text, strlen (text), NULL, NULL);
  g_autoptr (WoprBank) bank = wopr_bank_new (design, SEED, scenario->rate, NULL);
  g_autoptr (WoprDesign) next_design = wopr_design_builtin ();
  g_autoptr (WoprBank) next_bank = wopr_bank_new (next_design, SEED, scenario->rate, NULL);
  WoprInstance *next = wopr_instance_new (next_bank);
  WoprWorker worker;
  WoprLayout layout = wopr_layout_ring (scenario->channels);
  WoprEngine *engine = wopr_engine_new (wopr_instance_new (bank),
      &(WoprEngineSetup){.worker = &worker, .notify = count_play, .user_data = scenario});

  wopr_worker_init (&worker);
  wopr_worker_start (&worker);
  wopr_engine_set_layout (engine, &layout);
  play_everything (scenario, engine, design, bank);
  WATCHED (scenario, wopr_engine_fast_forward (engine, wopr_engine_get_frame (engine) + 999));
  WATCHED (
      scenario, wopr_engine_skip (engine, wopr_engine_get_frame (engine) + 60 * scenario->rate));

  /* The second engine is still held, and keeps the old design. */
  WATCHED (scenario, wopr_engine_swap (engine, next));
  hear_script (scenario, engine, next_design, "crash; coin,at=0.1; stop,at=0.2,cue=engine", 0.5);
  for (guint i = 0; i < next_design->n_cues; i++)
    hear_script (scenario, engine, next_design, next_design->cues[i].name, 0.04);

  /* Long enough for the old design's music to fade, and its instance to be retired. */
  WATCHED (scenario, wopr_engine_render (engine, NULL, 6 * scenario->rate));

  wopr_engine_submit (engine, wopr_command_new (WOPR_COMMAND_STOP, WOPR_ORIGIN_ACTION, NULL));
  wopr_engine_set_finite (engine, TRUE);
  for (guint seconds = 0; hear_script (scenario, engine, next_design, "", 1) == 0; seconds++)
    g_assert_cmpuint (seconds, <, 30);
  wopr_engine_free (engine);
  wopr_worker_clear (&worker);
}

const ScenarioPlan scenario_plans[N_SCENARIO_PLANS] = {
    {"hum-48k", render_hum, 48000, 2},
    {"hum-8k-mono", render_hum, 8000, 1},
    {"hum-96k", render_hum, 96000, 2},
    {"cues-48k", render_cues, 48000, 2},
    {"cues-8k-mono", render_cues, 8000, 1},
    {"cues-44k", render_cues, 44100, 2},
};

Scenario
scenario_render (const ScenarioPlan *plan)
{
  Scenario scenario = {
      plan->rate, plan->channels, g_array_new (FALSE, TRUE, sizeof (gfloat)), 0, 0};

  plan->render (&scenario);
  g_assert_cmpuint (scenario.n_started, >, 20);
  g_assert_cmpfloat (signal_rms (scenario_signal (&scenario)), >, 0.01);
  return scenario;
}

void
scenario_clear (Scenario *scenario)
{
  g_array_unref (scenario->samples);
}

Signal
scenario_signal (const Scenario *scenario)
{
  return (Signal){
      (const gfloat *) scenario->samples->data, scenario->samples->len, 1, scenario->rate};
}
