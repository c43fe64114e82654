/* Every cue of the built-in design, and its score. */
#include "tests/elements/cue/game.h"

#define START_S 0.05  /* clear of the edge of the spectrum's first window */
#define RELEASE_S 0.8 /* of held cues, at the script's last command */

/* The ear sums a short sound over about this long. */
#define LOUDNESS_WINDOW_S 0.2

static const gchar *const arcade[] = {"coin", "near_miss", "lane", "crash", "start", NULL};
static const gchar *const grounds[] = {
    "stone", "wood", "metal", "grass", "gravel", "snow", "water"};

/* Arguments that take other steps, or the ends of their ranges. */
static const gchar *const variations[] = {"toggle,state=0", "countdown,left=0", "engine,rpm=800",
    "engine,rpm=8000", "beam,power=0", "beam,power=1"};

/* Each cue at its defaults, then the variations. */
static GPtrArray *
list_plays (void)
{
  g_autoptr (Rig) rig = game_new (NULL, NULL, 0);
  GPtrArray *plays = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) cues = NULL;

  g_object_get (rig->src, "cues", &cues, NULL);
  g_assert_cmpuint (g_strv_length (cues), >, 25);
  for (guint i = 0; cues[i] != NULL; i++)
    g_ptr_array_add (plays, g_strdup (cues[i]));
  for (guint i = 0; i < G_N_ELEMENTS (variations); i++)
    g_ptr_array_add (plays, g_strdup (variations[i]));
  for (guint i = 1; i < G_N_ELEMENTS (grounds); i++)
    g_ptr_array_add (plays, g_strconcat ("footstep,ground=", grounds[i], NULL));
  return plays;
}

static Rig *
render_take (const gchar *play, guint rate, guint64 seed)
{
  g_autofree gchar *script =
      g_strconcat (play, ",at=" G_STRINGIFY (START_S) "; set,at=" G_STRINGIFY (RELEASE_S), NULL);
  g_autofree gchar *caps = g_strdup_printf ("rate=%u,channels=1", rate);
  Rig *rig = game_new (NULL, script, 0);

  /* The element's own fade would hide a cue that ended badly. */
  g_object_set (rig->src, "fade-out", 0.0, "seed", seed, NULL);
  rig_set_caps (rig, caps);
  return rig_run (rig);
}

/* (low + band s/q + high s^2) / (1 + s/q + s^2), by the bilinear transform. */
static void
filter (gdouble *samples, gsize frames, gdouble cycles_a_frame, gdouble q, const gdouble gains[3])
{
  gdouble k = tan (G_PI * cycles_a_frame), scale = 1 / (1 + k / q + k * k);
  gdouble low = gains[0] * k * k, band = gains[1] * k / q, high = gains[2];
  gdouble w1 = 0, w2 = 0;

  for (gsize i = 0; i < frames; i++) {
    gdouble w = (samples[i] - 2 * (k * k - 1) * w1 - (1 - k / q + k * k) * w2) * scale;

    samples[i] = (high + band + low) * w + 2 * (low - high) * w1 + (high - band + low) * w2;
    w2 = w1;
    w1 = w;
  }
}

/* The loudest window under ITU-R BS.1770's K-weighting, with the signal in two speakers. */
static gdouble
loudness_lufs (Signal signal)
{
  g_autofree gdouble *weighted = g_new (gdouble, signal.frames);
  gsize window = (gsize) (LOUDNESS_WINDOW_S * signal.rate);
  gdouble sum = 0, loudest = 0;

  for (gsize i = 0; i < signal.frames; i++)
    weighted[i] = signal_at (signal, i);
  filter (weighted, signal.frames, 1682.0 / signal.rate, 0.7072, (gdouble[]){1, 1.2587, 1.5849});
  filter (weighted, signal.frames, 38.14 / signal.rate, 0.5003, (gdouble[]){0, 0, 1.005});
  for (gsize i = 0; i < signal.frames; i++) {
    sum += weighted[i] * weighted[i];
    if (i >= window)
      sum -= weighted[i - window] * weighted[i - window];
    loudest = fmax (loudest, sum);
  }
  return -0.691 + 10 * log10 (2 * loudest / (gdouble) window);
}

static gdouble
loudness_of (const gchar *play)
{
  g_autoptr (Rig) rig = render_take (play, 48000, 0);

  return loudness_lufs (rig_signal (rig, 0));
}

/* The spectrum's centre of gravity on a scale of semitones, which noise has as well as a note. */
static gdouble
pitch_semitones (Signal signal)
{
  g_autoptr (Spectrum) spectrum = spectrum_new (signal, signal.rate / 25);
  gdouble moment = 0, power = 0;

  for (guint bin = 2; bin < spectrum->n_bins && bin * spectrum->bin_hz < 16000; bin++) {
    moment += spectrum->power[bin] * 12 * log2 (bin * spectrum->bin_hz / 440);
    power += spectrum->power[bin];
  }
  return moment / power;
}

