/* Scripts: their timing, their end, seeking into them, and their mistakes. */
#include "dsp/cue/engine/script.h"
#include "tests/elements/cue/game.h"

#define BLIP PLAIN "cues: {blip: {" SHORT_TONE "}}\n"

/* Every voice, the space, the chain, a held cue, the bank and the music. */
static const gchar busy_design[] =
    "params: {danger: 0}\n"
    "bank: {sounds: {thud: {duration: 0.2, reverb: room, steps: [{noise: {freq: 300}}]}}}\n"
    "cues:\n"
    "  zap: {steps: [{fm: {freq: 'rand(300, 900)', ratio: 2, index: 3, send: 0.4}},\n"
    "                {noise: {freq: 2000}}, {layer: {wave: noise, duration: 0.1}}]}\n"
    "  thud: {duck: {to: 0.4, hold: 0.1}, steps: [{bank: thud}]}\n"
    "  motor: {held: true, args: {rpm: 100}, steps: [{stack: {freq: rpm, wave: sawtooth}}]}\n"
    "music:\n"
    "  layers: {bed: {drone: {notes: [[0, 0]]}, gain: 0.1 * danger, smooth: 0.1}}\n"
    "  events: [{cue: zap, every: [0.1, 0.3], if: danger > 0}]\n";
static const gchar busy_script[] =
    "zap; motor,at=0.0503,x=70; thud,at=0.21; set,at=0.3,danger=1; zap,at=0.4007,pitch=2;"
    "update,at=0.5,cue=motor,rpm=180,x=-60; thud,at=0.7; stop,at=0.9,cue=motor";

static const guint rates[] = {8000, 22050, 44100, 48000, 192000};

GST_START_TEST (test_at_is_exact_to_the_frame)
{
  g_autofree gchar *caps = g_strdup_printf ("rate=%u", rates[__i__]);
  g_autoptr (Rig) first = game_new (BLIP, "blip", 0.3);
  g_autoptr (Rig) later = game_new (BLIP, "blip,at=0.12345", 0.3);
  gsize frame = (gsize) llround (0.12345 * rates[__i__]);

  rig_set_caps (first, caps);
  rig_set_caps (later, caps);
  rig_run (first);
  rig_run (later);
  g_assert_cmpuint (signal_onset (rig_signal (first, 0), 0), ==, 1);
  g_assert_cmpuint (signal_onset (rig_signal (later, 0), 0), ==, frame + 1);
  assert_near (game_find (later, "started", 0)->time, frame * 1e9 / rates[__i__], 1);
  assert_near (game_find (later, "finished", 0)->time, 0.24345e9, 0.006e9);
}
GST_END_TEST;

GST_START_TEST (test_commands_run_in_order_of_time)
{
  g_autoptr (Rig) rig = game_render (NULL, "crash,at=0.2; lane,at=0.1; start; coin", 0.3);
  const gchar *order[] = {"start", "coin", "lane", "crash"};

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    g_assert_cmpstr (game_find (rig, "started", i)->name, ==, order[i]);
}
GST_END_TEST;

static const gint buffer_sizes[] = {1, 37, 4096};

GST_START_TEST (test_buffer_size_changes_no_byte)
{
  g_autoptr (Rig) usual = game_render (busy_design, busy_script, 1.1);
  g_autoptr (Rig) other = game_new (busy_design, busy_script, 1.1);

  g_object_set (other->src, "samplesperbuffer", buffer_sizes[__i__], NULL);
  g_assert_cmpfloat (signal_rms (rig_signal (usual, 0)), >, 0.01);
  fail_unless (rig_same_bytes (usual, rig_run (other)));
}
GST_END_TEST;

GST_START_TEST (test_idle_gaps_change_no_byte_and_the_end_does_not_move)
{
  const gchar *script = "zap; zap,at=25.0101; set,at=26,danger=1; set,at=26.5,danger=0; zap,at=50";
  g_autoptr (Rig) small = game_new (busy_design, script, 0);
  g_autoptr (Rig) large = game_new (busy_design, script, 0);

  g_object_set (small->src, "samplesperbuffer", 37, NULL);
  g_object_set (large->src, "samplesperbuffer", 30011, NULL);
  rig_set_caps (small, "rate=8000");
  rig_set_caps (large, "rate=8000");
  fail_unless (rig_same_bytes (rig_run (small), rig_run (large)));
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (small, 0), 20, 25)), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_restart_gives_the_same_bytes_and_another_seed_does_not)
{
  g_autoptr (Rig) once = game_render (busy_design, busy_script, 1);
  g_autoptr (Rig) twice = game_render (busy_design, busy_script, 1);

  rig_stop (twice);
  fail_unless (rig_same_bytes (once, rig_run (twice)));
  rig_stop (twice);
  g_object_set (twice->src, "seed", G_GUINT64_CONSTANT (5), NULL);
  fail_if (rig_same_bytes (once, rig_run (twice)));
}
GST_END_TEST;

