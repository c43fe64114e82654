/* One thing for the engine to do, from an action signal, a script or an event. */
#pragma once

#include <math.h>

#include "dsp/cue/design/design.h"
#include "dsp/text/lookup.h"
#include "dsp/text/suggest.h"

#define WOPR_MIN_PITCH (1.0 / 16)
#define WOPR_MAX_PITCH 16.0

typedef enum {
  WOPR_COMMAND_PLAY,
  WOPR_COMMAND_UPDATE,
  WOPR_COMMAND_STOP,
  WOPR_COMMAND_SET,
  WOPR_COMMAND_DUCK,
  /* The names from here on are not reserved: a design's cue of the same name wins. */
  WOPR_COMMAND_FINISH,
  WOPR_N_COMMAND_KINDS,
} WoprCommandKind;

#define WOPR_FIRST_UNRESERVED_COMMAND WOPR_COMMAND_FINISH

typedef enum {
  WOPR_ORIGIN_ACTION, /* a play has its id already; an update or a stop names one */
  WOPR_ORIGIN_SCRIPT, /* `at` counts from the first frame, and the stream ends after the last */
  WOPR_ORIGIN_EVENT,  /* `at` counts from now */
} WoprOrigin;

/* What an update can move. NAN, here and below, is "not said". */
typedef struct {
  gdouble gain, pitch, pan, x, y;
} WoprPlayParameters;

#define WOPR_PLAY_PARAMETERS_UNSET ((WoprPlayParameters){NAN, NAN, NAN, NAN, NAN})

typedef enum {
  WOPR_TARGET_NONE,
  WOPR_TARGET_ARG,
  WOPR_TARGET_PARAM,
  WOPR_TARGET_MIX,
  WOPR_TARGET_CONTROL,
} WoprTarget;

/* A value for a name that only a design can explain: a cue's argument, or what `set` sets. */
typedef struct {
  gchar *name;
  gchar *text; /* NULL where a number was given */
  gdouble number;
  /* From binding. */
  WoprTarget target;
  guint index;
  gdouble value;
} WoprAssignment;

/* A play's place in an index, where updates and stops look for it. */
typedef struct WoprIndexEntry {
  GList link; /* first, so that it leads back here */
  struct WoprIndexEntry *next, **place;
  guint id;
  guint64 tag;
  const gchar *cue_name;
} WoprIndexEntry;

typedef struct {
  WoprCommandKind kind;
  WoprOrigin origin;
  guint id;
  gchar *cue_name; /* a play's cue, or whose plays to reach */
  guint64 tag;     /* a hash; 0 is none */
  gdouble at_s, delay_s, quantize_beats;
  WoprPlayParameters parameters;
  gdouble duck_to, duck_hold_s;
  gdouble finish_s;
  WoprAssignment *assignments;
  guint n_assignments;
  guint line, column; /* in its script */

  const WoprCue *cue; /* from binding, and only good while its design is */
  GList link;         /* in whichever queue has it */

  /* The dispatcher's. */
  gdouble *updated_args; /* WOPR_MAX_ARGS of them, if an update can reach the play as it waits */
  WoprIndexEntry entry;
  gdouble due_s;
  guint64 sequence;
  guint heap_index;
} WoprCommand;

WoprCommand *wopr_command_new (WoprCommandKind kind, WoprOrigin origin, const gchar *cue_name);
void wopr_command_free (WoprCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprCommand, wopr_command_free)

/* Frees a queue of commands that are joined by their own links, and leaves it empty. */
void wopr_commands_free (GQueue *commands);

/* As a script spells it. NULL for a play, which goes by its cue's name. */
const gchar *wopr_command_kind_name (WoprCommandKind kind);

/* Sets an option, or adds an assignment. The value is `text`, or else `number`. */
gboolean wopr_command_set (
    WoprCommand *command, const gchar *key, const gchar *text, gdouble number, GError **error);

/* Gives a play that can wait with an id the room for what updates say meanwhile, so that the render
 * side need not allocate it. */
void wopr_command_reserve_args (WoprCommand *command);

/* Makes `command` do what it and then `later` would have done. */
void wopr_command_merge (WoprCommand *command, const WoprCommand *later);

void wopr_play_parameters_merge (WoprPlayParameters *parameters, const WoprPlayParameters *later);

/* Offers the keys of its options, for a message about one that is unknown. */
void wopr_command_suggest_options (const WoprCommand *command, WoprSuggestion *suggestion);
