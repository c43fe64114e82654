#include "dsp/cue/engine/command.h"

#include "dsp/core/error.h"
#include "dsp/core/fade.h"
#include "dsp/cue/design/ranges.h"
#include "dsp/cue/design/words.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/cue/music/sequencer.h"
#include "dsp/text/quantity.h"

/* As many as `set` could name. It keeps the search for a repeated key short. */
#define MAX_ASSIGNMENTS (WOPR_MAX_PARAMS + 32)

#define TIME(member) WOPR_MEMBER (WoprCommand, member), 0, WOPR_MAX_WAIT
#define PARAM(member) WOPR_MEMBER (WoprCommand, parameters.member)
#define OPTION(member) WOPR_MEMBER (WoprPlayOptions, member)

#define WORD_BUS "bus"
#define WORD_FADE "fade"
#define WORD_NAME "name"
#define WORD_WHEN "when"
#define WORD_PAUSED "paused"

/* Assignments are allocated so many at a time. A velocity over the ground fits in one batch, which
 * is small enough for the allocator's quickest lists. */
#define ASSIGNMENT_BATCH 2

/* takes_option () says which kinds of command take each. */
static const WoprOption options[] = {
    {WOPR_WORD_AT, TIME (at_s)},
    {WOPR_WORD_DELAY, TIME (delay_s)},
    {WOPR_WORD_QUANTIZE, WOPR_MEMBER (WoprCommand, quantize_beats), 0, 1e6},
    {WOPR_WORD_GAIN, PARAM (gain), 0, 1000},
    {WOPR_WORD_PITCH, PARAM (pitch), WOPR_MIN_PITCH, WOPR_MAX_PITCH},
    {WOPR_WORD_PAN, PARAM (pan), -1, 1},
    {WOPR_WORD_X, PARAM (x), WOPR_RANGE_COORDINATE},
    {WOPR_WORD_Y, PARAM (y), WOPR_RANGE_COORDINATE},
    {"to", WOPR_MEMBER (WoprCommand, duck_to), 0, 1},
    {"hold", TIME (duck_hold_s)},
    {"seconds", WOPR_MEMBER (WoprCommand, finish_s), 0, WOPR_MAX_FINISH_S},
    {"volume", WOPR_MEMBER (WoprCommand, volume), 0, 1},
    {WORD_FADE, WOPR_MEMBER (WoprCommand, fade_s), WOPR_RANGE_TIME},
    {0},
};

/* Options of a play or an update that are not reserved words, so a cue's argument wins. They wait
 * as assignments until the cue is known. */
static const WoprOption unreserved_options[] = {
    {"z", OPTION (parameters.z), WOPR_RANGE_COORDINATE},
    {"vx", OPTION (parameters.vx), WOPR_RANGE_COORDINATE},
    {"vy", OPTION (parameters.vy), WOPR_RANGE_COORDINATE},
    {"vz", OPTION (parameters.vz), WOPR_RANGE_COORDINATE},
    {WORD_FADE, OPTION (fade_s), WOPR_RANGE_TIME},
    {WORD_PAUSED, OPTION (paused), 0, 1, .is_switch = TRUE},
    {0},
};

WoprCommand *
wopr_command_new (WoprCommandKind kind, WoprOrigin origin, const gchar *cue_name)
{
  WoprCommand *command = g_new (WoprCommand, 1);

  *command = (WoprCommand){
      .kind = kind,
      .origin = origin,
      .cue_name = g_strdup (cue_name),
      .when = -1,
      .at_s = NAN,
      .delay_s = NAN,
      .quantize_beats = NAN,
      .parameters = WOPR_PLAY_PARAMETERS_UNSET,
      .duck_to = NAN,
      .duck_hold_s = NAN,
      .finish_s = NAN,
      .volume = NAN,
      .fade_s = NAN,
      .updated_options = WOPR_PLAY_OPTIONS_UNSET,
      .link.data = command,
  };
  return command;
}

