/* Finds every error of a file, with a loader that stops at the first. */
#pragma once

#include "cli/check/report.h"
#include "dsp/text/yaml.h"

typedef gboolean WoprTryLoad (const WoprYaml *yaml, GError **error);

/* `first` is what the loader said of the file as it stands. Takes the file, whose tree it edits. */
void wopr_find_errors (WoprReport *report, WoprYaml *yaml, WoprTryLoad *load, const GError *first);
