/* Loading a design, and swapping it or the rate while playing. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "tests/elements/cue/game.h"

#define OLD \
  PLAIN "params: {note: 100, spare: 1}\n" \
        "cues:\n" \
        "  beam: {held: true, gain: 0.3, steps: [{tone: {freq: note, decay: 0.01, send: 1}}]}\n" \
        "  blip: {steps: [{tone: {freq: 2000, decay: 0.01}}]}\n" \
        "  gone: {" SHORT_TONE "}\n"
#define NEW \
  PLAIN "params: {extra: 1, note: 5}\n" \
        "cues: {blip: {steps: [{tone: {freq: 40 * note, decay: 0.01}}]}}\n"

static void
raise_note (Rig *rig, gpointer user_data)
{
  fail_unless (game_set_param (rig, "note", 200));
}

GST_START_TEST (test_sounding_plays_keep_the_old_design_and_waiting_ones_take_the_new)
{
  g_autoptr (Rig) rig = game_new (OLD, "beam; blip,at=0.3; gone,at=0.3; stop,at=1,cue=beam", 1.2);
  g_autoptr (Rig) unswapped = game_render (OLD, "beam", 0.3);

  g_object_set (rig->src, "post-messages", TRUE, NULL);
  rig_set_at (rig, 0.1, "design-text", NEW);
  rig_call_at (rig, 0.5, raise_note, NULL);
  rig_run (rig);

  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 0, 0.28),
                         signal_slice (rig_signal (unswapped, 0), 0, 0.28)),
      ==, 0);
  g_assert_cmpstr (game_fates (rig), ==, "started started invalid");
  g_assert_cmpfloat (game_amplitude (rig, 0, 4000, 0.31), >, 0.1);
  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 0), 0.9, 1)), 200, 0.1);
  assert_near (game_find (rig, "finished", 1)->time, 1.06e9, 0.003e9);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_ELEMENT), ==, 2 + 5);
  rig_assert_unbroken (rig);
}
GST_END_TEST;

GST_START_TEST (test_a_design_set_before_the_first_frame_has_its_own_defaults)
{
  g_autoptr (Rig) rig = game_new (OLD, NULL, 0);

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  g_object_set (rig->src, "design-text", NEW, NULL);
  game_play (rig, "blip", NULL);
  rig_tick (rig, 6);
  assert_near (signal_crossing_hz (rig_signal (rig, 0)), 200, 2);
}
GST_END_TEST;

GST_START_TEST (test_a_bad_design_set_while_playing_warns_and_the_old_one_stays)
{
  g_autoptr (Rig) rig = game_new (OLD, "beam; blip,at=0.2", 0.4);
  g_autoptr (Rig) untouched = game_render (OLD, "beam; blip,at=0.2", 0.4);
  g_autoptr (GError) warning = NULL;
  g_autofree gchar *text = NULL;

  rig_set_at (rig, 0.1, "design-text", "cues:\n  blip: {gian: 1}");
  fail_unless (rig_same_bytes (rig_run (rig), untouched));
  gst_message_parse_warning (rig_find_message (rig, GST_MESSAGE_WARNING, 0), &warning, NULL);
  assert_contains (warning->message, "design-text:2:10: ");
  g_object_get (rig->src, "design-text", &text, NULL);
  g_assert_cmpstr (text, ==, OLD);
}
GST_END_TEST;

GST_START_TEST (test_a_bad_file_is_an_error_until_it_is_mended_and_text_wins)
{
  g_autoptr (Rig) rig = game_new (NULL, "blip", 0.1);
  const gchar *path = rig_write_file (rig, "game.yaml", "cues:\n  blip: {gian: 1}");
  g_autofree gchar *error = NULL;

  g_object_set (rig->src, "design", path, NULL);
  g_assert_cmpuint (game_play (rig, "coin", NULL), ==, 0);
  error = rig_run_to_error (rig);
  assert_contains (error, "game.yaml:2:10: ");

  rig_stop (rig);
  fail_unless (g_file_set_contents (path, OLD, -1, NULL));
  assert_near (signal_crossing_hz (rig_signal (rig_run (rig), 0)), 2000, 2);
  rig_stop (rig);
  g_object_set (rig->src, "design-text", NEW, "design", "/no/such/file", NULL);
  assert_near (signal_crossing_hz (rig_signal (rig_run (rig), 0)), 200, 2);
}
GST_END_TEST;

#define ECHOING(more) \
  "cues: {beam: {held: true, steps: [{tone: {freq: 103, attack: 0.05, send: 1}}]}}\n" more

static const gchar *const other_mixes[] = {ECHOING ("chain: false"), ECHOING ("space: false"),
    ECHOING ("space: {taps: [[0.0517, 0]]}"), ECHOING ("mix: {master: 0.1, sfx: 0.1, space: 0}"),
    ECHOING ("chain: {highpass: 400, threshold: -40}")};

GST_START_TEST (test_a_new_mix_space_or_chain_comes_in_with_no_click)
{
  g_autoptr (Rig) rig = game_new (ECHOING (""), "beam", 2);
  g_autoptr (Rig) unswapped = game_render (ECHOING (""), "beam", 2);

  rig_set_at (rig, 0.6, "design-text", other_mixes[__i__]);
  rig_set_at (rig, 1.2, "design-text", ECHOING (""));
  g_assert_cmpfloat (rig_slice_error (rig_run (rig), unswapped, 0), >, 0.02);
  g_assert_cmpfloat (game_roughness (rig, 0.55, 1.9), <, 0.001);
}
GST_END_TEST;

#define LASTING(hold) \
  PLAIN "cues: {note: {steps: [{tone: {freq: 103, attack: 0.05, hold: " hold ", decay: 0.01}}]}}"

GST_START_TEST (test_a_swap_leaves_the_end_of_a_fade_out_where_it_was_until_a_seek)
{
  g_autoptr (Rig) rig = game_new (LASTING ("1"), "note", 0);
  g_autoptr (Rig) old = game_new (LASTING ("1"), "note", 0);
  g_autoptr (Rig) new = game_new (LASTING ("0.1"), "note", 0);

  g_object_set (rig->src, "fade-out", 0.2, NULL);
  g_object_set (old->src, "fade-out", 0.2, NULL);
  g_object_set (new->src, "fade-out", 0.2, NULL);
  rig_set_at (rig, 0.5, "design-text", LASTING ("0.1"));
  fail_unless (rig_same_bytes (rig_run (rig), rig_run (old)));
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  fail_unless (rig_same_bytes (rig_run (rig), rig_run (new)));
}
GST_END_TEST;

GST_START_TEST (test_a_fade_out_into_an_end_that_is_past_still_ends_with_no_click)
{
  g_autoptr (Rig) rig = game_new (LASTING ("1"), "note", 0);

  rig_set_at (rig, 0.4, "design-text", LASTING ("0.1"));
  rig_set_at (rig, 0.5, "fade-out", "0.2");
  rig_run (rig);
  g_assert_cmpfloat (game_amplitude (rig, 0, 103, 0.48), >, 0.2);
  g_assert_cmpuint (rig_frames (rig), ==, 24000 + 480);
  assert_near (signal_at (rig_signal (rig, 0), rig_frames (rig) - 1), 0, 1e-6);
  g_assert_cmpfloat (game_roughness (rig, 0.45, 0.51), <, 0.001);
}
GST_END_TEST;

#define DRONE(semitones) \
  "chain: false\nmix: {root: 1000, master: 1, music: 1}\n" \
  "music: {layers: {bed: {drone: {notes: [[" semitones \
  ", 0]], wave: sine}, gain: 0.2, smooth: 0.3}}}"

GST_START_TEST (test_the_music_crossfades)
{
  g_autoptr (Rig) rig = game_new (DRONE ("0"), NULL, 9);

  rig_set_at (rig, 2, "design-text", DRONE ("12"));
  rig_run (rig);
  assert_near (game_amplitude (rig, 0, 1000, 2.3), 0.12, 0.04);
  assert_near (game_amplitude (rig, 0, 2000, 2.3), 0.12, 0.04);
  assert_near (game_amplitude (rig, 0, 1000, 8.5), 0, 1e-5);
  assert_near (game_amplitude (rig, 0, 2000, 8.5), 0.2, 0.002);
}
GST_END_TEST;

/* Each design echoes one play. The first play's echo is due at 1 s, and the last one's at 1.5 s. */
GST_START_TEST (test_only_the_last_four_old_designs_keep_their_echoes)
{
  const gchar *design = PLAIN_MIX_WITH (
      "space: 1") "chain: false\nspace: {taps: [[1, 0]]}\n"
                  "cues: {a: {steps: [{tone: {freq: 500, hold: 0.03, decay: 0.002, send: 1}}]}}";
  g_autoptr (Rig) rig = game_new (design, "a; a,at=0.1; a,at=0.2; a,at=0.3; a,at=0.4; a,at=0.5", 2);

  for (guint i = 0; i < 5; i++)
    rig_set_at (rig, 0.06 + 0.1 * i, "design-text", design);
  rig_run (rig);
  assert_near (game_amplitude (rig, 0, 500, 1.02), 0, 1e-5);
  for (guint i = 1; i <= 5; i++)
    g_assert_cmpfloat (game_amplitude (rig, 0, 500, 1.02 + 0.1 * i), >, 0.03);
}
GST_END_TEST;

