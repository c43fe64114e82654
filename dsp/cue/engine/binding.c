#include "dsp/cue/engine/binding.h"

#include "dsp/core/error.h"
#include "dsp/cue/design/section.h"
#include "dsp/cue/design/words.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/text/note.h"

#define MIX_PREFIX "mix."
#define ONLY_FOR_PLAYS "only a play takes it, so time this command with at"

/* `what` "name"`context`, then the nearest known name or else `advice`. */
static gboolean
refuse_name (GError **error, const WoprSuggestion *suggestion, const gchar *what,
    const gchar *context, const gchar *advice)
{
  g_autofree gchar *guess = suggestion->nearest != NULL
      ? g_strdup_printf ("did you mean \"%s\"?", suggestion->nearest)
      : NULL;

  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "unknown %s \"%.80s\"%s%s; %s", what,
      suggestion->typed, context != NULL ? " for " : "", context != NULL ? context : "",
      guess != NULL ? guess : advice);
  return FALSE;
}

static gboolean
refuse_cue (const gchar *name, const WoprCommand *command, const WoprDesign *design, GError **error)
{
  WoprSuggestion suggestion = {.typed = name};

  if (error == NULL)
    return FALSE;
  for (guint i = 0; i < design->n_cues; i++)
    wopr_suggestion_offer (&suggestion, design->cues[i].name);
  if (command->kind == WOPR_COMMAND_PLAY && command->origin != WOPR_ORIGIN_ACTION)
    for (guint kind = WOPR_COMMAND_UPDATE; kind < WOPR_N_COMMAND_KINDS; kind++)
      wopr_suggestion_offer (&suggestion, wopr_command_kind_name (kind));
  return refuse_name (error, &suggestion, WOPR_WORD_CUE, NULL, "use one that the design has");
}

static gboolean
is_timing_of_play (const gchar *key)
{
  return g_str_equal (key, WOPR_WORD_DELAY) || g_str_equal (key, WOPR_WORD_QUANTIZE);
}

static gboolean
refuse_option (const gchar *key, const WoprCommand *command, const WoprCue *cue, GError **error)
{
  WoprSuggestion suggestion = {.typed = key};

  if (error == NULL)
    return FALSE;
  for (guint i = 0; cue != NULL && i < cue->n_args; i++)
    wopr_suggestion_offer (&suggestion, cue->args[i].name);
  wopr_command_suggest_options (command, &suggestion);
  return refuse_name (error, &suggestion, "option",
      cue != NULL ? cue->name : wopr_command_kind_name (command->kind),
      is_timing_of_play (key) && command->origin != WOPR_ORIGIN_ACTION ? ONLY_FOR_PLAYS
                                                                       : "remove it");
}

static gint
find_arg (const WoprCue *cue, const gchar *name)
{
  for (guint i = 0; i < cue->n_args; i++)
    if (wopr_names_equal (cue->args[i].name, name))
      return (gint) i;
  return -1;
}

static gboolean
bind_number (WoprAssignment *assignment, WoprTarget target, guint index, const WoprOption *option,
    GError **error)
{
  if (!wopr_read_option (option, assignment->name, assignment->text, assignment->number,
          &assignment->value, error))
    return FALSE;
  assignment->target = target;
  assignment->index = index;
  return TRUE;
}

static gboolean
read_word (WoprAssignment *assignment, const WoprDesign *design, const WoprVariable *variable,
    GError **error)
{
  const gchar *name = assignment->name, *text = assignment->text;
  gboolean is_boolean = text == NULL && (assignment->number == 0 || assignment->number == 1);
  WoprQuantity given = {assignment->number, WOPR_UNIT_NONE};

  /* An argument whose default is a note also takes a frequency. */
  if (variable->unit == WOPR_UNIT_HZ && !is_boolean &&
      (text == NULL || (!wopr_is_note (text) && wopr_parse_quantity (text, &given))) &&
      wopr_unit_suits (given.unit, WOPR_UNIT_HZ)) {
    assignment->value = wopr_hz_to_word (given.number);
  } else if (text != NULL) {
    assignment->value = wopr_design_find_word (design, text);
  } else if (is_boolean) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "\"%s\" takes a word; give it a string. GStreamer reads t, f, yes and no as booleans, so "
        "write as in %s=(string)f",
        name, name);
    return FALSE;
  } else {
    g_set_error (
        error, WOPR_ERROR, WOPR_ERROR_INVALID, "\"%s\" takes a word; give it a string", name);
    return FALSE;
  }
  return TRUE;
}

