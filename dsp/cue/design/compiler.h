/* What the parts of the design compiler share. A function that gives FALSE or NULL has set the
 * compiler's error, and a NULL node is a key that was left out. */
#pragma once

#include "dsp/cue/design/recipe.h"
#include "dsp/cue/design/section.h"
#include "dsp/text/fields.h"
#include "dsp/text/lookup.h"

/* A design, and what it owns. The trees map a name to its index + 1. */
typedef struct {
  WoprDesign design;
  GPtrArray *blocks, *waves, *profiles;
  GArray *bank_sounds; /* WoprBankSound; steps add to it */
  GStringChunk *names;
  GTree *buses, *cues, *params, *sections, *sounds, *words;
  GTree *held_args[2]; /* to a held cue that has one so named; by whether it takes words */
} WoprDesignStore;

typedef enum {
  WOPR_RECIPE_INSTRUMENT,
  WOPR_RECIPE_CUE,
  WOPR_RECIPE_SOUND,
} WoprRecipeKind;

typedef struct {
  WoprRecipe *recipe;
  WoprRecipeKind kind;
  const WoprYamlNode *key, *body;
  WoprCue *cue;
  gboolean takes_pan;
} WoprDeclaration;

/* A variable that `with` gives to an argument whose default is a note. It is a frequency, unless
 * the design also has that word: a default such as b1 need not be meant as a note. */
typedef struct {
  const gchar *text;
  const WoprExpr **expr;
} WoprMaybeWord;

/* The waves or bank sounds that a word picks from. Both are NULL until a step needs them. */
typedef struct {
  WoprChoices *choices;
  const WoprYamlNode *first_use;
} WoprPendingChoices;

typedef struct {
  WoprDesignStore *store;
  WoprBudget *budget;
  const gchar *folder; /* what a file's path is relative to; NULL for a text with none */
  GError **error;
  GTree *tables, *waves; /* by name */
  GTree *usable;         /* the WoprRecipe of each instrument and cue, by name */
  GTree *step_sounds;    /* the sound that steps such as {file: a.wav} share, + 1 */
  guint n_samples;       /* the variants of the bank's sounds so far */
  guint64 import_bytes;  /* of those that are imported, and not streamed */
  guint retro_frames;    /* of its sfxr and ZzFX sounds so far */
  guint n_notes;         /* of its sections so far */
  GArray *declarations;  /* WoprDeclaration, by the recipe's index */
  GArray *maybe_words;   /* WoprMaybeWord */

  const WoprDeclaration *current; /* whose steps are being read, if any */
  GArray *locals;                 /* by slot */
  GTree *slots;                   /* the innermost local of each name, + 1 */
  const WoprYamlNode *defining;   /* the `let` or `tables` whose names are being defined in order */
  GHashTable *expressions;        /* what each node last compiled to */
  WoprPendingChoices wave_choices, sound_choices;
} WoprCompiler;

/* design.c: memory that lives as long as the design. */

WoprDesignStore *wopr_design_store_new (void);
gdouble wopr_compiler_number_word (WoprCompiler *compiler, const gchar *word);
gpointer wopr_compiler_keep (WoprCompiler *compiler, gpointer block);

/* Zeroed, and not NULL even for none. */
gpointer wopr_compiler_allocate (WoprCompiler *compiler, gsize size, guint count);
#define wopr_compiler_new(compiler, type, n) \
  ((type *) wopr_compiler_allocate (compiler, sizeof (type), n))

/* names.c */

typedef enum {
  WOPR_NAME_LABEL, /* never in an expression, so it may have a hyphen */
  WOPR_NAME_CUE,
  WOPR_NAME_VARIABLE,
  WOPR_NAME_CUE_ARG,
  WOPR_NAME_PARAM,
} WoprNameKind;

/* The design's own copy of a name that `key` may define. */
const gchar *wopr_compiler_name (
    WoprCompiler *compiler, const WoprYamlNode *key, WoprNameKind kind);
gboolean wopr_is_word (const gchar *text);

/* Adds a name to a tree in which it must be new. */
gboolean wopr_compiler_define (WoprCompiler *compiler, GTree *tree, const WoprYamlNode *key,
    const gchar *name, gpointer value);
