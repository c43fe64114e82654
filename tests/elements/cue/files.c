/* Bank sounds from files. */
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/elements/cue/folder.h"

#define STEP(keys) PLAIN "cues:\n  a: {gain: 1, steps: [{" keys "}]}\n"

static const SoundFile noise = {WAV_FLOAT, 48000, 2, .length_s = 0.1};
static const SoundFile tone = {WAV_16, 48000, 1, 0.3, .hz = 1000};
static const SoundFile stereo_tone = {WAV_16, 48000, 2, 0.3, .hz = 1000};

static Rig *
render (const gchar *design, const gchar *script, gdouble duration_s)
{
  return rig_run (folder_game (design, script, duration_s));
}

static void
assert_refused (const gchar *design, const gchar *part)
{
  g_autoptr (Rig) rig = folder_game (design, NULL, 0.1);
  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, part);
}

/* From `first` on, the rig has `file` with its frames from `end` on folded back to `start`. */
static void
assert_plays (Rig *rig, SoundFile file, guint first, guint frames, guint start, guint end)
{
  for (guint c = 0; c < 2; c++) {
    for (guint i = 0; i < frames; i++) {
      guint frame = i < end ? i : start + (i - start) % (end - start);

      assert_near (
          signal_at (rig_signal (rig, c), first + i), sound_file_sample (file, c, frame), 1e-7);
    }
  }
}

GST_START_TEST (every_frame_arrives_unchanged_but_for_gain)
{
  folder_write ("a.wav", noise);

  g_autoptr (Rig) rig = render (STEP ("file: a.wav"), "a,at=0.01", 0.2);

  assert_plays (rig, noise, 480, 4800, 0, 4800);
  g_assert_cmpuint (signal_onset (rig_signal (rig, 0), 0), ==, 480);
  g_assert_cmpuint (signal_end (rig_signal (rig, 0), 0), ==, 480 + 4800);
}
GST_END_TEST

static const SoundFile formats[] = {
    {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000, 1, 0.3, .hz = 1000},
    {WAV_16, 22050, 2, 0.3, .hz = 1000},
    {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96000, 2, 0.3, .hz = 1000},
    {SF_FORMAT_WAV | SF_FORMAT_PCM_32, 192000, 1, 0.3, .hz = 1000},
    {SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 12345, 1, 0.3, .hz = 1000},
    {FLAC_16, 44100, 2, 0.3, .hz = 1000},
    {VORBIS, 44100, 2, 0.3, .hz = 1000},
    {OPUS, 48000, 2, 0.3, .hz = 1000},
    {MP3, 44100, 2, 0.3, .hz = 1000},
};

GST_START_TEST (each_format_has_its_pitch_level_and_length)
{
  SoundFile file = formats[__i__];

  folder_write ("a", file);

  g_autoptr (Rig) rig = render (STEP ("file: a"), "a; a,at=0.5,pitch=2", 0.8);

  assert_near (game_amplitude (rig, 0, 1000, 0.15), 0.5, 0.02);
  assert_near (game_amplitude (rig, 1, file.channels == 2 ? 1500 : 1000, 0.15), 0.5, 0.02);
  assert_near (game_amplitude (rig, 0, 2000, 0.57), 0.5, 0.02);
  assert_near (signal_end (signal_slice (rig_signal (rig, 0), 0, 0.5), 0.01), 0.3 * 48000, 2);
}
GST_END_TEST

GST_START_TEST (each_format_is_refused_when_cut_short)
{
  SoundFile file = formats[__i__];

  file.length_s = 2;
  file.hz = 0;
  folder_write ("a", file);
  folder_cut ("a", 0.9);
  assert_refused (STEP ("file: a"), "/a: it is cut short");
}
GST_END_TEST

static GString *
read_file (const gchar *name)
{
  g_autofree gchar *bytes = NULL;
  gsize size;

  fail_unless (g_file_get_contents (folder_path (name), &bytes, &size, NULL));
  return g_string_new_len (bytes, (gssize) size);
}

