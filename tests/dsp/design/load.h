/* Loads and plans designs that a test spells out. */
#pragma once

#include "dsp/cue/design/planner.h"
#include "tests/dsp/text/mistake.h"
#include "tests/support/designs.h"
#include "tests/support/measure.h"

/* A MistakeReader. */
void try_design (const gchar *text, GError **error);

typedef struct {
  WoprDesign *design;
  WoprPlanner *planner;
  gdouble params[WOPR_MAX_PARAMS];
  WoprPlayInputs inputs; /* the defaults, until the test changes them */
  WoprCueValues values;
  WoprPlan plan;
} Stage;

/* NULL is the built-in design. */
Stage *stage_new (const gchar *text);
void stage_free (Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stage, stage_free)

/* Each play starts from seed 0. FALSE if it passes a limit. */
gboolean stage_play (Stage *stage, const gchar *cue);

/* The plan's voices, as "freq@at freq@at". */
void assert_voices (const Stage *stage, const gchar *expected);
