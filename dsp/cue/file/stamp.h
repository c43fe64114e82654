/* Tells whether a file has changed, without reading it. */
#pragma once

#include <glib/gstdio.h>

typedef struct {
  guint64 inode, size;
  gint64 modified_ns;
} WoprFileStamp;

static inline WoprFileStamp
wopr_file_stamp (const GStatBuf *status)
{
  gint64 modified_ns = status->st_mtime * G_GINT64_CONSTANT (1000000000);

#ifdef __linux__
  modified_ns += status->st_mtim.tv_nsec;
#endif
  return (WoprFileStamp){status->st_ino, status->st_size, modified_ns};
}

static inline gboolean
wopr_file_stamp_matches (const WoprFileStamp *stamp, const GStatBuf *status)
{
  WoprFileStamp now = wopr_file_stamp (status);

  return now.inode == stamp->inode && now.size == stamp->size &&
      now.modified_ns == stamp->modified_ns;
}