GST_START_TEST (test_plays_echoes_and_waiting_times_carry_on_at_a_new_rate)
{
  const gchar *design =
      PLAIN_MIX_WITH ("space: 1") "chain: false\nspace: {taps: [[0.4, 0]], lowpass: 9000}\n"
                                  "cues: {beam: {held: true, " STEADY_TONE "}, ping: {steps:"
                                  " [{tone: {freq: 500, hold: 0.05, decay: 0.005, send: 1}}]}}";
  g_autoptr (Rig) rig = game_new (design, "beam; ping; ping,at=0.5", 0.6);
  const RigBuffer *change = NULL;
  Signal after;

  rig_set_caps (rig, "rate=48000");
  rig_set_caps_at (rig, 0.2, "rate=32000");
  rig_run (rig);
  for (gint i = 0; change == NULL || change->size != 320 * 8; i++)
    change = rig_buffer (rig, i);
  after = (Signal){(const gfloat *) (rig->bytes->data + change->first_byte),
      (rig->bytes->len - change->first_byte) / 8, 2, 32000};
  after = signal_slice (after, 0.41 - change->pts / 1e9, 0.45 - change->pts / 1e9);

  assert_near (signal_amplitude_at (after, 1000), 0.3, 0.002);
  assert_near (signal_amplitude_at (after, 500), 0.3, 0.005);
  assert_near (game_find (rig, "started", 2)->time, 0.5e9, 32000);
  g_assert_cmpuint (game_count (rig, "finished"), ==, 3);
}
GST_END_TEST;

