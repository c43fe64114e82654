/* The pings and pongs, their schedule and their echo. */
#include <string.h>

#include "tests/dsp/hum/recording.h"

#define PING 0
#define PONG 1

/* With no hold to vary. */
#define BEEP \
  "bursts: {beep: {partials: [[1000, 1]], level: -10, attack: 0.02, hold: 0.05, release: 0.03, spread: 0}}"

static const Burst *
burst_at (const Recording *recording, guint index)
{
  g_assert_cmpuint (index, <, recording->bursts->len);
  return &g_array_index (recording->bursts, Burst, index);
}

/* Fires `count` bursts, `apart_s` apart, and returns them without the drone. */
static Recording *
fire (Setup setup, gint kind, guint count, gdouble apart_s)
{
  Recording *recording = recording_new (setup);
  g_autoptr (Recording) drone = recording_new (setup);

  recording_set (recording, "burst-rate=0");
  recording_set (drone, "burst-rate=0");
  for (guint i = 0; i < count; i++) {
    wopr_hum_fire_burst (recording->hum, BURST_NOW (kind));
    recording_run (recording, apart_s);
    recording_run (drone, apart_s);
  }
  recording_subtract (recording, drone);
  return recording;
}

/* Runs on, and keeps only the reports. */
static void
listen (Recording *recording, guint seconds)
{
  for (guint i = 0; i < seconds; i++) {
    g_array_set_size (recording->samples, 0);
    recording_run (recording, 1);
  }
}

static void
test_pings_and_pongs_have_their_partials (void)
{
  static const guint rates[] = {8000, 22050, 48000, 96000, 384000};
  static const struct {
    gdouble level_db, partials[6][2];
  } kinds[] = {
      [PING] = {-19, {{1188, 1}, {2376, 0.063}}},
      [PONG] = {-17, {{527, 1}, {822, 0.2}, {978, 0.158}, {1120, 0.2}, {1405, 0.141}}},
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (rates); i++) {
    gint kind = (gint) i % 2;
    g_autoptr (Recording) recording =
        fire ((Setup){.seed = i, .rate = rates[i / 2], .channels = 1}, kind, 1, 0.2);
    Signal held = signal_slice (
        recording_channel (recording, 0), 0.006, burst_at (recording, 0)->duration_s - 0.028);
    gdouble detune = signal_strongest_hz (held, 400, 3000) / kinds[kind].partials[0][0];

    g_assert_cmpstr (burst_at (recording, 0)->kind, ==, kind == PING ? "ping" : "pong");
    assert_near (detune, 1, 3.5 * 0.004);
    for (const gdouble (*partial)[2] = kinds[kind].partials; (*partial)[0] > 0; partial++)
      assert_near (to_db (signal_amplitude_at (held, (*partial)[0] * detune) / (*partial)[1]),
          -18 + kinds[kind].level_db, 0.1);
  }
}

static void
test_each_burst_has_its_own_detune_hold_and_pan (void)
{
  enum {
    COUNT = 300
  };
  g_autoptr (Recording) recording =
      fire ((Setup){.options = "echo=0", .rate = 8000}, PING, COUNT, 0.2);
  gfloat detunes[COUNT], holds[COUNT], angles[COUNT];

  for (guint i = 0; i < COUNT; i++) {
    Signal left = signal_slice (recording_channel (recording, 0), 0.2 * i + 0.008, 0.2 * i + 0.04);
    Signal right = signal_slice (recording_channel (recording, 1), 0.2 * i + 0.008, 0.2 * i + 0.04);

    detunes[i] =
        (gfloat) (signal_strongest_hz (signal_rms (left) > 0.005 ? left : right, 1000, 1400) /
                1188 -
            1);
    holds[i] = (gfloat) ((burst_at (recording, i)->duration_s - 0.015) / 0.072 - 1);
    angles[i] = (gfloat) (atan2 (signal_rms (right), signal_rms (left)) - G_PI_4);
    assert_near (to_db (hypot (signal_rms (left), signal_rms (right))), -18 - 19, 0.1);
  }
  assert_near (signal_rms ((Signal){detunes, COUNT, 1, 1}), 0.004, 0.0005);
  assert_near (signal_peak ((Signal){holds, COUNT, 1, 1}), 0.44, 0.01);
  assert_near (signal_rms ((Signal){angles, COUNT, 1, 1}), 0.45 * 0.6, 0.03);
}

