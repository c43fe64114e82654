#include "dsp/core/pages.h"

#ifdef G_OS_WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

gpointer
wopr_pages_new (gsize bytes)
{
#ifdef G_OS_WIN32
  gpointer pages = VirtualAlloc (NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  gboolean has_failed = pages == NULL;
#else
  gpointer pages = mmap (NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  gboolean has_failed = pages == MAP_FAILED;
#endif

  if (has_failed)
    g_error ("Out of memory for a pool of %" G_GSIZE_FORMAT " bytes", bytes);
  return pages;
}

void
wopr_pages_free (gpointer pages, gsize bytes)
{
#ifdef G_OS_WIN32
  VirtualFree (pages, 0, MEM_RELEASE);
#else
  munmap (pages, bytes);
#endif
}
