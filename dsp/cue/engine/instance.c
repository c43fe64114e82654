#include "dsp/cue/engine/instance.h"

#include "dsp/hum/profile.h"
#include "dsp/text/lookup.h"

/* New layers rise over about a second; the old ones go a little sooner, to keep the sum clear. */
#define MUSIC_FADE_S 0.5
#define SPACE_GLIDE_S 0.02

/* A file that is saved many times a second would else pile up the music and echoes of every
 * version. Those of all but this many old instances fade at once. */
#define MAX_SLOW_FADES 4
#define QUICK_FADE_S 0.02

#define HUM_LAYER_BYTES (448 * 1024)
#define OTHER_LAYER_BYTES (64 * 1024)

static void
trim (gpointer data)
{
  WoprInstance *instance = data;

  if (g_atomic_int_get (&instance->is_superseded))
    wopr_bank_stop (instance->bank);
  else
    wopr_bank_update (instance->bank);
  if (g_atomic_int_get (&instance->is_silent)) {
    g_clear_pointer (&instance->music, wopr_music_free);
    g_clear_pointer (&instance->space, wopr_space_free);
  }
  for (guint i = 0; i < instance->design->n_buses; i++)
    if (g_atomic_int_get (&instance->reverbs[i].is_returned))
      g_clear_pointer (&instance->reverbs[i].reverb, wopr_reverb_free);
}

/* A room is the same at any seed, and in any design that has its name and decay. */
static WoprBusReverb *
make_reverbs (const WoprDesign *design, guint rate)
{
  WoprBusReverb *reverbs = g_new0 (WoprBusReverb, design->n_buses);

  for (guint i = 0; i < design->n_buses; i++) {
    const WoprBusSpec *bus = &design->buses[i];

    if (bus->reverb.wet != NULL)
      reverbs[i].reverb = wopr_reverb_new (
          bus->reverb.decay_s, bus->reverb.damping_hz, rate, wopr_hash_label (bus->name));
    else
      reverbs[i].is_returned = TRUE;
  }
  return reverbs;
}

WoprInstance *
wopr_instance_new (WoprBank *bank)
{
  const WoprBankKey *key = wopr_bank_get_key (bank);
  const WoprDesign *design = key->design;
  WoprInstance *instance = g_new (WoprInstance, 1);

  *instance = (WoprInstance){
      .design = design,
      .bank = wopr_bank_ref (bank),
      .streams = design->bank.n_streamed > 0 ? wopr_streams_new () : NULL,
      .music = wopr_music_new (
          design, key->seed, key->rate, wopr_clock_make (key->rate, 0).block_frames),
      .space = wopr_space_new (&design->space, key->rate),
      .reverbs = make_reverbs (design, key->rate),
      .n_music_plays = g_new0 (guint64, design->n_cues + 1),
      .last_variants = g_new (gint8, design->bank.n_sounds),
      .mix = design->mix,
      .music_share = {1, 1},
      .send_share = {1, 1},
      .space_level = {design->mix.space, design->mix.space},
      .trim_job = {.run = trim, .data = instance},
      .free_job = {.run = (WoprJobFunc) wopr_instance_free, .data = instance},
  };
  for (guint i = 0; i < design->bank.n_sounds; i++)
    instance->last_variants[i] = -1;
  for (guint i = 0; i < design->n_params; i++)
    instance->params[i] = design->params[i].initial;
  return instance;
}

void
wopr_instance_free (WoprInstance *instance)
{
  g_clear_pointer (&instance->music, wopr_music_free);
  g_clear_pointer (&instance->space, wopr_space_free);
  for (guint i = 0; i < instance->design->n_buses; i++)
    g_clear_pointer (&instance->reverbs[i].reverb, wopr_reverb_free);
  g_free (instance->reverbs);
  g_clear_pointer (&instance->streams, wopr_streams_free);
  wopr_bank_unref (instance->bank);
  g_free (instance->n_music_plays);
  g_free (instance->last_variants);
  g_free (instance);
}

/* The WOPR's echo runs at a low rate, and is within a hum's bytes. Another's may need the full. */
static gdouble
count_layer_bytes (const WoprLayerSpec *layer, guint rate)
{
  g_autoptr (WoprHumProfile) wopr = NULL;

  if (layer->kind != WOPR_LAYER_HUM)
    return OTHER_LAYER_BYTES;
  wopr = wopr_hum_profile_machine (WOPR_HUM_MACHINE_WOPR);
  if (layer->hum.profile == wopr || !wopr_hum_profile_has_burst (layer->hum.profile, NULL))
    return HUM_LAYER_BYTES;
  return HUM_LAYER_BYTES + WOPR_HUM_MAX_ECHO_DELAY_S * rate * WOPR_STEREO * sizeof (gfloat);
}

gdouble
wopr_instance_count_bytes (const WoprDesign *design, guint rate)
{
  gdouble bytes = 0;

  for (guint i = 0; i < design->music.n_layers; i++)
    bytes += count_layer_bytes (&design->music.layers[i], rate);
  for (guint i = 0; i < design->space.n_taps; i++)
    bytes += design->space.taps[i].delay_s * rate * sizeof (gfloat);
  for (guint i = 0; i < design->n_buses; i++)
    bytes += design->buses[i].reverb.wet != NULL ? (gdouble) wopr_reverb_count_bytes (rate) : 0;
  return bytes;
}

