#include "dsp/text/yaml-mistakes.h"

#include "dsp/text/number.h"

#include <string.h>

static gboolean
fail_unquoted (const WoprYamlNode *scalar, const gchar *cut_by, GError **error)
{
  return wopr_yaml_fail (scalar, error,
      "inside { } or [ ], YAML cuts \"%.64s\" off at the %s; quote this expression", scalar->text,
      cut_by);
}

static WoprYamlNode
place_of_byte (const gchar *file, const gchar *text, gsize offset)
{
  WoprYamlNode place = {.file = file, .line = 1, .column = 1};

  for (gsize i = 0; i < offset; i++) {
    if (text[i] == '\n') {
      place.line++;
      place.column = 1;
    } else if (text[i] != '\0' && (text[i] & 0xc0) != 0x80) {
      place.column++;
    }
  }
  return place;
}

/* For bytes that are not text, libyaml gives only an offset. */
static gboolean
fail_encoding (
    const yaml_parser_t *parser, const gchar *file, const gchar *text, gsize length, GError **error)
{
  WoprYamlNode place = place_of_byte (file, text, MIN (parser->problem_offset, length));

  return wopr_yaml_fail (
      &place, error, "this is not UTF-8 text (%s); save the file as UTF-8", parser->problem);
}

/* Anything may stand between straight quotes. */
static void
blank_quoted (gchar *line)
{
  for (gchar *close; (line = strpbrk (line, "\"'")) && (close = strchr (line + 1, *line));
       line = close + 1)
    memset (line, 'x', close - line);
}

/* Pasted characters can spoil the structure before any scalar shows them. */
static gboolean
check_lines (const gchar *text, gsize length, const WoprYamlNode *failure, GError **error)
{
  g_autofree gchar *copy = g_strndup (text, length);
  gchar *next = copy;

  for (guint number = 1; next != NULL && number <= failure->line; number++) {
    gchar *line = next + wopr_byte_order_mark_length (next);
    gchar *end = strchr (line, '\n');
    WoprYamlNode place = {
        .file = failure->file, .line = number, .column = strspn (line, " \t") + 1};

    next = end != NULL ? end + 1 : NULL;
    line[strcspn (line, "\r\n")] = '\0';
    blank_quoted (line);
    line[strcspn (line, "#")] = '\0';
    /* A line of ZzFX may end in a comment of JavaScript's. */
    if (strstr (line, "zzfx") != NULL)
      line[strcspn (line, ";")] = '\0';
    g_strstrip (line);

    g_autofree gchar *cause = wopr_explain_text (line);

    if (cause != NULL)
      return wopr_yaml_fail (&place, error, "this line cannot be read; %s", cause);
    if (g_str_has_prefix (line, "```")) {
      return wopr_yaml_fail (
          &place, error, "this is Markdown's fence around the text; remove the lines of backticks");
    }
  }
  return TRUE;
}

gboolean
wopr_yaml_explain_failure (const yaml_parser_t *parser, const gchar *file, const gchar *text,
    gsize length, const WoprYamlNode *latest, GError **error)
{
  WoprYamlNode place = {.file = file,
      .line = parser->problem_mark.line + 1,
      .column = parser->problem_mark.column + 1};

  if (parser->error == YAML_READER_ERROR)
    return fail_encoding (parser, file, text, length, error);
  if (parser->problem == NULL)
    return wopr_yaml_fail (&place, error, "out of memory");
  if (parser->error == YAML_PARSER_ERROR && parser->tokens.head != parser->tokens.tail &&
      parser->tokens.head->type == YAML_FLOW_ENTRY_TOKEN) {
    return wopr_yaml_fail (&place, error,
        "YAML needs a value before this comma; remove it, or put a ZzFX list in quotes");
  }
  if (!check_lines (text, length, &place, error))
    return FALSE;
  if (parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t')
    return wopr_yaml_fail (&place, error, "YAML does not allow a tab here; indent with spaces");

  if (parser->error == YAML_PARSER_ERROR && latest != NULL && latest->line == place.line &&
      parser->tokens.head != parser->tokens.tail &&
      parser->tokens.head->type == YAML_FLOW_SEQUENCE_START_TOKEN)
    return fail_unquoted (latest, "bracket", error);

  if (parser->context == NULL) {
    return wopr_yaml_fail (&place, error,
        "%s; check the indentation, and that a space follows each colon", parser->problem);
  }
  return wopr_yaml_fail (&place, error,
      "%s (%s from line %u); check the indentation, brackets and quotes", parser->problem,
      parser->context, (guint) parser->context_mark.line + 1);
}

gboolean
wopr_yaml_check_scalar (const WoprYamlNode *scalar, gsize length, GError **error)
{
  if (strlen (scalar->text) != length)
    return wopr_yaml_fail (scalar, error, "this text has a NUL character; remove it");
  return TRUE;
}

gboolean
wopr_yaml_check_flow_scalar (const WoprYamlNode *scalar, GError **error)
{
  gint open = 0;

  for (const gchar *c = scalar->text; *c != '\0'; c++)
    open += (*c == '(') - (*c == ')');
  return open <= 0 || fail_unquoted (scalar, "comma", error);
}

gboolean
wopr_yaml_fail_decimal_comma (
    const WoprYamlNode *whole, const WoprYamlNode *fraction, GError **error)
{
  return wopr_yaml_fail (whole, error, "\"%.64s,%.64s\" has a decimal comma; write %.64s.%.64s",
      whole->text, fraction->text, whole->text, fraction->text);
}

/* [0,5,7] and [0, 5, 7] are clear. In [0,5, 7] there may be two numbers or three. */
gboolean
wopr_yaml_check_flow_list (const WoprYamlNode *list, GError **error)
{
  const WoprYamlNode *whole = NULL, *fraction = NULL;
  gboolean has_spaced_comma = FALSE;

  for (guint i = 1; i < list->n_items; i++) {
    const WoprYamlNode *before = list->items[i - 1], *item = list->items[i];

    if (!item->after_tight_comma) {
      has_spaced_comma |=
          item->line == before->line && item->column > before->column + strlen (before->text) + 1;
    } else if (before->after_tight_comma) {
      return TRUE;
    } else if (whole == NULL) {
      whole = before;
      fraction = item;
    }
  }
  if (whole == NULL || !has_spaced_comma)
    return TRUE;
  return wopr_yaml_fail (whole, error,
      "\"%.64s,%.64s\" looks like a decimal comma; write %.64s.%.64s, or put a space after the "
      "comma for two numbers",
      whole->text, fraction->text, whole->text, fraction->text);
}
