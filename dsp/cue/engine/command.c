#include "dsp/cue/engine/command.h"

#include "dsp/core/error.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/text/number.h"

/* As many as `set` could name. It keeps the search for a repeated key short. */
#define MAX_ASSIGNMENTS (WOPR_MAX_PARAMS + 32)

#define PLAY (1U << WOPR_COMMAND_PLAY)
#define UPDATE (1U << WOPR_COMMAND_UPDATE)
#define STOP (1U << WOPR_COMMAND_STOP)
#define SET (1U << WOPR_COMMAND_SET)
#define DUCK (1U << WOPR_COMMAND_DUCK)
#define FIELD(field) G_STRUCT_OFFSET (WoprCommand, field)

typedef struct {
  const gchar *key;
  guint kinds;
  gsize offset;
  gdouble min, max;
} NumberOption;

static const NumberOption number_options[] = {
    {"at", PLAY | UPDATE | STOP | SET | DUCK, FIELD (at_s), 0, WOPR_MAX_TIME_S},
    {"delay", PLAY, FIELD (delay_s), 0, WOPR_MAX_TIME_S},
    {"quantize", PLAY, FIELD (quantize_beats), 0, 1e6},
    {"gain", PLAY | UPDATE, FIELD (steering.gain), 0, 1000},
    {"pitch", PLAY | UPDATE, FIELD (steering.pitch), WOPR_MIN_PITCH, WOPR_MAX_PITCH},
    {"pan", PLAY | UPDATE, FIELD (steering.pan), -1, 1},
    {"x", PLAY | UPDATE, FIELD (steering.x), -WOPR_MAX_COORDINATE, WOPR_MAX_COORDINATE},
    {"y", PLAY | UPDATE, FIELD (steering.y), -WOPR_MAX_COORDINATE, WOPR_MAX_COORDINATE},
    {"to", DUCK, FIELD (duck_to), 0, 1},
    {"hold", DUCK, FIELD (duck_hold_s), 0, WOPR_MAX_TIME_S},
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
      .steering = WOPR_STEERING_UNSAID,
      .duck_to = NAN,
      .duck_hold_s = NAN,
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
  g_free (command->args);
  g_free (command);
}

const gchar *
wopr_command_kind_name (WoprCommandKind kind)
{
  static const gchar *const names[WOPR_N_COMMAND_KINDS] = {NULL, "update", "stop", "set", "duck"};

  return names[kind];
}

gboolean
wopr_names_equal (const gchar *a, const gchar *b)
{
  for (; *a != '\0'; a++, b++)
    if ((*a == '-' ? '_' : *a) != (*b == '-' ? '_' : *b))
      return FALSE;
  return *b == '\0';
}

gboolean
wopr_read_number (const gchar *key, const gchar *text, gdouble number, gdouble min, gdouble max,
    gdouble *value, GError **error)
{
  if (text != NULL && !wopr_parse_number (text, &number)) {
    g_set_error (
        error, WOPR_ERROR, WOPR_ERROR_INVALID, "\"%s\" is \"%s\"; give it a number", key, text);
    return FALSE;
  }
  if (!(number >= min && number <= max)) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "\"%s\" is %s; give it a number from %s to %s", key, wopr_format_number (number).text,
        wopr_format_number (min).text, wopr_format_number (max).text);
    return FALSE;
  }
  *value = number;
  return TRUE;
}

static gboolean
is_kind (const WoprCommand *command, guint kinds)
{
  return (kinds & (1U << command->kind)) != 0;
}

/* An action's update or stop has an id in place of these, and happens at once. */
static gboolean
picks_plays_by_name (const WoprCommand *command)
{
  return is_kind (command, UPDATE | STOP) && command->origin != WOPR_ORIGIN_ACTION;
}

static gboolean
takes_tag (const WoprCommand *command)
{
  return is_kind (command, PLAY) || picks_plays_by_name (command);
}

static gboolean
takes_option (const WoprCommand *command, const NumberOption *option)
{
  if (option->offset == FIELD (at_s) && command->origin == WOPR_ORIGIN_ACTION)
    return is_kind (command, PLAY);
  return is_kind (command, option->kinds);
}

void
wopr_command_suggest_options (const WoprCommand *command, WoprSuggestion *suggestion)
{
  for (guint i = 0; i < G_N_ELEMENTS (number_options); i++)
    if (takes_option (command, &number_options[i]))
      wopr_suggestion_offer (suggestion, number_options[i].key);
  if (takes_tag (command))
    wopr_suggestion_offer (suggestion, "tag");
  if (picks_plays_by_name (command))
    wopr_suggestion_offer (suggestion, "cue");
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
set_number_option (WoprCommand *command, const NumberOption *option, const gchar *text,
    gdouble number, GError **error)
{
  gdouble *field = G_STRUCT_MEMBER_P (command, option->offset);
  /* A game that works out `at` may land before the first frame, and past is now. */
  gboolean is_past = option->offset == FIELD (at_s) && text == NULL && number < 0;

  if (!isnan (*field))
    return refuse_repeat (option->key, error);
  return wopr_read_number (
      option->key, text, is_past ? 0 : number, option->min, option->max, field, error);
}

gboolean
wopr_command_set (
    WoprCommand *command, const gchar *key, const gchar *text, gdouble number, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (number_options); i++)
    if (takes_option (command, &number_options[i]) && g_str_equal (key, number_options[i].key))
      return set_number_option (command, &number_options[i], text, number, error);

  if (takes_tag (command) && g_str_equal (key, "tag")) {
    gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (command->tag != 0)
      return refuse_repeat (key, error);
    command->tag =
        wopr_hash_text (text != NULL ? text : g_ascii_dtostr (digits, sizeof digits, number)) | 1;
  } else if (picks_plays_by_name (command) && g_str_equal (key, "cue")) {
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

static void
keep_later (gdouble *value, gdouble later)
{
  if (!isnan (later))
    *value = later;
}

void
wopr_steering_merge (WoprSteering *steering, const WoprSteering *later)
{
  keep_later (&steering->gain, later->gain);
  keep_later (&steering->pitch, later->pitch);
  keep_later (&steering->pan, later->pan);
  keep_later (&steering->x, later->x);
  keep_later (&steering->y, later->y);
}

void
wopr_command_merge (WoprCommand *command, const WoprCommand *later)
{
  wopr_steering_merge (&command->steering, &later->steering);
  keep_later (&command->duck_to, later->duck_to);
  keep_later (&command->duck_hold_s, later->duck_hold_s);
  for (guint i = 0; i < later->n_assignments; i++) {
    const WoprAssignment *assignment = &later->assignments[i];

    assign (command, assignment->name, assignment->text, assignment->number);
  }
}
