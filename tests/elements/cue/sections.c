/* The music's sections: their notes, their changes and their beat. */
#include "tests/elements/cue/game.h"

/* `beep` ends by itself within 40 ms. The amplitude of `probe` is a hundredth of its `value`. */
#define CUES \
  "params: {on: 1}\n" \
  "cues:\n" \
  "  beep: {args: {freq: 3000, accent: 0}, gain: 0.2 + 0.2 * accent,\n" \
  "    steps: [{tone: {freq: freq, attack: 0.001, hold: 0.03, decay: 0.001}}]}\n" \
  "  pad: {args: {freq: A4}, held: true, gain: 0.2,\n" \
  "    steps: [{tone: {freq: freq, attack: 0.001, decay: 0.001}}]}\n" \
  "  timed: {args: {length: 0}, steps: [{tone: {freq: 900, attack: 0, hold: length, decay: 1e-3}}]}\n" \
  "  probe: {args: {value: 0}, gain: value / 100,\n" \
  "    steps: [{tone: {freq: 1000, attack: 0.001, hold: 0.04, decay: 0.001}}]}\n" \
  "  clock: {gain: 1, steps: [{use: probe, with: {value: 1}, at: (beat + 10 * bar) / tempo}]}\n"

#define MUSIC(music) PLAIN CUES "music: {" music "}\n"
#define SECTION(keys) MUSIC ("start: a, sections: {a: {" keys "}}")

/* Two seconds a bar; and 1.2 s, in three. */
#define TWO_SECTIONS \
  "sections: {a: {bars: 2, parts: [{cue: beep, notes: A4}]}," \
  "  b: {tempo: 150, meter: 3, bars: 1, parts: [{cue: beep, notes: A5}]}}"

static void
on_section (GstElement *src, const gchar *name, guint64 time, guint64 running_time, GString *log)
{
  g_string_append_printf (log, "%s@%g ", name, (gdouble) time / GST_SECOND);
}

static void
on_beat (GstElement *src, guint bar, guint beat, guint64 time, guint64 running_time, GString *log)
{
  g_string_append_printf (log, "%u.%u@%g ", bar, beat, (gdouble) time / GST_SECOND);
}

static void
free_log (gpointer log)
{
  g_string_free (log, TRUE);
}

/* The log has "name@seconds " for each section, and with `beats`, "bar.beat@seconds ". */
static GString *
listen (Rig *rig, gboolean beats)
{
  GString *log = g_string_new (NULL);

  g_object_set_data_full (G_OBJECT (rig->src), "log", log, free_log);
  g_signal_connect (rig->src, "section-started", G_CALLBACK (on_section), log);
  if (beats)
    g_signal_connect (rig->src, "beat", G_CALLBACK (on_beat), log);
  return log;
}

static gdouble
start_frame (Rig *rig, guint nth)
{
  return round ((gdouble) game_find (rig, "started", nth)->time * 48e-6);
}

static gdouble
end_s (Rig *rig, gdouble from_s, gdouble to_s)
{
  return from_s + signal_end (signal_slice (rig_signal (rig, 0), from_s, to_s), 0.1) / 48000.0;
}

GST_START_TEST (test_every_note_has_its_pitch_and_its_nearest_frame)
{
  /* Semitones from A4, for each step; 99 is a rest. */
  static const gint pitches[] = {0, 99, 3, 6, 13, 99, 99, 14, 17};
  g_autoptr (Rig) rig = game_render (
      SECTION ("tempo: 133, meter: 3, bars: 2,"
               "parts: [{cue: beep, step: 1/3, notes: 'A4 . C5 D#5 Bb5 - . b5 D6 |'}]"),
      NULL, 6);
  Signal sound = rig_signal (rig, 0);

  for (guint step = 0; step < 39; step++) {
    gdouble frame = round (step / 3.0 * 60 / 133 * 48000), time_s = frame / 48000;
    Signal note = signal_slice (sound, time_s, time_s + 0.1);

    if (pitches[step % 9] == 99) {
      g_assert_cmpfloat (signal_peak (note), ==, 0);
      continue;
    }
    /* A sine's first sample is 0. */
    g_assert_cmpuint (signal_onset (note, 0), ==, 1);
    assert_near (signal_crossing_hz (signal_slice (note, 0.002, 0.03)),
        440 * exp2 (pitches[step % 9] / 12.0), 0.05);
  }
}
GST_END_TEST;

