/* Notes, as in C4, F#3 and Bb5, with A4 at 440 Hz. */
#pragma once

#include <glib.h>

/* How many bytes of note the text starts with, in any letter case. */
gsize wopr_note_length (const gchar *text);
gboolean wopr_is_note (const gchar *text);

/* Of the note that the text starts with. */
gdouble wopr_note_hz (const gchar *text);

/* A word's value is a number: from 0 for those that a design mentions, and -1 for any other. Each
 * note has one of its own below that, so it has a pitch whether or not the design mentions it. A
 * frequency that is given in place of a note has one further below. */
gint wopr_note_to_word (const gchar *text);
gdouble wopr_hz_to_word (gdouble freq_hz);

/* NAN for a word that is no note. */
gdouble wopr_word_to_hz (gdouble word);
