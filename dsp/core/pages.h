/* Room for a pool that is used from the front. Its pages take no memory until they are touched,
 * whatever the allocator does, and one that fills or checks its blocks does not pay for them. */
#pragma once

#include <glib.h>
#include <sys/mman.h>

static inline gpointer
wopr_pages_new (gsize bytes)
{
  gpointer pages = mmap (NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  if (pages == MAP_FAILED)
    g_error ("Out of memory for a pool of %" G_GSIZE_FORMAT " bytes", bytes);
  return pages;
}

static inline void
wopr_pages_free (gpointer pages, gsize bytes)
{
  munmap (pages, bytes);
}
