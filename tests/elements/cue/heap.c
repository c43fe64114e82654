/* A live gamecuesrc makes no heap call on its streaming thread, and waits there for no slow work.
 * Such work never ends here, so a wait for it would hang the test. */
#include <dlfcn.h>

#include "tests/elements/base/heap-watch.h"
#include "tests/elements/cue/game.h"

#define DESIGN(more_sounds) \
  "mix: {voices: 200, gap: 0}\n" \
  "params: {mood: 0.5}\n" \
  "world: {speed_of_sound: 300}\n" \
  "buses: {cars: {voices: 90, lowpass: 9000 * mood + 99, reverb: {decay: 0.1}, ducks: {music: 0.5}}}\n" \
  "bank: {sounds: {tap: {duration: 0.05, steps: [{noise: {freq: 900}}]}," \
  "  rare: {lazy: true, duration: 0.05, steps: [{noise: {freq: 300}}]}, " more_sounds "}}\n" \
  "cues:\n" \
  "  motor: {held: true, bus: cars, args: {rpm: 3000}, gain: 0.01," \
  "    steps: [{stack: {freq: rpm / 30, lowpass: 900 + 900 * mood, decay: 0.005}}]}\n" \
  "  blip: {polyphony: 2, steps: [{fm: {freq: 800, decay: 0.005, send: 1}}, {bank: tap}]}\n" \
  "  rare: {steps: [{bank: rare}]}\n" \
  "music:\n" \
  "  layers: {room: {hum: {}, gain: mood}, bed: {drone: {notes: [0]}, gain: 0.1, smooth: 0.01}}\n" \
  "  events: [{cue: blip, every: [0.02, 0.05]}]\n"

#define ENDLESS_SOUND \
  "endless: {duration: 60, variants: 1," \
  "  steps: [{repeat: 1000, stack: {freq: 99, count: 64, wave: sawtooth, hold: 60}}]}"

static gint n_started; /* atomic */

static void
count_start (void)
{
  g_atomic_int_inc (&n_started);
}

static Rig *
watched_game (const gchar *design, const gchar *script)
{
  Rig *rig = rig_new ("gamecuesrc");

  g_object_set (rig->src, "design-text", design, "script", script, NULL);
  g_signal_connect (rig->src, "cue-started", count_start, NULL);
  heap_watch_play (rig);
  return rig;
}

/* The dry run that fade-out starts has thirty years to go. */
GST_START_TEST (test_no_property_change_uses_the_heap_or_waits_for_a_dry_run)
{
  g_autoptr (Rig) rig = watched_game (DESIGN (""), "motor; stop,at=1e9");

  /* A new buffer size needs new buffers, and a message is an allocation. */
  heap_watch_every_property (rig, 3,
      (const gchar *[]){
          "design", "design-dir", "design-text", "samplesperbuffer", "post-messages", NULL});
}
GST_END_TEST;

GST_START_TEST (test_no_action_or_event_uses_the_heap)
{
  g_autoptr (Rig) rig = watched_game (DESIGN (""), NULL);
  guint motors[100];

  for (guint i = 0; i < G_N_ELEMENTS (motors); i++)
    motors[i] = game_play (rig, "motor", i % 2 ? "rpm=900,delay=0.03" : "x=30");
  for (guint turn = 0; turn < 12; turn++) {
    for (guint i = 0; i < G_N_ELEMENTS (motors); i++)
      game_update (rig, motors[i], turn % 2 ? "rpm=2000,pitch=1.1" : "rpm=4000,x=-50");
    game_set_param (rig, turn % 2 ? "mood" : "mix.space", turn / 12.0);
    game_play (rig, "rare", NULL);
    game_ask (rig, "bank-drop", turn % 4 ? "tap" : "rare");
    game_send_event (rig, "script=\"blip,quantize=0.01; update,cue=motor,rpm=1e3; stop,tag=t\"");
    g_signal_emit_by_name (rig->src, "duck", 0.5, 0.01);
    g_signal_emit_by_name (rig->src, "stop", motors[turn]);
    g_assert_cmpuint (heap_watch_tick (rig, 1), ==, 0);
  }
  g_assert_cmpint (g_atomic_int_get (&n_started), >, 90);

  /* As many as can wait, each with a set before it: more notifications than are gathered at once.
   */
  while (game_set_param (rig, "mood", 1) && game_play (rig, "blip", NULL) != 0)
    ;
  g_assert_cmpuint (heap_watch_tick (rig, 1), ==, 0);
  game_play (rig, "blip", "delay=9");
  g_signal_emit_by_name (rig->src, "stop-all");
  g_assert_cmpuint (heap_watch_tick (rig, 10), ==, 0);
  g_assert_cmpuint (game_stat (rig, "cues"), <, 5);
}
GST_END_TEST;

