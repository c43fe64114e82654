/* One thing for the engine to do, from an action signal, a script or an event. */
#pragma once

#include <math.h>

#include "dsp/cue/design/design.h"
#include "dsp/cue/design/ranges.h"
#include "dsp/text/lookup.h"
#include "dsp/text/suggest.h"

typedef enum {
  WOPR_COMMAND_PLAY,
  WOPR_COMMAND_UPDATE,
  WOPR_COMMAND_STOP,
  WOPR_COMMAND_SET,
  WOPR_COMMAND_DUCK,
  /* The names from here on are not reserved: a design's cue of the same name wins. */
  WOPR_COMMAND_FINISH,
  WOPR_COMMAND_SET_SECTION,
  WOPR_COMMAND_SET_BUS_VOLUME,
  WOPR_COMMAND_PAUSE_BUS,
  WOPR_COMMAND_RESUME_BUS,
  WOPR_COMMAND_STOP_BUS,
  WOPR_N_COMMAND_KINDS,
} WoprCommandKind;

#define WOPR_FIRST_UNRESERVED_COMMAND WOPR_COMMAND_FINISH
#define WOPR_FIRST_BUS_COMMAND WOPR_COMMAND_SET_BUS_VOLUME

typedef enum {
  WOPR_ORIGIN_ACTION, /* a play has its id already; an update or a stop names one */
  WOPR_ORIGIN_SCRIPT, /* `at` counts from the first frame, and the stream ends after the last */
  WOPR_ORIGIN_EVENT,  /* `at` counts from now */
} WoprOrigin;

#define WOPR_N_PLAY_PARAMETERS 9

/* What an update can move. NAN, here and below, is "not said". */
typedef union {
  struct {
    gdouble gain, pitch, pan, x, y, z, vx, vy, vz;
  };
  gdouble all[WOPR_N_PLAY_PARAMETERS];
} WoprPlayParameters;

#define WOPR_PLAY_PARAMETERS_UNSET \
  ((WoprPlayParameters){{NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}})

static inline gdouble
wopr_given_or (gdouble value, gdouble fallback)
{
  return isnan (value) ? fallback : value;
}

/* All the options of a play or an update, once it is known which are not the cue's arguments. */
typedef struct {
  WoprPlayParameters parameters;
  gdouble fade_s, paused;
} WoprPlayOptions;

typedef enum {
  WOPR_TARGET_NONE,
  WOPR_TARGET_ARG,
  WOPR_TARGET_OPTION,
  WOPR_TARGET_PARAM,
  WOPR_TARGET_MIX,
  WOPR_TARGET_CONTROL,
} WoprTarget;

/* A value for a name that only a design can explain: a cue's argument, or what `set` sets. */
typedef struct {
  const gchar *name;
  const WoprOption *option; /* of WoprPlayOptions: what it is if the cue has no such argument */
  gchar *text;              /* NULL where a number was given */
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
  gchar *bus_name;
  gchar *section_name;
  gint when;   /* a WoprWhen, or -1 */
  guint64 tag; /* a hash; 0 is none */
  gdouble at_s, delay_s, quantize_beats;
  WoprPlayParameters parameters;
  gdouble duck_to, duck_hold_s;
  gdouble finish_s;
  gdouble volume, fade_s; /* of a bus's command, or a stop */
  WoprAssignment *assignments;
  guint n_assignments;
  guint line, column;        /* in its script */
  gint64 sent_us;            /* when an app or an event sent a play; 0 before the first PLAYING */
  gboolean was_kept_waiting; /* in the queue, by a pause of the pipeline or a stall */
  guint n_pauses_before;     /* the queue's count of pauses and resumes, when it was queued */
  guint n_stops_before;      /* the queue's count of stop actions, when it was queued */

  const WoprCue *cue; /* from binding, and only good while its design is */
  GList link;         /* in whichever queue has it */

  /* The dispatcher's. */
  gdouble *updated_args; /* WOPR_MAX_ARGS of them, for an update that reaches a play as it waits */
  WoprPlayOptions updated_options;
  WoprIndexEntry entry;
  guint64 serial; /* in the order of submission */
  gdouble due_s;
  gboolean is_late;      /* for that reason, or because the stream skipped its time */
  gboolean is_postponed; /* a play by its delay or quantize, or a stop by a pause */
  gdouble waiting_beats; /* the quantize that it is waiting for, or 0 */
  GList beat_link;       /* among the plays that wait for one */
  gboolean is_paused;    /* it is off the timeline, with this long still to wait */
  gdouble wait_left_s;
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

/* Gives a play the room for the arguments that updates set while it waits, so that the render
 * side need not allocate it. */
void wopr_command_reserve_args (WoprCommand *command);

/* Whether the two have the same fade, so that merging them loses nothing. */
gboolean wopr_commands_fade_alike (const WoprCommand *a, const WoprCommand *b);

gboolean wopr_command_pauses_or_resumes (const WoprCommand *command);

/* Makes `command` do what it and then `later` would have done. */
void wopr_command_merge (WoprCommand *command, const WoprCommand *later);

void wopr_play_parameters_merge (WoprPlayParameters *parameters, const WoprPlayParameters *later);

#define WOPR_PLAY_OPTIONS_UNSET ((WoprPlayOptions){WOPR_PLAY_PARAMETERS_UNSET, NAN, NAN})

void wopr_play_options_merge (WoprPlayOptions *earlier, const WoprPlayOptions *later);

static inline gboolean
wopr_command_is_for_bus (const WoprCommand *command)
{
  return command->kind >= WOPR_FIRST_BUS_COMMAND;
}

/* Offers the keys of its options, for a message about one that is unknown. */
void wopr_command_suggest_options (const WoprCommand *command, WoprSuggestion *suggestion);
