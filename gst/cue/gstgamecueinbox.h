/* Commands on their way from any thread to the streaming thread. Its lock is held only briefly. */
#pragma once

#include "dsp/cue/engine/command.h"

#define GST_GAME_CUE_MAX_WAITING 4096

typedef struct {
  GMutex lock;
  GPtrArray *commands;
  GHashTable *mergeable; /* the commands since the last play, by kind and id */
  WoprCommand *settings; /* all that set-param has set, for after a seek */
  guint n_waiting;       /* actions' plays and events' commands, here or in the engine */
  gboolean is_closed, is_flushed;
} GstGameCueInbox;

void gst_game_cue_inbox_init (GstGameCueInbox *inbox);
void gst_game_cue_inbox_clear (GstGameCueInbox *inbox);

/* Plays, or an event's commands: takes them all, or leaves them all and says why. */
gboolean gst_game_cue_inbox_post (GstGameCueInbox *inbox, GPtrArray *commands, GError **error);

/* Any other action. These merge, so there is always room. Takes the command. */
void gst_game_cue_inbox_merge (GstGameCueInbox *inbox, WoprCommand *command);

/* Moves the commands to the end of `taken`. After a flush it empties that first, and is TRUE. */
gboolean gst_game_cue_inbox_take (GstGameCueInbox *inbox, GPtrArray *taken);

/* Makes room again, for those of the commands that counted as waiting. */
void gst_game_cue_inbox_settle (GstGameCueInbox *inbox, const GPtrArray *spent);

WoprCommand *gst_game_cue_inbox_copy_settings (GstGameCueInbox *inbox);

/* At EOS. A flush or a reset opens it again. */
void gst_game_cue_inbox_close (GstGameCueInbox *inbox);

/* Forgets everything but the settings. */
void gst_game_cue_inbox_flush (GstGameCueInbox *inbox);

void gst_game_cue_inbox_reset (GstGameCueInbox *inbox);

static inline GPtrArray *
gst_game_cue_commands_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) wopr_command_free);
}
