/* The section `music`. */
#include "dsp/cue/design/compiler.h"

#include <math.h>

#define MAX_LAYERS 64
#define MAX_NOTES 64
#define MAX_EVENTS 1024

#define LAYER(member) WOPR_MEMBER (WoprLayerSpec, member)
#define EVENT(member) WOPR_MEMBER (WoprEventSpec, member)

/* As WoprLayerKind. */
static const gchar *const layer_kinds[] = {"drone", "band", "hum", NULL};

static const WoprOption layer_fields[] = {
    {"gain", LAYER (gain), 0, WOPR_MAX_GAIN, 1},
    {"send", LAYER (send), WOPR_RANGE_SEND, 0},
    {"smooth", LAYER (smooth_s), WOPR_RANGE_TIME, 1.2},
    {"pan", LAYER (pan), WOPR_RANGE_PAN, NAN},
    {"width", LAYER (width), WOPR_RANGE_WIDTH, NAN},
    {0},
};

static const WoprOption drone_fields[] = {
    {"bandpass", LAYER (drone.bandpass_hz), WOPR_RANGE_FILTER, NAN},
    {"lowpass", LAYER (drone.lowpass_hz), WOPR_RANGE_FILTER, NAN},
    {"lfo", LAYER (drone.lfo_rate_hz), WOPR_RANGE_LFO_RATE, NAN, "[rate, Hz]"},
    {"lfo", LAYER (drone.lfo_depth_hz), WOPR_RANGE_DEVIATION, NAN},
    {"tremolo", LAYER (drone.tremolo_rate_hz), WOPR_RANGE_RATE, NAN, "[rate, depth]"},
    {"tremolo", LAYER (drone.tremolo_depth), WOPR_RANGE_DEPTH, NAN},
    {0},
};

static const WoprOption band_fields[] = {
    {"freq", LAYER (band.freq_hz), WOPR_RANGE_FILTER, NAN},
    {"q", LAYER (band.q), WOPR_RANGE_Q, 1},
    {0},
};

static const WoprOption event_fields[] = {
    {"every", EVENT (every_min_s), WOPR_RANGE_EVERY, NAN, "[shortest, longest]"},
    {"every", EVENT (every_max_s), WOPR_RANGE_EVERY, NAN},
    {"beats", EVENT (beats), WOPR_RANGE_BEATS, NAN},
    {"if", EVENT (condition), -G_MAXDOUBLE, G_MAXDOUBLE, NAN},
    {0},
};

/* Semitones from the root, unless it is written as a note or in Hz. */
static gboolean
compile_pitch (WoprCompiler *compiler, const WoprYamlNode *node, WoprDroneNote *note)
{
  const WoprExpr *pitch = wopr_compile_expr (compiler, node, "the note", WOPR_UNIT_ANY);

  if (pitch == NULL)
    return FALSE;
  if (wopr_expr_get_unit (pitch) == WOPR_UNIT_HZ)
    return wopr_compile_value (
        compiler, node, "the note", WOPR_UNIT_HZ, WOPR_RANGE_FILTER, &note->freq_hz);
  return wopr_compile_value (
      compiler, node, "the note", WOPR_UNIT_NONE, -240, 240, &note->semitones);
}

/* [pitch, cents], or just the pitch. */
static gboolean
compile_note (WoprCompiler *compiler, const WoprYamlNode *node, WoprDroneNote *note)
{
  const WoprYamlNode *semitones = node, *cents = NULL;

  if (node->kind != WOPR_YAML_SCALAR) {
    if (!wopr_yaml_expect_pair (node, "a note", "[semitones, cents]", compiler->error))
      return FALSE;
    semitones = node->items[0];
    cents = node->items[1];
  } else {
    note->cents = wopr_compiler_keep (compiler, wopr_expr_new_number (0));
  }
  return compile_pitch (compiler, semitones, note) &&
      wopr_compile_value (
          compiler, cents, "the note's detune", WOPR_UNIT_NONE, WOPR_RANGE_CENTS, &note->cents);
}

static gboolean
compile_drone (WoprCompiler *compiler, const WoprYamlNode *node, WoprLayerSpec *layer)
{
  static const gchar *const keys[] = {"notes", "wave", NULL};
  const WoprYamlNode *list = wopr_yaml_get (node, "notes"), *lfo = wopr_yaml_get (node, "lfo");

  if (!wopr_check_keys (compiler, node, "the drone", drone_fields, keys) ||
      wopr_compiler_require (compiler, node, "the drone", "notes") == NULL ||
      !wopr_compiler_expect_list (compiler, list, "notes", MAX_NOTES) ||
      !wopr_compile_wave_name (compiler, wopr_yaml_get (node, "wave"), FALSE, &layer->drone.wave) ||
      !wopr_compile_expr_fields (compiler, node, drone_fields, layer))
    return FALSE;
  if (lfo != NULL && layer->drone.lowpass_hz == NULL)
    return wopr_yaml_fail (lfo, compiler->error, "the lfo has no cut-off to move; add lowpass");

  WoprDroneNote *notes = wopr_compiler_new (compiler, WoprDroneNote, list->n_items);

  layer->drone.notes = notes;
  layer->drone.n_notes = list->n_items;
  for (guint i = 0; i < list->n_items; i++) {
    if (!compile_note (compiler, list->items[i], &notes[i]))
      return FALSE;
  }
  return TRUE;
}

static gboolean
compile_band (WoprCompiler *compiler, const WoprYamlNode *node, WoprLayerSpec *layer)
{
  static const gchar *const keys[] = {"filter", NULL};

  return wopr_check_keys (compiler, node, "the band", band_fields, keys) &&
      wopr_compiler_require (compiler, node, "the band", "freq") != NULL &&
      wopr_compile_filter_name (compiler, wopr_yaml_get (node, "filter"), &layer->band.filter) &&
      wopr_compile_expr_fields (compiler, node, band_fields, layer);
}