gpointer wopr_compiler_find (
    WoprCompiler *compiler, GTree *tree, const WoprYamlNode *node, const gchar *kind);

/* A map of at most `limit` things, or a list of 1 to `limit`. */
gboolean wopr_compiler_expect_map (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, guint limit);
gboolean wopr_compiler_expect_list (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, guint limit);

const WoprYamlNode *wopr_compiler_require (
    WoprCompiler *compiler, const WoprYamlNode *map, const gchar *what, const gchar *key);

static inline guint
wopr_count_items (const WoprYamlNode *node)
{
  return node != NULL ? node->n_items : 0;
}

/* paths.c */

/* The design's own copy of the path of the file that `node` names. It refuses where no file may be
 * read, and does not look at the file. `what` is a noun: "sound file". A text with no folder of its
 * own starts from `default_folder`, or if that is NULL is refused. */
const gchar *wopr_compiler_resolve_path (WoprCompiler *compiler, const WoprYamlNode *node,
    const gchar *what, const gchar *default_folder);

/* Puts the place of `node` before an error from the file that it names. Returns FALSE. */
gboolean wopr_compiler_blame (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what);

/* compile-imports.c */

const gchar *wopr_import_key (guint kind); /* NULL past the last */

/* Of a bank sound or a step; -1 if it has none's key. */
gint wopr_find_import_kind (const WoprYamlNode *map);

/* Sets the sound's variants and imports, with the map's `loop` and `stream`. */
gboolean wopr_compile_imports (
    WoprCompiler *compiler, const WoprYamlNode *map, guint kind, WoprBankSound *sound);

/* compile-file.c and compile-retro.c: one variant of a kind of import. */

gboolean wopr_compile_file (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import);
gboolean wopr_compile_sfxr (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import);
gboolean wopr_compile_zzfx (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import);

/* compile-loop.c */

/* Leaves a loop from 0 to `length_s` for `true`, and both 0 for none. */
gboolean wopr_compile_loop_points (WoprCompiler *compiler, const WoprYamlNode *node,
    gdouble length_s, gdouble *start_s, gdouble *end_s);

/* scope.c */

void wopr_scope_init (WoprCompiler *compiler);
void wopr_scope_clear (WoprCompiler *compiler);

/* A local takes the next slot, and hides any other of its name until the scope is cut back. */
void wopr_scope_add (WoprCompiler *compiler, const gchar *name, gboolean is_word, WoprUnit unit);
void wopr_scope_cut (WoprCompiler *compiler, guint n_slots);
gboolean wopr_scope_is_builtin (const gchar *name);

const WoprExpr *wopr_compile_expr (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, WoprUnit unit);

/* If the node just names a variable that takes words, an expression that reads it. No error. */
const WoprExpr *wopr_compile_word_variable (WoprCompiler *compiler, const WoprYamlNode *node);

gboolean wopr_scope_has (WoprCompiler *compiler, const gchar *name);

/* values.c */

/* An expression that, if it is a constant, is in range. */
gboolean wopr_compile_value (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    WoprUnit unit, gdouble min, gdouble max, const WoprExpr **expr);
gboolean wopr_compile_constant (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    WoprUnit unit, gdouble min, gdouble max, gdouble *value);
gboolean wopr_compile_count (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    guint min, guint max, guint *count);

/* The default of an argument or a param that is a number. */
gboolean wopr_compile_default (
    WoprCompiler *compiler, const WoprYamlNode *node, WoprVariable *variable);

/* A list of 1 to `limit` constants. */
gboolean wopr_compile_constants (WoprCompiler *compiler, const WoprYamlNode *node,
    const gchar *what, guint limit, WoprUnit unit, gdouble min, gdouble max, WoprTable *table);

/* FALSE, with no error, if the expression is NULL or can vary. */
gboolean wopr_get_constant (const WoprExpr *expr, gdouble *value);

/* The map's `key`, which is true or false. */
gboolean wopr_compile_flag (
    WoprCompiler *compiler, const WoprYamlNode *map, const gchar *key, gboolean *flag);

