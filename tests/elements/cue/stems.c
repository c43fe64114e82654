/* Sound files as the parts of a section. */
#include "tests/elements/cue/folder.h"

#define RATE 8000
/* Of two bars at 133 bpm, which is no whole number of frames. */
#define SECTION_S (8 * 60.0 / 133)

static const SoundFile noise = {WAV_FLOAT, RATE, 1, SECTION_S, .hz = 0};

/* The same file twice, once streamed, so that the two add up to it only if they are aligned. */
#define STEMS_WITH(streamed) \
  PLAIN "params: {on: 1}\n" \
        "buses: {drums: {to: music}}\n" \
        "bank: {sounds: {held: {file: a.wav}, streamed: {file: a.wav, stream: true" streamed \
        "}}}\n" \
        "music: {start: a, sections: {a: {tempo: 133, parts: [{bank: held, gain: 0.75 * on}," \
        "  {bank: streamed, gain: 0.25, bus: drums}]}}}\n"
#define STEMS STEMS_WITH ("")

static Rig *
stems_game (const gchar *design, const gchar *script, gdouble duration_s)
{
  Rig *rig = folder_game (design, script, duration_s);

  folder_write ("a.wav", noise);
  rig_set_caps (rig, "rate=" G_STRINGIFY (RATE));
  return rig;
}

/* The recording's first frame is at `first_s` of the music. The crossfade of a repeat, in which two
 * passes may be a frame apart, is left out, and so is the stream's own fade at its end. */
static void
assert_aligned (Rig *rig, gdouble first_s, gdouble from_s, gdouble to_s, gdouble gain)
{
  Signal sound = rig_signal (rig, 0);
  guint64 frames = wopr_seconds_to_frames (SECTION_S, RATE);

  g_assert_cmpuint (sound.frames, >=, to_s * RATE);
  for (gint64 i = llround (from_s * RATE); i < llround ((to_s - 0.01) * RATE); i++) {
    gint64 frame = i + llround (first_s * RATE);
    guint64 offset = frame - llround (floor ((frame + 0.5) / RATE / SECTION_S) * SECTION_S * RATE);

    if (offset >= 0.03 * RATE && offset < frames)
      assert_near (signal_at (sound, i), gain * sound_file_sample (noise, 0, offset), 1e-5);
  }
}

GST_START_TEST (test_stems_are_aligned_to_the_frame_after_an_hour_of_loops)
{
  g_autoptr (Rig) rig = stems_game (STEMS, NULL, 3608);

  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 3600 * GST_SECOND, GST_CLOCK_TIME_NONE));
  assert_aligned (rig_run (rig), 3600, 0, 8, 1);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_WARNING), ==, 0);
  g_assert_cmpuint (game_notifications (rig)->len, ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_a_stem_starts_as_it_is_and_no_buffer_size_changes_it)
{
  g_autoptr (Rig) rig = rig_run (stems_game (STEMS, NULL, 8));
  g_autoptr (Rig) other = stems_game (STEMS, NULL, 8);

  for (guint i = 0; i < 100; i++)
    assert_near (signal_at (rig_signal (rig, 0), i), sound_file_sample (noise, 0, i), 1e-6);
  g_object_set (other->src, "samplesperbuffer", 77, NULL);
  fail_unless (rig_same_bytes (rig_run (other), rig));
}
GST_END_TEST;

static const struct {
  const gchar *script;
  gdouble delay_s;
} interruptions[] = {
    {"pause-bus,at=1,bus=music; resume-bus,at=2,bus=music", 1},
    {"pause-bus,at=3.6,bus=master; resume-bus,at=3.9,bus=master", 0.3},
    {"pause-bus,at=1,bus=drums; resume-bus,at=2,bus=drums", 0},
    {"pause-bus,at=3,bus=drums; resume-bus,at=3.9,bus=drums", 0},
    {"set-bus-volume,at=1,bus=music,volume=0,fade=0.1; set-bus-volume,at=3,bus=music,volume=1,fade=0.1",
        0},
    {"pause-bus,at=1,bus=music; pause-bus,at=1.5,bus=drums;"
     "resume-bus,at=2,bus=music; resume-bus,at=2.005,bus=drums",
        1},
    {"set,at=1,on=0; set,at=3,on=1", 0},
    {"stop,at=1", 0},
};

