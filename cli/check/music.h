/* What `check` says of a design's music. */
#pragma once

#include "cli/check/report.h"
#include "dsp/cue/design/design.h"

void wopr_warn_of_music (WoprReport *report, const WoprYamlNode *root, const WoprDesign *design);

/* A line for each section. */
void wopr_list_sections (GString *list, const WoprDesign *design);
