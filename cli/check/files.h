/* Finds damage in a design's sound files, of which loading reads only the two ends. */
#pragma once

#include "cli/check/report.h"
#include "dsp/cue/design/design.h"

/* Decodes each from end to end. FALSE if any has an error. */
gboolean wopr_check_files (WoprReport *report, const WoprDesign *design);