GST_START_TEST (test_chords_hits_accents_and_swing)
{
  g_autoptr (Rig) rig = game_render (
      SECTION ("parts: [{cue: beep, swing: 0.25, notes: '[A4, A5 A6] x X x'}]"), NULL, 2);

  for (guint octave = 0; octave < 3; octave++)
    assert_near (game_amplitude (rig, 0, 440 << octave, 0.015), 0.2, 0.002);
  assert_near (game_amplitude (rig, 0, 3000, 0.64), 0.2, 0.002);
  assert_near (game_amplitude (rig, 0, 3000, 1.015), 0.4, 0.002);
  g_assert_cmpfloat (start_frame (rig, 3), ==, 0.625 * 48000);
  g_assert_cmpfloat (start_frame (rig, 4), ==, 48000);
  g_assert_cmpfloat (start_frame (rig, 5), ==, 1.625 * 48000);
}
GST_END_TEST;

static const gchar *const holds[] = {
    SECTION ("meter: 5, parts: [{cue: pad, notes: 'A5 - . A5 - - -'}], bars: 1, next: none"),
    SECTION ("meter: 5, parts: [{cue: timed, notes: 'x - . x - - -'}], bars: 1, next: none"),
};

GST_START_TEST (test_a_note_lasts_its_steps_and_no_longer_than_its_section)
{
  g_autoptr (Rig) rig = game_render (holds[__i__], NULL, 4);

  assert_near (end_s (rig, 0, 1.4), 1, 0.002);
  assert_near (end_s (rig, 1.4, 4), 2.5, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_a_held_note_keeps_its_beats_through_a_new_tempo)
{
  g_autoptr (Rig) rig = game_render (
      SECTION ("parts: [{cue: pad, notes: 'A5 - . A5'}]"), "set,at=0.5,mix.tempo=60", 3);

  assert_near (game_amplitude (rig, 0, 880, 1), 0.2, 0.002);
  assert_near (end_s (rig, 0, 2), 1.5, 0.002);
  g_assert_cmpfloat (start_frame (rig, 1), ==, 2.5 * 48000);
}
GST_END_TEST;

GST_START_TEST (test_if_is_read_at_each_note_and_gain_glides)
{
  g_autoptr (Rig) gated = game_render (
      SECTION ("parts: [{cue: beep, notes: x, if: on}]"), "set,at=0.5,on=0; set,at=1.5,on=1", 2);
  g_autoptr (Rig) glided = game_render (
      SECTION ("parts: [{cue: pad, notes: 'A5 - - -', gain: on}]"), "set,at=0.5,on=0.25", 1);

  g_assert_cmpuint (game_count (gated, "started"), ==, 2);
  g_assert_cmpfloat (start_frame (gated, 1), ==, 1.5 * 48000);
  assert_near (game_amplitude (glided, 0, 880, 0.48), 0.2, 0.001);
  assert_near (game_amplitude (glided, 0, 880, 0.53), 0.05 + 0.15 / G_E, 0.003);
  assert_near (game_amplitude (glided, 0, 880, 0.9), 0.05, 0.001);
}
GST_END_TEST;

GST_START_TEST (test_no_note_drifts_in_ten_hours)
{
  g_autoptr (Rig) rig =
      game_new (SECTION ("tempo: 133, meter: 7, parts: [{cue: beep, notes: '. x', step: 1/3,"
                         "if: time > 35999}]"),
          NULL, 36003);
  const gdouble frames_per_step = 20.0 / 133 * 48000;

  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 36000 * GST_SECOND, GST_CLOCK_TIME_NONE));
  rig_run (rig);
  /* Ten hours are 11,400 times the section's 21 steps. */
  for (guint i = 0; i < 9; i++)
    g_assert_cmpfloat (start_frame (rig, i), ==, round ((239401 + 2 * i) * frames_per_step));
}
GST_END_TEST;