static void
write_file (const gchar *name, const GString *bytes)
{
  fail_unless (g_file_set_contents (folder_path (name), bytes->str, (gssize) bytes->len, NULL));
}

/* Two ID3v2 tags with padding that they do not count, and an ID3v1 tag at the end. */
GST_START_TEST (each_format_is_the_same_between_tags)
{
  static const gchar before[300] = "ID3\3\0\0\0\0\0\4tag!ID3\4\0\0\0\0\1\0", after[128] = "TAG";

  folder_write ("a", formats[__i__]);

  g_autoptr (Rig) clean = render (STEP ("file: a"), "a", 0);
  g_autoptr (GString) bytes = read_file ("a");

  g_string_prepend_len (bytes, before, sizeof before);
  write_file ("a", g_string_append_len (bytes, after, sizeof after));

  g_autoptr (Rig) tagged = render (STEP ("file: a"), "a", 0);

  fail_unless (rig_same_bytes (clean, tagged));
}
GST_END_TEST

GST_START_TEST (a_wav_may_count_its_header_in_its_length)
{
  folder_write ("a.wav", tone);

  g_autoptr (GString) bytes = read_file ("a.wav");

  GST_WRITE_UINT32_LE (bytes->str + 40, bytes->len);
  write_file ("a.wav", bytes);

  g_autoptr (Rig) rig = render (STEP ("file: a.wav"), "a", 0);

  g_assert_cmpuint (signal_end (rig_signal (rig, 0), 0), ==, 14400);
  write_file ("a.wav", g_string_truncate (bytes, bytes->len - 8));
  assert_refused (STEP ("file: a.wav"), "it is cut short");
}
GST_END_TEST

/* Only the first would be heard. */
GST_START_TEST (ogg_files_that_were_joined_are_refused)
{
  folder_write ("a", (SoundFile){VORBIS, 44100, 1, 0.1, .hz = 1000});
  folder_write ("b", (SoundFile){VORBIS, 44100, 1, 0.1, .hz = 2000});

  g_autoptr (GString) first = read_file ("a"), second = read_file ("b");

  write_file ("a", g_string_append_len (first, second->str, (gssize) second->len));
  assert_refused (STEP ("file: a"), "/a: it holds several Ogg streams");
}
GST_END_TEST

/* Its first frame, with the header, is taken out. The rest start dear and go on cheap. */
GST_START_TEST (an_mp3_that_does_not_give_its_length_plays_to_its_end)
{
  gssize second = 4;

  folder_write ("a.mp3", (SoundFile){MP3, 44100, 1, 2, .hz = 1000});

  g_autoptr (GString) bytes = read_file ("a.mp3");

  while (memcmp (bytes->str + second, bytes->str, 2) != 0)
    second++;
  write_file ("a.mp3", g_string_erase (bytes, 0, second));

  g_autoptr (Rig) rig = render (STEP ("file: a.mp3"), "a", 0);

  assert_near (signal_end (rig_signal (rig, 0), 0.1) / 48000.0, 2.025, 0.01);
}
GST_END_TEST

GST_START_TEST (stereo_narrows_to_a_point_when_it_is_placed)
{
  const gchar *design = ONE_SOUND ("held: true", "file: a.wav, loop: true");

  folder_write ("a.wav", (SoundFile){WAV_FLOAT, 48000, 2, 0.1, .hz = 200});

  g_autoptr (Rig) placed = render (design, "a,x=0", 0.3);
  g_autoptr (Rig) panned = render (design, "a,pan=-1", 0.3);
  g_autoptr (Rig) moved = render (design, "a,pan=0; update,cue=a,x=0,at=0.101", 0.8);
  Signal left = rig_signal (panned, 0);

  g_assert_cmpfloat (
      signal_max_difference (rig_signal (placed, 0), rig_signal (placed, 1)), <, 1e-7);
  assert_near (signal_amplitude_at (rig_signal (placed, 0), 300), 0.25, 0.001);
  assert_near (signal_amplitude_at (left, 300), signal_amplitude_at (left, 200), 0.001);
  g_assert_cmpfloat (
      signal_amplitude_at (signal_slice (rig_signal (moved, 0), 0, 0.1), 300), <, 1e-4);
  assert_near (
      signal_amplitude_at (signal_slice (rig_signal (moved, 0), 0.5, 0.7), 300), 0.25, 0.001);
  g_assert_cmpfloat (game_roughness (moved, 0.01, 0.7), <, 0.001);
}
GST_END_TEST

