/* gst-wopr fit: its options, its files and what it prints. */
#pragma once

#include "cli/command.h"

WoprExit wopr_fit_command (gint argc, gchar **argv);
