/* What the fuzz targets do with whatever loads: render it, and abort on sound that is wrong. */
#pragma once

#include "dsp/core/layout.h"
#include "dsp/cue/design/design.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* An input may ask for any amount of honest work. The fuzzer cuts it short after this long, and the
 * corpus is replayed to its end, so that a slow machine tests as much as a fast one. */
extern const gint64 patience_us;

/* Rates, seeds and the like come from the input, so that a fault repeats. */
WoprRandom dice_for_input (const guint8 *data, gsize size);
guint dice_roll (WoprRandom *dice, guint sides);
guint dice_rate (WoprRandom *dice);
WoprLayout dice_layout (WoprRandom *dice);

void assert_bounded (const gfloat *samples, gsize count, gfloat limit);

/* Takes the commands, which may be NULL, and renders them for a moment. Then it plays some cues
 * with wild arguments, moves the params, changes the rate and stops. */
void exercise_design (WoprDesign *design, GPtrArray *commands, WoprRandom *dice);