GST_START_TEST (test_no_pause_fade_or_virtual_play_uses_the_heap)
{
  static const gchar *const scripts[] = {"pause-bus,bus=master; motor,fade=1; blip,delay=0.01",
      "update,cue=motor,rpm=900,z=9,vx=5,fade=0.02", "resume-bus,bus=master", "set,listener-x=500",
      "set-bus-volume,bus=cars,volume=0,fade=0.01", "set,listener-x=0", "update,cue=motor,paused=1",
      "set-bus-volume,bus=cars,volume=1; update,cue=motor,paused=0", "stop-bus,bus=sfx,fade=0.01"};
  g_autoptr (Rig) rig = watched_game (DESIGN (""), NULL);

  for (guint i = 0; i < 160; i++)
    game_play (rig, "motor", i % 2 ? "x=500" : "x=5");
  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++) {
    fail_unless (game_ask (rig, "run-script", scripts[i]));
    g_assert_cmpuint (heap_watch_tick (rig, 3), ==, 0);
    g_assert_cmpuint (game_stat (rig, "virtual"), >=, i + 1 < G_N_ELEMENTS (scripts) ? 70 : 0);
  }
}
GST_END_TEST;

#define SECTIONS \
  DESIGN ("") \
  "  sections:\n" \
  "    a: {tempo: 900, meter: 1, parts: [{cue: motor, notes: x -, step: 1/3, gain: mood + beat}," \
  "        {bank: tap, bus: cars}]}\n" \
  "    b: {tempo: 700, meter: 2, next: a, parts: [{cue: blip, notes: '[A4 C5]'}, {bank: rare}]}\n"

static gint n_beats; /* atomic */

static void
count_beat (void)
{
  g_atomic_int_inc (&n_beats);
}

GST_START_TEST (test_no_section_uses_the_heap)
{
  static const gchar *const whens[] = {"now", "beat", "bar", "end"};
  g_autoptr (Rig) rig = watched_game (SECTIONS, NULL);

  g_signal_connect (rig->src, "beat", count_beat, NULL);
  for (guint turn = 0; turn < 12; turn++) {
    fail_unless (game_set_section (rig,
        turn == 6      ? "none"
            : turn % 3 ? "a"
                       : "b",
        whens[turn % 4]));
    game_set_param (rig, "mood", turn / 12.0);
    game_play (rig, "blip", "quantize=5");
    game_ask (rig, turn % 2 ? "resume-bus" : "pause-bus", turn % 4 < 2 ? "cars" : "music");
    if (turn % 5 == 3)
      g_object_set (rig->src, "design-text", SECTIONS, NULL);
    g_assert_cmpuint (heap_watch_tick (rig, 15), ==, 0);
  }
  g_assert_cmpint (g_atomic_int_get (&n_beats), >, 12);
}
GST_END_TEST;

/* Those whose line of /proc has the text, such as a name in brackets and then a state. */
static guint
count_threads (const gchar *text)
{
  g_autoptr (GDir) tasks = g_dir_open ("/proc/self/task", 0, NULL);
  guint count = 0;

  for (const gchar *id; (id = g_dir_read_name (tasks)) != NULL;) {
    g_autofree gchar *path = g_build_filename ("/proc/self/task", id, "stat", NULL);
    g_autofree gchar *line = NULL;

    count += g_file_get_contents (path, &line, NULL, NULL) && strstr (line, text) != NULL;
  }
  return count;
}