GST_START_TEST (test_a_param_outlasts_a_design_that_lacks_it)
{
  const gchar *scripts[] = {"set,note=20; blip,at=0.3", "set,note=20,at=0.15; blip,at=0.3"};
  g_autoptr (Rig) rig = game_new (NEW, scripts[__i__], 0.4);

  rig_set_at (rig, 0.1, "design-text", "cues: {}");
  rig_set_at (rig, 0.2, "design-text", NEW);
  assert_near (
      signal_crossing_hz (signal_slice (rig_signal (rig_run (rig), 0), 0.3, 0.35)), 800, 2);
}
GST_END_TEST;

/* Its hum layers take long to build. */
static gpointer
load_slow_design (gpointer src)
{
  g_autoptr (GString) design = g_string_new ("cues: {new: {}}\nmusic: {layers: {");

  for (guint i = 0; i < 64; i++)
    g_string_append_printf (design, "l%u: {hum: {}, gain: 0}, ", i);
  g_object_set (src, "design-text", g_string_append (design, "}}")->str, NULL);
  return NULL;
}

GST_START_TEST (test_a_play_that_a_new_design_accepts_is_played_by_it)
{
  g_autoptr (Rig) rig = game_new (PLAIN, NULL, 0);

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  for (guint round = 0; round < 10; round++) {
    GThread *loader = g_thread_new ("loader", load_slow_design, rig->src);

    while (game_play (rig, "new", NULL) == 0)
      g_thread_yield ();
    rig_tick (rig, 1);
    g_thread_join (loader);
    g_object_set (rig->src, "design-text", PLAIN, NULL);
    rig_tick (rig, 5);
  }
  g_assert_cmpuint (game_count (rig, "started"), ==, 10);
}
GST_END_TEST;