GST_START_TEST (test_stems_are_aligned_after_a_pause_or_a_silence)
{
  g_autoptr (Rig) rig = rig_run (stems_game (STEMS, interruptions[__i__].script, 9));

  assert_aligned (rig, -interruptions[__i__].delay_s, 4, 9, 1);
}
GST_END_TEST;

/* One that had been started again would be crossfading. */
static void
assert_two_plays (Rig *rig, gpointer data)
{
  g_assert_cmpuint (game_stat (rig, "cues"), ==, 2);
}

GST_START_TEST (test_a_pause_of_one_stem_leaves_the_other_playing_and_aligned)
{
  g_autoptr (Rig) rig = stems_game (STEMS, "pause-bus,at=1,bus=drums", 5);

  g_object_set (rig->src, "samplesperbuffer", 8, NULL);
  rig_call_at (rig, 1.002, assert_two_plays, NULL);
  assert_aligned (rig_run (rig), 0, 1.1, 5, 0.75);
}
GST_END_TEST;

GST_START_TEST (test_the_gain_of_a_stem_follows_a_param)
{
  g_autoptr (Rig) rig = rig_run (stems_game (STEMS, "set,at=1,on=0.2", 5));

  assert_aligned (rig, 0, 0, 1, 1);
  assert_aligned (rig, 0, 1.5, 5, 0.4);
}
GST_END_TEST;

GST_START_TEST (test_a_swap_to_the_same_stems_cannot_be_heard)
{
  g_autoptr (Rig) rig = stems_game (STEMS, NULL, 5);

  rig_set_at (rig, 2.5, "design-text", STEMS_WITH (", lazy: true"));
  assert_aligned (rig_run (rig), 0, 0, 5, 1);
}
GST_END_TEST;

GST_START_TEST (test_live_stems_join_where_the_beat_is_after_a_skip)
{
  g_autoptr (Rig) rig =
      stems_game (PLAIN "bank: {sounds: {a: {file: a.wav}}}\n"
                        "music: {start: a, sections: {a: {tempo: 133, parts: [{bank: a}]}}}\n",
          NULL, 0);
  const RigBuffer *last;
  gdouble length_s;

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  rig_tick (rig, 5);
  rig_awaited_time (rig);
  gst_test_clock_set_time (rig->clock, 9 * GST_SECOND);
  rig_tick (rig, 60);
  last = rig_buffer (rig, -1);
  length_s = (gdouble) rig_frames (rig) / RATE;
  g_assert_cmpuint (last->offset, >, 8 * RATE);
  assert_aligned (rig, (gdouble) last->offset_end / RATE - length_s, length_s - 0.1, length_s, 1);
}
GST_END_TEST;

GST_START_TEST (test_a_live_stem_that_is_not_ready_joins_where_the_beat_is)
{
  g_autoptr (Rig) rig = stems_game (PLAIN
      "bank: {sounds: {a: {file: a.wav, lazy: true}}}\n"
      "music: {sections: {a: {tempo: 133, parts: [{bank: a}, {bank: a, if: false}]}}}\n",
      NULL, 0);
  gdouble length_s;

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  fail_unless (game_set_section (rig, "a", "now"));
  while (game_stat (rig, "cues") == 0)
    rig_tick (rig, 1);
  rig_tick (rig, 20);
  length_s = (gdouble) rig_frames (rig) / RATE;
  assert_aligned (rig, 0, length_s - 0.1, length_s, 1);
}
GST_END_TEST;

#define TONES(music) \
  PLAIN "bank: {sounds: {low: {file: low.wav}, high: {file: high.wav}}}\nmusic: {" music "}\n"

/* Cosines, so that each starts and ends at its peak. They have another rate than the stream. */
static Rig *
render_tones (const gchar *design, const gchar *script, gdouble length_s, gdouble duration_s)
{
  folder_write ("low.wav", (SoundFile){WAV_FLOAT, 44100, 1, length_s, .hz = 133});
  folder_write ("high.wav", (SoundFile){WAV_FLOAT, 44100, 1, length_s, .hz = 399});
  return rig_run (folder_game (design, script, duration_s));
}