/* The map has only the fields' keys and the others, which end with NULL. Either may be NULL. */
gboolean wopr_check_keys (WoprCompiler *compiler, const WoprYamlNode *map, const gchar *what,
    const WoprOption *fields, const gchar *const *others);

/* Sets every field of `target`, a double, to its constant or default. What varies is added to
 * `formulas`, of WoprFormula, or refused if that is NULL. */
gboolean wopr_compile_fields (WoprCompiler *compiler, const WoprYamlNode *map,
    const WoprOption *fields, gpointer target, GArray *formulas);
WoprFormulas wopr_keep_formulas (WoprCompiler *compiler, GArray *formulas);

/* The same, where each field is an expression. A default of NAN leaves it NULL. */
gboolean wopr_compile_expr_fields (
    WoprCompiler *compiler, const WoprYamlNode *map, const WoprOption *fields, gpointer target);

/* Refuses a pair that runs backwards. A NAN is a value that is not known yet. */
gboolean wopr_check_order (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    gdouble low, gdouble high, gboolean may_be_equal);

/* The sections, in the order in which they are read. Every recipe is declared before any steps
 * are read, so a step may name what comes later in the file. */

gboolean wopr_compile_mix (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_tables (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_params (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_world (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_buses (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_space (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_chain (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_waves (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_declare_instruments (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_declare_cues (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_declare_bank (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_compile_music (WoprCompiler *compiler, const WoprYamlNode *node);
gboolean wopr_link_recipes (WoprCompiler *compiler);

/* Their parts. */

/* Fills in `declaration.recipe`, with the body's arguments. */
WoprRecipe *wopr_declare_recipe (
    WoprCompiler *compiler, const gchar *name, WoprDeclaration declaration);
WoprCueValues wopr_default_cue_values (void);
gboolean wopr_compile_cue_keys (
    WoprCompiler *compiler, const WoprYamlNode *body, WoprRecipe *recipe);
gboolean wopr_compile_lets (WoprCompiler *compiler, const WoprYamlNode *node, WoprLets *lets);
gboolean wopr_compile_with (WoprCompiler *compiler, const WoprYamlNode *node,
    const WoprRecipe *recipe, const WoprExpr *const **args);

/* In this order, once every step is compiled. The second makes a word of each wave's or sound's
 * name, and those must not win over a variable in the first. */
void wopr_settle_maybe_words (WoprCompiler *compiler);
gboolean wopr_settle_choices (WoprCompiler *compiler);

gboolean wopr_compile_steps (WoprCompiler *compiler, const WoprYamlNode *node, WoprSteps *steps);

/* Adds the bank sound that a step such as {file: a.wav} stands for, and gives its index. */
gboolean wopr_declare_step_sound (WoprCompiler *compiler, const WoprYamlNode *step, guint *index);

gboolean wopr_compile_sections (WoprCompiler *compiler, const WoprYamlNode *music);
gboolean wopr_compile_pattern (WoprCompiler *compiler, const WoprYamlNode *node, gdouble step_beats,
    guint meter, WoprPattern *pattern);
gboolean wopr_compile_hum (WoprCompiler *compiler, const WoprYamlNode *node, WoprLayerSpec *layer);

/* `node` is the voice's map, or for a bank part the step. */
const WoprVoiceRecipe *wopr_compile_voice (
    WoprCompiler *compiler, const WoprYamlNode *node, WoprVoiceKind kind);
const gchar *wopr_voice_step_key (guint kind); /* NULL past the last WoprVoiceKind */
gboolean wopr_voice_has_key (WoprVoiceKind kind, const gchar *key);

/* NULL is noise. */
const WoprWave *wopr_compiler_get_wave (const WoprCompiler *compiler, guint index);

/* `*bus` stays as it is if the key is left out. */
gboolean wopr_compile_bus_name (WoprCompiler *compiler, const WoprYamlNode *node, guint *bus);

/* Sine if it is left out, and NULL for `noise`. */
gboolean wopr_compile_wave_name (
    WoprCompiler *compiler, const WoprYamlNode *node, gboolean may_be_noise, const WoprWave **wave);
gboolean wopr_compile_filter_name (
    WoprCompiler *compiler, const WoprYamlNode *node, WoprFilterKind *filter);
