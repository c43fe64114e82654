/* Files that are read as they play. */
#include <glib/gstdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tests/elements/base/heap-watch.h"
#include "tests/elements/cue/folder.h"

#define THEME(keys) ONE_SOUND ("held: true", "file: a, " keys)

static const SoundFile tone = {WAV_FLOAT, 48000, 1, 8, .hz = 100};

static GMutex disk; /* while a test holds it, every read waits */

/* Each of the plugin's reads starts here. */
__attribute__ ((visibility ("default"))) off64_t
lseek64 (int fd, off64_t offset, int whence)
{
  g_mutex_lock (&disk);
  g_mutex_unlock (&disk);
  return syscall (SYS_lseek, fd, offset, whence);
}

static const struct {
  gint format;
  guint rate;
  const gchar *loop, *script;
  gdouble tolerance;
} cases[] = {
    {WAV_16, 48000, "false", "a,at=0.001", 0},
    {WAV_16, 44100, "true", "a,pitch=0.9; update,cue=a,pitch=7,at=0.5", 0},
    {WAV_16, 8000, "[0.1, 0.2]", "a", 0},
    {WAV_16, 48000, "[0.5, 0.501]", "a,pitch=1.5", 0},
    {WAV_16, 48000, "[0.2, 0.9]", "a; set,sfx-volume=0,at=0.1; set,sfx-volume=1,at=1.4", 0},
    {WAV_16, 44100, "[0.2, 0.9]", "a; pause-bus,bus=sfx,at=0.5; resume-bus,bus=sfx,at=0.9", 0},
    {FLAC_16, 44100, "true", "a; update,cue=a,x=9999,at=0.1; update,cue=a,x=0,at=1.6", 0},
    {FLAC_16, 96000, "[0.31, 0.83]", "a; a,at=0.3,pitch=16", 0},
    {VORBIS, 44100, "[0.31, 0.83]", "a", 0},
    {MP3, 44100, "[0.31, 0.83]", "a", 1e-4},
    {OPUS, 48000, "[0.31, 0.83]", "a", 1e-4},
};

GST_START_TEST (a_stream_sounds_as_its_file_in_memory)
{
  g_autofree gchar *streams = g_strdup_printf (THEME ("stream: true, loop: %s"), cases[__i__].loop);
  g_autofree gchar *loads = g_strdup_printf (THEME ("loop: %s"), cases[__i__].loop);

  folder_write ("a", (SoundFile){cases[__i__].format, cases[__i__].rate, 2, .length_s = 1});

  g_autoptr (Rig) streamed = rig_run (folder_game (streams, cases[__i__].script, 2));
  g_autoptr (Rig) loaded = rig_run (folder_game (loads, cases[__i__].script, 2));

  g_assert_cmpfloat (signal_rms (rig_signal (loaded, 1)), >, 0.03);
  g_assert_cmpfloat (rig_slice_error (streamed, loaded, 0), <=, cases[__i__].tolerance);
  g_assert_cmpuint (rig_count_messages (streamed, GST_MESSAGE_WARNING), ==, 0);
}
GST_END_TEST

/* The loop starts in the file's last page, and the mute ends a short way ahead of the reader. */
GST_START_TEST (a_vorbis_stream_seeks_to_the_frame)
{
  const gchar *script = "a,pitch=8; set,sfx-volume=0,at=0.1; set,sfx-volume=1,at=0.7";

  folder_write ("a", (SoundFile){VORBIS, 48000, 1, 12, .hz = 123});

  g_autoptr (Rig) streamed = folder_game (THEME ("stream: true, loop: [11.7, 12]"), script, 2);
  g_autoptr (Rig) loaded = folder_game (THEME ("loop: [11.7, 12]"), script, 2);

  fail_unless (rig_same_bytes (rig_run (streamed), rig_run (loaded)));
}
GST_END_TEST

/* A tone takes so few bits that each frame keeps them many frames back. */
GST_START_TEST (an_mp3_stream_has_its_bit_reservoir_after_a_seek)
{
  folder_write ("a", (SoundFile){MP3, 22050, 2, 4, .hz = 123});

  g_autoptr (Rig) streamed = folder_game (THEME ("stream: true, loop: [3, 3.9]"), "a,pitch=4", 1.5);
  g_autoptr (Rig) loaded = folder_game (THEME ("loop: [3, 3.9]"), "a,pitch=4", 1.5);

  g_assert_cmpfloat (rig_slice_error (rig_run (streamed), rig_run (loaded), 0), <, 1e-4);
}
GST_END_TEST

