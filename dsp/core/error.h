/* The error domain of everything that reads users' text. */
#pragma once

#include <glib.h>

#define WOPR_ERROR (wopr_error_quark ())

typedef enum {
  WOPR_ERROR_UNREADABLE, /* a file is missing, a folder or not ours to read */
  WOPR_ERROR_INVALID,    /* the text has a mistake, or passes a limit */
} WoprError;

GQuark wopr_error_quark (void);

/* A copy of a message that quotes a stranger's text, fit for a terminal: valid UTF-8, with a ? for
 * each control character. */
gchar *wopr_make_printable (const gchar *message);