static void
test_a_burst_is_flat_topped_with_raised_cosine_edges (void)
{
  g_autoptr (Recording) recording =
      fire ((Setup){.profile = BEEP, .options = "burst-level=4", .channels = 1}, 0, 1, 0.2);
  gdouble start_s = (gdouble) burst_at (recording, 0)->frame / recording->rate;

  assert_near (burst_at (recording, 0)->duration_s, 0.1, 1e-9);
  for (guint ms = 0; ms < 120; ms++) {
    gdouble middle_ms = ms + 0.5;
    gdouble envelope =
        pow (sin (G_PI_2 * CLAMP (MIN (middle_ms / 20, (100 - middle_ms) / 30), 0, 1)), 2);
    Signal cycle = signal_slice (
        recording_channel (recording, 0), start_s + ms / 1e3, start_s + (ms + 1) / 1e3);

    assert_near (signal_rms (cycle) * G_SQRT2 / wopr_db_to_gain (-18 - 10 + 4), envelope, 0.015);
  }
}

static void
test_a_fired_burst_sounds_within_five_milliseconds (void)
{
  static const guint rates[] = {8000, 44100, 48000, 384000};

  for (guint i = 0; i < 2 * G_N_ELEMENTS (rates); i++) {
    Setup setup = {.options = i % 2 ? "bursts=0" : "burst-rate=0", .rate = rates[i / 2]};
    g_autoptr (Recording) recording = recording_new (setup);
    g_autoptr (Recording) drone = recording_new (setup);
    guint fired_at = i % 2 ? 0 : 1025, soon = recording->rate / 200;

    recording_seek (recording, 1);
    recording_seek (drone, 1);
    recording_run_frames (recording, fired_at);
    wopr_hum_fire_burst (recording->hum, BURST_NOW (WOPR_HUM_ANY_BURST));
    recording_run_frames (recording, soon);
    recording_run_frames (drone, fired_at + soon);
    recording_subtract (recording, drone);
    g_assert_cmpuint (recording->bursts->len, ==, 1);
    assert_near (signal_onset (recording_channel (recording, 0), 1e-4),
        burst_at (recording, 0)->frame, soon / 5.0);
    g_assert_cmpuint (signal_onset (recording_channel (recording, 0), 1e-4), <, fired_at + soon);
  }
}

static void
assert_the_oldest_of_eight_fades (guint n_more)
{
  const Setup setup = {.profile =
                           "bursts: {a: &long {partials: [[500, 1]], hold: 5, attack: 0.01},\n"
                           "  b: {<<: *long, partials: [[900, 1]]}}",
      .options = "burst-rate=0 echo=0",
      .channels = 1};
  g_autoptr (Recording) recording = recording_new (setup);

  for (guint i = 0; i < 8; i++)
    wopr_hum_fire_burst (recording->hum, BURST_NOW (i > 0));
  recording_run (recording, 0.5);
  for (guint i = 0; i < n_more; i++)
    wopr_hum_fire_burst (recording->hum, BURST_NOW (1));
  recording_run (recording, 0.7);

  g_assert_cmpuint (recording->bursts->len, ==, 8 + n_more);
  assert_near (
      signal_band_db (signal_slice (recording_channel (recording, 0), 0.1, 0.5), 4096, 440, 560),
      -18 - 19 - 3, 0.2);
  g_assert_cmpfloat (
      signal_band_db (signal_slice (recording_channel (recording, 0), 0.7, 1.2), 4096, 440, 560), <,
      -70);
  g_assert_cmpfloat (signal_band_db (signal_slice (recording_channel (recording, 0), 0.45, 0.6),
                         512, 3000, INFINITY),
      <, -100);
}

static void
test_eight_overlap_and_one_more_fades_the_oldest (void)
{
  assert_the_oldest_of_eight_fades (1);
  assert_the_oldest_of_eight_fades (40);
}

static void
test_a_profile_without_bursts_ignores_firing (void)
{
  g_autoptr (Recording) recording =
      fire ((Setup){.profile = "bursts: {}"}, WOPR_HUM_ANY_BURST, 1, 0.5);

  recording_set (recording, "burst-rate=1200");
  g_assert_cmpfloat (signal_peak (recording_channel (recording, 0)), ==, 0);
  listen (recording, 2);
  g_assert_cmpuint (recording->bursts->len, ==, 0);
}