GST_START_TEST (a_seek_equals_that_slice_of_a_straight_render)
{
  folder_write ("a", (SoundFile){FLAC_16, 44100, 2, .length_s = 1});

  g_autoptr (Rig) whole = rig_run (folder_game (THEME ("loop: [0.3, 0.9]"), "a", 3));
  g_autoptr (Rig) part = folder_game (THEME ("loop: [0.3, 0.9], stream: true"), "a", 3);

  g_object_set (part->src, "samplesperbuffer", 333, NULL);
  rig_preroll (part);
  fail_unless (rig_seek (part, GST_SEEK_FLAG_FLUSH, 2 * GST_SECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpfloat (rig_slice_error (rig_run (part), whole, 96000), ==, 0);
}
GST_END_TEST

static void
cut_file (Rig *rig, gpointer data)
{
  folder_cut ("a", 0.01);
}

GST_START_TEST (a_file_that_is_rewritten_fades_out_with_a_warning)
{
  folder_write ("a", tone);

  g_autoptr (Rig) rig = folder_game (THEME ("stream: true"), "a", 1.5);

  rig_call_at (rig, 0.6, cut_file, NULL);

  g_autofree gchar *warning = only_warning (rig_run (rig));

  assert_contains (warning, "/a: it has changed since the design was loaded");
  assert_near (signal_end (rig_signal (rig, 0), 0) / 48000.0, 0.7, 0.1);
  g_assert_cmpfloat (game_roughness (rig, 0.1, 1.5), <, 0.003);
}
GST_END_TEST

static void
replace_file (Rig *rig, gpointer data)
{
  g_assert_cmpint (g_rename (folder_path ("b"), folder_path ("a")), ==, 0);
}

GST_START_TEST (a_file_that_is_replaced_plays_on_with_a_warning)
{
  folder_write ("a", tone);
  folder_write ("b", (SoundFile){WAV_16, 8000, 2, .length_s = 0.1});

  g_autoptr (Rig) rig = folder_game (THEME ("stream: true"), "a", 1.5);

  rig_call_at (rig, 0.6, replace_file, NULL);

  g_autofree gchar *warning = only_warning (rig_run (rig));

  assert_contains (warning, "/a: it was replaced");
  assert_near (signal_peak (signal_slice (rig_signal (rig, 0), 1.4, 1.5)), 0.5, 1e-6);
}
GST_END_TEST

GST_START_TEST (a_stream_outlasts_its_design)
{
  folder_write ("a", tone);

  g_autoptr (Rig) rig = folder_game (THEME ("stream: true"), "a", 1.5);

  rig_set_at (rig, 0.1, "design-text", PLAIN);
  assert_near (signal_peak (signal_slice (rig_signal (rig_run (rig), 0), 1.4, 1.5)), 0.5, 1e-6);
}
GST_END_TEST

GST_START_TEST (a_play_past_the_limit_of_streams_is_dropped)
{
  g_autoptr (GString) script = g_string_new (NULL);

  folder_write ("a", tone);
  for (guint i = 0; i < 257; i++)
    g_string_append (script, "a;");
  g_string_append (script, "stop,at=0.01; a,at=0.05");

  g_autoptr (Rig) rig = rig_run (folder_game (THEME ("stream: true"), script->str, 0.06));

  g_assert_cmpuint (game_count (rig, "voices"), ==, 1);
  g_assert_cmpuint (game_count (rig, "started"), ==, 257);
}
GST_END_TEST

static gdouble
last_peak (Rig *rig)
{
  gdouble end_s = rig_frames (rig) / 48000.0;

  return signal_peak (signal_slice (rig_signal (rig, 0), end_s - 0.01, end_s));
}

/* A wait for the disk on the streaming thread would hang it. */
GST_START_TEST (live_a_slow_disk_gives_silence_and_a_warning_and_the_play_keeps_its_time)
{
  folder_write ("a", tone);

  g_autoptr (Rig) rig = folder_game (THEME ("stream: true, loop: true"), NULL, 0);

  g_object_set (rig->src, "is-live", TRUE, "samplesperbuffer", 480, NULL);
  /* The game's handler allocates. */
  g_signal_handler_disconnect (rig->src,
      g_signal_handler_find (rig->src, G_SIGNAL_MATCH_ID,
          g_signal_lookup ("cue-started", G_OBJECT_TYPE (rig->src)), 0, NULL, NULL, NULL));
  heap_watch_play (rig);
  while (!game_ask (rig, "can-play", "a"))
    g_thread_yield ();
  g_mutex_lock (&disk);
  game_play (rig, "a", NULL);
  g_assert_cmpuint (heap_watch_tick (rig, 30), ==, 0);
  assert_near (last_peak (rig), 0.5, 1e-6);
  heap_watch_tick (rig, 30);
  g_assert_cmpfloat (last_peak (rig), ==, 0);

  g_autofree gchar *warning = only_warning (rig);

  assert_contains (warning, "/a: it was not read in time");
  g_mutex_unlock (&disk);
  while (last_peak (rig) < 0.5 - 1e-6)
    g_assert_cmpuint (heap_watch_tick (rig, 1), ==, 0);

  gsize onset = signal_onset (rig_signal (rig, 0), 0), last = rig_frames (rig) - 1;

  assert_near (
      signal_at (rig_signal (rig, 0), last), sound_file_sample (tone, 0, last - onset), 1e-6);
  g_assert_cmpfloat (game_roughness (rig, onset / 48000.0 + 0.01, last / 48000.0), <, 0.003);
  rig_assert_unbroken (rig);
}
GST_END_TEST

#define STEM(keys) THEME (keys) "music: {start: a, sections: {a: {parts: [{bank: a}]}, b: {}}}\n"

/* Swaps a stem for one that streams, past what that keeps in memory. The disk is left stalled. */
static Rig *
swap_to_streamed_stem (void)
{
  Rig *rig;

  folder_write ("a", tone);
  rig = folder_game (STEM ("stream: false"), NULL, 0);
  g_object_set (rig->src, "is-live", TRUE, "samplesperbuffer", 480, NULL);
  rig_play_live (rig);
  rig_tick (rig, 100);
  g_object_set (rig->src, "design-text", STEM ("stream: true"), NULL);
  while (!game_ask (rig, "can-play", "a"))
    g_thread_yield ();
  g_mutex_lock (&disk);
  rig_tick (rig, 10);
  return rig;
}

GST_START_TEST (live_a_stem_plays_on_while_the_disk_seeks_for_the_next)
{
  g_autoptr (Rig) rig = swap_to_streamed_stem ();

  g_mutex_unlock (&disk);
  for (gsize i = 24000; i < rig_frames (rig); i++)
    assert_near (signal_at (rig_signal (rig, 0), i), sound_file_sample (tone, 0, i), 1e-6);
  g_assert_cmpuint (game_stat (rig, "cues"), ==, 2);
  rig_tick (rig, 15);
  g_assert_cmpuint (game_stat (rig, "cues"), ==, 1);
}
GST_END_TEST

GST_START_TEST (live_a_change_ends_the_stem_that_plays_on)
{
  g_autoptr (Rig) rig = swap_to_streamed_stem ();

  game_set_section (rig, "b", "now");
  rig_tick (rig, 5);
  g_mutex_unlock (&disk);
  g_assert_cmpfloat (last_peak (rig), ==, 0);
}
GST_END_TEST

static Suite *
streams_suite (void)
{
  Suite *suite = suite_create ("streams");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_checked_fixture (tcase, folder_make, folder_remove);
  tcase_add_loop_test (tcase, a_stream_sounds_as_its_file_in_memory, 0, G_N_ELEMENTS (cases));
  tcase_add_test (tcase, a_vorbis_stream_seeks_to_the_frame);
  tcase_add_test (tcase, an_mp3_stream_has_its_bit_reservoir_after_a_seek);
  tcase_add_test (tcase, a_seek_equals_that_slice_of_a_straight_render);
  tcase_add_test (tcase, a_file_that_is_rewritten_fades_out_with_a_warning);
  tcase_add_test (tcase, a_file_that_is_replaced_plays_on_with_a_warning);
  tcase_add_test (tcase, a_stream_outlasts_its_design);
  tcase_add_test (tcase, a_play_past_the_limit_of_streams_is_dropped);
  tcase_add_test (tcase, live_a_slow_disk_gives_silence_and_a_warning_and_the_play_keeps_its_time);
  tcase_add_test (tcase, live_a_stem_plays_on_while_the_disk_seeks_for_the_next);
  tcase_add_test (tcase, live_a_change_ends_the_stem_that_plays_on);
  return suite;
}

GST_CHECK_MAIN (streams)