static const struct {
  const gchar *script, *log;
} changes[] = {
    {"set-section,at=0.7,name=b,when=now", "a@0 b@0.7 b@1.9 b@3.1 b@4.3 "},
    {"set-section,at=0.7,name=b", "a@0 b@0.7 b@1.9 b@3.1 b@4.3 "},
    {"set-section,at=0.7,name=b,when=beat", "a@0 b@1 b@2.2 b@3.4 b@4.6 "},
    {"set-section,at=0.7,name=b,when=bar", "a@0 b@2 b@3.2 b@4.4 "},
    {"set-section,at=2,name=b,when=bar", "a@0 b@2 b@3.2 b@4.4 "},
    {"set-section,at=2.0001,name=b,when=bar", "a@0 b@4 "},
    {"set-section,at=0.7,name=b,when=end", "a@0 b@4 "},
    {"set-section,name=b,when=end", "a@0 b@4 "},
    {"set-section,name=b", "b@0 b@1.2 b@2.4 b@3.6 b@4.8 "},
    {"set-section,at=0.7,name=none,when=bar", "a@0 "},
    {"set-section,at=1,name=b,when=bar; set-section,at=1.5,name=a,when=end", "a@0 a@4 "},
    {"set-section,at=1,name=none; set-section,at=4.1,name=b,when=end", "a@0 b@4.1 "},
    {"stop-bus,at=1,bus=music", "a@0 "},
    {"stop,at=1; stop-bus,at=2,bus=sfx", "a@0 a@4 "},
    {"pause-bus,at=1,bus=music; set-section,at=1.5,name=b; resume-bus,at=3,bus=music",
        "a@0 b@3.01 b@4.21 "},
};

GST_START_TEST (test_a_change_comes_when_it_was_asked_for)
{
  g_autoptr (Rig) rig = game_new (MUSIC ("start: a, " TWO_SECTIONS), changes[__i__].script, 5);
  GString *log = listen (rig, FALSE);

  rig_run (rig);
  g_assert_cmpstr (log->str, ==, changes[__i__].log);
}
GST_END_TEST;

GST_START_TEST (test_beats_follow_the_tempo_and_the_meter_even_when_muted)
{
  g_autoptr (Rig) rig = game_new (MUSIC (TWO_SECTIONS),
      "set,music-volume=0; set-section,at=0.25,name=a; set-section,at=2.5,name=b,when=beat", 4);
  GString *log = listen (rig, TRUE);

  rig_run (rig);
  g_assert_cmpstr (log->str, ==,
      "a@0.25 0.0@0.25 0.1@0.75 0.2@1.25 0.3@1.75 1.0@2.25 "
      "b@2.75 0.0@2.75 0.1@3.15 0.2@3.55 b@3.95 0.0@3.95 ");
  g_assert_cmpfloat (signal_peak (rig_signal (rig, 0)), ==, 0);
}
GST_END_TEST;

static void
ask_for_b (Rig *rig, gpointer when)
{
  fail_unless (game_set_section (rig, "b", when));
}