GST_START_TEST (a_list_gives_the_variants)
{
  SoundFile other = {FLAC_16, 22050, 2, 0.2, .hz = 2000};
  guint n_first = 0;

  folder_write ("1.wav", tone);
  folder_write ("2.flac", other);

  g_autoptr (Rig) rig =
      render (ONE_SOUND ("", "file: [1.wav, 2.flac]"), "a; a,at=0.4; a,at=0.8; a,at=1.2", 1.6);

  for (guint i = 0; i < 4; i++) {
    gdouble first = game_amplitude (rig, 0, 1000, 0.4 * i + 0.1);

    assert_near (first + game_amplitude (rig, 0, 2000, 0.4 * i + 0.1), 0.5, 0.001);
    n_first += first > 0.1;
  }
  g_assert_cmpuint (n_first, ==, 2);
  g_assert_cmpuint (game_stat (rig, "bank-bytes"), ==, 4 * (14400 + 2 * 4410));
}
GST_END_TEST

GST_START_TEST (steps_share_a_file_and_it_may_pass_a_minute)
{
  folder_write ("a.wav", (SoundFile){WAV_16, 1000, 1, 70, .hz = 100});

  g_autoptr (Rig) rig = render (STEP ("file: a.wav}, {file: a.wav, at: 0.1"), "a", 0.01);

  g_assert_cmpuint (game_stat (rig, "bank-bytes"), ==, 4 * 70000);
}
GST_END_TEST

GST_START_TEST (there_is_a_spread_only_if_asked_or_beside_a_recipe)
{
  static const gchar *const designs[] = {STEP ("file: a.wav"),
      ONE_SOUND ("spread: 0.04", "file: a.wav"),
      STEP ("file: a.wav}, {bank: b") "bank: {sounds: {b: {duration: 0.1}}}"};

  folder_write ("a.wav", tone);
  for (guint i = 0; i < G_N_ELEMENTS (designs); i++) {
    g_autoptr (Rig) rig = render (designs[i], "a", 0.2);

    g_assert_cmpint (fabs (signal_crossing_hz (rig_signal (rig, 0)) - 1000) > 0.1, ==, i > 0);
  }
}
GST_END_TEST

GST_START_TEST (effects_apply_only_where_the_sound_asks)
{
  folder_write ("a.wav", tone);

  g_autoptr (Rig) driven = render (ONE_SOUND ("", "file: a.wav, drive: 4"), "a,gain=0.5", 0.6);
  g_autoptr (Rig) chained = render (ONE_SOUND ("", "file: a.wav, chain: true"), "a,gain=0.5", 0.6);
  g_autoptr (Rig) wet = render (ONE_SOUND ("", "file: a.wav, reverb: hall, wet: 1"), "a", 0.6);
  g_autoptr (Rig) dry = render (ONE_SOUND ("", "file: a.wav, reverb: hall, wet: 0"), "a", 0.6);
  g_autoptr (Rig) plain = render (ONE_SOUND ("", "file: a.wav"), "a", 0.6);

  assert_near (signal_peak (signal_slice (rig_signal (driven, 0), 0.1, 0.2)),
      0.5 * tanh (2) / tanh (4), 0.005);
  assert_near (signal_peak (rig_signal (chained, 0)), 0.5, 1e-4);
  g_assert_cmpfloat (signal_rms (signal_slice (rig_signal (wet, 0), 0.35, 0.5)), >, 0.001);
  g_assert_cmpfloat (rig_slice_error (dry, plain, 0), <, 1e-6);
}
GST_END_TEST