#define RULED \
  PLAIN \
  "cues:\n" \
  "  beam: {held: true, polyphony: 1, " STEADY_TONE "}\n" \
  "  rare: {gap: 5, " SHORT_TONE "}\n" \
  "  step: {ladder: {within: 5, max: 1}, steps: [{tone: {freq: 2000 + 1000 * rung, decay: 0.02}}]}\n"

GST_START_TEST (test_polyphony_gaps_and_ladders_outlast_swaps)
{
  g_autoptr (Rig) rig =
      game_new (RULED, "beam; rare; step; beam,at=0.3; rare,at=0.3; step,at=0.5; beam,at=0.6", 0.8);

  rig_set_at (rig, 0.1, "design-text", PLAIN);
  rig_set_at (rig, 0.2, "design-text", RULED);
  rig_set_at (rig, 0.4, "design-text", RULED);
  rig_run (rig);
  g_assert_cmpstr (game_fates (rig), ==, "started started started started gap started started");
  assert_near (game_amplitude (rig, 0, 1000, 0.75), 0.3, 0.001);
  g_assert_cmpfloat (game_amplitude (rig, 0, 3000, 0.52), >, 0.1);
}
GST_END_TEST;

GST_START_TEST (test_each_start_reads_the_file_again_unless_it_has_gone)
{
  g_autoptr (Rig) rig = game_new (NULL, "blip", 0.1);
  const gchar *path = rig_write_file (rig, "game.yaml", NEW);

  g_object_set (rig->src, "design", path, NULL);
  fail_unless (g_file_set_contents (path, OLD, -1, NULL));
  assert_near (signal_crossing_hz (rig_signal (rig_run (rig), 0)), 2000, 2);

  rig_set_state (rig, GST_STATE_NULL);
  fail_unless (g_file_set_contents (path, NEW, -1, NULL));
  assert_near (signal_crossing_hz (rig_signal (rig_run (rig), 0)), 200, 2);

  rig_set_state (rig, GST_STATE_NULL);
  g_assert_cmpint (g_remove (path), ==, 0);
  assert_near (signal_crossing_hz (rig_signal (rig_run (rig), 0)), 200, 2);
}
GST_END_TEST;

#define BEAM(args) \
  PLAIN "cues: {beam: {held: true, args: {" args "}, steps: [{tone: {freq: note * times}}]}}\n"

GST_START_TEST (test_a_waiting_play_keeps_its_updated_arguments_by_name)
{
  g_autoptr (Rig) rig = game_new (BEAM ("gone: 1, times: 1, note: A4"), NULL, 0.5);

  game_update (rig, game_play (rig, "beam", "delay=0.2"), "gone=7, times=3, note=A3");
  rig_set_at (rig, 0.1, "design-text", BEAM ("note: A4, added: 1, times: 1"));
  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig_run (rig), 0), 0.3, 0.5)), 660, 1);
}
GST_END_TEST;

GST_START_TEST (test_a_repeat_keeps_its_cues_low_pass_and_spread)
{
  const gchar *design = PLAIN
      "bank: {sounds: {a: {duration: 0.08, steps: [{tone: {freq: 4000, hold: 1}}]}}}\n"
      "cues: {a: {held: true, lowpass: [1000, 1000], spread: 0.1, steps: [{every: 0.2, bank: a}]}}";
  g_autoptr (Rig) rig = game_new (design, "a", 0.5);
  g_autoptr (Rig) unswapped = game_render (design, "a", 0.5);
  Signal repeat, expected = signal_slice (rig_signal (unswapped, 0), 0.41, 0.45);

  rig_set_at (rig, 0.1, "design-text", design);
  repeat = signal_slice (rig_signal (rig_run (rig), 0), 0.41, 0.45);
  assert_near (signal_rms (repeat) / signal_rms (expected), 1, 0.01);
  assert_near (signal_crossing_hz (repeat), signal_crossing_hz (expected), 1);
}
GST_END_TEST;

