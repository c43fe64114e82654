/* The keys of each kind of voice. The tables' order is the order of their random draws. */
#include "dsp/cue/design/compiler.h"

#include <stdlib.h>

#define RANGE_FREQ 0.01, WOPR_MAX_HZ
#define RANGE_DECAY 0.0001, WOPR_MAX_TIME_S
#define RANGE_INDEX -1000, 1000
#define RANGE_DUTY 0.01, 0.99

#define AT(member) WOPR_MEMBER (WoprVoiceDraft, spec.member)
#define FIELD(key, member, range, initial) \
  { \
    key, AT (member), range, initial, NULL \
  }

/* A layer of noise has no pitch, but its frequency must still be in range. */
#define PITCH FIELD ("freq", freq_hz, RANGE_FREQ, 440), FIELD ("to", to_hz, RANGE_FREQ, 0)
#define GLIDE(initial) FIELD ("glide", glide_s, WOPR_RANGE_TIME, initial)
#define LOWPASS FIELD ("lowpass", lowpass_hz, WOPR_RANGE_FILTER, 0)
#define ENVELOPE(attack, decay) \
  FIELD ("attack", attack_s, WOPR_RANGE_TIME, attack), FIELD ("hold", hold_s, WOPR_RANGE_TIME, 0), \
      FIELD ("decay", decay_s, RANGE_DECAY, decay)
#define LEVELS(initial) \
  FIELD ("gain", gain, WOPR_RANGE_GAIN, initial), FIELD ("send", send, WOPR_RANGE_SEND, 0)
#define PAN FIELD ("pan", pan, WOPR_RANGE_PAN, 0)
#define TREMOLO \
  {"tremolo", AT (tremolo_rate_hz), WOPR_RANGE_RATE, 0, "[rate, depth]"}, \
      FIELD ("tremolo", tremolo_depth, WOPR_RANGE_DEPTH, 0)
#define HIGHPASS FIELD ("highpass", highpass_hz, WOPR_RANGE_FILTER, 0)
#define DUTY FIELD ("duty", duty, RANGE_DUTY, 0), FIELD ("duty_to", to_duty, RANGE_DUTY, 0)

static const WoprOption layer_fields[] = {
    PITCH,
    FIELD ("duration", layer.duration_s, WOPR_RANGE_TIME, 0),
    FIELD ("attack", attack_s, WOPR_RANGE_TIME, 0.004),
    {"curve", AT (layer.curve), 0, 100, 2.5},
    LOWPASS,
    LEVELS (0.5),
    PAN,
    {0},
};

static const WoprOption tone_fields[] = {
    PITCH,
    GLIDE (0.1),
    FIELD ("detune", tone.detune_cents, WOPR_RANGE_CENTS, 0),
    {"vibrato", AT (tone.vibrato_rate_hz), WOPR_RANGE_RATE, 0, "[rate, Hz]"},
    FIELD ("vibrato", tone.vibrato_depth_hz, WOPR_RANGE_DEVIATION, 0),
    LOWPASS,
    FIELD ("q", q, WOPR_RANGE_Q, WOPR_TONE_Q),
    HIGHPASS,
    DUTY,
    TREMOLO,
    ENVELOPE (0.005, 0.1),
    LEVELS (1),
    PAN,
    {0},
};

static const WoprOption noise_fields[] = {
    FIELD ("freq", freq_hz, WOPR_RANGE_FILTER, 440),
    FIELD ("to", to_hz, WOPR_RANGE_FILTER, 0),
    GLIDE (0.1),
    FIELD ("q", q, WOPR_RANGE_Q, 1),
    ENVELOPE (0.003, 0.05),
    LEVELS (1),
    PAN,
    {0},
};

static const WoprOption fm_fields[] = {
    PITCH,
    GLIDE (0.1),
    {"ratio", AT (fm.ratio), 0, 1000, 1},
    FIELD ("index", fm.index, RANGE_INDEX, 1),
    FIELD ("index_to", fm.index_to, RANGE_INDEX, 0),
    FIELD ("index_decay", fm.index_decay_s, RANGE_DECAY, 0.05),
    LOWPASS,
    TREMOLO,
    ENVELOPE (0.002, 0.1),
    LEVELS (1),
    PAN,
    {0},
};

static const WoprOption stack_fields[] = {
    PITCH,
    GLIDE (0.2),
    {"count", WOPR_MEMBER (WoprVoiceDraft, count), 1, WOPR_STACK_MAX_COUNT, 3},
    {"spread", AT (stack.spread_cents), 0, 12000, 10},
    LOWPASS,
    FIELD ("lowpass_to", stack.lowpass_to_hz, WOPR_RANGE_FILTER, 0),
    FIELD ("sweep", stack.sweep_s, WOPR_RANGE_TIME, 0.2),
    FIELD ("q", q, WOPR_RANGE_Q, 1.11),
    HIGHPASS,
    DUTY,
    TREMOLO,
    ENVELOPE (0.01, 0.2),
    LEVELS (1),
    PAN,
    {0},
};