/* At 48 kHz, 25 kHz would alias to 23 kHz. */
GST_START_TEST (a_processed_file_keeps_no_alias_for_a_lower_pitch_to_bring_down)
{
  folder_write ("a.wav", (SoundFile){WAV_FLOAT, 96000, 1, 0.3, .hz = 25000});

  g_autoptr (Rig) rig = render (ONE_SOUND ("", "file: a.wav, drive: 0.01"), "a,pitch=0.25", 0.6);

  g_assert_cmpfloat (signal_peak (rig_signal (rig, 0)), >, 0.01);
  g_assert_cmpfloat (game_amplitude (rig, 0, 23000.0 / 4, 0.3), <, 0.5e-3);
}
GST_END_TEST

GST_START_TEST (samples_that_are_not_finite_are_silent)
{
  SF_INFO info = {.samplerate = 48000, .channels = 1, .format = WAV_FLOAT};
  SNDFILE *file = sf_open (folder_path ("a.wav"), SFM_WRITE, &info);

  sf_write_float (file, (gfloat[]){NAN, INFINITY, 0.5F, -INFINITY}, 4);
  sf_close (file);

  g_autoptr (Rig) rig = render (STEP ("file: a.wav"), "a", 0.1);

  assert_near (signal_rms (rig_signal (rig, 0)), 0.5 / sqrt (4800), 1e-6);
}
GST_END_TEST

GST_START_TEST (a_loop_repeats_its_frames_exactly_and_only_in_a_held_cue)
{
  folder_write ("a.wav", noise);

  g_autoptr (Rig) part =
      render (ONE_SOUND ("held: true", "file: a.wav, loop: [0.02, 0.07]"), "a; stop,at=0.5", 0.6);
  g_autoptr (Rig) all = render (ONE_SOUND ("held: true", "file: a.wav, loop: true"), "a", 0.6);
  g_autoptr (Rig) once = render (ONE_SOUND ("", "file: a.wav, loop: [0.02, 0.07]"), "a", 0.6);

  assert_plays (part, noise, 0, 24000, 960, 3360);
  assert_near (signal_end (rig_signal (part, 0), 0), 0.515 * 48000, 1);
  assert_plays (all, noise, 0, 24000, 0, 4800);
  assert_plays (once, noise, 0, 4800, 0, 4800);
  g_assert_cmpuint (signal_end (rig_signal (once, 0), 0), ==, 4800);
}
GST_END_TEST

GST_START_TEST (a_loop_has_no_seam_at_any_pitch)
{
  static const gdouble pitches[] = {0.0625, 0.77, 1, 1.31, 16};
  gdouble pitch = pitches[__i__], hz = 200 * pitch;
  g_autofree gchar *script = g_strdup_printf ("a,pitch=%g", pitch);

  folder_write ("a.wav", (SoundFile){WAV_FLOAT, 44100, 1, 0.03, .hz = 200});

  g_autoptr (Rig) rig =
      render (ONE_SOUND ("held: true", "file: a.wav, loop: [0.01, 0.02]"), script, 1);

  for (guint i = 4800; i < 43200; i++)
    assert_near (signal_at (rig_signal (rig, 0), i), 0.5 * cos (2 * G_PI * hz * i / 48000), 5e-4);
}
GST_END_TEST

