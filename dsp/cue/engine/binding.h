/* Matches a command's names with a design. With no `error`, nothing here allocates. */
#pragma once

#include "dsp/cue/engine/command.h"

/* A play that does not bind is left with no cue. The other commands keep whatever does bind. */
gboolean wopr_command_bind (WoprCommand *command, const WoprDesign *design, GError **error);

/* Gives a bound play's arguments, as its cue's. */
void wopr_command_get_args (const WoprCommand *play, gdouble *args);

/* Writes what an update says into the arguments of a play of `cue`. TRUE if it says anything. */
gboolean wopr_command_update_args (
    WoprCommand *update, const WoprDesign *design, const WoprCue *cue, gdouble *args);
