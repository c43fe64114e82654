#include "dsp/text/file.h"

const gchar *
wopr_explain_file_kind (const GStatBuf *status)
{
  if (S_ISDIR (status->st_mode))
    return "it is a folder; name a file in it";
  /* These may block, or never end. */
  return S_ISREG (status->st_mode) ? NULL : "it is a pipe or a device; name a file";
}

gboolean
wopr_refuse_file (const gchar *name, WoprError code, const gchar *cause, GError **error)
{
  g_autofree gchar *printable = wopr_make_printable (name);

  g_set_error (error, WOPR_ERROR, code, "%s: %s", printable, cause);
  return FALSE;
}
