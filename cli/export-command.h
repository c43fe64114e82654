/* gst-wopr export: writes each cue of a design to a WAV file. */
#pragma once

#include "cli/command.h"

WoprExit wopr_export_command (gint argc, gchar **argv);
