/* Reads a stretch of a file as stereo, and shows progress if it is long. */
#pragma once

#include "cli/fit/excerpt.h"

/* `length_s` may be infinite. Errors are in words that follow the file's name. */
gboolean wopr_read_recording (
    const gchar *path, gdouble start_s, gdouble length_s, WoprExcerpts *into, GError **error);
