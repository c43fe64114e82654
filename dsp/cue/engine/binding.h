/* Matches a command's names with a design. With no `error`, nothing here allocates. */
#pragma once

#include "dsp/cue/engine/command.h"

/* A play that does not bind is left with no cue. The other commands keep whatever does bind. */
gboolean wopr_command_bind (WoprCommand *command, const WoprDesign *design, GError **error);

/* Gives a bound play's arguments, as its cue's, and its options. */
void wopr_command_get_args (const WoprCommand *play, gdouble *args);
WoprPlayOptions wopr_command_get_options (const WoprCommand *command);

/* Binds an update for a play of `cue`, of any design. Its assignments then say what they set. */
void wopr_command_bind_update (WoprCommand *update, const WoprDesign *design, const WoprCue *cue);

/* Renumbers WOPR_MAX_ARGS values, of which NAN is "not said", from the arguments of one cue to
 * those of the same names in another design's. Either cue may be NULL. */
void wopr_args_carry_over (gdouble *args, const WoprCue *from, const WoprCue *to);

/* TRUE if it binds whatever the design is, as an update with only options of the right range does.
 */
gboolean wopr_command_needs_no_design (const WoprCommand *command);
