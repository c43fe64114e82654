/* Scripts: commands between semicolons or newlines, each a name and then ,key=value pairs. */
#pragma once

#include "dsp/cue/engine/command.h"

#define WOPR_SCRIPT_MAX_BYTES (4 * 1024 * 1024)
#define WOPR_SCRIPT_MAX_COMMANDS 262144

/* A bit for each unreserved kind of command whose name is not taken for a cue's. */
typedef guint WoprCommandSet;

#define WOPR_RESERVED_COMMANDS ((WoprCommandSet) 0)

WoprCommandSet wopr_script_list_commands (const WoprDesign *design);

/* WoprCommands, in the text's order, or NULL. An error starts with `script:line:column: `. */
GPtrArray *wopr_script_parse (
    const gchar *text, WoprOrigin origin, WoprCommandSet known, GError **error);

/* Binds every command, and reports the first that does not suit the design. */
gboolean wopr_script_bind (GPtrArray *commands, const WoprDesign *design, GError **error);