/* Until all but a hundredth of the energy has come. */
static gdouble
length_s (Signal signal)
{
  gdouble tail = pow (signal_rms (signal), 2) * (gdouble) signal.frames / 100;
  gsize end = signal.frames;

  while (end > 0 && tail > 0)
    tail -= pow (signal_at (signal, --end), 2);
  return (gdouble) end / signal.rate - START_S;
}

#define assert_play_near(play, value, expected, tolerance) \
  G_STMT_START \
  { \
    gdouble value_ = (value), expected_ = (expected); \
    fail_unless (fabs (value_ - expected_) <= (tolerance), "%s: %s is %g, and not near %g", play, \
        #value, value_, expected_); \
  } \
  G_STMT_END

/* Each rate draws its own noise, so these differ as two takes of one sound do. */
static gboolean
is_noisy (const gchar *play)
{
  return g_regex_match_simple (
      "^(near_miss|lane|crash|swipe|land|footstep|splash|engine|hit|explosion|door|music_(drum|snare|hat))\\b",
      play, 0, 0);
}

typedef struct {
  gdouble pitch_semitones, length_s, loudness_lufs;
} Character;

static Character
mean_character (const gchar *play, guint rate)
{
  guint takes = is_noisy (play) ? 5 : 1;
  Character mean = {0};

  for (guint seed = 0; seed < takes; seed++) {
    g_autoptr (Rig) rig = render_take (play, rate, seed);
    Signal take = rig_signal (rig, 0);

    take.frames = MIN (take.frames, signal_end (take, 1e-4) + (gsize) (START_S * rate));
    mean.pitch_semitones += pitch_semitones (take) / takes;
    mean.length_s += length_s (take) / takes;
    mean.loudness_lufs += loudness_lufs (take) / takes;
  }
  return mean;
}

GST_START_TEST (test_pitch_length_and_loudness_agree_at_every_rate)
{
  const guint other_rates[] = {44100, 192000};
  g_autoptr (GPtrArray) plays = list_plays ();

  for (guint i = 0; i < plays->len; i++) {
    const gchar *play = plays->pdata[i];
    Character usual = mean_character (play, 48000);
    gboolean is_loose = is_noisy (play);

    for (guint j = 0; j < G_N_ELEMENTS (other_rates); j++) {
      Character other = mean_character (play, other_rates[j]);

      assert_play_near (play, other.pitch_semitones, usual.pitch_semitones, is_loose ? 2 : 0.4);
      assert_play_near (play, other.length_s / usual.length_s, 1, is_loose ? 0.07 : 0.025);
      assert_play_near (play, other.loudness_lufs, usual.loudness_lufs, is_loose ? 1 : 0.3);
    }
  }
}
GST_END_TEST;

static const guint edge_rates[] = {8000, 48000};

/* A filter that was unstable would reach the ceiling, or ring on. */
GST_START_TEST (test_each_rises_from_zero_keeps_off_the_ceiling_and_dies_away)
{
  g_autoptr (GPtrArray) plays = list_plays ();

  for (guint i = 0; i < plays->len; i++) {
    const gchar *play = plays->pdata[i];
    g_autoptr (Rig) rig = render_take (play, edge_rates[__i__], 0);
    Signal cue = rig_signal (rig, 0);
    gsize first = (gsize) lround (START_S * cue.rate), end = signal_end (cue, 0);

    fail_unless (isfinite (signal_rms (cue)), "%s is not finite", play);
    fail_unless (signal_onset (cue, 0) > first, "%s does not start at zero", play);
    assert_play_near (play, signal_peak (cue), 0.27, 0.24);
    assert_play_near (play, signal_at (cue, end - 1), 0, 1e-4);
    assert_play_near (play, (gdouble) cue.frames / cue.rate, 0, 5);
  }
}
GST_END_TEST;

GST_START_TEST (test_the_meter_reads_a_known_tone)
{
  g_autoptr (Rig) rig =
      game_render (PLAIN "cues: {a: {gain: 0.1, held: true, " STEADY_TONE "}}", "a", 1);

  assert_near (loudness_lufs (rig_signal (rig, 0)), -20, 0.1);
}
GST_END_TEST;

GST_START_TEST (test_effects_are_about_as_loud_as_the_coin)
{
  g_autoptr (GPtrArray) plays = list_plays ();
  gdouble coin_lufs = loudness_of ("coin");

  for (guint i = 0; i < plays->len; i++) {
    const gchar *play = plays->pdata[i];

    if (g_str_has_prefix (play, "music_"))
      assert_play_near (play, loudness_of (play), coin_lufs - 7, 2);
    else if (!g_strv_contains (arcade, play))
      assert_play_near (play, loudness_of (play), coin_lufs, 5);
  }
}
GST_END_TEST;

GST_START_TEST (test_every_ground_sounds_its_own_way_and_an_unknown_one_as_stone)
{
  const gchar *cue = __i__ == 0 ? "footstep" : "land";
  g_autofree gchar *unknown_play = g_strconcat (cue, ",ground=lava", NULL);
  g_autoptr (Rig) unknown = render_take (unknown_play, 8000, 0);

  for (guint i = 0; i < G_N_ELEMENTS (grounds); i++) {
    g_autofree gchar *play = g_strconcat (cue, ",ground=", grounds[i], NULL);
    g_autoptr (Rig) rig = render_take (play, 8000, 0);

    fail_unless (rig_same_bytes (rig, unknown) == g_str_equal (grounds[i], "stone"), "%s", play);
  }
}
GST_END_TEST;

GST_START_TEST (test_the_engine_fires_twice_a_turn)
{
  g_autoptr (Rig) rig = game_render (NULL, "engine,rpm=3000; update,at=1,cue=engine,rpm=6000", 3);

  assert_near (signal_strongest_hz (signal_slice (rig_signal (rig, 0), 0.4, 1), 20, 150), 100, 2);
  assert_near (signal_strongest_hz (signal_slice (rig_signal (rig, 0), 2, 3), 20, 300), 200, 4);
}
GST_END_TEST;

GST_START_TEST (test_the_score_is_silent_until_intensity_rises_and_after_it_falls)
{
  g_autoptr (Rig) rig = game_new (NULL, "set,at=10,intensity=1; set,at=14,intensity=0", 32);

  rig_set_caps (rig, "rate=8000");
  rig_run (rig);
  assert_near ((gdouble) signal_onset (rig_signal (rig, 0), 0) / 8000, 10.1, 0.1);
  assert_near ((gdouble) signal_end (rig_signal (rig, 0), 0) / 8000, 22, 8);
  for (guint i = 0; i < game_count (rig, "started"); i++)
    assert_near (game_find (rig, "started", i)->time, 12e9, 2e9);
}
GST_END_TEST;

GST_START_TEST (test_the_score_grows_with_intensity_and_stays_under_the_effects)
{
  const gchar *scripts[] = {"set,intensity=0.05", "set,intensity=0.3", "set,intensity=0.6",
      "set,intensity=1", "set,intensity=1000"};
  gdouble coin_lufs = loudness_of ("coin"), last_db = -70;

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++) {
    g_autoptr (Rig) rig = game_render (NULL, scripts[i], 10);
    Signal score = signal_slice (rig_signal (rig, 0), 4, 10);
    gdouble level_db = to_db (signal_rms (score));

    if (i + 1 < G_N_ELEMENTS (scripts))
      g_assert_cmpfloat (level_db, >, last_db + 2);
    g_assert_cmpfloat (loudness_lufs (score), <, coin_lufs - 1);
    last_db = level_db;
  }
  g_assert_cmpfloat (last_db, >, -36);
}
GST_END_TEST;

