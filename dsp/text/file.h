/* Refuses a file that a user has named, in the same words whatever it was to hold. */
#pragma once

#include "dsp/core/error.h"

#include <glib/gstdio.h>

/* Why it cannot be read, as a static text, or NULL for a regular file. */
const gchar *wopr_explain_file_kind (const GStatBuf *status);

/* Sets "name: cause" and returns FALSE. */
gboolean wopr_refuse_file (const gchar *name, WoprError code, const gchar *cause, GError **error);