void
wopr_command_free (WoprCommand *command)
{
  for (guint i = 0; i < command->n_assignments; i++) {
    if (command->assignments[i].option == NULL)
      g_free ((gchar *) command->assignments[i].name);
    g_free (command->assignments[i].text);
  }
  g_free (command->assignments);
  g_free (command->cue_name);
  g_free (command->bus_name);
  g_free (command->section_name);
  g_free (command->updated_args);
  g_free (command);
}

void
wopr_commands_free (GQueue *commands)
{
  for (GList *link; (link = g_queue_pop_head_link (commands)) != NULL;)
    wopr_command_free (link->data);
}

const gchar *
wopr_command_kind_name (WoprCommandKind kind)
{
  static const gchar *const names[WOPR_N_COMMAND_KINDS] = {NULL, WOPR_WORD_UPDATE, WOPR_WORD_STOP,
      WOPR_WORD_SET, WOPR_WORD_DUCK, "finish", "set-section", "set-bus-volume", "pause-bus",
      "resume-bus", "stop-bus"};

  return names[kind];
}

/* An action's update or stop has an id in place of these, and happens at once. */
static gboolean
picks_plays_by_name (const WoprCommand *command)
{
  return (command->kind == WOPR_COMMAND_UPDATE || command->kind == WOPR_COMMAND_STOP) &&
      command->origin != WOPR_ORIGIN_ACTION;
}

static gboolean
takes_tag (const WoprCommand *command)
{
  return command->kind == WOPR_COMMAND_PLAY || picks_plays_by_name (command);
}

static gboolean
takes_option (const WoprCommand *command, const WoprOption *option)
{
  WoprCommandKind kind = command->kind;

  switch (option->offset) {
    case offsetof (WoprCommand, at_s):
      return kind == WOPR_COMMAND_PLAY || command->origin != WOPR_ORIGIN_ACTION;
    case offsetof (WoprCommand, delay_s):
    case offsetof (WoprCommand, quantize_beats):
      return kind == WOPR_COMMAND_PLAY;
    case offsetof (WoprCommand, duck_to):
    case offsetof (WoprCommand, duck_hold_s):
      return kind == WOPR_COMMAND_DUCK;
    case offsetof (WoprCommand, finish_s):
      return kind == WOPR_COMMAND_FINISH;
    case offsetof (WoprCommand, volume):
      return kind == WOPR_COMMAND_SET_BUS_VOLUME;
    case offsetof (WoprCommand, fade_s):
      return kind == WOPR_COMMAND_SET_BUS_VOLUME || kind == WOPR_COMMAND_STOP ||
          kind == WOPR_COMMAND_STOP_BUS;
    default: /* one of `parameters` */
      return kind == WOPR_COMMAND_PLAY || kind == WOPR_COMMAND_UPDATE;
  }
}

static gboolean
takes_unreserved_option (const WoprCommand *command, const WoprOption *option)
{
  return command->kind == WOPR_COMMAND_UPDATE ||
      (command->kind == WOPR_COMMAND_PLAY && option->offset != offsetof (WoprPlayOptions, paused));
}

/* A game sends thousands of keys a second, and most are too short to be worth a call. */
static inline gboolean
is_key (const gchar *key, const gchar *name)
{
  for (; *key == *name; key++, name++)
    if (*key == '\0')
      return TRUE;
  return FALSE;
}

static inline const WoprOption *
find_option (const WoprOption *table, gsize length, const gchar *key)
{
#pragma GCC unroll 16
  for (gsize i = 0; i < length; i++)
    if (is_key (key, table[i].name))
      return &table[i];
  return NULL;
}

static const WoprOption *
find_unreserved_option (const WoprCommand *command, const gchar *key)
{
  const WoprOption *option =
      find_option (unreserved_options, G_N_ELEMENTS (unreserved_options) - 1, key);

  return option != NULL && takes_unreserved_option (command, option) ? option : NULL;
}

