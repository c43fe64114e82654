/* Finds what loads in a design, but is surely not meant. */
#pragma once

#include "cli/check/report.h"
#include "cli/recorder.h"

#define WOPR_CHECK_RATE 48000
#define WOPR_CHECK_HOLD_S 2.0
#define WOPR_CHECK_MAX_S 3600.0

/* From the text alone, so the design need not load. */
void wopr_warn_of_gains (WoprReport *report, const WoprYamlNode *node);

/* Plans and plays each cue at its defaults. */
void wopr_warn_of_cues (
    WoprReport *report, const WoprYamlNode *root, const WoprDesign *design, WoprRecorder *recorder);
