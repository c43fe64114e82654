/* Rendering neither allocates nor frees. */
#include <stdlib.h>

#include "tests/dsp/engine/scenario.h"
#include "tests/support/heap.h"

#define assert_counted(statement) \
  G_STMT_START \
  { \
    guint before = heap_calls (); \
    statement; \
    g_assert_cmpuint (heap_calls (), >, before); \
  } \
  G_STMT_END

static void
test_the_counter_sees_every_way_to_the_heap (void)
{
  void *volatile block;
  GList *list;

  assert_counted (block = malloc (8));
  assert_counted (block = g_realloc (block, 1 << 16));
  assert_counted (free (block));
  assert_counted (block = g_malloc0 (8));
  assert_counted (g_free (block));

  /* These need G_SLICE=always-malloc, which Meson sets. */
  assert_counted (list = g_list_prepend (NULL, NULL));
  assert_counted (g_list_free (list));

  /* ThreadSanitizer calls no hook for these. */
#ifndef UNDER_TSAN
  void *aligned;

  assert_counted (block = aligned_alloc (64, 64));
  free (block);
  assert_counted (g_assert_cmpint (posix_memalign (&aligned, 64, 64), ==, 0));
  block = aligned;
  free (block);
#endif
}

static void
test_rendering_leaves_the_heap_alone (gconstpointer plan)
{
  g_auto (Scenario) scenario = scenario_render (plan);

  g_assert_cmpuint (scenario.heap_calls, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/allocation/the-counter-sees-every-way-to-the-heap",
      test_the_counter_sees_every_way_to_the_heap);
  for (guint i = 0; i < N_SCENARIO_PLANS; i++) {
    g_autofree gchar *path =
        g_strconcat ("/allocation/rendering-leaves-the-heap-alone/", scenario_plans[i].name, NULL);

    g_test_add_data_func (path, &scenario_plans[i], test_rendering_leaves_the_heap_alone);
  }
  return g_test_run ();
}
