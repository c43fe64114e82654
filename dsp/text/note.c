#include "dsp/text/note.h"

#include <math.h>

#define N_LETTERS 7
#define N_ACCIDENTALS 3 /* flat, natural and sharp */
#define N_OCTAVES 10

#define FIRST_WORD (-2)
#define LAST_WORD (FIRST_WORD + 1 - N_LETTERS * N_ACCIDENTALS * N_OCTAVES)

/* A power of two, so that a frequency comes back exactly. */
#define WORDS_PER_HZ (-0x1p20)

static gint
read_accidental (gchar c)
{
  return (c == '#') - (g_ascii_tolower (c) == 'b');
}

gsize
wopr_note_length (const gchar *text)
{
  gchar letter = g_ascii_tolower (text[0]);

  if (letter < 'a' || letter > 'g')
    return 0;

  gsize octave_at = read_accidental (text[1]) != 0 ? 2 : 1;

  return g_ascii_isdigit (text[octave_at]) ? octave_at + 1 : 0;
}

gboolean
wopr_is_note (const gchar *text)
{
  gsize length = wopr_note_length (text);

  return length > 0 && text[length] == '\0';
}

gdouble
wopr_note_hz (const gchar *text)
{
  return wopr_word_to_hz (wopr_note_to_word (text));
}

gint
wopr_note_to_word (const gchar *text)
{
  gint letter = g_ascii_tolower (text[0]) - 'a', accidental = read_accidental (text[1]);
  gint octave = text[accidental != 0 ? 2 : 1] - '0';

  return FIRST_WORD - ((octave * N_ACCIDENTALS + accidental + 1) * N_LETTERS + letter);
}

gdouble
wopr_hz_to_word (gdouble freq_hz)
{
  return freq_hz * WORDS_PER_HZ < LAST_WORD ? freq_hz * WORDS_PER_HZ : -1;
}

gdouble
wopr_word_to_hz (gdouble word)
{
  /* An octave starts at C. */
  static const gint semitones_from_a[N_LETTERS] = {0, 2, -9, -7, -5, -4, -2};

  if (!(word <= FIRST_WORD))
    return NAN;
  if (word < LAST_WORD)
    return word / WORDS_PER_HZ;

  gint index = FIRST_WORD - (gint) word;
  gint accidental = index / N_LETTERS % N_ACCIDENTALS - 1;
  gint octave = index / N_LETTERS / N_ACCIDENTALS;

  return 440 * exp2 ((semitones_from_a[index % N_LETTERS] + accidental + 12 * (octave - 4)) / 12.0);
}