GST_START_TEST (a_loop_or_a_stream_plays_at_most_64_frames_to_one)
{
  static const gchar *const designs[] = {ONE_SOUND ("held: true", "file: a.wav, loop: true"),
      ONE_SOUND ("", "file: a.wav, stream: true")};

  /* At pitch 4 it has 64 frames to one. */
  folder_write ("a.wav", (SoundFile){WAV_16, 768000, 1, 0.5, .hz = 250});
  for (guint i = 0; i < G_N_ELEMENTS (designs); i++) {
    g_autoptr (Rig) at_limit = render (designs[i], "a,pitch=4", 0.1);
    g_autoptr (Rig) past = render (designs[i], "a,pitch=5", 0.1);

    assert_near (game_amplitude (at_limit, 0, 1000, 0.05), 0.5, 0.01);
    assert_near (game_amplitude (past, 0, 1000, 0.05), 0.5, 0.01);
  }
}
GST_END_TEST

GST_START_TEST (loop_true_takes_the_points_of_a_wav)
{
  SF_INSTRUMENT instrument = {.loop_count = 1, .loops = {{SF_LOOP_FORWARD, 1000, 3001, 0}}};
  SoundFile file = noise;

  file.instrument = &instrument;
  folder_write ("a.wav", file);

  g_autoptr (Rig) rig = render (ONE_SOUND ("held: true", "file: a.wav, loop: true"), "a", 0.3);

  assert_plays (rig, noise, 0, 12000, 1000, 3001);
}
GST_END_TEST

/* libsndfile writes no such comments, so they take the place of one of the same length. */
GST_START_TEST (loop_true_takes_the_comments_of_a_flac)
{
  static const gchar comments[] = "\x0d\0\0\0LOOPSTART=960\x0f\0\0\0looplength=2400";
  g_autofree gchar *filler = g_strnfill (sizeof comments - 1, '#');

  folder_write ("a.flac", (SoundFile){FLAC_16, 48000, 1, 0.1, .comment = filler});

  g_autoptr (GString) bytes = read_file ("a.flac");

  memcpy (memmem (bytes->str, bytes->len, filler, strlen (filler)), comments, strlen (filler));
  write_file ("a.flac", bytes);

  g_autoptr (Rig) own = render (ONE_SOUND ("held: true", "file: a.flac, loop: true"), "a", 0.3);
  g_autoptr (Rig) given =
      render (ONE_SOUND ("held: true", "file: a.flac, loop: [0.02, 0.07]"), "a", 0.3);

  fail_unless (rig_same_bytes (own, given));
}
GST_END_TEST

GST_START_TEST (a_held_file_ends_at_stop_and_a_script_lets_it_play_through)
{
  folder_write ("a.wav", tone);

  g_autoptr (Rig) stopped = render (ONE_SOUND ("held: true", "file: a.wav"), "a; stop,at=0.1", 0);
  g_autoptr (Rig) left = render (ONE_SOUND ("held: true", "file: a.wav"), "a", 0);
  g_autoptr (Rig) looped = render (ONE_SOUND ("held: true", "file: a.wav, loop: true"), "a", 0);

  assert_near (signal_end (rig_signal (stopped, 0), 0), 0.115 * 48000, 1);
  g_assert_cmpuint (signal_end (rig_signal (left, 0), 0), ==, 14400);
  assert_near (signal_end (rig_signal (looped, 0), 0), 0.316 * 48000, 64);
}
GST_END_TEST

GST_START_TEST (a_held_file_follows_its_gain_and_keeps_its_lowpass)
{
  folder_write ("a.wav", stereo_tone);

  g_autoptr (Rig) rig = render (PLAIN "cues: {a: {held: true, args: {g: 1}, lowpass: [500, 500],"
                                      " steps: [{file: a.wav, loop: true, gain: g}]}}",
      "a; update,cue=a,g=0.25,at=0.2", 0.7);

  assert_near (
      game_amplitude (rig, 1, 1500, 0.65) / game_amplitude (rig, 1, 1500, 0.1), 0.25, 0.001);
}
GST_END_TEST