static const struct {
  const gchar *script;
  gdouble length_s, first_note_hz;
} sections[] = {
    {"set-section,name=title", 32 * 60.0 / 96, 369.99},
    {"set-section,name=play", 32 * 60.0 / 132, 587.33},
    {"set-section,name=danger", 16 * 60.0 / 152, 440},
    {"set-section,name=game_over", 12 * 60.0 / 84, 880},
};

GST_START_TEST (test_each_section_plays_its_tune_under_the_effects)
{
  g_autoptr (Rig) rig = game_render (NULL, sections[__i__].script, 0);
  Signal music = rig_signal (rig, 0);
  gdouble length_s = sections[__i__].length_s;

  assert_near (signal_strongest_hz (signal_slice (music, 0.05, 0.2), 340, 1000),
      sections[__i__].first_note_hz, 4);
  assert_near (loudness_lufs (music), loudness_of ("coin") - 3, 2);
  assert_near (to_db (signal_rms (signal_slice (music, length_s - 1, length_s))), -33, 4);
  g_assert_cmpfloat (to_db (signal_rms (signal_slice (music, length_s + 1, length_s + 2))), <, -50);
  g_assert_cmpuint (game_stat (rig, "dropped"), ==, 0);
}
GST_END_TEST;

static Suite *
cue_builtin_suite (void)
{
  Suite *suite = suite_create ("cue_builtin");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_pitch_length_and_loudness_agree_at_every_rate);
  tcase_add_loop_test (tests, test_each_rises_from_zero_keeps_off_the_ceiling_and_dies_away, 0,
      G_N_ELEMENTS (edge_rates));
  tcase_add_test (tests, test_the_meter_reads_a_known_tone);
  tcase_add_test (tests, test_effects_are_about_as_loud_as_the_coin);
  tcase_add_loop_test (
      tests, test_every_ground_sounds_its_own_way_and_an_unknown_one_as_stone, 0, 2);
  tcase_add_test (tests, test_the_engine_fires_twice_a_turn);
  tcase_add_test (tests, test_the_score_is_silent_until_intensity_rises_and_after_it_falls);
  tcase_add_test (tests, test_the_score_grows_with_intensity_and_stays_under_the_effects);
  tcase_add_loop_test (
      tests, test_each_section_plays_its_tune_under_the_effects, 0, G_N_ELEMENTS (sections));
  return suite;
}

GST_CHECK_MAIN (cue_builtin)
