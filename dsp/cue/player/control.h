/* The control side, which any thread may call. It checks each request against the design on the
 * caller's thread, and leaves a command in the queue. */
#pragma once

#include "dsp/cue/player/dry-run.h"

typedef struct {
  WoprCueQueue queue;
  WoprCueLoader loader;
  WoprLengthCache length;
} WoprCueControl;

void wopr_cue_control_init (WoprCueControl *control);
void wopr_cue_control_clear (WoprCueControl *control);

/* Takes an action's play, and gives its id, or 0. */
guint wopr_cue_control_play (WoprCueControl *control, WoprCommand *play, GError **error);

/* Takes any other action. An update that fails is sent all the same, as its play may be of a design
 * that has since been swapped out. */
gboolean wopr_cue_control_send (WoprCueControl *control, WoprCommand *command, GError **error);

/* With `at` counted from now. */
gboolean wopr_cue_control_run_script (WoprCueControl *control, const gchar *text, GError **error);

/* The design has the cue, and the bank has a sample of each of its sounds. */
gboolean wopr_cue_control_can_play (WoprCueControl *control, const gchar *name);

/* The bus's peak over the last 50 ms that were rendered. FALSE if the design has no such bus. */
gboolean wopr_cue_control_get_level (WoprCueControl *control, const gchar *bus, gdouble *level_db);