void
wopr_instance_trim_later (WoprInstance *instance)
{
  wopr_worker_post (instance->worker, &instance->trim_job);
}

void
wopr_instance_free_later (WoprInstance *instance)
{
  for (WoprInstance *older; instance != NULL; instance = older) {
    older = instance->older;
    wopr_worker_post (instance->worker, &instance->free_job);
  }
}

static void
supersede (WoprInstance *instance, WoprInstance *older)
{
  instance->older = older;
  g_atomic_int_set (&older->is_superseded, older->bank != instance->bank);
  wopr_instance_trim_later (older);
}

static void
silence (WoprInstance *instance)
{
  g_atomic_int_set (&instance->is_silent, TRUE);
  wopr_instance_trim_later (instance);
}

void
wopr_instance_replace (WoprInstance *instance, WoprInstance *older)
{
  older->music_share.target = 0;
  older->send_share.target = 0;
  instance->send_share.value = 0;
  supersede (instance, older);
}

void
wopr_instance_carry_on (WoprInstance *instance, WoprInstance *older, const WoprClock *clock)
{
  WoprMusic *unused = instance->music;

  memcpy (instance->params, older->params, sizeof instance->params);
  for (guint i = 0; i <= instance->design->n_cues; i++)
    instance->n_music_plays[i] = older->n_music_plays[i];
  for (guint i = 0; i < instance->design->bank.n_sounds; i++)
    instance->last_variants[i] = older->last_variants[i];
  instance->space_level = older->space_level;
  instance->music_share = older->music_share;

  instance->music = older->music;
  older->music = unused;
  wopr_music_set_rate (instance->music, clock->rate, clock->block_frames);
  wopr_space_carry_on (instance->space, older->space);
  supersede (instance, older);
  for (; older != NULL; older = older->older)
    silence (older);
}

static gboolean
has_music (const WoprInstance *instance)
{
  return (instance->music_share.value > 0 || instance->music_share.target > 0) &&
      wopr_music_is_sounding (instance->music);
}

typedef struct {
  const WoprInstance *instance;
  WoprBuses *buses;
  WoprRamp share;
} MusicOutputs;

static WoprLayerOutput
find_layer_output (guint design_bus, gpointer user_data)
{
  const MusicOutputs *outputs = user_data;
  WoprBuses *buses = outputs->buses;
  guint bus = outputs->instance->buses[design_bus];
  WoprRamp pause = buses->all[bus].pause_ramp;
  WoprLayerOutput output = {NULL, {outputs->share.from * pause.from, outputs->share.to * pause.to},
      wopr_bus_set_has (buses->frozen, bus)};

  if (wopr_bus_set_has (buses->heard, bus) && (output.level.from != 0 || output.level.to != 0))
    output.block = wopr_buses_get_block (buses, bus);
  return output;
}

guint
wopr_instance_render_music (WoprInstance *instance, const WoprClock *clock, WoprBuses *buses)
{
  gdouble step_s = wopr_clock_seconds (clock, clock->block_frames);
  guint work = 0;

  for (guint age = 0; instance != NULL; instance = instance->older, age++) {
    gboolean sounds = !instance->is_silent && has_music (instance);
    WoprRamp share = wopr_smoother_step (
        &instance->music_share, step_s, age <= MAX_SLOW_FADES ? MUSIC_FADE_S : QUICK_FADE_S);

    if (sounds)
      work += wopr_music_render (
          instance->music, find_layer_output, &(MusicOutputs){instance, buses, share});
  }
  return work;
}

void
wopr_instance_render_space (WoprInstance *instance, const WoprClock *clock, WoprBlock *block)
{
  gdouble step_s = wopr_clock_seconds (clock, clock->block_frames);

  for (guint age = 0; instance != NULL; instance = instance->older, age++) {
    if (age > MAX_SLOW_FADES)
      instance->space_level.target = 0;

    WoprRamp input = wopr_smoother_step (&instance->send_share, step_s, SPACE_GLIDE_S);
    WoprRamp output = wopr_smoother_step (&instance->space_level, step_s, SPACE_GLIDE_S);

    if (!instance->is_silent)
      wopr_space_render (instance->space, block, clock->block_frames, input, output);
  }
}

static gboolean
has_lent_reverb (const WoprInstance *instance)
{
  for (guint i = 0; i < instance->design->n_buses; i++)
    if (!g_atomic_int_get (&instance->reverbs[i].is_returned))
      return TRUE;
  return FALSE;
}

static gboolean
has_faded (const WoprInstance *older)
{
  return older->send_share.value == 0 && !has_lent_reverb (older) && !has_music (older) &&
      (older->space_level.value == 0 || !wopr_space_is_ringing (older->space));
}

void
wopr_instance_retire_older (WoprInstance *instance, WoprInstance **retired)
{
  for (WoprInstance **place = &instance->older; *place != NULL;) {
    WoprInstance *older = *place;

    if (!older->is_silent && has_faded (older))
      silence (older);
    if (older->is_silent && older->n_plays == 0 && !has_lent_reverb (older)) {
      *place = older->older;
      older->older = *retired;
      *retired = older;
    } else {
      place = &older->older;
    }
  }
}

gboolean
wopr_instance_is_at_rest (const WoprInstance *instance)
{
  return instance->older == NULL && instance->music_share.value == 1 &&
      instance->send_share.value == 1 && !wopr_smoother_is_moving (&instance->space_level) &&
      !has_music (instance) && !wopr_space_is_ringing (instance->space);
}