GST_START_TEST (a_bad_file_is_an_error_with_its_name_and_line)
{
  g_autofree gchar *missing = g_strdup_printf (
      "design-text:5:31: in its sound file, %s: No such file", folder_path ("absent.wav"));

  g_assert_cmpint (g_mkdir (folder_path ("folder"), 0700), ==, 0);
  g_assert_cmpint (mkfifo (folder_path ("pipe"), 0600), ==, 0);
  fail_unless (g_file_set_contents (folder_path ("text"), PLAIN, -1, NULL));
  fail_unless (g_file_set_contents (folder_path ("nothing"), "", 0, NULL));
  folder_write ("header", (SoundFile){WAV_16, 48000, 1, .length_s = 0});
  folder_write ("three", (SoundFile){WAV_16, 48000, 3, .length_s = 0.1});
  folder_write ("gsm", (SoundFile){SF_FORMAT_WAV | SF_FORMAT_GSM610, 8000, 1, .length_s = 0.2});

  assert_refused (STEP ("file: absent.wav"), missing);
  assert_refused (STEP ("file: folder"), "/folder: it is a folder");
  assert_refused (STEP ("file: pipe"), "/pipe: it is a pipe or a device");
  assert_refused (STEP ("file: text"), "/text: it is not sound");
  assert_refused (STEP ("file: nothing"), "/nothing: it is not sound");
  assert_refused (STEP ("file: header"), "/header: it has a header and no sound");
  assert_refused (STEP ("file: three"), "/three: it has more than two channels");
  assert_refused (STEP ("file: gsm"), "/gsm: its codec cannot seek");
}
GST_END_TEST

GST_START_TEST (a_file_s_rate_is_from_1_to_768_khz)
{
  static const guint rates[][2] = {{1000, 999}, {768000, 768001}};

  folder_write ("within", (SoundFile){WAV_16, rates[__i__][0], 1, 0.2, .hz = 100});
  folder_write ("past", (SoundFile){WAV_16, rates[__i__][1], 1, .length_s = 0.01});
  assert_refused (STEP ("file: past"), "/past: its rate is outside");

  g_autoptr (Rig) rig = render (STEP ("file: within"), "a", 0.2);

  assert_near (game_amplitude (rig, 0, 100, 0.1), 0.5, 0.01);
}
GST_END_TEST

GST_START_TEST (a_bad_key_is_an_error)
{
  folder_write ("a.wav", tone);
  assert_refused (STEP ("file: []"), "file is empty");
  assert_refused (STEP ("file: a.wav, loop: [0.1, 0.4]"), "after the sound does, at 0.300 s");
  assert_refused (STEP ("file: a.wav, loop: [0.2, 0.1]"), "at least 1 ms after it starts");
  assert_refused (STEP ("file: a.wav, loop: 3"), "[start, end], or true");
  assert_refused (
      ONE_SOUND ("", "file: a.wav, stream: true, drive: 2"), "no chain, drive or reverb");
  assert_refused (ONE_SOUND ("", "file: a.wav, variants: 2"), "only for a sound made of steps");
  assert_refused (ONE_SOUND ("", "duration: 1, stream: true"), "only for an imported sound");
}
GST_END_TEST

/* A WAV that does not give its length, and is mostly a hole. */
static void
write_huge_wav (SoundFile start, goffset bytes)
{
  FILE *file;

  folder_write ("a.wav", start);
  file = fopen (folder_path ("a.wav"), "r+b");
  g_assert_cmpint (fseek (file, 40, SEEK_SET), ==, 0);
  g_assert_cmpint (fputs ("\xff\xff\xff\xff", file), >=, 0);
  g_assert_cmpint (fclose (file), ==, 0);
  g_assert_cmpint (truncate (folder_path ("a.wav"), bytes), ==, 0);
}