void
wopr_command_suggest_options (const WoprCommand *command, WoprSuggestion *suggestion)
{
  for (const WoprOption *option = options; option->name != NULL; option++)
    if (takes_option (command, option))
      wopr_suggestion_offer (suggestion, option->name);
  for (const WoprOption *option = unreserved_options; option->name != NULL; option++)
    if (takes_unreserved_option (command, option))
      wopr_suggestion_offer (suggestion, option->name);
  if (wopr_command_is_for_bus (command))
    wopr_suggestion_offer (suggestion, WORD_BUS);
  if (command->kind == WOPR_COMMAND_SET_SECTION) {
    wopr_suggestion_offer (suggestion, WORD_NAME);
    wopr_suggestion_offer (suggestion, WORD_WHEN);
  }
  if (takes_tag (command))
    wopr_suggestion_offer (suggestion, WOPR_WORD_TAG);
  if (picks_plays_by_name (command))
    wopr_suggestion_offer (suggestion, WOPR_WORD_CUE);
}

static WoprAssignment *
find_assignment (const WoprCommand *command, const gchar *name)
{
  for (guint i = 0; i < command->n_assignments; i++)
    if (is_key (name, command->assignments[i].name))
      return &command->assignments[i];
  return NULL;
}

/* NULL past the limit. */
static WoprAssignment *
add_assignment (WoprCommand *command, const gchar *name)
{
  const WoprOption *option = find_unreserved_option (command, name);
  WoprAssignment *assignment;

  if (command->n_assignments == MAX_ASSIGNMENTS)
    return NULL;
  if (command->n_assignments % ASSIGNMENT_BATCH == 0)
    command->assignments =
        g_renew (WoprAssignment, command->assignments, command->n_assignments + ASSIGNMENT_BATCH);
  assignment = &command->assignments[command->n_assignments++];
  *assignment = (WoprAssignment){option != NULL ? option->name : g_strdup (name), .option = option};
  return assignment;
}

static gboolean
assign (WoprAssignment *assignment, const gchar *text, gdouble number)
{
  if (assignment == NULL)
    return FALSE;
  if (text != NULL || assignment->text != NULL) {
    g_free (assignment->text);
    assignment->text = g_strdup (text);
  }
  assignment->number = number;
  return TRUE;
}

static gboolean
refuse_repeat (const gchar *key, GError **error)
{
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "\"%s\" is given twice; keep one", key);
  return FALSE;
}

static gboolean
set_number_option (WoprCommand *command, const WoprOption *option, const gchar *text,
    gdouble number, GError **error)
{
  gdouble *field = wopr_option_value (option, command);
  /* A game that works out `at` may land before the first frame, and past is now. */
  gboolean is_past = option->offset == offsetof (WoprCommand, at_s) && text == NULL && number < 0;

  if (!isnan (*field))
    return refuse_repeat (option->name, error);
  return wopr_read_option (option, option->name, text, is_past ? 0 : number, field, error);
}

static gboolean
set_when (WoprCommand *command, const gchar *text, GError **error)
{
  static const gchar *const words[] = {[WOPR_WHEN_NOW] = "now",
      [WOPR_WHEN_BEAT] = "beat",
      [WOPR_WHEN_BAR] = "bar",
      [WOPR_WHEN_END] = "end"};

  if (command->when >= 0)
    return refuse_repeat (WORD_WHEN, error);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      command->when = (gint) i;
  if (command->when < 0)
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "when cannot be \"%.80s\"; write now, beat, bar or end", text);
  return command->when >= 0;
}