static void
test_bursts_come_at_their_rate (void)
{
  static const struct {
    const gchar *options;
    guint seconds, expected;
  } cases[] = {{"burst-rate=70", 823, 960}, {"burst-rate=600 burst-flurry=1", 128, 1280},
      {"burst-rate=1200 burst-flurry=10", 128, 2560}};

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Recording) recording =
        recording_new ((Setup){.options = cases[i].options, .rate = 8000});

    listen (recording, cases[i].seconds);
    assert_near (recording->bursts->len, cases[i].expected, 0.1 * cases[i].expected);
  }
}

static void
test_flurries_have_their_gaps_rests_sizes_and_kinds (void)
{
  g_autoptr (Recording) recording = recording_new ((Setup){.rate = 8000});
  gdouble n_rests = 0, n_gaps = 0, n_changes = 0, n_pings = 0;

  listen (recording, 2400);
  for (guint i = 1; i < recording->bursts->len; i++) {
    const Burst *burst = burst_at (recording, i), *before = burst_at (recording, i - 1);
    gdouble wait_s = (gdouble) (burst->frame - before->frame) / recording->rate / 1.346;

    /* An epoch's stretch is within about 8%. */
    if (wait_s < 0.7) {
      assert_near (wait_s, 0.25 + 0.014, 0.17 + 0.02);
      n_gaps++;
      n_changes += strcmp (burst->kind, before->kind) != 0;
    } else {
      assert_near (wait_s, 1.7 + 0.06, 0.7 + 0.14);
      n_rests++;
    }
    n_pings += strcmp (burst->kind, "ping") == 0;
  }
  assert_near ((n_gaps + n_rests) / n_rests, 3.75, 0.3);
  assert_near (n_pings / (n_gaps + n_rests), 2.0 / 3, 0.05);
  /* Either of two neighbours strays, and two weighted picks differ 4 times in 9. */
  assert_near (n_changes / n_gaps, (1 - 0.88 * 0.88) * 4 / 9, 0.025);
}

static void
test_long_flurries_keep_their_mean_and_end_at_32 (void)
{
  g_autoptr (Recording) recording =
      recording_new ((Setup){.options = "burst-rate=1200 burst-flurry=20 echo=0", .rate = 8000});
  const gdouble scale = 0.05 * 20 / (19 * 0.25 + 1.7);
  guint size = 1, longest = 0, n_flurries = 1;

  listen (recording, 256);
  for (guint i = 1; i < recording->bursts->len; i++) {
    gdouble wait_s =
        (gdouble) (burst_at (recording, i)->frame - burst_at (recording, i - 1)->frame) /
        recording->rate;
    gboolean is_rest = wait_s > 0.7 * scale;

    size = is_rest ? 1 : size + 1;
    n_flurries += is_rest;
    longest = MAX (longest, size);
  }
  g_assert_cmpuint (longest, ==, 32);
  assert_near ((gdouble) recording->bursts->len / n_flurries, 20, 2);
}

static void
test_the_first_burst_comes_within_one_rest (void)
{
  for (guint seed = 0; seed < 40; seed++) {
    g_autoptr (Recording) recording = record ((Setup){.seed = seed, .rate = 8000}, 2.4 * 1.346);

    g_assert_cmpuint (recording->bursts->len, >, 0);
  }
}

static void
test_the_rate_holds_while_rate_and_flurry_keep_changing (void)
{
  g_autoptr (Recording) recording =
      recording_new ((Setup){.options = "burst-rate=0", .rate = 8000});

  recording_seek (recording, G_GUINT64_CONSTANT (3600000) * recording->rate);
  listen (recording, 5);
  g_assert_cmpuint (recording->bursts->len, ==, 0);
  for (guint i = 0; i < 20000; i++) {
    recording->settings.burst_rate_per_minute = 600 + 500 * sin (i * 0.1);
    recording->settings.burst_flurry = 3 + sin (i * 0.013);
    wopr_hum_set (recording->hum, &recording->settings);
    g_array_set_size (recording->samples, 0);
    recording_run (recording, 0.01);
  }
  assert_near (recording->bursts->len, 2000, 250);
}

static gdouble
centre_of_energy_s (Signal signal)
{
  gdouble moment = 0;

  for (gsize i = 0; i < signal.frames; i++)
    moment += (gdouble) i * pow (signal_at (signal, i), 2);
  return moment / pow (signal_rms (signal), 2) / (gdouble) signal.frames / signal.rate;
}

static void
assert_repeat (Signal signal, gdouble delay_s, gdouble level_db, gdouble tolerance)
{
  Signal dry = signal_slice (signal, 0, 0.15),
         repeat = signal_slice (signal, delay_s, delay_s + 0.15);

  assert_near (centre_of_energy_s (repeat), centre_of_energy_s (dry), tolerance / 100);
  assert_near (to_db (signal_rms (repeat) / signal_rms (dry)), level_db, tolerance);
}