static gboolean
bind_variable (WoprAssignment *assignment, const WoprDesign *design, const WoprVariable *variable,
    WoprTarget target, guint index, GError **error)
{
  const gchar *text = assignment->text;

  if (variable->takes_words) {
    if (!read_word (assignment, design, variable, error))
      return FALSE;
  } else if (text != NULL && g_ascii_strcasecmp (text, "true") == 0) {
    assignment->value = 1;
  } else if (text != NULL && g_ascii_strcasecmp (text, "false") == 0) {
    assignment->value = 0;
  } else if (!wopr_read_quantity (assignment->name, text, assignment->number,
                 wopr_variable_unit (variable), -G_MAXDOUBLE, G_MAXDOUBLE, &assignment->value,
                 error)) {
    return FALSE;
  }
  assignment->target = target;
  assignment->index = index;
  return TRUE;
}

static gboolean
bind_option (WoprAssignment *assignment, GError **error)
{
  const WoprOption *option = assignment->option;

  if (option->is_switch)
    return bind_variable (assignment, NULL, &(WoprVariable){0}, WOPR_TARGET_OPTION, 0, error);
  return bind_number (assignment, WOPR_TARGET_OPTION, 0, option, error);
}

static gboolean
bind_arg (WoprAssignment *assignment, const WoprCommand *command, const WoprDesign *design,
    const WoprCue *cue, GError **error)
{
  gint index = find_arg (cue, assignment->name);

  if (index < 0 && assignment->option != NULL)
    return bind_option (assignment, error);
  if (index < 0)
    return refuse_option (assignment->name, command, cue, error);
  if (command->kind == WOPR_COMMAND_UPDATE && !cue->held) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "\"%s\" cannot change while %s sounds; give the cue \"held: true\"", assignment->name,
        cue->name);
    return FALSE;
  }
  return bind_variable (assignment, design, &cue->args[index], WOPR_TARGET_ARG, index, error);
}

static gboolean
bind_args (WoprCommand *command, const WoprDesign *design, const WoprCue *cue, GError **error)
{
  gboolean bound = TRUE;

  command->cue = cue;
  for (guint i = 0; i < command->n_assignments; i++) {
    command->assignments[i].target = WOPR_TARGET_NONE;
    bound &= bind_arg (&command->assignments[i], command, design, cue, bound ? error : NULL);
  }
  return bound;
}

void
wopr_command_get_args (const WoprCommand *play, gdouble *args)
{
  for (guint i = 0; i < play->cue->n_args; i++)
    args[i] = play->cue->args[i].initial;
  for (guint i = 0; i < play->n_assignments; i++)
    if (play->assignments[i].target == WOPR_TARGET_ARG)
      args[play->assignments[i].index] = play->assignments[i].value;
}

WoprPlayOptions
wopr_command_get_options (const WoprCommand *command)
{
  WoprPlayOptions options = {command->parameters, NAN, NAN};

  for (guint i = 0; i < command->n_assignments; i++) {
    const WoprAssignment *assignment = &command->assignments[i];

    if (assignment->target == WOPR_TARGET_OPTION)
      *wopr_option_value (assignment->option, &options) = assignment->value;
  }
  return options;
}

void
wopr_command_bind_update (WoprCommand *update, const WoprDesign *design, const WoprCue *cue)
{
  if (update->cue != cue)
    bind_args (update, design, cue, NULL);
}

/* Each design has its own numbers for the words that are not notes. */
static gboolean
means_the_same (gdouble value, const WoprVariable *from, const WoprVariable *to)
{
  return !isnan (value) && from->takes_words == to->takes_words &&
      (!from->takes_words || !isnan (wopr_word_to_hz (value)));
}

