/* A live woprhumsrc makes no heap call on its streaming thread, whatever is done to it. */
#include "dsp/hum/profile.h"
#include "tests/elements/base/heap-watch.h"

#define BUSY_SOURCE "woprhumsrc is-live=true hiss=true burst-rate=1200"

/* In buffers of 10 ms: past the end of a swap's crossfade, when the old hum is dropped. */
#define WHOLE_SWAP 12

static gdouble
last_pitch_hz (Rig *rig)
{
  gdouble end_s = (gdouble) rig_frames (rig) / rig->info.rate;

  return signal_strongest_hz (signal_slice (rig_signal (rig, 0), end_s - 0.1, end_s), 20, 3999);
}

GST_START_TEST (no_property_change_uses_the_heap)
{
  g_autoptr (Rig) rig = rig_new (BUSY_SOURCE);

  heap_watch_play (rig);
  /* A new buffer size needs new buffers, and a message is an allocation. */
  heap_watch_every_property (rig, WHOLE_SWAP,
      (const gchar *[]){"profile", "profile-text", "samplesperbuffer", "post-messages", NULL});
}
GST_END_TEST

GST_START_TEST (no_swap_uses_the_heap)
{
  g_autoptr (Rig) rig = rig_new (BUSY_SOURCE " %s", __i__ ? "duration=60 loop-crossfade=30" : "");
  const gchar *path = rig_write_file (rig, "a.yaml", "partials: [[700, 1]]");

  heap_watch_play (rig);
  g_object_set (rig->src, "profile", path, NULL);
  g_assert_cmpuint (heap_watch_tick (rig, 2 * WHOLE_SWAP), ==, 0);
  assert_near (last_pitch_hz (rig), 700, 14);

  /* Faster than they can fade, so that hums wait and are replaced unheard. */
  for (guint64 seed = 1; seed <= WHOLE_SWAP; seed++) {
    g_object_set (rig->src, "seed", seed, "profile", seed % 2 ? path : NULL, NULL);
    g_assert_cmpuint (heap_watch_tick (rig, 2), ==, 0);
  }
  g_assert_cmpuint (heap_watch_tick (rig, 3 * WHOLE_SWAP), ==, 0);
  g_assert_cmpfloat (last_pitch_hz (rig), <, 200);
}
GST_END_TEST

GST_START_TEST (a_fired_burst_does_not_use_the_heap)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc is-live=true bursts=false burst-level=24 level=-40");
  gboolean fired;

  heap_watch_play (rig);
  g_signal_emit_by_name (rig->src, "burst", "ping", &fired);
  g_assert_cmpuint (heap_watch_tick (rig, 10), ==, 0);
  g_assert_cmpfloat (last_pitch_hz (rig), >, 400);
}
GST_END_TEST

GST_START_TEST (a_timed_burst_does_not_use_the_heap)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc is-live=true bursts=false burst-level=24 level=-40");
  g_autoptr (GstStructure) options = gst_structure_new_from_string ("o,at=0.2,angle=90");
  gboolean fired;

  heap_watch_play (rig);
  g_signal_emit_by_name (rig->src, "burst-full", "ping", options, &fired);
  g_assert_cmpuint (heap_watch_tick (rig, 14), ==, 0);
  g_assert_cmpfloat (last_pitch_hz (rig), <, 400);
  g_object_set (rig->src, "seed", (guint64) 1, NULL);
  g_assert_cmpuint (heap_watch_tick (rig, 12), ==, 0);
  g_assert_cmpfloat (
      signal_strongest_hz (signal_slice (rig_signal (rig, 1), 0.2, 0.3), 20, 3999), >, 400);
}
GST_END_TEST

/* With `smooth`, the crossfades overlap until there is no room for another. */
GST_START_TEST (no_machine_uses_the_heap_at_any_speed)
{
  g_autoptr (Rig) rig = rig_new (BUSY_SOURCE " smooth=%s", __i__ ? "0.3" : "0");

  rig_set_caps (rig, __i__ ? "channels=6" : "channels=2");
  heap_watch_play (rig);
  for (gint machine = WOPR_HUM_N_MACHINES - 1; machine >= 0; machine--) {
    g_object_set (rig->src, "machine", machine, "speed", 1.0, NULL);
    g_assert_cmpuint (heap_watch_tick (rig, WHOLE_SWAP), ==, 0);
    g_object_set (rig->src, "speed", (gdouble) (machine % 5), NULL);
    g_assert_cmpuint (heap_watch_tick (rig, 3), ==, 0);
  }
  g_object_set (rig->src, "profile-text", "{name: Tone, partials: [[700, 1]]}", "speed", 2.0,
      "smooth", 0.0, NULL);
  g_assert_cmpuint (heap_watch_tick (rig, 5 * WHOLE_SWAP), ==, 0);
  assert_near (last_pitch_hz (rig), 1400, 28);
}
GST_END_TEST

static Suite *
heap_suite (void)
{
  Suite *suite = suite_create ("heap");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, no_property_change_uses_the_heap);
  tcase_add_loop_test (tcase, no_swap_uses_the_heap, 0, 2);
  tcase_add_test (tcase, a_fired_burst_does_not_use_the_heap);
  tcase_add_test (tcase, a_timed_burst_does_not_use_the_heap);
  tcase_add_loop_test (tcase, no_machine_uses_the_heap_at_any_speed, 0, 2);
  return suite;
}

GST_CHECK_MAIN (heap)
