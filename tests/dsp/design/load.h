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
} Fixture;

/* NULL is the built-in design. */
Fixture *fixture_new (const gchar *text);
void fixture_free (Fixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fixture, fixture_free)

/* Each play starts from seed 0. FALSE if it passes a limit. */
gboolean fixture_play (Fixture *fixture, const gchar *cue);

/* The plan's voices, as "freq@at freq@at". */
void assert_voices (const Fixture *fixture, const gchar *expected);
