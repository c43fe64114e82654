#include "dsp/cue/engine/script.h"

#include "dsp/core/error.h"
#include "dsp/cue/engine/binding.h"
#include "dsp/text/number.h"

#define MAX_VISITS 100000000
#define LONGEST_BEAT_S 60.0

/* Works on its own copy of the text, which it cuts into strings. */
typedef struct {
  gchar *next;
  guint line, column;             /* of `next` */
  guint field_line, field_column; /* of the last field taken */
  WoprCommandSet known;
  gboolean in_command; /* that field ended with a comma */
} Reader;

static void
advance (Reader *reader)
{
  gchar passed = *reader->next++;

  if (passed == '\n' || (passed == '\r' && *reader->next != '\n')) {
    reader->line++;
    reader->column = 1;
  } else if ((passed & 0xc0) != 0x80) {
    reader->column++;
  }
}

static gchar *
take_field (Reader *reader)
{
  gchar *field, *end;

  while (*reader->next == ' ' || *reader->next == '\t')
    advance (reader);
  field = reader->next;
  reader->field_line = reader->line;
  reader->field_column = reader->column;

  end = field + strcspn (field, ",;\r\n");
  reader->in_command = *end == ',';
  while (reader->next <= end && *reader->next != '\0')
    advance (reader);
  *end = '\0';
  return g_strchomp (field);
}

static gchar *
unquote (gchar *value)
{
  gsize length = strlen (value);

  if (length < 2 || (value[0] != '"' && value[0] != '\'') || value[length - 1] != value[0])
    return value;
  value[length - 1] = '\0';
  return value + 1;
}

static gboolean
refuse (GError **error, const gchar *problem)
{
  g_set_error_literal (error, WOPR_ERROR, WOPR_ERROR_INVALID, problem);
  return FALSE;
}

static gboolean
read_pair (WoprCommand *command, gchar *field, GError **error)
{
  gchar *equals = strchr (field, '=');

  if (equals == NULL && g_ascii_isdigit (*field))
    return refuse (error, "a number follows a comma; write decimals with a point, as in 0.5");
  if (equals == NULL || equals == field) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "\"%.80s\" is not key=value; put \";\" between commands", field);
    return FALSE;
  }
  *equals = '\0';
  return wopr_command_set (
      command, g_strchomp (field), unquote (g_strchug (equals + 1)), NAN, error);
}

WoprCommandSet
wopr_script_list_commands (const WoprDesign *design)
{
  WoprCommandSet commands = WOPR_RESERVED_COMMANDS;

  for (guint kind = WOPR_FIRST_UNRESERVED_COMMAND; kind < WOPR_N_COMMAND_KINDS; kind++)
    if (wopr_design_find_cue (design, wopr_command_kind_name (kind)) == NULL)
      commands |= 1U << kind;
  return commands;
}

/* A cue may be called "Finish", so only a reserved word can have any letter case. */
static gboolean
is_name_of (const gchar *name, WoprCommandKind kind, WoprCommandSet commands)
{
  if (kind < WOPR_FIRST_UNRESERVED_COMMAND)
    return g_ascii_strcasecmp (name, wopr_command_kind_name (kind)) == 0;
  return (commands >> kind & 1) && wopr_names_equal (name, wopr_command_kind_name (kind));
}

static WoprCommand *
command_for_name (const gchar *name, WoprOrigin origin, WoprCommandSet commands)
{
  for (guint kind = WOPR_COMMAND_UPDATE; kind < WOPR_N_COMMAND_KINDS; kind++)
    if (is_name_of (name, kind, commands))
      return wopr_command_new (kind, origin, NULL);
  return wopr_command_new (WOPR_COMMAND_PLAY, origin, name);
}

static gboolean
check_complete (const WoprCommand *command, GError **error)
{
  if (command->kind == WOPR_COMMAND_UPDATE && command->cue_name == NULL && command->tag == 0)
    return refuse (error, "update does not say which plays; add cue=NAME or tag=NAME");
  if (command->kind == WOPR_COMMAND_DUCK &&
      (isnan (command->duck_to) || isnan (command->duck_hold_s)))
    return refuse (error, "duck needs a level and a time; write as in duck,to=0.5,hold=1");
  if (command->kind == WOPR_COMMAND_SET_SECTION && command->section_name == NULL)
    return refuse (error, "set-section needs a name; write as in set-section,name=boss,when=bar");
  if (wopr_command_is_for_bus (command) && command->bus_name == NULL)
    return refuse (error, "this command does not say which bus; add bus=NAME");
  if (command->kind == WOPR_COMMAND_SET_BUS_VOLUME && isnan (command->volume))
    return refuse (
        error, "set-bus-volume needs a volume; write as in set-bus-volume,bus=sfx,volume=0.5");
  return TRUE;
}

/* On failure the reader's last field is the place. */
static gboolean
read_command (Reader *reader, WoprOrigin origin, GPtrArray *commands, GError **error)
{
  const gchar *name = take_field (reader);
  WoprCommand *command;

  if (*name == '\0' && !reader->in_command)
    return TRUE;
  if (strchr (name, '#') != NULL || strstr (name, "//") != NULL || strstr (name, "/*") != NULL)
    return refuse (error, "a script has no comments; remove this one");
  if (*name == '\0' || strchr (name, '=') != NULL) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "a command starts with a name and a comma, not \"%.80s\"; write as in coin,at=0.5", name);
    return FALSE;
  }
  if (commands->len == WOPR_SCRIPT_MAX_COMMANDS)
    return refuse (error,
        "a script has at most " G_STRINGIFY (WOPR_SCRIPT_MAX_COMMANDS) " commands; split it");

  command = command_for_name (name, origin, reader->known);
  command->line = reader->field_line;
  command->column = reader->field_column;
  g_ptr_array_add (commands, command);
  while (reader->in_command) {
    gchar *field = take_field (reader);

    if (*field != '\0' && !read_pair (command, field, error))
      return FALSE;
  }
  reader->field_column = command->column;
  return check_complete (command, error);
}

