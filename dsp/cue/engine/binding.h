/* Matches a command's names with a design, so that running it looks nothing up. */
#pragma once

#include "dsp/cue/engine/command.h"

/* A play that does not bind is left with no cue. The other commands keep whatever does bind. */
gboolean wopr_command_bind (WoprCommand *command, const WoprDesign *design, GError **error);

/* For an update that reaches a play of another cue than it was bound to. With no `error`, it does
 * not allocate. */
gboolean wopr_command_bind_args (
    WoprCommand *command, const WoprDesign *design, const WoprCue *cue, GError **error);

/* Copies what is bound into a cue's arguments. TRUE if there was anything. */
gboolean wopr_command_apply_args (const WoprCommand *command, gdouble *args);