GST_START_TEST (test_no_swap_uses_the_heap_and_each_stops_the_old_bank)
{
  g_autoptr (Rig) rig = watched_game (DESIGN (ENDLESS_SOUND), NULL);

  for (guint swap = 0; swap < 20; swap++) {
    guint motor = game_play (rig, "motor", NULL);

    game_play (rig, "blip", "delay=0.015");
    g_assert_cmpuint (heap_watch_tick (rig, 1), ==, 0);
    g_object_set (rig->src, "design-text", swap % 4 == 1 ? NULL : DESIGN (ENDLESS_SOUND), NULL);
    game_update (rig, motor, "rpm=1000");
    g_assert_cmpuint (heap_watch_tick (rig, 1), ==, 0);
    /* The old bank has an endless sound to render, so only being stopped ends its thread. */
    while (count_threads ("(wopr-bank)") != 1)
      g_usleep (1000);
  }
  g_assert_cmpuint (game_stat (rig, "cues"), >=, 15);

  /* Until the old instances have ended, and are freed. */
  g_signal_emit_by_name (rig->src, "stop-all");
  g_assert_cmpuint (heap_watch_tick (rig, 700), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_a_dry_run_stops_when_its_answer_is_not_needed)
{
  g_autoptr (Rig) rig = watched_game (DESIGN (""), "motor; stop,at=1e9");

  g_object_set (rig->src, "fade-out", 1.0, NULL);
  heap_watch_tick (rig, 1);
  while (count_threads ("(wopr-worker) R") == 0)
    g_usleep (1000);
  g_object_set (rig->src, "fade-out", 0.0, NULL);
  g_assert_cmpuint (heap_watch_tick (rig, 2), ==, 0);
  while (count_threads ("(wopr-worker) S") != 2)
    g_usleep (1000);
}
GST_END_TEST;

static GAsyncQueue *read_requests, *read_answers;

/* Takes the place of GLib's, as a disk that answers when the test says so. */
__attribute__ ((visibility ("default"))) gboolean
g_file_get_contents (const gchar *filename, gchar **contents, gsize *length, GError **error)
{
  gboolean (*real) (const gchar *, gchar **, gsize *, GError **);

  if (g_str_has_suffix (filename, "slow.yaml")) {
    g_async_queue_push (read_requests, contents);
    g_async_queue_pop (read_answers);
  }
  *(gpointer *) &real = dlsym (RTLD_NEXT, "g_file_get_contents");
  return real (filename, contents, length, error);
}

static gpointer
load_slowly (gpointer data)
{
  Rig *rig = data;

  g_object_set (rig->src, "design", rig_write_file (rig, "slow.yaml", DESIGN ("")), NULL);
  return NULL;
}

GST_START_TEST (test_a_load_that_hangs_holds_up_no_buffer_and_no_play)
{
  g_autoptr (Rig) rig = watched_game (NULL, NULL);
  g_autoptr (GAsyncQueue) requests = read_requests = g_async_queue_new ();
  g_autoptr (GAsyncQueue) answers = read_answers = g_async_queue_new ();
  GThread *loader = g_thread_new ("loader", load_slowly, rig);

  g_async_queue_pop (requests);
  game_play (rig, "coin", NULL);
  g_object_set (rig->src, "level", -3.0, NULL);
  g_assert_cmpuint (heap_watch_tick (rig, 3), ==, 0);
  g_assert_cmpuint (game_stat (rig, "played"), ==, 1);

  g_async_queue_push (answers, rig);
  g_thread_join (loader);
  fail_unless (game_ask (rig, "can-play", "motor"));
}
GST_END_TEST;

static Suite *
cue_heap_suite (void)
{
  Suite *suite = suite_create ("cue_heap");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_no_property_change_uses_the_heap_or_waits_for_a_dry_run);
  tcase_add_test (tests, test_no_action_or_event_uses_the_heap);
  tcase_add_test (tests, test_no_pause_fade_or_virtual_play_uses_the_heap);
  tcase_add_test (tests, test_no_section_uses_the_heap);
  tcase_add_test (tests, test_no_swap_uses_the_heap_and_each_stops_the_old_bank);
  tcase_add_test (tests, test_a_load_that_hangs_holds_up_no_buffer_and_no_play);
  tcase_add_test (tests, test_a_dry_run_stops_when_its_answer_is_not_needed);
  return suite;
}

GST_CHECK_MAIN (cue_heap)