GST_START_TEST (test_the_action_does_what_the_command_does)
{
  g_autoptr (Rig) acted = game_new (MUSIC (TWO_SECTIONS), NULL, 4);
  g_autoptr (Rig) scripted =
      game_render (MUSIC (TWO_SECTIONS), "set-section,name=a; set-section,at=1,name=b,when=bar", 4);

  fail_if (game_set_section (acted, "c", "now"));
  fail_if (game_set_section (acted, "a", "soon"));
  fail_if (game_set_section (acted, NULL, "now"));
  fail_unless (game_set_section (acted, "a", "bar"));
  fail_unless (game_set_section (acted, "none", "end"));
  rig_call_at (acted, 1, ask_for_b, "bar");
  fail_unless (rig_same_bytes (rig_run (acted), scripted));
  assert_near (game_amplitude (acted, 0, 880, 2.415), 0.2, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_expressions_events_and_quantize_count_from_the_start_of_a_section)
{
  g_autoptr (Rig) rig = game_render (
      MUSIC ("events: [{cue: probe, beats: 2, with: {value: 1 + beat + 10 * bar + tempo / 10}}],"
             "sections: {b: {tempo: 150, meter: 3, bars: 2}}"),
      "beep,at=0.6,quantize=4; set-section,at=0.75,name=b; beep,at=0.8,quantize=3", 3.5);
  static const gdouble times_s[] = {0, 0.75, 1.55, 2.35, 3.15}, values[] = {13, 16, 18, 30, 16};

  for (guint i = 0; i < G_N_ELEMENTS (times_s); i++)
    assert_near (100 * game_amplitude (rig, 0, 1000, times_s[i] + 0.02), values[i], 0.05);
  g_assert_cmpuint (game_count (rig, "started"), ==, 5 + 2);
  assert_near (game_amplitude (rig, 0, 3000, 0.765), 0.2, 0.002);
  assert_near (game_amplitude (rig, 0, 3000, 1.965), 0.2, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_a_cue_sees_the_exact_beat_bar_and_tempo_of_its_note)
{
  g_autoptr (Rig) rig = game_render (
      SECTION ("tempo: 100, meter: 3, parts: [{cue: clock, notes: '. . . . x'}]"), NULL, 3);

  g_assert_cmpuint (signal_onset (rig_signal (rig, 0), 0), ==, 48000 * 2.4 + 480 * 14 + 1);
}
GST_END_TEST;

GST_START_TEST (test_the_names_of_a_design_win)
{
  g_autoptr (Rig) rig = game_render (PLAIN
      "params: {tempo: 3}\n"
      "cues: {set-section: {args: {bar: 2, name: 1}, gain: tempo * bar * name / 100, " SHORT_TONE
      "}}",
      "set-section,name=5", 1);

  assert_near (game_amplitude (rig, 0, 1000, 0.03), 0.3, 0.001);
}
GST_END_TEST;

GST_START_TEST (test_a_pause_puts_the_rest_off_by_its_length)
{
  static const gchar design[] = SECTION (
      "parts: [{cue: pad, notes: 'A4 - C5 .'}, {cue: beep, notes: x, step: 1/4, bus: sfx}]");
  g_autoptr (Rig) straight = game_render (design, NULL, 3);
  g_autoptr (Rig) paused =
      game_render (design, "pause-bus,at=0.745,bus=music; resume-bus,at=1.745,bus=music", 4);

  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (paused, 0), 0.76, 1.745)), ==, 0);
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (paused, 0), 1.77, 4),
                         signal_slice (rig_signal (straight, 0), 0.77, 3)),
      <, 1e-5);
}
GST_END_TEST;

#define BUSY \
  MUSIC ( \
      "events: [{cue: pad, beats: 3, length: 0.1}], sections: {" \
      "a: {tempo: 133, parts: [{cue: pad, notes: 'A4 - [C5 E5]', step: 1/3, gain: 'rand(0, 1)'}]}," \
      "b: {meter: 3, next: a, parts: [{cue: beep, notes: x X, step: 1/4, if: 'rand(0, 1) > 0.3'}]}}")
#define BUSY_SCRIPT "set-section,at=0.0123,name=a; set-section,at=1,name=b,when=beat"