gboolean
wopr_command_set (
    WoprCommand *command, const gchar *key, const gchar *text, gdouble number, GError **error)
{
  const WoprOption *option = find_option (options, G_N_ELEMENTS (options) - 1, key);

  if (option != NULL && takes_option (command, option))
    return set_number_option (command, option, text, number, error);

  if (takes_tag (command) && is_key (key, WOPR_WORD_TAG)) {
    gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (command->tag != 0)
      return refuse_repeat (key, error);
    command->tag =
        wopr_hash_text (text != NULL ? text : g_ascii_dtostr (digits, sizeof digits, number)) | 1;
  } else if (picks_plays_by_name (command) && is_key (key, WOPR_WORD_CUE)) {
    if (command->cue_name != NULL)
      return refuse_repeat (key, error);
    command->cue_name = g_strdup (text);
  } else if (wopr_command_is_for_bus (command) && is_key (key, WORD_BUS)) {
    if (command->bus_name != NULL)
      return refuse_repeat (key, error);
    command->bus_name = g_strdup (text);
  } else if (command->kind == WOPR_COMMAND_SET_SECTION && g_str_equal (key, WORD_NAME)) {
    if (command->section_name != NULL)
      return refuse_repeat (key, error);
    command->section_name = g_strdup (text);
  } else if (command->kind == WOPR_COMMAND_SET_SECTION && g_str_equal (key, WORD_WHEN)) {
    return set_when (command, text, error);
  } else if (find_assignment (command, key) != NULL) {
    return refuse_repeat (key, error);
  } else if (!assign (add_assignment (command, key), text, number)) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "a command takes at most %d values; remove some", MAX_ASSIGNMENTS);
    return FALSE;
  }
  return TRUE;
}

void
wopr_command_reserve_args (WoprCommand *command)
{
  if (command->kind == WOPR_COMMAND_PLAY && command->updated_args == NULL)
    command->updated_args = g_new (gdouble, WOPR_MAX_ARGS);
}

static void
keep_later (gdouble *value, gdouble later)
{
  if (!isnan (later))
    *value = later;
}

void
wopr_play_parameters_merge (WoprPlayParameters *parameters, const WoprPlayParameters *later)
{
  for (guint i = 0; i < WOPR_N_PLAY_PARAMETERS; i++)
    keep_later (&parameters->all[i], later->all[i]);
}

void
wopr_play_options_merge (WoprPlayOptions *earlier, const WoprPlayOptions *later)
{
  wopr_play_parameters_merge (&earlier->parameters, &later->parameters);
  keep_later (&earlier->fade_s, later->fade_s);
  keep_later (&earlier->paused, later->paused);
}

static gboolean
are_alike (gdouble a, gdouble b)
{
  return a == b || (isnan (a) && isnan (b));
}

gboolean
wopr_commands_fade_alike (const WoprCommand *a, const WoprCommand *b)
{
  const WoprAssignment *first = find_assignment (a, WORD_FADE);
  const WoprAssignment *second = find_assignment (b, WORD_FADE);

  if (first == NULL || second == NULL)
    return first == second && are_alike (a->fade_s, b->fade_s);
  return are_alike (first->number, second->number) && g_strcmp0 (first->text, second->text) == 0;
}

gboolean
wopr_command_pauses_or_resumes (const WoprCommand *command)
{
  return command->kind == WOPR_COMMAND_PAUSE_BUS || command->kind == WOPR_COMMAND_RESUME_BUS ||
      (command->kind == WOPR_COMMAND_UPDATE && find_assignment (command, WORD_PAUSED) != NULL);
}

void
wopr_command_merge (WoprCommand *command, const WoprCommand *later)
{
  wopr_play_parameters_merge (&command->parameters, &later->parameters);
  keep_later (&command->duck_to, later->duck_to);
  keep_later (&command->duck_hold_s, later->duck_hold_s);
  keep_later (&command->volume, later->volume);
  command->fade_s = later->fade_s;
  command->when = later->when;
  g_free (command->section_name);
  command->section_name = g_strdup (later->section_name);
  for (guint i = 0; i < later->n_assignments; i++) {
    const WoprAssignment *assignment = &later->assignments[i];
    WoprAssignment *earlier = find_assignment (command, assignment->name);

    assign (earlier != NULL ? earlier : add_assignment (command, assignment->name),
        assignment->text, assignment->number);
  }
}
