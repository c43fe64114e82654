#include "dsp/cue/engine/command.h"

#include "dsp/core/error.h"
#include "dsp/core/fade.h"
#include "dsp/cue/design/ranges.h"
#include "dsp/cue/design/words.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/text/quantity.h"

/* As many as `set` could name. It keeps the search for a repeated key short. */
#define MAX_ASSIGNMENTS (WOPR_MAX_PARAMS + 32)

#define TIME(member) WOPR_MEMBER (WoprCommand, member), 0, WOPR_MAX_WAIT
#define PARAM(member) WOPR_MEMBER (WoprCommand, parameters.member)
#define RANGE_COORDINATE -WOPR_MAX_COORDINATE, WOPR_MAX_COORDINATE

/* Each kind of command takes `at`, and a run of the others. */
static const WoprOption options[] = {
    {WOPR_WORD_AT, TIME (at_s)},
    {WOPR_WORD_DELAY, TIME (delay_s)},
    {WOPR_WORD_QUANTIZE, WOPR_MEMBER (WoprCommand, quantize_beats), 0, 1e6},
    {WOPR_WORD_GAIN, PARAM (gain), 0, 1000},
    {WOPR_WORD_PITCH, PARAM (pitch), WOPR_MIN_PITCH, WOPR_MAX_PITCH},
    {WOPR_WORD_PAN, PARAM (pan), -1, 1},
    {WOPR_WORD_X, PARAM (x), RANGE_COORDINATE},
    {WOPR_WORD_Y, PARAM (y), RANGE_COORDINATE},
    {"to", WOPR_MEMBER (WoprCommand, duck_to), 0, 1},
    {"hold", TIME (duck_hold_s)},
    {"seconds", WOPR_MEMBER (WoprCommand, finish_s), 0, WOPR_MAX_FINISH_S},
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
      .at_s = NAN,
      .delay_s = NAN,
      .quantize_beats = NAN,
      .parameters = WOPR_PLAY_PARAMETERS_UNSET,
      .duck_to = NAN,
      .duck_hold_s = NAN,
      .finish_s = NAN,
      .link.data = command,
  };
  return command;
}

void
wopr_command_free (WoprCommand *command)
{
  for (guint i = 0; i < command->n_assignments; i++) {
    g_free (command->assignments[i].name);
    g_free (command->assignments[i].text);
  }
  g_free (command->assignments);
  g_free (command->cue_name);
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
  static const gchar *const names[WOPR_N_COMMAND_KINDS] = {
      NULL, WOPR_WORD_UPDATE, WOPR_WORD_STOP, WOPR_WORD_SET, WOPR_WORD_DUCK, "finish"};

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
  gboolean is_play = command->kind == WOPR_COMMAND_PLAY;

  if (option->offset == offsetof (WoprCommand, at_s))
    return is_play || command->origin != WOPR_ORIGIN_ACTION;
  if (option->offset < offsetof (WoprCommand, parameters))
    return is_play;
  if (option->offset < offsetof (WoprCommand, duck_to))
    return is_play || command->kind == WOPR_COMMAND_UPDATE;
  if (option->offset < offsetof (WoprCommand, finish_s))
    return command->kind == WOPR_COMMAND_DUCK;
  return command->kind == WOPR_COMMAND_FINISH;
}

void
wopr_command_suggest_options (const WoprCommand *command, WoprSuggestion *suggestion)
{
  for (const WoprOption *option = options; option->name != NULL; option++)
    if (takes_option (command, option))
      wopr_suggestion_offer (suggestion, option->name);
  if (takes_tag (command))
    wopr_suggestion_offer (suggestion, WOPR_WORD_TAG);
  if (picks_plays_by_name (command))
    wopr_suggestion_offer (suggestion, WOPR_WORD_CUE);
}

static WoprAssignment *
find_assignment (WoprCommand *command, const gchar *name)
{
  for (guint i = 0; i < command->n_assignments; i++)
    if (g_str_equal (command->assignments[i].name, name))
      return &command->assignments[i];
  return NULL;
}

static gboolean
assign (WoprCommand *command, const gchar *name, const gchar *text, gdouble number)
{
  WoprAssignment *assignment = find_assignment (command, name);

  if (assignment == NULL) {
    if (command->n_assignments == MAX_ASSIGNMENTS)
      return FALSE;
    command->assignments =
        g_renew (WoprAssignment, command->assignments, command->n_assignments + 1);
    assignment = &command->assignments[command->n_assignments++];
    *assignment = (WoprAssignment){.name = g_strdup (name)};
  }
  g_free (assignment->text);
  assignment->text = g_strdup (text);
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
  return wopr_read_quantity (option->name, text, is_past ? 0 : number, wopr_option_unit (option),
      option->min, option->max, field, error);
}

gboolean
wopr_command_set (
    WoprCommand *command, const gchar *key, const gchar *text, gdouble number, GError **error)
{
  for (const WoprOption *option = options; option->name != NULL; option++)
    if (takes_option (command, option) && g_str_equal (key, option->name))
      return set_number_option (command, option, text, number, error);

  if (takes_tag (command) && g_str_equal (key, WOPR_WORD_TAG)) {
    gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (command->tag != 0)
      return refuse_repeat (key, error);
    command->tag =
        wopr_hash_text (text != NULL ? text : g_ascii_dtostr (digits, sizeof digits, number)) | 1;
  } else if (picks_plays_by_name (command) && g_str_equal (key, WOPR_WORD_CUE)) {
    if (command->cue_name != NULL)
      return refuse_repeat (key, error);
    command->cue_name = g_strdup (text);
  } else if (find_assignment (command, key) != NULL) {
    return refuse_repeat (key, error);
  } else if (!assign (command, key, text, number)) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "a command takes at most %d values; remove some", MAX_ASSIGNMENTS);
    return FALSE;
  }
  return TRUE;
}

void
wopr_command_reserve_args (WoprCommand *command)
{
  if (command->kind == WOPR_COMMAND_PLAY && command->updated_args == NULL &&
      (command->origin == WOPR_ORIGIN_ACTION || command->delay_s > 0 ||
          command->quantize_beats > 0))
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
  keep_later (&parameters->gain, later->gain);
  keep_later (&parameters->pitch, later->pitch);
  keep_later (&parameters->pan, later->pan);
  keep_later (&parameters->x, later->x);
  keep_later (&parameters->y, later->y);
}

void
wopr_command_merge (WoprCommand *command, const WoprCommand *later)
{
  wopr_play_parameters_merge (&command->parameters, &later->parameters);
  keep_later (&command->duck_to, later->duck_to);
  keep_later (&command->duck_hold_s, later->duck_hold_s);
  for (guint i = 0; i < later->n_assignments; i++) {
    const WoprAssignment *assignment = &later->assignments[i];

    assign (command, assignment->name, assignment->text, assignment->number);
  }
}
