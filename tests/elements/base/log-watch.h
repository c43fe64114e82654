/* Keeps what a user would see at GST_DEBUG=CATEGORY:4, a line for each message. */
#pragma once

#include <gst/check/gstcheck.h>

/* Forgets what was kept before. */
void log_watch_start (const gchar *category);

gboolean log_watch_has (const gchar *words);
void log_watch_assert (const gchar *words);