GST_START_TEST (test_seek_gives_that_slice_and_tells_only_of_later_plays)
{
  g_autoptr (Rig) whole = game_render (busy_design, busy_script, 1.2);
  g_autoptr (Rig) part = game_new (busy_design, busy_script, 1.2);

  rig_preroll (part);
  g_array_set_size (game_notifications (part), 0);
  fail_unless (rig_seek (part, GST_SEEK_FLAG_FLUSH, 612500 * GST_USECOND, GST_CLOCK_TIME_NONE));
  rig_run (part);
  g_assert_cmpfloat (rig_slice_error (part, whole, 29400), ==, 0);
  g_assert_cmpuint (game_find (part, "started", 0)->time, >=, 612500 * GST_USECOND);
  g_assert_cmpuint (game_count (part, "started"), ==, game_count (part, "finished"));
}
GST_END_TEST;

GST_START_TEST (test_seek_passes_over_silence_and_a_flush_interrupts_a_fast_forward)
{
  g_autoptr (Rig) idle = game_new (NULL, "coin; coin,at=1e9", 0);
  g_autoptr (Rig) busy = game_new (busy_design, "motor", 1e9);

  rig_preroll (idle);
  fail_unless (rig_seek (idle, GST_SEEK_FLAG_FLUSH, 1000000000 * GST_SECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpuint (signal_onset (rig_signal (rig_run (idle), 0), 0), ==, 1);

  /* Left to finish, this would take days. */
  rig_preroll (busy);
  fail_unless (rig_seek (busy, GST_SEEK_FLAG_FLUSH, 360000000 * GST_SECOND, GST_CLOCK_TIME_NONE));
  fail_unless (rig_seek (busy, GST_SEEK_FLAG_FLUSH, 0, GST_SECOND / 10));
  g_assert_cmpuint (rig_frames (rig_run (busy)), ==, 4800);
}
GST_END_TEST;

GST_START_TEST (test_it_ends_after_the_longest_tap_of_quiet_and_says_so_beforehand)
{
  g_autoptr (Rig) rig = game_new (busy_design, busy_script, 0);
  gint64 told_frames;
  Signal left, right;

  rig_preroll (rig);
  fail_unless (gst_element_query_duration (rig->src, GST_FORMAT_DEFAULT, &told_frames));
  left = rig_signal (rig_run (rig), 0);
  right = rig_signal (rig, 1);
  g_assert_cmpint (told_frames, ==, left.frames);
  assert_near ((left.frames - MAX (signal_end (left, 1e-4), signal_end (right, 1e-4))) / 48000.0,
      0.467, 0.003);
}
GST_END_TEST;

GST_START_TEST (test_it_waits_for_a_late_step_and_lets_a_held_cue_be_heard)
{
  g_autoptr (Rig) late =
      game_render (PLAIN "cues: {late: {steps: [{at: 2, tone: {freq: 500}}]}}", "late", 0);
  g_autoptr (Rig) held = game_render (PLAIN
      "cues: {beam: {held: true, gain: 0.5, steps: [{tone: {freq: 500, attack: 0.2}}]}}",
      "beam", 0);

  g_assert_cmpuint (signal_onset (rig_signal (late, 0), 0), ==, 96001);
  assert_near (signal_peak (rig_signal (held, 0)), 0.5, 0.01);
  assert_near (rig_frames (held) / 48000.0, 0.2 + 6 * 0.1, 0.02);
}
GST_END_TEST;

GST_START_TEST (test_a_long_fade_out_leads_into_the_end_of_the_script)
{
  const gchar *design = PLAIN "cues: {beam: {held: true, gain: 0.5, " STEADY_TONE "}}";
  g_autoptr (Rig) rig = game_new (design, "beam; stop,at=2,cue=beam", 0);
  gdouble length_s;

  g_object_set (rig->src, "fade-out", 1.0, NULL);
  length_s = rig_frames (rig_run (rig)) / 48000.0;
  assert_near (length_s, 2.06, 0.02);
  assert_near (game_amplitude (rig, 0, 1000, 0.9), 0.5, 0.001);
  assert_near (game_amplitude (rig, 0, 1000, length_s - 0.5), 0.25, 0.005);
}
GST_END_TEST;

GST_START_TEST (test_stop_and_update_reach_plays_by_cue_or_tag_and_not_later_ones)
{
  const gchar *design = PLAIN "cues: {beam: {held: true, gain: 0.2, args: {f: 1000},"
                              " steps: [{tone: {freq: f, decay: 0.005}}]}}";
  g_autoptr (Rig) rig = game_render (design,
      "beam,tag=low; beam,f=3000,tag=high; update,at=0.1,tag=high,f=5000; stop,at=0.4,tag=low;"
      "beam,at=0.5,delay=1; stop,at=0.6,cue=beam; beam,at=0.8",
      1);

  assert_near (game_amplitude (rig, 0, 1000, 0.38), 0.2, 0.002);
  assert_near (game_amplitude (rig, 0, 1000, 0.55), 0, 0.002);
  assert_near (game_amplitude (rig, 0, 5000, 0.55), 0.2, 0.002);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.7, 0.8)), ==, 0);
  g_assert_cmpstr (game_fates (rig), ==, "started started cancelled started");
}
GST_END_TEST;

