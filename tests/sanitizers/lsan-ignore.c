/* GLib and GStreamer leak a little on purpose. To match those leaks by their stacks, as leaks.supp
 * does, takes an unwinder that doubles the time of a test. So this has LeakSanitizer ignore what is
 * allocated inside the calls that leak, where no code of ours runs. */
#include <dlfcn.h>
#include <gst/check/gstcheck.h>
#include <sanitizer/lsan_interface.h>

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

/* Before the constructors of libraries, and after them. */
__attribute__ ((section (".preinit_array"), used)) static void (*before) (void) = __lsan_disable;
__attribute__ ((section (".init_array"), used)) static void (*after) (void) = __lsan_enable;

void
gst_check_init (int *argc, char **argv[])
{
  __lsan_disable ();
  REAL (gst_check_init) (argc, argv);
  __lsan_enable ();
}

/* These two leave the old list of functions behind, as another thread may be reading it. */
#undef gst_debug_add_log_function
#undef gst_debug_remove_log_function

void
gst_debug_add_log_function (GstLogFunction func, gpointer user_data, GDestroyNotify notify)
{
  __lsan_disable ();
  REAL (gst_debug_add_log_function) (func, user_data, notify);
  __lsan_enable ();
}

guint
gst_debug_remove_log_function (GstLogFunction func)
{
  guint removed;

  __lsan_disable ();
  removed = REAL (gst_debug_remove_log_function) (func);
  __lsan_enable ();
  return removed;
}