GST_START_TEST (test_a_stem_repeats_with_no_click_and_no_dip)
{
  g_autoptr (Rig) rig = render_tones (
      TONES ("start: a, sections: {a: {tempo: 133, meter: 1, bars: 1, parts: [{bank: low}]}}"),
      NULL, __i__ == 0 ? 60.0 / 133 : 1, 5);

  g_assert_cmpfloat (game_roughness (rig, 0.01, 5), <, 2e-3);
  for (guint pass = 1; pass < 10; pass++)
    assert_near (game_amplitude (rig, 0, 133, pass * 60.0 / 133 + 0.005),
        game_amplitude (rig, 0, 133, 30.0 / 133 + 0.005), 0.003);
}
GST_END_TEST;

GST_START_TEST (test_a_change_crossfades_the_stems_in_10_ms)
{
  g_autoptr (Rig) rig = render_tones (
      TONES ("start: a, sections: {a: {parts: [{bank: low}]}, b: {parts: [{bank: high}]}}"),
      "set-section,at=0.7,name=b,when=beat", 2, 1.5);

  for (guint i = 0; i < 1000; i++) {
    gdouble time_s = i / 48000.0, share = MIN (time_s / 0.01, 1);

    assert_near (signal_at (rig_signal (rig, 0), 48000 + i),
        0.5 * (1 - share) * cos (WOPR_TAU * 133 * time_s) +
            0.5 * share * cos (WOPR_TAU * 399 * time_s),
        0.005);
  }
}
GST_END_TEST;

static const gchar *const intros[] = {"file: low.wav", "file: low.wav, stream: true"};

/* It starts at a peak and ends at a trough, so it would click if it ran into its own start. */
GST_START_TEST (test_a_stem_that_is_no_loop_gives_way_with_no_click)
{
  g_autofree gchar *design = g_strdup_printf (PLAIN
      "bank: {sounds: {low: {%s}, high: {file: high.wav}}}\n"
      "music: {start: a, sections: {a: {meter: 3, next: b, parts: [{bank: low}]},"
      "  b: {parts: [{bank: high}]}}}",
      intros[__i__]);
  g_autoptr (Rig) rig = render_tones (design, NULL, 1.5, 2);

  assert_near (game_amplitude (rig, 0, 399, 1.6), 0.5, 0.005);
  g_assert_cmpfloat (game_roughness (rig, 1, 2), <, 5e-3);
}
GST_END_TEST;

GST_START_TEST (test_the_last_stem_has_faded_when_its_section_ends)
{
  g_autoptr (Rig) rig = render_tones (
      TONES ("start: a, sections: {a: {next: none, parts: [{bank: low}]}}"), NULL, 2, 2.5);

  assert_near (signal_end (rig_signal (rig, 0), 0), 96000, 1);
  g_assert_cmpfloat (game_roughness (rig, 0.01, 2.5), <, 2e-3);
  g_assert_cmpuint (game_stat (rig, "cues"), ==, 0);
}
GST_END_TEST;

static Suite *
cue_stems_suite (void)
{
  Suite *suite = suite_create ("cue_stems");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, folder_make, folder_remove);
  tcase_add_test (tests, test_stems_are_aligned_to_the_frame_after_an_hour_of_loops);
  tcase_add_test (tests, test_a_stem_starts_as_it_is_and_no_buffer_size_changes_it);
  tcase_add_loop_test (
      tests, test_stems_are_aligned_after_a_pause_or_a_silence, 0, G_N_ELEMENTS (interruptions));
  tcase_add_test (tests, test_a_pause_of_one_stem_leaves_the_other_playing_and_aligned);
  tcase_add_test (tests, test_the_gain_of_a_stem_follows_a_param);
  tcase_add_test (tests, test_a_swap_to_the_same_stems_cannot_be_heard);
  tcase_add_test (tests, test_live_stems_join_where_the_beat_is_after_a_skip);
  tcase_add_test (tests, test_a_live_stem_that_is_not_ready_joins_where_the_beat_is);
  tcase_add_loop_test (tests, test_a_stem_repeats_with_no_click_and_no_dip, 0, 2);
  tcase_add_test (tests, test_a_change_crossfades_the_stems_in_10_ms);
  tcase_add_loop_test (
      tests, test_a_stem_that_is_no_loop_gives_way_with_no_click, 0, G_N_ELEMENTS (intros));
  tcase_add_test (tests, test_the_last_stem_has_faded_when_its_section_ends);
  return suite;
}

GST_CHECK_MAIN (cue_stems)