static void
add_place (GError **error, guint line, guint column)
{
  g_autofree gchar *message = NULL;

  if (error == NULL)
    return;
  g_prefix_error (error, "script:%u:%u: ", line, column);
  /* Long names are cut short, perhaps in the middle of a character. */
  message = (*error)->message;
  (*error)->message = wopr_finish_message (message);
}

static gboolean
check_text (const gchar *text, GError **error)
{
  if (strlen (text) > WOPR_SCRIPT_MAX_BYTES)
    return refuse (error, "the script is over 4 MiB; split it");
  if (!g_utf8_validate (text, -1, NULL))
    return refuse (error, "the script is not UTF-8; convert it");
  return TRUE;
}

static guint
count_before (const GArray *sorted_s, gdouble time_s)
{
  guint low = 0, high = sorted_s->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (g_array_index (sorted_s, gdouble, middle) < time_s)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static gboolean
visits_waiting_plays (const WoprCommand *command)
{
  return command->kind == WOPR_COMMAND_STOP || command->kind == WOPR_COMMAND_UPDATE ||
      command->kind >= WOPR_COMMAND_PAUSE_BUS;
}

/* That visits only the plays that wait for a beat. */
static gboolean
sets_tempo (const WoprCommand *command)
{
  for (guint i = 0; command->kind == WOPR_COMMAND_SET && i < command->n_assignments; i++)
    if (g_str_equal (command->assignments[i].name, "mix.tempo"))
      return TRUE;
  return FALSE;
}

static gboolean
refuse_play (GError **error, const WoprCommand *play, const gchar *problem)
{
  refuse (error, problem);
  add_place (error, play->line, play->column);
  return FALSE;
}

/* The visits to waiting plays could grow as the square of the script. A beat is taken at its
 * longest, and in a script that pauses, a play as waiting for ever. */
static gboolean
check_visits (const GPtrArray *commands, GError **error)
{
  g_autoptr (GArray) visits_s = g_array_new (FALSE, FALSE, sizeof (gdouble));
  g_autoptr (GArray) retimings_s = g_array_new (FALSE, FALSE, sizeof (gdouble));
  guint64 n_visits = 0, n_retimings = 0;
  gboolean pauses = FALSE;

  for (guint i = 0; i < commands->len; i++) {
    const WoprCommand *command = g_ptr_array_index (commands, i);
    gdouble at_s = wopr_given_or (command->at_s, 0);

    if (visits_waiting_plays (command))
      g_array_append_val (visits_s, at_s);
    else if (sets_tempo (command))
      g_array_append_val (retimings_s, at_s);
    pauses |= wopr_command_pauses_or_resumes (command);
  }
  g_array_sort (visits_s, wopr_compare_doubles);
  g_array_sort (retimings_s, wopr_compare_doubles);

  for (guint i = 0; i < commands->len; i++) {
    const WoprCommand *play = g_ptr_array_index (commands, i);
    gdouble at_s = wopr_given_or (play->at_s, 0);
    gdouble delayed_s = at_s + wopr_given_or (play->delay_s, 0);
    gdouble start_s = delayed_s + wopr_given_or (play->quantize_beats, 0) * LONGEST_BEAT_S;

    if (pauses && play->kind == WOPR_COMMAND_PLAY)
      start_s = INFINITY;
    n_visits += count_before (visits_s, start_s) - count_before (visits_s, at_s);
    if (play->quantize_beats > 0)
      n_retimings += count_before (retimings_s, start_s) - count_before (retimings_s, delayed_s);
    if (n_visits > MAX_VISITS)
      return refuse_play (error, play,
          "the stops and updates that come while each play waits add up past the limit of 100,000,000; time the plays with at, not delay");
    if (n_retimings > MAX_VISITS)
      return refuse_play (error, play,
          "the changes of tempo that come while each play waits add up past the limit of 100,000,000; time the plays with at, not quantize");
  }
  return TRUE;
}

GPtrArray *
wopr_script_parse (const gchar *text, WoprOrigin origin, WoprCommandSet known, GError **error)
{
  g_autoptr (GPtrArray) commands =
      g_ptr_array_new_with_free_func ((GDestroyNotify) wopr_command_free);
  g_autofree gchar *copy = NULL;
  Reader reader = {.line = 1, .column = 1, .known = known};

  if (!check_text (text, error)) {
    add_place (error, 1, 1);
    return NULL;
  }
  copy = g_strdup (text);
  reader.next = copy + wopr_byte_order_mark_length (copy);
  while (*reader.next != '\0') {
    if (!read_command (&reader, origin, commands, error)) {
      add_place (error, reader.field_line, reader.field_column);
      return NULL;
    }
  }
  if (commands->len == 0 && origin == WOPR_ORIGIN_SCRIPT && strchr (text, ';') != NULL) {
    refuse (error, "the script has no command; name a cue, or leave the script out");
    add_place (error, 1, 1);
    return NULL;
  }
  return check_visits (commands, error) ? g_steal_pointer (&commands) : NULL;
}

gboolean
wopr_script_bind (GPtrArray *commands, const WoprDesign *design, GError **error)
{
  for (guint i = 0; i < commands->len; i++) {
    WoprCommand *command = g_ptr_array_index (commands, i);

    if (!wopr_command_bind (command, design, error)) {
      add_place (error, command->line, command->column);
      return FALSE;
    }
  }
  return TRUE;
}