static gboolean
compile_layer (
    WoprCompiler *compiler, const WoprYamlNode *key, const WoprYamlNode *node, WoprLayerSpec *layer)
{
  static const gchar *const keys[] = {"drone", "band", "hum", "bus", NULL};
  const WoprYamlNode *source = NULL;
  guint n_sources = 0;

  layer->bus = WOPR_BUS_MUSIC;
  layer->name = wopr_compiler_name (compiler, key, WOPR_NAME_LABEL);
  if (layer->name == NULL ||
      !wopr_check_keys (compiler, node, "a music layer", layer_fields, keys) ||
      !wopr_compile_bus_name (compiler, wopr_yaml_get (node, "bus"), &layer->bus) ||
      !wopr_compile_expr_fields (compiler, node, layer_fields, layer))
    return FALSE;

  for (guint kind = 0; layer_kinds[kind] != NULL; kind++) {
    if (wopr_yaml_get (node, layer_kinds[kind]) != NULL) {
      source = wopr_yaml_get (node, layer_kinds[kind]);
      layer->kind = kind;
      n_sources++;
    }
  }
  if (n_sources != 1) {
    return wopr_yaml_fail (key, compiler->error,
        "a music layer makes one sound; give it exactly one of drone, band and hum");
  }
  if (layer->kind == WOPR_LAYER_DRONE)
    return compile_drone (compiler, source, layer);
  if (layer->kind == WOPR_LAYER_BAND)
    return compile_band (compiler, source, layer);
  return wopr_compile_hum (compiler, source, layer);
}

static gboolean
compile_length (WoprCompiler *compiler, const WoprYamlNode *node, WoprEventSpec *event)
{
  if (node == NULL)
    return TRUE;
  if (!event->cue->held)
    return wopr_yaml_fail (node, compiler->error,
        "length releases a held cue, and %s is not one; give it held: true, or pass length through with",
        event->cue->name);
  return wopr_compile_value (
      compiler, node, "length", WOPR_UNIT_SECONDS, WOPR_RANGE_LENGTH, &event->length_s);
}

static gboolean
compile_event (WoprCompiler *compiler, const WoprYamlNode *node, WoprEventSpec *event)
{
  static const gchar *const keys[] = {"cue", "with", "length", NULL};
  const WoprYamlNode *cue = wopr_yaml_get (node, "cue"), *every = wopr_yaml_get (node, "every");
  gdouble shortest_s = NAN, longest_s = NAN;

  if (!wopr_check_keys (compiler, node, "an event", event_fields, keys) ||
      wopr_compiler_require (compiler, node, "the event", "cue") == NULL ||
      wopr_compiler_find (compiler, compiler->store->cues, cue, "cue") == NULL ||
      !wopr_compile_expr_fields (compiler, node, event_fields, event))
    return FALSE;
  if ((every == NULL) == (event->beats == NULL)) {
    return wopr_yaml_fail (node, compiler->error,
        "an event has one timing; give it either every: [shortest, longest] or beats");
  }
  event->cue = wopr_design_find_cue (&compiler->store->design, cue->text);
  wopr_get_constant (event->every_min_s, &shortest_s);
  wopr_get_constant (event->every_max_s, &longest_s);
  return wopr_check_order (compiler, every, "every", shortest_s, longest_s, TRUE) &&
      compile_length (compiler, wopr_yaml_get (node, "length"), event) &&
      wopr_compile_with (compiler, wopr_yaml_get (node, "with"), event->cue->recipe, &event->args);
}

static gboolean
compile_layers (WoprCompiler *compiler, const WoprYamlNode *node, WoprMusicSpec *music)
{
  if (!wopr_compiler_expect_map (compiler, node, "layers", MAX_LAYERS))
    return FALSE;

  WoprLayerSpec *layers = wopr_compiler_new (compiler, WoprLayerSpec, wopr_count_items (node));

  music->layers = layers;
  music->n_layers = wopr_count_items (node);
  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!compile_layer (compiler, node->keys[i], node->items[i], &layers[i]))
      return FALSE;
  }
  return TRUE;
}

static gboolean
compile_events (WoprCompiler *compiler, const WoprYamlNode *node, WoprMusicSpec *music)
{
  if (wopr_count_items (node) == 0)
    return wopr_yaml_expect_list (node, "events", compiler->error);
  if (!wopr_compiler_expect_list (compiler, node, "events", MAX_EVENTS))
    return FALSE;

  WoprEventSpec *events = wopr_compiler_new (compiler, WoprEventSpec, node->n_items);

  music->events = events;
  music->n_events = node->n_items;
  for (guint i = 0; i < node->n_items; i++) {
    if (!compile_event (compiler, node->items[i], &events[i]))
      return FALSE;
  }
  return TRUE;
}

gboolean
wopr_compile_music (WoprCompiler *compiler, const WoprYamlNode *node)
{
  static const gchar *const keys[] = {"tick", "layers", "events", "sections", "start", NULL};
  WoprMusicSpec *music = &compiler->store->design.music;

  music->tick_s = 0.1;
  return wopr_yaml_expect_keys (node, "music", keys, compiler->error) &&
      wopr_compile_constant (compiler, wopr_yaml_get (node, "tick"), "tick", WOPR_UNIT_SECONDS,
          0.01, 60, &music->tick_s) &&
      compile_layers (compiler, wopr_yaml_get (node, "layers"), music) &&
      compile_events (compiler, wopr_yaml_get (node, "events"), music) &&
      wopr_compile_sections (compiler, node);
}
