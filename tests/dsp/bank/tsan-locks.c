/* GLib builds its mutexes on futexes, which ThreadSanitizer cannot see, so it would report all that
 * they guard. These stand in front of GLib's functions, and tell it of each hand-over. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

static void (*real_lock) (GMutex *mutex);
static void (*real_unlock) (GMutex *mutex);
static void (*real_wait) (GCond *cond, GMutex *mutex);

/* Runs before there are threads. A library's constructor may take a lock even sooner. */
__attribute__ ((constructor)) static void
find_real_functions (void)
{
  if (real_lock != NULL)
    return;
  real_lock = dlsym (RTLD_NEXT, "g_mutex_lock");
  real_unlock = dlsym (RTLD_NEXT, "g_mutex_unlock");
  real_wait = dlsym (RTLD_NEXT, "g_cond_wait");
}

void
g_mutex_lock (GMutex *mutex)
{
  find_real_functions ();
  real_lock (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  real_unlock (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  real_wait (cond, mutex);
  __tsan_acquire (mutex);
}