void
wopr_args_carry_over (gdouble *args, const WoprCue *from, const WoprCue *to)
{
  gdouble old[WOPR_MAX_ARGS];

  for (guint i = 0; i < WOPR_MAX_ARGS; i++) {
    old[i] = args[i];
    args[i] = NAN;
  }
  for (guint i = 0; from != NULL && to != NULL && to->held && i < from->n_args; i++) {
    gint index = find_arg (to, from->args[i].name);

    if (index >= 0 && means_the_same (old[i], &from->args[i], &to->args[index]))
      args[index] = old[i];
  }
}

/* The cue whose argument of that name best suits the value, or NULL if none has one. Only a value
 * that is sure to be refused costs a search. */
static const WoprCue *
find_owner (const WoprDesign *design, const WoprAssignment *assignment)
{
  gboolean may_be_word = assignment->text != NULL;
  const WoprCue *cue = wopr_design_find_held_cue_with (design, assignment->name, may_be_word);

  if (cue == NULL)
    cue = wopr_design_find_held_cue_with (design, assignment->name, !may_be_word);
  for (guint i = 0; cue == NULL && i < design->n_cues; i++)
    if (find_arg (&design->cues[i], assignment->name) >= 0)
      cue = &design->cues[i];
  return cue;
}

/* An update by id or by tag may reach any cue, so each argument need only suit one. */
static gboolean
check_update_of_any_cue (WoprCommand *command, const WoprDesign *design, GError **error)
{
  for (guint i = 0; i < command->n_assignments; i++) {
    WoprAssignment *assignment = &command->assignments[i];
    const WoprCue *owner;

    if (assignment->option != NULL && bind_option (assignment, NULL))
      continue;
    owner = find_owner (design, assignment);
    if (owner == NULL && assignment->option != NULL)
      return bind_option (assignment, error);
    if (owner == NULL)
      return refuse_option (assignment->name, command, NULL, error);
    if (!bind_arg (assignment, command, design, owner, error))
      return FALSE;
  }
  return TRUE;
}

/* For a name that is no param, and is near none. */
static gchar *
advise_setting (const gchar *name)
{
  const gchar *forbidden = wopr_explain_param_name (name);
  WoprSuggestion in_mix = {
      .typed = name + (g_str_has_prefix (name, MIX_PREFIX) ? strlen (MIX_PREFIX) : 0)};

  for (guint i = 0; i < WOPR_N_CONTROLS; i++)
    if (wopr_names_equal (name, wopr_controls[i].name))
      return g_strdup_printf ("set the element's property %s", wopr_controls[i].name);
  if (is_timing_of_play (name))
    return g_strdup (ONLY_FOR_PLAYS);

  for (const WoprOption *number = wopr_mix_numbers; number->name != NULL; number++)
    wopr_suggestion_offer (&in_mix, number->name);
  if (in_mix.nearest != NULL && (in_mix.typed != name || in_mix.distance == 0))
    return g_strdup_printf ("did you mean \"" MIX_PREFIX "%s\"?", in_mix.nearest);

  if (strchr (name, '.') != NULL)
    return g_strdup ("only params and the mix's single numbers can be set, so edit the design");
  if (forbidden != NULL)
    return g_strdup_printf ("it is %s, so no param can be called that", forbidden);
  return g_strdup ("add it to the design's params");
}

static gboolean
refuse_setting (
    const gchar *name, const WoprCommand *command, const WoprDesign *design, GError **error)
{
  g_autofree gchar *advice = advise_setting (name);
  WoprSuggestion suggestion = {.typed = name};

  for (guint i = 0; i < design->n_params; i++)
    wopr_suggestion_offer (&suggestion, design->params[i].name);
  for (guint i = WOPR_FIRST_SCRIPT_CONTROL;
       command->origin != WOPR_ORIGIN_ACTION && i < WOPR_N_CONTROLS; i++)
    wopr_suggestion_offer (&suggestion, wopr_controls[i].name);
  return refuse_name (error, &suggestion, "param", NULL, advice);
}