GST_START_TEST (a_huge_file_must_be_streamed)
{
  write_huge_wav (tone, 1 << 30);
  assert_refused (STEP ("file: a.wav"), "a.wav needs 2048 MiB once decoded");

  g_autoptr (Rig) rig = render (STEP ("file: a.wav, stream: true"), "a", 0.5);

  assert_near (game_amplitude (rig, 0, 1000, 0.2), 0.5, 0.001);
  g_assert_cmpuint (game_stat (rig, "bank-bytes"), ==, 0);
}
GST_END_TEST

GST_START_TEST (even_a_stream_has_a_limit_of_frames)
{
  const SoundFile bytes = {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 48000, 1, 0.3, .hz = 1000};
  const goffset longest = 44 + (goffset) G_MAXINT;

  write_huge_wav (bytes, longest + 1);
  assert_refused (STEP ("file: a.wav, stream: true"), "limit of 2,147,483,647 frames");
  write_huge_wav (bytes, longest);

  g_autoptr (Rig) rig = render (STEP ("file: a.wav, stream: true"), "a", 0.3);

  assert_near (game_amplitude (rig, 0, 1000, 0.2), 0.5, 0.01);
}
GST_END_TEST

GST_START_TEST (a_path_starts_from_the_design_and_a_text_needs_design_dir)
{
  g_autofree gchar *absolute = g_strdup_printf (STEP ("file: '%s'"), folder_path ("a.wav"));
  g_autoptr (Rig) rig = game_new (absolute, "a", 0.2);

  folder_write ("a.wav", tone);
  fail_unless (g_file_set_contents (folder_path ("a.yaml"), STEP ("file: a.wav"), -1, NULL));

  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, "set design-dir");
  rig_stop (rig);
  g_object_set (rig->src, "design-text", NULL, "design", folder_path ("a.yaml"), NULL);
  assert_near (game_amplitude (rig_run (rig), 0, 1000, 0.1), 0.5, 0.001);
}
GST_END_TEST

GST_START_TEST (a_design_from_a_uri_reads_no_file_even_with_design_dir)
{
  g_autoptr (Rig) rig = folder_game (NULL, NULL, 0.1);
  g_autofree gchar *escaped = g_uri_escape_string (STEP ("file: a.wav"), NULL, FALSE);
  g_autofree gchar *uri = g_strconcat ("gamecue://a?design-text=", escaped, NULL);
  GstURIHandler *handler = GST_URI_HANDLER (rig->src);

  folder_write ("a.wav", tone);
  fail_if (gst_uri_handler_set_uri (handler, "gamecue://?design-dir=.", NULL));
  fail_unless (gst_uri_handler_set_uri (handler, uri, NULL));
  for (guint attempt = 0; attempt < 2; attempt++) {
    g_autofree gchar *error = rig_run_to_error (rig);

    assert_contains (error, "a design in a URI cannot read a sound file");
    rig_stop (rig);
    g_object_set (rig->src, "design-dir", folder_path (""), NULL);
  }
}
GST_END_TEST

static void
write_higher_tone (Rig *rig, gpointer data)
{
  folder_write ("a.wav", (SoundFile){WAV_16, 44100, 1, 0.2, .hz = 2000});
}

GST_START_TEST (a_reload_and_a_restart_read_a_changed_file)
{
  folder_write ("a.wav", tone);

  g_autoptr (Rig) rig = folder_game (STEP ("file: a.wav"), "a; a,at=0.5", 0.7);

  rig_call_at (rig, 0.1, write_higher_tone, NULL);
  rig_set_at (rig, 0.1, "design-text", STEP ("file: a.wav"));
  assert_near (game_amplitude (rig_run (rig), 0, 1000, 0.25), 0.5, 0.001);
  assert_near (game_amplitude (rig, 0, 2000, 0.6), 0.5, 0.001);
  rig_stop (rig);
  folder_write ("a.wav", tone);
  assert_near (game_amplitude (rig_run (rig), 0, 1000, 0.6), 0.5, 0.001);
}
GST_END_TEST

