/* A compiled sound design. Immutable, shared between threads, and the same at every sample rate. */
#pragma once

#include "dsp/core/budget.h"
#include "dsp/core/option.h"
#include "dsp/core/random.h"
#include "dsp/cue/bank/import.h"
#include "dsp/cue/voice/block.h"
#include "dsp/cue/voice/spec.h"
#include "dsp/hum/profile.h"
#include "dsp/text/quantity.h"
#include "dsp/text/yaml.h"

#define WOPR_MAX_ARGS 32    /* of one cue or instrument */
#define WOPR_MAX_PARAMS 256 /* of one design */
#define WOPR_MAX_TAPS 16
#define WOPR_DEFAULT_METER 4
#define WOPR_MAX_VARIANTS 64
#define WOPR_MAX_PLAY_VOICES 1024
#define WOPR_MAX_BANK_BYTES (256 * 1024 * 1024)
/* The crossfade at the seam of a loop that the bank renders. */
#define WOPR_LOOP_FADE_S 0.03
/* Of the bank's filters: the dry path's two and the wet path's one. */
#define WOPR_BANK_FILTER_Q 1.06
/* Of a tone's low-pass, by default. */
#define WOPR_TONE_Q 1.08

typedef struct WoprExpr WoprExpr;
typedef struct WoprSection WoprSection;
typedef struct WoprRecipe WoprRecipe; /* the steps and values of a cue or a bank sound */

typedef enum {
  WOPR_STEAL_NONE,
  WOPR_STEAL_QUIETEST,
  WOPR_STEAL_OLDEST,
} WoprSteal;

/* All doubles, so that wopr_mix_numbers can describe them. */
typedef struct {
  gdouble master, sfx, music, space;
  gdouble voices, gap_s;
  gdouble near, far; /* the file's `near: [near, far]` */
  gdouble pan_width, pan_max;
  gdouble root_hz, tempo_bpm;
} WoprMix;

/* The single numbers of the mix, which set-param reaches as "mix.<name>". */
extern const WoprOption wopr_mix_numbers[];

typedef struct {
  guint n_taps; /* 0 for `space: false` */
  struct {
    gdouble delay_s, pan;
  } taps[WOPR_MAX_TAPS];
  gdouble lowpass_hz, feedback;
} WoprSpaceSpec;

typedef struct {
  gboolean enabled;
  gdouble highpass_hz, highpass_q, lowpass_hz, lowpass_q;
  gdouble threshold_db, knee_db, ratio, attack_s, release_s, makeup_db;
} WoprChainSpec;

/* The file's `world`. */
typedef struct {
  gboolean enabled;
  gdouble near, far;
  gdouble speed_of_sound; /* NAN is no Doppler */
} WoprWorldSpec;

/* The first buses of every design. */
enum {
  WOPR_BUS_MASTER,
  WOPR_BUS_SFX,
  WOPR_BUS_MUSIC,
  WOPR_N_FIXED_BUSES,
};

typedef struct {
  guint bus;
  gdouble to;
} WoprBusDuck;

/* An expression reads only params, and is NULL where its key is left out. */
typedef struct {
  const gchar *name;
  guint parent; /* the master is its own */
  const WoprExpr *gain, *lowpass_hz, *highpass_hz, *pitch;
  struct {
    gdouble decay_s, damping_hz;
    const WoprExpr *wet; /* NULL is no reverb */
  } reverb;
  const WoprBusDuck *ducks;
  guint n_ducks;
  guint voices; /* 0 is no limit */
  gdouble smooth_s;
} WoprBusSpec;

/* An argument or a param. A word's value is its number from wopr_design_find_word (). */
typedef struct {
  const gchar *name;
  gboolean takes_words;
  gdouble initial;
  const gchar *initial_word; /* as the file spells it */
  WoprUnit unit;             /* that its default was written in; a word is in Hz if it is a note */
} WoprVariable;

/* What its values may be written in. */
static inline WoprUnit
wopr_variable_unit (const WoprVariable *variable)
{
  if (variable->unit == WOPR_UNIT_DB)
    return WOPR_UNIT_FACTOR;
  return variable->unit != WOPR_UNIT_NONE ? variable->unit : WOPR_UNIT_ANY;
}

typedef struct {
  const gchar *name; /* as the file spells it */
  guint index;
  const WoprVariable *args;
  guint n_args;
  gboolean soft_clip, priority, held;
  gboolean is_virtual;      /* it keeps its time while it cannot be heard, as a held cue does */
  gboolean has_position;    /* it has an x or a y */
  gboolean position_varies; /* its x, y or near is an expression */
  guint bus, event_bus;     /* the second is for when the music plays it */
  guint polyphony;          /* 0 is no limit */
  gdouble ladder_within_s;
  guint ladder_max;    /* 0 is no ladder */
  const guint *sounds; /* each bank sound that any of its steps could play, once */
  guint n_sounds;
  const WoprRecipe *recipe;
} WoprCue;

typedef struct {
  gdouble length_s;
  const gdouble *modes_hz;
  guint n_modes;
} WoprReverbSpec;

typedef struct {
  const gchar *name;
  gdouble duration_s; /* 0 for imports that are played as they are */
  guint variants, channels;
  const WoprReverbSpec *reverb; /* NULL is dry */
  gdouble drive, wet;           /* its own, or the bank chain's */
  gboolean lazy, streams;
  gboolean has_chain;               /* it is filtered, scaled to peak 1 and trimmed */
  gdouble loop_start_s, loop_end_s; /* a recipe's, or both 0 */
  const WoprRecipe *recipe;         /* it has either this, */
  const WoprImport *imports;        /* or one of these for each variant */
} WoprBankSound;