static gboolean
bind_setting (WoprAssignment *assignment, const WoprCommand *command, const WoprDesign *design,
    GError **error)
{
  const gchar *name = assignment->name;
  gint param = wopr_design_find_param (design, name);

  assignment->target = WOPR_TARGET_NONE;
  if (param >= 0)
    return bind_variable (
        assignment, design, &design->params[param], WOPR_TARGET_PARAM, param, error);

  for (guint i = 0; g_str_has_prefix (name, MIX_PREFIX) && wopr_mix_numbers[i].name != NULL; i++) {
    const WoprOption *number = &wopr_mix_numbers[i];

    if (wopr_names_equal (name + strlen (MIX_PREFIX), number->name))
      return bind_number (assignment, WOPR_TARGET_MIX, i, number, error);
  }

  /* An app has properties for these. */
  for (guint i = WOPR_FIRST_SCRIPT_CONTROL;
       command->origin != WOPR_ORIGIN_ACTION && i < WOPR_N_CONTROLS; i++) {
    const WoprOption *control = &wopr_controls[i];

    if (wopr_names_equal (name, control->name))
      return bind_number (assignment, WOPR_TARGET_CONTROL, i, control, error);
  }
  if (error != NULL)
    return refuse_setting (name, command, design, error);
  /* It was checked against an earlier design, and a later one may have the param again. */
  return bind_variable (assignment, design, &(WoprVariable){0}, WOPR_TARGET_PARAM, 0, NULL);
}

static gboolean
bind_settings (WoprCommand *command, const WoprDesign *design, GError **error)
{
  gboolean bound = TRUE;

  for (guint i = 0; i < command->n_assignments; i++)
    bound &= bind_setting (&command->assignments[i], command, design, bound ? error : NULL);
  return bound;
}

static gboolean
check_bus (const WoprCommand *command, const WoprDesign *design, GError **error)
{
  WoprSuggestion suggestion = {.typed = command->bus_name};

  if (command->bus_name == NULL || error == NULL ||
      wopr_design_find_bus (design, command->bus_name) >= 0)
    return TRUE;
  for (guint i = 0; i < design->n_buses; i++)
    wopr_suggestion_offer (&suggestion, design->buses[i].name);
  return refuse_name (error, &suggestion, "bus", NULL, "add it to the design's buses");
}

static gboolean
check_section (const WoprCommand *command, const WoprDesign *design, GError **error)
{
  WoprSuggestion suggestion = {.typed = command->section_name};

  if (command->section_name == NULL || error == NULL ||
      g_str_equal (command->section_name, WOPR_NO_SECTION) ||
      wopr_design_find_section (design, command->section_name) != NULL)
    return TRUE;
  wopr_suggestion_offer (&suggestion, WOPR_NO_SECTION);
  for (guint i = 0; i < design->music.n_sections; i++)
    wopr_suggestion_offer (&suggestion, design->music.sections[i].name);
  return refuse_name (error, &suggestion, "section", NULL, "add it to the music's sections");
}

gboolean
wopr_command_needs_no_design (const WoprCommand *command)
{
  for (guint i = 0; i < command->n_assignments; i++) {
    const WoprAssignment *assignment = &command->assignments[i];
    const WoprOption *option = assignment->option;

    if (option == NULL || !(assignment->number >= option->min && assignment->number <= option->max))
      return FALSE;
  }
  return command->cue_name == NULL && command->bus_name == NULL && command->section_name == NULL;
}

gboolean
wopr_command_bind (WoprCommand *command, const WoprDesign *design, GError **error)
{
  const WoprCue *cue = NULL;

  command->cue = NULL;
  if (command->cue_name != NULL) {
    cue = wopr_design_find_cue (design, command->cue_name);
    if (cue == NULL)
      return refuse_cue (command->cue_name, command, design, error);
  }

  switch (command->kind) {
    case WOPR_COMMAND_PLAY:
      if (cue == NULL || !bind_args (command, design, cue, error))
        command->cue = NULL;
      return command->cue != NULL;
    case WOPR_COMMAND_UPDATE:
      if (cue != NULL)
        return bind_args (command, design, cue, error);
      return error == NULL || check_update_of_any_cue (command, design, error);
    case WOPR_COMMAND_SET:
      return bind_settings (command, design, error);
    default:
      command->cue = cue;
      if (command->n_assignments > 0)
        return refuse_option (command->assignments[0].name, command, NULL, error);
      return check_bus (command, design, error) && check_section (command, design, error);
  }
}
