/* GLib and GStreamer each leak a little as they start; leaks.supp says what. To match those by
 * their stacks takes an unwinder that triples the time of a test, so this tells LeakSanitizer to
 * ignore what is allocated while they start. No code of ours runs then. */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* Before the constructors of libraries, and after them. */
__attribute__ ((section (".preinit_array"), used)) static void (*before) (void) = __lsan_disable;
__attribute__ ((section (".init_array"), used)) static void (*after) (void) = __lsan_enable;

void gst_check_init (int *argc, char ***argv);

void
gst_check_init (int *argc, char ***argv)
{
  __typeof__ (&gst_check_init) real = dlsym (RTLD_NEXT, "gst_check_init");

  __lsan_disable ();
  real (argc, argv);
  __lsan_enable ();
}