/* In place, and at a given time within one second. */
static void
rewrite (const gchar *path, const gchar *text, glong nanoseconds)
{
  const struct timespec times[] = {{1000000000, nanoseconds}, {1000000000, nanoseconds}};
  FILE *file = g_fopen (path, "w");

  fail_unless (file != NULL && fputs (text, file) >= 0 && fclose (file) == 0);
  g_assert_cmpint (utimensat (AT_FDCWD, path, times, 0), ==, 0);
}

GST_START_TEST (test_a_start_finds_an_edit_of_the_same_size_in_the_same_second)
{
  g_autoptr (Rig) rig = game_new (NULL, "beam", 0.1);
  const gchar *path = rig_write_file (rig, "game.yaml", "");

  rewrite (path, BEAM ("times: 1, note: A4"), 0);
  g_object_set (rig->src, "design", path, NULL);
  rewrite (path, BEAM ("times: 2, note: A4"), 500000000);
  assert_near (signal_crossing_hz (rig_signal (rig_run (rig), 0)), 880, 2);
}
GST_END_TEST;

GST_START_TEST (test_an_update_reaches_a_waiting_play_whose_cue_has_become_held)
{
  static const gchar *const scripts[] = {
      "beam,delay=0.5", "beam,at=0.01,quantize=1", "beam,at=0.05"};
  g_autoptr (Rig) rig = game_new (PLAIN "cues: {beam: {" SHORT_TONE "}}", scripts[__i__], 0.9);

  if (__i__ == 2) {
    game_ask (rig, "pause-bus", "sfx");
    rig_call_at (rig, 0.5, game_run_script, "resume-bus,bus=sfx");
  }
  rig_set_at (rig, 0.1, "design-text", BEAM ("note: A4, times: 1"));
  rig_call_at (rig, 0.2, game_run_script, "update,cue=beam,note=500");
  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig_run (rig), 0), 0.7, 0.9)), 500, 1);
}
GST_END_TEST;

static Suite *
cue_swap_suite (void)
{
  Suite *suite = suite_create ("cue_swap");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_sounding_plays_keep_the_old_design_and_waiting_ones_take_the_new);
  tcase_add_test (tests, test_a_design_set_before_the_first_frame_has_its_own_defaults);
  tcase_add_test (tests, test_a_bad_design_set_while_playing_warns_and_the_old_one_stays);
  tcase_add_test (tests, test_a_bad_file_is_an_error_until_it_is_mended_and_text_wins);
  tcase_add_loop_test (
      tests, test_a_new_mix_space_or_chain_comes_in_with_no_click, 0, G_N_ELEMENTS (other_mixes));
  tcase_add_test (tests, test_a_swap_leaves_the_end_of_a_fade_out_where_it_was_until_a_seek);
  tcase_add_test (tests, test_a_fade_out_into_an_end_that_is_past_still_ends_with_no_click);
  tcase_add_test (tests, test_the_music_crossfades);
  tcase_add_test (tests, test_plays_echoes_and_waiting_times_carry_on_at_a_new_rate);
  tcase_add_loop_test (tests, test_a_param_outlasts_a_design_that_lacks_it, 0, 2);
  tcase_add_test (tests, test_a_play_that_a_new_design_accepts_is_played_by_it);
  tcase_add_test (tests, test_only_the_last_four_old_designs_keep_their_echoes);
  tcase_add_test (tests, test_polyphony_gaps_and_ladders_outlast_swaps);
  tcase_add_test (tests, test_each_start_reads_the_file_again_unless_it_has_gone);
  tcase_add_test (tests, test_a_waiting_play_keeps_its_updated_arguments_by_name);
  tcase_add_test (tests, test_a_repeat_keeps_its_cues_low_pass_and_spread);
  tcase_add_test (tests, test_a_start_finds_an_edit_of_the_same_size_in_the_same_second);
  tcase_add_loop_test (
      tests, test_an_update_reaches_a_waiting_play_whose_cue_has_become_held, 0, 3);
  return suite;
}

GST_CHECK_MAIN (cue_swap)
