/* The system's GLib is not instrumented, and orders threads with futexes and atomics that
 * ThreadSanitizer cannot see, so it would report all that they guard. These stand in front of
 * GLib's functions, for us and for GStreamer, and tell it of each hand-over. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* Relaxed, so that finding a function does not itself order the threads that call it. */
static gpointer
find_real (gpointer *cache, const gchar *name)
{
  gpointer real = __atomic_load_n (cache, __ATOMIC_RELAXED);

  if (real == NULL) {
    real = dlsym (RTLD_NEXT, name);
    __atomic_store_n (cache, real, __ATOMIC_RELAXED);
  }
  return real;
}

#define REAL(name) \
  ({ \
    static gpointer cache; \
    (__typeof__ (&(name))) find_real (&cache, #name); \
  })

const char *__tsan_default_suppressions (void);

/* Of these libraries TSan sees only the calls to libc, and not the locks inside GLib that order
 * them. This hides those calls. It hides no access that our code makes, whoever called it. */
const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libglib-2.0.so\n"
         "called_from_lib:libgobject-2.0.so\n"
         "called_from_lib:libgstreamer-1.0.so\n";
}

/* NOLINTBEGIN(bugprone-macro-parentheses): Type is a type. */
#define DEFINE_LOCK(Type, prefix) \
  void prefix##_lock (Type *mutex) \
  { \
    REAL (prefix##_lock) (mutex); \
    __tsan_acquire (mutex); \
  } \
  gboolean prefix##_trylock (Type *mutex) \
  { \
    if (!REAL (prefix##_trylock) (mutex)) \
      return FALSE; \
    __tsan_acquire (mutex); \
    return TRUE; \
  } \
  void prefix##_unlock (Type *mutex) \
  { \
    __tsan_release (mutex); \
    REAL (prefix##_unlock) (mutex); \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_LOCK (GMutex, g_mutex)
DEFINE_LOCK (GRecMutex, g_rec_mutex)

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  __tsan_release (mutex);

  gboolean signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);

  __tsan_acquire (mutex);
  return signalled;
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  __tsan_release (queue);
  REAL (g_async_queue_push) (queue, data);
}

static gpointer
popped (GAsyncQueue *queue, gpointer data)
{
  if (data != NULL)
    __tsan_acquire (queue);
  return data;
}

gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  return popped (queue, REAL (g_async_queue_try_pop) (queue));
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  return popped (queue, REAL (g_async_queue_timeout_pop) (queue, timeout));
}

/* The macros of these names read the flag with an atomic that TSan sees. */
gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((gpointer) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((gpointer) location);
  REAL (g_once_init_leave) (location, result);
}

/* A function that GLib is to call, perhaps on another thread. */
typedef struct {
  GThreadFunc func;
  gpointer data;
  gpointer released; /* when it returns; NULL for the thread that it ran on */
} Call;

static gpointer
call_and_release (gpointer data)
{
  const Call *call = data;
  gpointer result = call->func (call->data);

  __tsan_release (call->released);
  return result;
}

gpointer
g_once_impl (GOnce *once, GThreadFunc func, gpointer arg)
{
  Call call = {func, arg, (gpointer) &once->status};
  gpointer result = REAL (g_once_impl) (once, call_and_release, &call);

  __tsan_acquire (call.released);
  return result;
}

static gpointer
run_thread (gpointer data)
{
  g_autofree Call *call = data;

  call->released = g_thread_self ();
  return call_and_release (call);
}

GThread *
g_thread_try_new (const gchar *name, GThreadFunc func, gpointer data, GError **error)
{
  Call *call = g_new (Call, 1);

  *call = (Call){func, data, NULL};
  return REAL (g_thread_try_new) (name, run_thread, call, error);
}

GThread *
g_thread_new (const gchar *name, GThreadFunc func, gpointer data)
{
  return g_thread_try_new (name, func, data, NULL);
}

gpointer
g_thread_join (GThread *thread)
{
  g_thread_ref (thread);

  gpointer result = REAL (g_thread_join) (thread);

  __tsan_acquire (thread);
  g_thread_unref (thread);
  return result;
}

/* A pool's user data. It is never freed, as tasks may outlive their pool. */
typedef struct {
  GFunc func;
  gpointer user_data;
} PoolWork;

static void
run_task (gpointer task, gpointer user_data)
{
  PoolWork *work = user_data;

  __tsan_acquire (task);
  work->func (task, work->user_data);
  __tsan_release (work);
}

GThreadPool *
g_thread_pool_new (
    GFunc func, gpointer user_data, gint max_threads, gboolean exclusive, GError **error)
{
  PoolWork *work = g_new (PoolWork, 1);

  *work = (PoolWork){func, user_data};
  return REAL (g_thread_pool_new) (run_task, work, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer task, GError **error)
{
  __tsan_release (task);
  return REAL (g_thread_pool_push) (pool, task, error);
}

void
g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait)
{
  gpointer work = pool->user_data;

  REAL (g_thread_pool_free) (pool, immediate, wait);
  if (wait)
    __tsan_acquire (work);
}

static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  __tsan_acquire (box);
  if (clear_box != NULL)
    clear_box (box);
}

/* Only the last owner is ordered after the others. */
void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  clear_box = clear;
  __tsan_release (box);
  REAL (g_atomic_rc_box_release_full) (box, acquire_and_clear);
}