typedef struct {
  const WoprBankSound *sounds; /* in the order of rendering */
  guint n_sounds;
  guint n_streamed; /* variants */
  gdouble highpass_hz, lowpass_hz, reverb_lowpass_hz;
  gdouble trim_floor, trim_fade_s;
} WoprBankSpec;

typedef enum {
  WOPR_LAYER_DRONE,
  WOPR_LAYER_BAND,
  WOPR_LAYER_HUM,
} WoprLayerKind;

typedef struct {
  const WoprExpr *semitones, *cents;
  const WoprExpr *freq_hz; /* in place of the semitones */
} WoprDroneNote;

/* An expression is NULL only where leaving the key out leaves that effect out. */
typedef struct {
  const gchar *name;
  WoprLayerKind kind;
  guint bus;
  const WoprExpr *gain, *send, *smooth_s;
  const WoprExpr *pan, *width;
  union {
    struct {
      const WoprWave *wave;
      const WoprDroneNote *notes;
      guint n_notes;
      const WoprExpr *bandpass_hz, *lowpass_hz;
      const WoprExpr *lfo_rate_hz, *lfo_depth_hz, *tremolo_rate_hz, *tremolo_depth;
    } drone;
    struct {
      WoprFilterKind filter;
      const WoprExpr *freq_hz, *q;
    } band;
    struct {
      WoprHumProfile *profile;
      const WoprExpr *options[WOPR_HUM_N_OPTIONS]; /* as wopr_hum_options; NULL is the profile's */
    } hum;
  };
} WoprLayerSpec;

typedef struct {
  const WoprCue *cue;
  const WoprExpr *const *args;               /* one for each of the cue's; NULL is its default */
  const WoprExpr *condition;                 /* NULL always holds */
  const WoprExpr *every_min_s, *every_max_s; /* NULL for an event on the beat */
  const WoprExpr *beats;
  const WoprExpr *length_s; /* after which a held cue is released, or NULL */
} WoprEventSpec;

typedef struct {
  gdouble tick_s;
  const WoprLayerSpec *layers;
  guint n_layers;
  const WoprEventSpec *events;
  guint n_events;
  const WoprSection *sections, *start; /* the second may be NULL */
  guint n_sections;
} WoprMusicSpec;

typedef struct {
  const gchar *name; /* as errors give it: its path, or what stands for one */
  gboolean names_files;
  WoprMix mix;
  WoprSteal steal;
  WoprWorldSpec world;
  const WoprBusSpec *buses;
  guint n_buses;
  WoprSpaceSpec space;
  WoprChainSpec chain;
  const WoprCue *cues; /* in the file's order */
  guint n_cues;
  const WoprVariable *params;
  guint n_params;
  WoprBankSpec bank;
  WoprMusicSpec music;
} WoprDesign;

/* What expressions see of the game. */
typedef struct {
  const gdouble *params; /* as the design's */
  gdouble time_s, beat, root_hz;
  gdouble tempo_bpm, bar;
} WoprWorld;

/* These return a reference. `name` stands for the file in errors. `budget`, which may be NULL, pays
 * for the design itself: not for its bank, nor for playing it. A text with a budget is a URI's, and
 * may name no file. Any other needs a folder in which to find its sounds. */
WoprDesign *wopr_design_builtin (void);
WoprDesign *wopr_design_load_file (const gchar *path, GError **error);
WoprDesign *wopr_design_load_yaml (const WoprYaml *file, GError **error);
WoprDesign *wopr_design_load_text (
    const gchar *name, const gchar *text, gsize length, WoprBudget *budget, GError **error);
WoprDesign *wopr_design_load_text_in (
    const gchar *folder, const gchar *name, const gchar *text, gsize length, GError **error);

WoprDesign *wopr_design_ref (WoprDesign *design);
void wopr_design_unref (WoprDesign *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprDesign, wopr_design_unref)

/* Look-ups allocate nothing, and give NULL or -1 for an unknown name. */
const WoprCue *wopr_design_find_cue (const WoprDesign *design, const gchar *name); /* - is _ */
const WoprCue *wopr_design_find_held_cue_with (
    const WoprDesign *design, const gchar *arg, gboolean takes_words);
gint wopr_design_find_bus (const WoprDesign *design, const gchar *name);
gint wopr_design_find_param (const WoprDesign *design, const gchar *name);
gint wopr_design_find_sound (const WoprDesign *design, const gchar *name);

/* Why no design can have a param so named, as in "built into expressions", or NULL if one can. */
const gchar *wopr_explain_param_name (const gchar *name);

/* A word that the design never mentions is -1, which is a fair value: it takes a switch's `else`.
 * A note is as note.h has it. */
gint wopr_design_find_word (const WoprDesign *design, const gchar *word);

/* For the music's expressions. The result may be any double, NaN included. Sets
 * `*is_time_varying`, and never clears it, if time or chance could change the result while the
 * params stay as they are. */
gdouble wopr_design_evaluate (
    const WoprExpr *expr, const WoprWorld *world, WoprRandom *random, gboolean *is_time_varying);

/* TRUE if it reads `time`, `beat`, `bar` or `tempo`, or draws: it can move while no param does. */
gboolean wopr_design_expr_reads_time (const WoprExpr *expr);