static void
change_and_play (Rig *rig, gpointer data)
{
  write_higher_tone (rig, NULL);
  game_play (rig, "a", NULL);
}

GST_START_TEST (a_lazy_file_that_has_changed_is_silent_with_a_warning)
{
  folder_write ("a.wav", tone);

  g_autoptr (Rig) rig = folder_game (ONE_SOUND ("", "file: a.wav, lazy: true"), NULL, 0.3);

  rig_call_at (rig, 0.1, change_and_play, NULL);

  g_autofree gchar *warning = only_warning (rig_run (rig));

  assert_contains (warning, "design-text:4:27: in its sound file, ");
  assert_contains (warning, "/a.wav: it has changed since the design was loaded");
  g_assert_cmpfloat (signal_peak (rig_signal (rig, 0)), ==, 0);
}
GST_END_TEST

static Suite *
files_suite (void)
{
  Suite *suite = suite_create ("files");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_checked_fixture (tcase, folder_make, folder_remove);
  tcase_add_test (tcase, every_frame_arrives_unchanged_but_for_gain);
  tcase_add_loop_test (
      tcase, each_format_has_its_pitch_level_and_length, 0, G_N_ELEMENTS (formats));
  tcase_add_loop_test (tcase, each_format_is_refused_when_cut_short, 0, G_N_ELEMENTS (formats));
  tcase_add_loop_test (tcase, each_format_is_the_same_between_tags, 0, G_N_ELEMENTS (formats));
  tcase_add_test (tcase, a_wav_may_count_its_header_in_its_length);
  tcase_add_test (tcase, ogg_files_that_were_joined_are_refused);
  tcase_add_test (tcase, an_mp3_that_does_not_give_its_length_plays_to_its_end);
  tcase_add_test (tcase, stereo_narrows_to_a_point_when_it_is_placed);
  tcase_add_test (tcase, a_list_gives_the_variants);
  tcase_add_test (tcase, steps_share_a_file_and_it_may_pass_a_minute);
  tcase_add_test (tcase, there_is_a_spread_only_if_asked_or_beside_a_recipe);
  tcase_add_test (tcase, effects_apply_only_where_the_sound_asks);
  tcase_add_test (tcase, a_processed_file_keeps_no_alias_for_a_lower_pitch_to_bring_down);
  tcase_add_test (tcase, samples_that_are_not_finite_are_silent);
  tcase_add_test (tcase, a_loop_repeats_its_frames_exactly_and_only_in_a_held_cue);
  tcase_add_loop_test (tcase, a_loop_has_no_seam_at_any_pitch, 0, 5);
  tcase_add_test (tcase, a_loop_or_a_stream_plays_at_most_64_frames_to_one);
  tcase_add_test (tcase, loop_true_takes_the_points_of_a_wav);
  tcase_add_test (tcase, loop_true_takes_the_comments_of_a_flac);
  tcase_add_test (tcase, a_held_file_ends_at_stop_and_a_script_lets_it_play_through);
  tcase_add_test (tcase, a_held_file_follows_its_gain_and_keeps_its_lowpass);
  tcase_add_test (tcase, a_bad_file_is_an_error_with_its_name_and_line);
  tcase_add_loop_test (tcase, a_file_s_rate_is_from_1_to_768_khz, 0, 2);
  tcase_add_test (tcase, a_bad_key_is_an_error);
  tcase_add_test (tcase, a_huge_file_must_be_streamed);
  tcase_add_test (tcase, even_a_stream_has_a_limit_of_frames);
  tcase_add_test (tcase, a_path_starts_from_the_design_and_a_text_needs_design_dir);
  tcase_add_test (tcase, a_design_from_a_uri_reads_no_file_even_with_design_dir);
  tcase_add_test (tcase, a_reload_and_a_restart_read_a_changed_file);
  tcase_add_test (tcase, a_lazy_file_that_has_changed_is_silent_with_a_warning);
  return suite;
}

GST_CHECK_MAIN (files)