static const WoprOption bank_fields[] = {LEVELS (1), {0}};

static const struct {
  const gchar *key, *name; /* in a step, and in errors */
  const WoprOption *fields;
  const gchar *keywords[3]; /* its keys that are not numbers */
} kinds[] = {
    [WOPR_VOICE_LAYER] = {"layer", "the layer", layer_fields, {"wave"}},
    [WOPR_VOICE_TONE] = {"tone", "the tone", tone_fields, {"wave"}},
    [WOPR_VOICE_NOISE] = {"noise", "the noise", noise_fields, {"filter"}},
    [WOPR_VOICE_FM] = {"fm", "the fm voice", fm_fields, {NULL}},
    [WOPR_VOICE_STACK] = {"stack", "the stack", stack_fields, {"wave", "in_phase"}},
    [WOPR_VOICE_BANK] = {"bank", "the bank part", bank_fields, {NULL}},
};

const gchar *
wopr_voice_step_key (guint kind)
{
  return kind < G_N_ELEMENTS (kinds) ? kinds[kind].key : NULL;
}

gboolean
wopr_voice_has_key (WoprVoiceKind kind, const gchar *key)
{
  for (const WoprOption *field = kinds[kind].fields; field->name != NULL; field++) {
    if (g_str_equal (field->name, key))
      return TRUE;
  }
  return g_strv_contains (kinds[kind].keywords, key);
}

gboolean
wopr_compile_filter_name (WoprCompiler *compiler, const WoprYamlNode *node, WoprFilterKind *filter)
{
  /* As WoprFilterKind. */
  static const gchar *const names[] = {"bandpass", "lowpass", "highpass", NULL};
  guint index = WOPR_FILTER_BANDPASS;

  if (!wopr_yaml_read_keyword (node, "filter", names, &index, compiler->error))
    return FALSE;
  *filter = index;
  return TRUE;
}

static gboolean
check_keys (WoprCompiler *compiler, const WoprYamlNode *node, WoprVoiceKind kind)
{
  const WoprYamlNode *pan = wopr_yaml_get (node, "pan");
  const WoprYamlNode *lowpass_to = wopr_yaml_get (node, "lowpass_to");

  if (!wopr_check_keys (compiler, node, kinds[kind].name, kinds[kind].fields, kinds[kind].keywords))
    return FALSE;
  if (pan != NULL && !compiler->current->takes_pan) {
    return wopr_yaml_fail (pan, compiler->error,
        "a voice has a pan only in a bank sound with channels: 2; %s",
        compiler->current->kind == WOPR_RECIPE_CUE ? "give the cue a pan" : "add that");
  }
  if (lowpass_to != NULL && wopr_yaml_get (node, "lowpass") == NULL)
    return wopr_yaml_fail (lowpass_to, compiler->error, "the sweep has no start; add lowpass");
  return kind != WOPR_VOICE_LAYER ||
      wopr_compiler_require (compiler, node, kinds[kind].name, "duration") != NULL;
}

/* `names` is the tree of waves or of bank sounds. */
static gboolean
list_choices (WoprCompiler *compiler, GTree *names, WoprPendingChoices pending)
{
  if (pending.choices == NULL)
    return TRUE;

  g_autoptr (GPtrArray) listed = wopr_list_names (names, NULL);
  g_autoptr (GTree) seen = g_tree_new (wopr_compare_words);
  guint n_items = listed->len - 1;
  WoprChoice *items = wopr_compiler_new (compiler, WoprChoice, n_items);

  for (guint i = 0; i < n_items; i++) {
    gchar *name = listed->pdata[i];
    const gchar *twin = g_tree_lookup (seen, name);
    guint index = GPOINTER_TO_UINT (g_tree_lookup (names, name)) - 1;

    if (twin != NULL) {
      return wopr_yaml_fail (pending.first_use, compiler->error,
          "a word ignores letter case, so it cannot tell \"%.64s\" from \"%.64s\"; rename one",
          twin, name);
    }
    g_tree_insert (seen, name, name);
    items[i] = (WoprChoice){wopr_compiler_number_word (compiler, name), index,
        names == compiler->waves ? wopr_compiler_get_wave (compiler, index) : NULL};
  }
  qsort (items, n_items, sizeof *items, wopr_compare_doubles);
  *pending.choices = (WoprChoices){items, n_items};
  return TRUE;
}

