/* What gst-wopr's subcommands share. */
#pragma once

#include <glib.h>

typedef enum {
  WOPR_EXIT_SUCCESS,
  WOPR_EXIT_BAD_INPUT,
  WOPR_EXIT_BAD_USAGE,
} WoprExit;

/* A line on stderr, after the program's name. It may quote any bytes. */
void wopr_say (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Says what is wrong, and where help is. */
WoprExit wopr_bad_usage (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Says "PATH: MESSAGE". */
WoprExit wopr_bad_file (const gchar *path, const GError *error);