GST_START_TEST (test_values_are_typed_by_what_they_set)
{
  const gchar *design =
      PLAIN "cues: {say: {args: {word: yes_please, k: 1}, steps: [{switch: word,"
            " cases: {'no': [{tone: {freq: 100 * k}}]}, else: [{tone: {freq: 5000}}]}]}}";
  g_autoptr (Rig) known = game_render (design, "say,word=no,k=010", 0.2);
  g_autoptr (Rig) unknown = game_render (design, "say,word=7", 0.2);

  assert_near (signal_crossing_hz (rig_signal (known, 0)), 1000, 1);
  assert_near (signal_crossing_hz (rig_signal (unknown, 0)), 5000, 1);
}
GST_END_TEST;

static const gchar *const spellings[] = {
    "\357\273\277coin\r\n\r\nnear_miss,at=0.05\r\n",
    ";; coin ;\tnear-miss , at = .05 , ;",
    "near_miss,at=5e-2,tag='\xc3\xa9'\rcoin,at=+0,combo=\"1\"",
};

GST_START_TEST (test_a_script_as_people_type_it_sounds_the_same)
{
  g_autoptr (Rig) clean = game_render (NULL, "coin;near_miss,at=0.05", 0.2);
  g_autoptr (Rig) typed = game_render (NULL, spellings[__i__], 0.2);

  fail_unless (rig_same_bytes (clean, typed));
}
GST_END_TEST;