gboolean
wopr_settle_choices (WoprCompiler *compiler)
{
  return list_choices (compiler, compiler->waves, compiler->wave_choices) &&
      list_choices (compiler, compiler->store->sounds, compiler->sound_choices);
}

/* TRUE if the node names a word variable, and nothing in `names`. It sets no error. */
static gboolean
compile_choice (WoprCompiler *compiler, const WoprYamlNode *node, GTree *names,
    WoprPendingChoices *pending, WoprVoiceRecipe *voice)
{
  if (node == NULL || g_tree_lookup (names, node->text) != NULL)
    return FALSE;
  voice->word = wopr_compile_word_variable (compiler, node);
  if (voice->word == NULL)
    return FALSE;
  if (pending->choices == NULL)
    *pending = (WoprPendingChoices){wopr_compiler_new (compiler, WoprChoices, 1), node};
  voice->choices = pending->choices;
  return TRUE;
}

static gboolean
compile_wave (WoprCompiler *compiler, const WoprYamlNode *node, WoprVoiceRecipe *voice)
{
  WoprVoiceSpec *spec = &voice->constants.spec;
  const WoprYamlNode *name = wopr_yaml_get (node, "wave"), *duty = wopr_yaml_get (node, "duty");

  if (compile_choice (compiler, name, compiler->waves, &compiler->wave_choices, voice))
    return TRUE;
  if (!wopr_compile_wave_name (compiler, name, spec->kind == WOPR_VOICE_LAYER, &spec->wave))
    return FALSE;
  if (duty == NULL && (duty = wopr_yaml_get (node, "duty_to")) == NULL)
    return TRUE;
  if (!wopr_wave_is_square (spec->wave))
    return wopr_yaml_fail (duty, compiler->error, "only a square has a duty; write wave: square");
  /* A pulse is made of these, and the streaming thread must not be the one to build them. */
  wopr_wave_standard (WOPR_WAVE_SAWTOOTH);
  return TRUE;
}

static gboolean
compile_source (WoprCompiler *compiler, const WoprYamlNode *node, WoprVoiceRecipe *voice)
{
  WoprVoiceSpec *spec = &voice->constants.spec;
  gboolean is_layer = spec->kind == WOPR_VOICE_LAYER;

  if (spec->kind == WOPR_VOICE_NOISE &&
      !wopr_compile_filter_name (compiler, wopr_yaml_get (node, "filter"), &spec->noise.filter))
    return FALSE;
  if (!wopr_yaml_read_boolean (
          wopr_yaml_get (node, "in_phase"), "in_phase", &spec->stack.in_phase, compiler->error))
    return FALSE;
  if (wopr_voice_has_key (spec->kind, "wave") && !compile_wave (compiler, node, voice))
    return FALSE;
  return (is_layer && spec->wave == NULL && voice->word == NULL) ||
      wopr_compiler_require (compiler, node, kinds[spec->kind].name, "freq") != NULL;
}

static gboolean
compile_bank_part (WoprCompiler *compiler, const WoprYamlNode *step, WoprVoiceRecipe *voice)
{
  const WoprYamlNode *name = wopr_yaml_get (step, "bank");
  GTree *sounds = compiler->store->sounds;

  voice->constants.spec.bank.speed = 1;
  if (wopr_find_import_kind (step) >= 0)
    return wopr_declare_step_sound (compiler, step, &voice->constants.spec.bank.sound);
  if (compile_choice (compiler, name, sounds, &compiler->sound_choices, voice))
    return TRUE;

  gpointer found = wopr_compiler_find (compiler, sounds, name, "bank sound");

  voice->constants.spec.bank.sound = GPOINTER_TO_UINT (found) - 1;
  return found != NULL;
}

const WoprVoiceRecipe *
wopr_compile_voice (WoprCompiler *compiler, const WoprYamlNode *node, WoprVoiceKind kind)
{
  WoprVoiceRecipe *voice = wopr_compiler_new (compiler, WoprVoiceRecipe, 1);
  WoprVoiceSpec *spec = &voice->constants.spec;
  g_autoptr (GArray) formulas = g_array_new (FALSE, FALSE, sizeof (WoprFormula));

  spec->kind = kind;
  /* For the low-pass of a kind that has no `q`, that of the tone or of the bank's chain. */
  spec->q = kind == WOPR_VOICE_BANK ? WOPR_BANK_FILTER_Q : WOPR_TONE_Q;

  gboolean has_source = kind == WOPR_VOICE_BANK
      ? compile_bank_part (compiler, node, voice)
      : check_keys (compiler, node, kind) && compile_source (compiler, node, voice);

  if (!has_source ||
      !wopr_compile_fields (compiler, node, kinds[kind].fields, &voice->constants, formulas))
    return NULL;
  voice->formulas = wopr_keep_formulas (compiler, formulas);
  return voice;
}
