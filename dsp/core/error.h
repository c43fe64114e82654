/* The error domain of everything that reads users' text. */
#pragma once

#include <glib.h>

#define WOPR_ERROR (wopr_error_quark ())

typedef enum {
  WOPR_ERROR_UNREADABLE, /* a file is missing, a folder or not ours to read */
  WOPR_ERROR_INVALID,    /* the text has a mistake, or passes a limit */
} WoprError;

GQuark wopr_error_quark (void);

/* A copy that is fit for a terminal: valid UTF-8, with a ? for each control character and <U+200B>
 * for an invisible one. */
gchar *wopr_make_printable (const gchar *text);

/* Names the first thing in the text that people paste without seeing it as a mistake: an invisible
 * or look-alike character, or a C comment. NULL if there is none. */
gchar *wopr_explain_text (const gchar *text);

/* A printable copy of "what is wrong; what to do", which quotes a user's text. Our own words are
 * ASCII, so whatever wopr_explain_text () finds is the user's, and it replaces the advice. */
gchar *wopr_finish_message (const gchar *message);
