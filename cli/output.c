#include "cli/output.h"

#include <errno.h>
#include <glib/gstdio.h>

static gboolean
refuse (GFileError code, const gchar *message, GError **error)
{
  g_set_error_literal (error, G_FILE_ERROR, code, message);
  return FALSE;
}

static gboolean
fail (gint code, GError **error)
{
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), "cannot write it: %s",
      g_strerror (code));
  return FALSE;
}

gboolean
wopr_output_check (const gchar *path, gboolean may_replace, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  GStatBuf status;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return fail (EISDIR, error);
  if (g_lstat (path, &status) != 0) {
    if (errno != ENOENT)
      return fail (errno, error);
  } else if (!S_ISREG (status.st_mode)) {
    /* A new file would take its place. */
    return refuse (
        G_FILE_ERROR_INVAL, "is a link, a pipe or a device; name an ordinary file", error);
  } else if (!may_replace) {
    return refuse (G_FILE_ERROR_EXIST, "already exists; use --force to replace it", error);
  }
  return g_access (folder, W_OK) == 0 || fail (errno, error);
}

gboolean
wopr_output_write (const gchar *path, const gchar *text, gboolean may_replace, GError **error)
{
  return wopr_output_check (path, may_replace, error) &&
      g_file_set_contents (path, text, -1, error);
}

gchar *
wopr_file_identify (const gchar *path)
{
  GStatBuf status;

  /* On Windows every file's number is 0. */
  if (g_stat (path, &status) != 0 || status.st_ino == 0)
    return g_canonicalize_filename (path, NULL);
  return g_strdup_printf (
      "%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev, (guint64) status.st_ino);
}

gboolean
wopr_is_same_file (const gchar *path, const gchar *other_path)
{
  g_autofree gchar *identity = wopr_file_identify (path);
  g_autofree gchar *other = wopr_file_identify (other_path);

  return g_str_equal (identity, other);
}