GST_START_TEST (test_no_buffer_size_or_seek_changes_a_byte)
{
  g_autoptr (Rig) whole = game_render (BUSY, BUSY_SCRIPT, 5);
  g_autoptr (Rig) pieces = game_new (BUSY, BUSY_SCRIPT, 5);
  g_autoptr (Rig) part = game_new (BUSY, BUSY_SCRIPT, 5);

  g_object_set (pieces->src, "samplesperbuffer", 77, NULL);
  fail_unless (rig_same_bytes (rig_run (pieces), whole));
  rig_preroll (part);
  fail_unless (rig_seek (part, GST_SEEK_FLAG_FLUSH, 2100 * GST_MSECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpfloat (rig_slice_error (rig_run (part), whole, 100800), ==, 0);
  g_assert_cmpfloat (signal_peak (rig_signal (part, 0)), >, 0.1);
}
GST_END_TEST;

GST_START_TEST (test_a_seek_keeps_the_section_that_the_action_set)
{
  g_autoptr (Rig) whole = game_render (BUSY, "set-section,name=b", 4);
  g_autoptr (Rig) part = game_new (BUSY, NULL, 4);

  game_set_section (part, "b", "bar");
  if (__i__ == 1)
    rig_preroll (part);
  fail_unless (rig_seek (part, GST_SEEK_FLAG_FLUSH, 2100 * GST_MSECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpfloat (rig_slice_error (rig_run (part), whole, 100800), ==, 0);
}
GST_END_TEST;

static const struct {
  const gchar *design, *log;
} swaps[] = {
    {MUSIC (TWO_SECTIONS), "1.1@2.5 1.2@3 1.3@3.5 b@4 0.0@4 "},
    {SECTION ("bars: 2, tempo: 60"), "1.1@2.75 1.2@3.75 "},
    {SECTION ("bars: 2, meter: 2"), "1.1@2.5 a@3 0.0@3 0.1@3.5 1.0@4 "},
    {SECTION ("bars: 1"), "0.1@2.5 0.2@3 0.3@3.5 a@4 0.0@4 "},
    {MUSIC ("start: c, sections: {c: {tempo: 60}}"), "c@2.25 0.0@2.25 0.1@3.25 "},
    {MUSIC (""), ""},
};

GST_START_TEST (test_a_design_that_is_swapped_in_carries_on_from_the_same_bar)
{
  g_autoptr (Rig) rig =
      game_new (MUSIC ("start: a, " TWO_SECTIONS), "set-section,at=1,name=b,when=end", 4.2);
  GString *log = listen (rig, TRUE);
  g_autofree gchar *expected =
      g_strconcat ("a@0 0.0@0 0.1@0.5 0.2@1 0.3@1.5 1.0@2 ", swaps[__i__].log, NULL);

  g_object_set (rig->src, "samplesperbuffer", 12000, NULL);
  rig_set_at (rig, 2.25, "design-text", swaps[__i__].design);
  rig_run (rig);
  g_assert_cmpstr (log->str, ==, expected);
}
GST_END_TEST;

GST_START_TEST (test_a_swap_plays_the_new_notes_and_releases_the_old_on_time)
{
  g_autoptr (Rig) rig = game_new (SECTION ("parts: [{cue: pad, notes: 'A4 - A4 .'}]"), NULL, 2);

  rig_set_at (rig, 0.25, "design-text", SECTION ("parts: [{cue: pad, notes: 'A5 . . A5'}]"));
  rig_run (rig);
  assert_near (game_amplitude (rig, 0, 440, 0.9), 0.2, 0.002);
  assert_near (end_s (rig, 0, 1.4), 1, 0.002);
  g_assert_cmpfloat (start_frame (rig, 1), ==, 1.5 * 48000);
  assert_near (game_amplitude (rig, 0, 880, 1.6), 0.2, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_a_new_rate_neither_loses_a_beat_nor_repeats_one)
{
  g_autoptr (Rig) rig = game_new (SECTION ("parts: [{cue: beep, notes: x}]"), NULL, 2.2);
  GString *log = listen (rig, TRUE);

  rig_set_caps_at (rig, 0.5, "rate=8000");
  rig_set_caps_at (rig, 1.2, "rate=44100");
  rig_run (rig);
  g_assert_cmpstr (log->str, ==, "a@0 0.0@0 0.1@0.5 0.2@1 0.3@1.5 a@2 0.0@2 ");
  g_assert_cmpuint (game_count (rig, "started"), ==, 5);
}
GST_END_TEST;

static const struct {
  const gchar *script;
  gdouble length_s;
} endings[] = {
    {"set-section,name=a", 4},
    {"set-section,name=a; set,at=4.5,on=0", 8},
    {"set-section,name=a; set-section,at=1,name=b,when=bar", 3.2},
    {"set-section,name=a; pause-bus,at=1,bus=music", 1.01},
};

GST_START_TEST (test_after_the_last_command_a_section_plays_to_its_end)
{
  g_autoptr (Rig) rig = game_render (MUSIC (TWO_SECTIONS), endings[__i__].script, 0);

  assert_near (rig_frames (rig) / 48000.0, endings[__i__].length_s, 0.02);
}
GST_END_TEST;

GST_START_TEST (test_an_event_releases_its_held_cue_after_its_length_or_as_it_next_plays)
{
  g_autoptr (Rig) timed =
      game_render (MUSIC ("events: [{cue: pad, beats: 2, length: 300ms}]"), NULL, 2);
  g_autoptr (Rig) tied = game_render (
      MUSIC ("events: [{cue: pad, beats: 2, with: {freq: 1000 * (1 + beat)}}]"), NULL, 2);

  assert_near (end_s (timed, 0, 1), 0.3, 0.002);
  assert_near (end_s (timed, 1, 2), 1.3, 0.002);
  assert_near (game_amplitude (tied, 0, 1000, 0.98), 0.2, 0.002);
  assert_near (game_amplitude (tied, 0, 1000, 1.03), 0, 0.001);
  assert_near (game_amplitude (tied, 0, 3000, 1.03), 0.2, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_polyphony_lets_the_held_plays_of_an_event_overlap)
{
  g_autoptr (Rig) rig =
      game_render (PLAIN "cues: {a: {args: {freq: 0}, held: true, polyphony: 2, gain: 0.2,"
                         "  steps: [{tone: {freq: freq}}]}}\n"
                         "music: {events: [{cue: a, beats: 1, with: {freq: 1000 * (1 + beat)}}]}",
          NULL, 1.5);

  assert_near (game_amplitude (rig, 0, 1000, 0.9), 0.2, 0.002);
  assert_near (game_amplitude (rig, 0, 1000, 1.1), 0, 0.001);
}
GST_END_TEST;

GST_START_TEST (test_a_swap_releases_what_waits_for_an_event_of_the_old_design)
{
  g_autoptr (Rig) rig = game_new (MUSIC ("events: [{cue: pad, beats: 2}]"), NULL, 1);

  rig_set_at (rig, 0.5, "design-text", MUSIC (""));
  assert_near (end_s (rig_run (rig), 0, 1), 0.5, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_a_script_says_where_its_unknown_section_is)
{
  g_autoptr (Rig) rig = game_new (MUSIC (TWO_SECTIONS), "beep;\n  set-section,name=nome", 0);
  g_autofree gchar *message = rig_run_to_error (rig);

  assert_contains (message, "script:2:3: unknown section \"nome\"; did you mean \"none\"?");
}
GST_END_TEST;

#define ADD_LOOP(test, table) tcase_add_loop_test (tests, test, 0, G_N_ELEMENTS (table))

GST_START_TEST (test_a_section_repeats_through_a_scripts_finish)
{
  const gchar *design = SECTION ("tempo: 600, bars: 1, parts: [{cue: beep, notes: A4}]");
  g_autoptr (Rig) rig = game_render (design, "finish,at=0.1,seconds=1.5", 0);
  g_autoptr (Rig) timed = game_render (design, "finish,at=0.1,seconds=1.5", 9);

  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.8, 1.3)), >, 0.01);
  fail_unless (rig_same_bytes (rig, timed));
}
GST_END_TEST;

#define AT_TEMPO(bpm) \
  PLAIN_MIX_WITH ("tempo: " bpm) \
  "chain: false\nspace: false\n" CUES \
  "music: {sections: {a: {tempo: 240, bars: 1, parts: [{cue: beep, notes: .}]}}}\n"

static const struct {
  const gchar *script, *new_design; /* at 0.5 s */
  gdouble start_s;
} retimings[] = {
    {"beep,at=0.1,quantize=4; set,at=0.5,mix.tempo=60", NULL, 3.5},
    {"beep,at=0.1,quantize=4; set,at=0.5,mix.tempo=240", NULL, 1.25},
    {"beep,at=0.1,quantize=1; set,at=0.5,mix.tempo=60", NULL, 0.5},
    {"beep,at=0.1,quantize=4", AT_TEMPO ("240"), 1.25},
    {"set-section,name=a; beep,at=0.1,quantize=4; set-section,at=0.5,name=none", NULL, 1.5},
};

GST_START_TEST (test_a_play_that_waits_for_a_beat_follows_the_tempo)
{
  g_autoptr (Rig) rig = game_new (AT_TEMPO ("120"), retimings[__i__].script, 4);

  if (retimings[__i__].new_design != NULL)
    rig_set_at (rig, 0.5, "design-text", retimings[__i__].new_design);
  assert_near (game_find (rig_run (rig), "started", 0)->time, retimings[__i__].start_s * 1e9, 1);
}
GST_END_TEST;

static Suite *
cue_sections_suite (void)
{
  Suite *suite = suite_create ("cue_sections");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_every_note_has_its_pitch_and_its_nearest_frame);
  tcase_add_test (tests, test_chords_hits_accents_and_swing);
  ADD_LOOP (test_a_note_lasts_its_steps_and_no_longer_than_its_section, holds);
  tcase_add_test (tests, test_a_held_note_keeps_its_beats_through_a_new_tempo);
  tcase_add_test (tests, test_if_is_read_at_each_note_and_gain_glides);
  tcase_add_test (tests, test_no_note_drifts_in_ten_hours);
  ADD_LOOP (test_a_change_comes_when_it_was_asked_for, changes);
  tcase_add_test (tests, test_beats_follow_the_tempo_and_the_meter_even_when_muted);
  tcase_add_test (tests, test_the_action_does_what_the_command_does);
  tcase_add_test (tests, test_expressions_events_and_quantize_count_from_the_start_of_a_section);
  tcase_add_test (tests, test_a_cue_sees_the_exact_beat_bar_and_tempo_of_its_note);
  tcase_add_test (tests, test_the_names_of_a_design_win);
  tcase_add_test (tests, test_a_pause_puts_the_rest_off_by_its_length);
  tcase_add_test (tests, test_no_buffer_size_or_seek_changes_a_byte);
  tcase_add_loop_test (tests, test_a_seek_keeps_the_section_that_the_action_set, 0, 2);
  ADD_LOOP (test_a_design_that_is_swapped_in_carries_on_from_the_same_bar, swaps);
  tcase_add_test (tests, test_a_swap_plays_the_new_notes_and_releases_the_old_on_time);
  tcase_add_test (tests, test_a_new_rate_neither_loses_a_beat_nor_repeats_one);
  ADD_LOOP (test_after_the_last_command_a_section_plays_to_its_end, endings);
  tcase_add_test (tests, test_an_event_releases_its_held_cue_after_its_length_or_as_it_next_plays);
  tcase_add_test (tests, test_polyphony_lets_the_held_plays_of_an_event_overlap);
  tcase_add_test (tests, test_a_swap_releases_what_waits_for_an_event_of_the_old_design);
  tcase_add_test (tests, test_a_script_says_where_its_unknown_section_is);
  tcase_add_test (tests, test_a_section_repeats_through_a_scripts_finish);
  tcase_add_loop_test (
      tests, test_a_play_that_waits_for_a_beat_follows_the_tempo, 0, G_N_ELEMENTS (retimings));
  return suite;
}

GST_CHECK_MAIN (cue_sections)
