/* Steps as the compiler leaves them for the planner. */
#pragma once

#include "dsp/cue/design/planner.h"
#include "dsp/cue/design/ranges.h"
#include "dsp/text/expr.h"

/* Of one play. Those on nesting and slots are always known at load. */
#define WOPR_MAX_PLAY_STEPS 65536
#define WOPR_MAX_PLAY_OPERATIONS 4000000
#define WOPR_MAX_STEP_DEPTH 256
#define WOPR_MAX_SLOTS 4096

/* Indexes in WOPR_SOURCE_CLOCK, in WOPR_SOURCE_PLAY, and from a loop's first slot. */
enum {
  WOPR_CLOCK_TIME,
  WOPR_CLOCK_BEAT,
  WOPR_CLOCK_TEMPO,
  WOPR_CLOCK_BAR,
  WOPR_N_CLOCK_VALUES
};
enum {
  WOPR_PLAY_RUNG,
  WOPR_PLAY_VARIANT
};
enum {
  WOPR_LOOP_I,
  WOPR_LOOP_N,
  WOPR_LOOP_IT
};

typedef struct {
  gdouble all[WOPR_N_CLOCK_VALUES];
} WoprClockValues;

static inline WoprClockValues
wopr_world_get_clock (const WoprWorld *world)
{
  return (WoprClockValues){{world->time_s, world->beat, world->tempo_bpm, world->bar}};
}

/* A double of some struct that is worked out for each play. Constants are in the struct already. */
typedef struct {
  const WoprExpr *expr;
  gsize offset;
  gdouble min, max;
} WoprFormula;

/* In an order that does not depend on the file's. */
typedef struct {
  const WoprFormula *items;
  guint n_items;
} WoprFormulas;

/* A to_hz or lowpass_to_hz of 0 was left out. */
typedef struct {
  WoprVoiceSpec spec;
  gdouble count;
} WoprVoiceDraft;

/* What a word stands for, as a voice's wave or a bank part's sound. */
typedef struct {
  gdouble word; /* first, for wopr_compare_doubles () */
  guint sound;
  const WoprWave *wave;
} WoprChoice;

typedef struct {
  const WoprChoice *items; /* by word */
  guint n_items;
} WoprChoices;

typedef struct {
  WoprVoiceDraft constants;
  WoprFormulas formulas;
  const WoprExpr *word; /* picks one of the choices; NULL if the step names its wave or sound */
  const WoprChoices *choices;
} WoprVoiceRecipe;

/* Arguments, `let` values and loop counters live in slots, counted from their recipe's first. */
typedef struct {
  const WoprExpr *const *values;
  guint n_values, first_slot;
} WoprLets;

/* `repeat` has a count, and `each` has items or a table. */
typedef struct {
  const WoprExpr *count;
  const WoprExpr *const *items;
  const WoprTable *table;
  guint n_items, first_slot;
} WoprLoop;

typedef struct WoprStep WoprStep;

typedef struct {
  const WoprStep *items;
  guint n_items;
} WoprSteps;

typedef struct {
  gdouble value;
  WoprSteps steps;
} WoprCase;

typedef enum {
  WOPR_STEP_VOICE,
  WOPR_STEP_USE,
  WOPR_STEP_GROUP,
  WOPR_STEP_SWITCH,
} WoprStepKind;

struct WoprStep {
  WoprStepKind kind;
  guint line, column;
  gboolean may_hold;
  const WoprLoop *loop; /* NULL runs once */
  WoprLets lets;
  const WoprExpr *every_s, *condition, *at_s; /* NULL where left out */
  guint n_outer_slots;                        /* that are in use around it, with its loop's */
  union {
    const WoprVoiceRecipe *voice;
    struct {
      const WoprRecipe *recipe;
      const WoprExpr *const *args; /* one for each of the recipe's; NULL is its default */
      guint first_slot;
    } use;
    WoprSteps group;
    struct {
      const WoprExpr *subject;
      const WoprCase *cases;
      guint n_cases;
      WoprSteps otherwise; /* its items are NULL if there is no `else` */
    } choice;
  };
};

typedef struct {
  WoprCueValues constants;
  WoprFormulas formulas;
} WoprCueKeys;

struct WoprRecipe {
  const gchar *name;
  guint index; /* among all the design's recipes */
  const WoprVariable *args;
  guint n_args;
  guint n_slots; /* without those of what it uses */
  WoprLets lets;
  WoprSteps steps;
  WoprCueKeys *keys; /* a cue's */
};
