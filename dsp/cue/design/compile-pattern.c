/* A part's `notes`. */
#include "dsp/cue/design/compiler.h"
#include "dsp/text/note.h"
#include "dsp/text/number.h"

#include <math.h>
#include <string.h>

#define MAX_CHORD 32
#define MAX_NOTES 1000000 /* of one design */

/* People put commas between the notes of a chord. */
#define SPACES " \t\r\n,"
#define MARKS "[]|"

#define BEAT_SLACK 1e-6

typedef struct {
  WoprCompiler *compiler;
  const WoprYamlNode *node;
  gdouble step_beats;
  guint meter;

  const gchar *word; /* in hand, within the node's text */
  gsize length;
  GArray *notes;
  guint n_steps;
  guint first_held; /* the notes from this one on are those that `-` makes longer */
} Reader;

static gboolean
take_word (Reader *self)
{
  self->word += self->length;
  self->word += strspn (self->word, SPACES);
  self->length = *self->word != '\0' ? MAX (strcspn (self->word, SPACES MARKS), 1) : 0;
  return self->length > 0;
}

static gboolean
is_word (const Reader *self, gchar mark)
{
  return self->length == 1 && *self->word == mark;
}

static gboolean
fail_at (const Reader *self, const gchar *word, const gchar *message)
{
  WoprYamlNode place = wopr_yaml_locate (self->node, word - self->node->text);

  return wopr_yaml_fail (&place, self->compiler->error, "%s", message);
}

static gboolean
fail_word (const Reader *self, const gchar *advice)
{
  g_autofree gchar *message = NULL;

  if (wopr_note_length (self->word) > 0 && !g_ascii_isdigit (self->word[self->length - 1]))
    advice = "put a space after each word";
  message = g_strdup_printf (
      "\"%.*s\" is not a note; %s", (gint) MIN (self->length, 64), self->word, advice);
  return fail_at (self, self->word, message);
}

static gboolean
add_note (Reader *self, gint pitch, gboolean is_accented)
{
  WoprNote note = {self->n_steps, 1, (gint16) pitch, is_accented};

  g_array_append_val (self->notes, note);
  return ++self->compiler->n_notes <= MAX_NOTES ||
      fail_at (self, self->word, "the sections pass the limit of 1,000,000 notes; write fewer");
}

static gboolean
read_note (Reader *self, const gchar *advice)
{
  if (wopr_note_length (self->word) != self->length)
    return fail_word (self, advice);
  return add_note (self, wopr_note_to_word (self->word), FALSE);
}

static gboolean
read_chord (Reader *self)
{
  const gchar *start = self->word;

  while (take_word (self) && !is_word (self, '[') && !is_word (self, '|')) {
    guint count = self->notes->len - self->first_held;

    if (is_word (self, ']'))
      return count > 0 || fail_at (self, start, "this chord is empty; for a rest, write .");
    if (count == MAX_CHORD)
      return fail_at (self, self->word, "a chord has at most 32 notes; remove some");
    if (!read_note (self, "a chord has only notes with their octaves, as in [C4 Eb4 G4]"))
      return FALSE;
  }
  return fail_at (self, start, "this chord has no end; add ]");
}

static gboolean
read_hold (Reader *self)
{
  for (guint i = self->first_held; i < self->notes->len; i++)
    g_array_index (self->notes, WoprNote, i).n_steps++;
  return self->n_steps > 0 ||
      fail_at (self, self->word, "- has no note before it to hold; for a rest, write .");
}

static gboolean
read_step (Reader *self)
{
  if (is_word (self, '-'))
    return read_hold (self);
  self->first_held = self->notes->len;
  if (is_word (self, '['))
    return read_chord (self);
  if (is_word (self, 'x') || is_word (self, 'X'))
    return add_note (self, 0, is_word (self, 'X'));
  return is_word (self, '.') ||
      read_note (self,
          "write one with its octave, as in C4, F#3 or Bb5, or a [chord], . for a rest, - to hold, "
          "or x or X for a hit, with spaces between them");
}

static gboolean
check_bar_line (const Reader *self)
{
  gdouble beats = self->n_steps * self->step_beats;
  gdouble bars = floor ((beats + BEAT_SLACK) / self->meter), over = beats - bars * self->meter;
  g_autofree gchar *message = NULL;

  if (over < BEAT_SLACK)
    return TRUE;
  message = g_strdup_printf (
      "this bar line comes after %s of the %u beats in bar %.0f; count the words before it, at a "
      "step of %s",
      wopr_format_number (round (over * 1000) / 1000).text, self->meter, bars + 1,
      wopr_format_number (round (self->step_beats * 1000) / 1000).text);
  return fail_at (self, self->word, message);
}

gboolean
wopr_compile_pattern (WoprCompiler *compiler, const WoprYamlNode *node, gdouble step_beats,
    guint meter, WoprPattern *pattern)
{
  g_autoptr (GArray) notes = g_array_new (FALSE, FALSE, sizeof (WoprNote));
  Reader reader = {compiler, node, step_beats, meter, node->text, .notes = notes};

  if (node->kind == WOPR_YAML_LIST || node->kind == WOPR_YAML_MAP)
    return wopr_yaml_fail (
        node, compiler->error, "notes is one text; put it in quotes, as in \"C4 . [E4 G4] -\"");
  while (node->kind == WOPR_YAML_SCALAR && take_word (&reader)) {
    if (is_word (&reader, '|') ? !check_bar_line (&reader) : !read_step (&reader))
      return FALSE;
    reader.n_steps += *reader.word != '|';
  }
  if (reader.n_steps == 0)
    return wopr_yaml_fail (
        node, compiler->error, "notes is empty; write some, as in \"C4 . E4 -\"");
  *pattern = (WoprPattern){NULL, notes->len, reader.n_steps};
  pattern->notes = wopr_compiler_keep (compiler, g_array_steal (notes, NULL));
  return TRUE;
}
