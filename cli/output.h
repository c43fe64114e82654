/* Writes files, and replaces none unasked. Errors are in words that follow the file's name. */
#pragma once

#include <glib.h>

/* Refuses, before the work is done, what wopr_output_write () would be likely to. */
gboolean wopr_output_check (const gchar *path, gboolean may_replace, GError **error);

/* A failure leaves the old file whole, and no part of the new one. */
gboolean wopr_output_write (
    const gchar *path, const gchar *text, gboolean may_replace, GError **error);

/* A key that is equal for paths that lead to one file, or would once it was made. */
gchar *wopr_file_identify (const gchar *path);
gboolean wopr_is_same_file (const gchar *path, const gchar *other_path);