static void
test_the_echo_has_its_delays_and_level (void)
{
  g_autoptr (Recording) stereo = fire ((Setup){.profile = BEEP, .rate = 44100}, 0, 1, 1);
  g_autoptr (Recording) mono =
      fire ((Setup){.profile = BEEP, .options = "echo-delay-left=4 echo-level=-3", .channels = 1},
          0, 1, 4.2);
  g_autoptr (Recording) off = fire ((Setup){.profile = BEEP, .options = "echo=0"}, 0, 1, 1);

  assert_repeat (recording_channel (stereo, 0), 0.205, -7, 0.01);
  assert_repeat (recording_channel (stereo, 1), 0.232, -7, 0.01);
  assert_repeat (recording_channel (mono, 0), 4, -3, 0.01);
  g_assert_cmpfloat (signal_peak (signal_slice (recording_channel (off, 0), 0.11, 1)), ==, 0);
}

static void
test_later_repeats_are_fed_back_and_damped (void)
{
  g_autoptr (Recording) recording =
      fire ((Setup){.profile = BEEP, .options = "echo-feedback=0.8 echo-damping=700"}, 0, 1, 1);
  gdouble loss_db = to_db (0.8 / hypot (1, 1000 / 700.0));

  assert_repeat (recording_channel (recording, 0), 0.205, -7, 0.01);
  assert_repeat (recording_channel (recording, 0), 0.41, -7 + loss_db, 0.3);
  assert_repeat (recording_channel (recording, 0), 0.615, -7 + 2 * loss_db, 0.6);
}

static void
test_high_bursts_have_no_images (void)
{
  g_autoptr (Recording) recording =
      fire ((Setup){.profile = "bursts: {high: {partials: [[9000, 1]], hold: 1}}", .channels = 1},
          0, 1, 0.2);
  Signal held = signal_slice (recording_channel (recording, 0), 0.02, 0.2);

  assert_near (signal_band_db (held, 4096, 8700, 9300), -18 - 19 - 3.01, 0.02);
  g_assert_cmpfloat (signal_band_db (held, 4096, 0, 8700), <, -120);
  g_assert_cmpfloat (signal_band_db (held, 4096, 9300, INFINITY), <, -120);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/hum/bursts/pings-and-pongs-have-their-partials", test_pings_and_pongs_have_their_partials);
  g_test_add_func ("/hum/bursts/each-burst-has-its-own-detune-hold-and-pan",
      test_each_burst_has_its_own_detune_hold_and_pan);
  g_test_add_func ("/hum/bursts/a-burst-is-flat-topped-with-raised-cosine-edges",
      test_a_burst_is_flat_topped_with_raised_cosine_edges);
  g_test_add_func ("/hum/bursts/a-fired-burst-sounds-within-five-milliseconds",
      test_a_fired_burst_sounds_within_five_milliseconds);
  g_test_add_func ("/hum/bursts/eight-overlap-and-one-more-fades-the-oldest",
      test_eight_overlap_and_one_more_fades_the_oldest);
  g_test_add_func ("/hum/bursts/a-profile-without-bursts-ignores-firing",
      test_a_profile_without_bursts_ignores_firing);
  g_test_add_func ("/hum/bursts/bursts-come-at-their-rate", test_bursts_come_at_their_rate);
  g_test_add_func ("/hum/bursts/flurries-have-their-gaps-rests-sizes-and-kinds",
      test_flurries_have_their_gaps_rests_sizes_and_kinds);
  g_test_add_func ("/hum/bursts/long-flurries-keep-their-mean-and-end-at-32",
      test_long_flurries_keep_their_mean_and_end_at_32);
  g_test_add_func ("/hum/bursts/the-first-burst-comes-within-one-rest",
      test_the_first_burst_comes_within_one_rest);
  g_test_add_func ("/hum/bursts/the-rate-holds-while-rate-and-flurry-keep-changing",
      test_the_rate_holds_while_rate_and_flurry_keep_changing);
  g_test_add_func (
      "/hum/bursts/the-echo-has-its-delays-and-level", test_the_echo_has_its_delays_and_level);
  g_test_add_func ("/hum/bursts/later-repeats-are-fed-back-and-damped",
      test_later_repeats_are_fed_back_and_damped);
  g_test_add_func ("/hum/bursts/high-bursts-have-no-images", test_high_bursts_have_no_images);
  return g_test_run ();
}