static const gchar *const mistakes[][2] = {
    {"coin; coni", "script:1:7: unknown cue \"coni\"; did you mean \"coin\"?"},
    {"coin\n  stpo,cue=coin", "script:2:3: unknown cue \"stpo\"; did you mean \"stop\"?"},
    {"coin,cmbo=2", "unknown option \"cmbo\" for coin; did you mean \"combo\"?"},
    {"coin,at=0,5", "script:1:11: a number follows a comma; write decimals with a point"},
    {"coin,at=soon", "script:1:6: \"at\" is \"soon\"; give it a number"},
    {"coin,pitch=17", "\"pitch\" is 17; give it a number from 0.0625 to 16"},
    {"coin,combo=nan", "\"combo\" is \"nan\""},
    {"coin,at=1,at=2", "script:1:11: \"at\" is given twice"},
    {"coin,crash", "\"crash\" is not key=value; put \";\" between commands"},
    {"coin at=1", "a command starts with a name"},
    {"update,gain=0", "add cue=NAME or tag=NAME"},
    {"update,cue=coin,combo=2", "\"combo\" cannot change while coin sounds"},
    {"update,tag=a,zzz=2", "unknown option \"zzz\" for update"},
    {"stop,gain=1", "unknown option \"gain\" for stop"},
    {"set,mix.spce=1", "did you mean \"mix.space\"?"},
    {"set,danger=1", "unknown param \"danger\"; add it to the design's params"},
    {"set,quantize=4", "only a play takes it, so time this command with at"},
    {"update,cue=coin,delay=1", "only a play takes it"},
    {"set,tempo=90", "did you mean \"mix.tempo\"?"},
    {"set,mix.near=9", "only params and the mix's single numbers can be set"},
    {"set,chain.lowpass=400", "only params and the mix's single numbers can be set"},
    {"set,time=1", "it is built into expressions, so no param can be called that"},
    {"set,my-danger=1", "it is not a name of letters, digits and _"},
    {"set,level=-6", "set the element's property level"},
    {";", "script:1:1: the script has no command"},
    {" ;\r\n;", "script:1:1: the script has no command"},
    {"coin\n// a note, for later", "script:2:1: a script has no comments"},
    {"# a note\ncoin", "script:1:1: a script has no comments"},
    {"coin,at=1 // late", "// does not start a comment"},
    {"“coin,at=1”", "U+201D is a curly quote"},
    {"co\u200bin", "unknown cue \"co<U+200B>in\"; U+200B is an invisible character"},
    {"coin,pan=−1", "U+2212 is a typographic dash"},
    {"coin\uff0cat=1", "U+FF0C is not the ASCII character"},
    {"set,sfx-volume=2", "from 0 to 1"},
    {"duck,to=0.5", "duck needs a level and a time"},
    {"coin,tag=%s%n\xff", "not UTF-8"},
};

GST_START_TEST (test_a_mistake_is_an_error_with_its_place_and_cause)
{
  g_autoptr (Rig) rig = game_new (NULL, mistakes[__i__][0], 0);
  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, mistakes[__i__][1]);
}
GST_END_TEST;

GST_START_TEST (test_a_script_past_its_limit_is_refused)
{
  g_autofree gchar *huge = g_strnfill (4 * 1024 * 1024 + 1, ';');
  g_autoptr (Rig) rig = game_new (NULL, huge, 0);
  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, "over 4 MiB");
}
GST_END_TEST;

static gboolean
set_uri (Rig *rig, const gchar *uri)
{
  return gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), uri, NULL);
}

GST_START_TEST (test_a_uri_is_a_script_of_one_play)
{
  g_autoptr (Rig) script = game_new (NULL, "coin,combo=3,at=0.1", 0);
  g_autoptr (Rig) uri = rig_new ("gamecuesrc");
  g_autofree gchar *error = NULL;

  g_object_set (script->src, "level", -6.0, NULL);
  fail_if (set_uri (uri, "gamecue://coin?design=/etc/hostname"));
  fail_if (set_uri (uri, "gamecue://coin?combo=3%3Bcrash"));
  fail_if (set_uri (uri, "gamecue://coin?pitch=99"));
  fail_unless (set_uri (uri, "gamecue://coin?combo=3&level=-6&at=0.1"));
  fail_unless (rig_same_bytes (rig_run (script), rig_run (uri)));

  rig_stop (uri);
  fail_unless (set_uri (uri, "gamecue://coin?combi=3"));
  error = rig_run_to_error (uri);
  assert_contains (error, "unknown option \"combi\"");
}
GST_END_TEST;

GST_START_TEST (test_a_stop_reaches_an_actions_later_play_but_not_the_scripts)
{
  g_autoptr (Rig) rig = game_new (BLIP, "stop,at=0.1; blip,at=0.3", 0.5);
  guint id = game_play (rig, "blip", "at=0.2");

  g_assert_cmpstr (game_fates (rig_run (rig)), ==, "cancelled started");
  g_assert_cmpuint (game_find (rig, "cancelled", 0)->id, ==, id);
}
GST_END_TEST;

#define LASTING(s) PLAIN "params: {len: " s "}\ncues: {a: {steps: [tone: {freq: 220, hold: len}]}}"

GST_START_TEST (test_the_duration_is_kept_when_a_param_is_set_while_playing)
{
  g_autoptr (Rig) rig = game_new (LASTING ("1"), "a", 0);
  gint64 before = 0, after = 0;

  rig_preroll (rig);
  fail_unless (gst_element_query_duration (rig->src, GST_FORMAT_DEFAULT, &before));
  fail_unless (game_set_param (rig, "len", 5));
  fail_unless (gst_element_query_duration (rig->src, GST_FORMAT_DEFAULT, &after));
  g_assert_cmpint (after, ==, before);
  g_assert_cmpint (rig_frames (rig_run (rig)), ==, after);
}
GST_END_TEST;

