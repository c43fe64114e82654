/* gst-wopr check: finds the mistakes in designs and profiles. */
#pragma once

#include "cli/command.h"

WoprExit wopr_check_command (gint argc, gchar **argv);