static const struct {
  const gchar *options;
  gboolean is_accepted;
} waits[] = {{"delay=9", TRUE}, {"delay=9,quantize=4", TRUE}, {"delay=1,quantize=4", FALSE}};

GST_START_TEST (test_changes_of_tempo_count_only_against_plays_that_wait_for_a_beat)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) commands = NULL;

  for (guint i = 0; i < 10001; i++)
    g_string_append_printf (text, "blip,%s; set,at=2,mix.tempo=90;", waits[__i__].options);
  commands = wopr_script_parse (text->str, WOPR_ORIGIN_SCRIPT, WOPR_RESERVED_COMMANDS, NULL);
  g_assert_cmpint (commands != NULL, ==, waits[__i__].is_accepted);
}
GST_END_TEST;

GST_START_TEST (test_a_seek_takes_a_new_param_or_design_into_the_duration)
{
  g_autoptr (Rig) rig = game_new (LASTING ("1"), "a", 0);
  gint64 before = 0, after = 0;
  guint n_changes;

  rig_preroll (rig);
  fail_unless (gst_element_query_duration (rig->src, GST_FORMAT_DEFAULT, &before));
  n_changes = rig_count_messages (rig, GST_MESSAGE_DURATION_CHANGED);
  if (__i__ == 0)
    fail_unless (game_set_param (rig, "len", 2));
  else
    g_object_set (rig->src, "design-text", LASTING ("2"), NULL);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  rig_run (rig);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_DURATION_CHANGED), >, n_changes);
  fail_unless (gst_element_query_duration (rig->src, GST_FORMAT_DEFAULT, &after));
  assert_near (after - before, 48000, 100);
}
GST_END_TEST;

static Suite *
cue_script_suite (void)
{
  Suite *suite = suite_create ("cue_script");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, test_at_is_exact_to_the_frame, 0, G_N_ELEMENTS (rates));
  tcase_add_test (tests, test_commands_run_in_order_of_time);
  tcase_add_loop_test (tests, test_buffer_size_changes_no_byte, 0, G_N_ELEMENTS (buffer_sizes));
  tcase_add_test (tests, test_idle_gaps_change_no_byte_and_the_end_does_not_move);
  tcase_add_test (tests, test_restart_gives_the_same_bytes_and_another_seed_does_not);
  tcase_add_test (tests, test_seek_gives_that_slice_and_tells_only_of_later_plays);
  tcase_add_test (tests, test_seek_passes_over_silence_and_a_flush_interrupts_a_fast_forward);
  tcase_add_test (tests, test_it_ends_after_the_longest_tap_of_quiet_and_says_so_beforehand);
  tcase_add_test (tests, test_it_waits_for_a_late_step_and_lets_a_held_cue_be_heard);
  tcase_add_test (tests, test_a_long_fade_out_leads_into_the_end_of_the_script);
  tcase_add_test (tests, test_stop_and_update_reach_plays_by_cue_or_tag_and_not_later_ones);
  tcase_add_test (tests, test_values_are_typed_by_what_they_set);
  tcase_add_loop_test (
      tests, test_a_script_as_people_type_it_sounds_the_same, 0, G_N_ELEMENTS (spellings));
  tcase_add_loop_test (
      tests, test_a_mistake_is_an_error_with_its_place_and_cause, 0, G_N_ELEMENTS (mistakes));
  tcase_add_test (tests, test_a_script_past_its_limit_is_refused);
  tcase_add_test (tests, test_a_uri_is_a_script_of_one_play);
  tcase_add_test (tests, test_a_stop_reaches_an_actions_later_play_but_not_the_scripts);
  tcase_add_test (tests, test_the_duration_is_kept_when_a_param_is_set_while_playing);
  tcase_add_loop_test (tests, test_changes_of_tempo_count_only_against_plays_that_wait_for_a_beat,
      0, G_N_ELEMENTS (waits));
  tcase_add_loop_test (tests, test_a_seek_takes_a_new_param_or_design_into_the_duration, 0, 2);
  return suite;
}

GST_CHECK_MAIN (cue_script)
