/* The hum is a function of the frame number. */
#include "tests/dsp/hum/recording.h"

#define HOUR_1000_S G_GUINT64_CONSTANT (3600000)
#define CLOCK_S G_GUINT64_CONSTANT (4000000000)

/* Seeks to points within a straight render, which itself starts at `from_s`. */
static void
assert_seeks_match (Setup setup, guint64 from_s, gdouble length_s)
{
  g_autoptr (Recording) straight = recording_new (setup);
  g_autoptr (Recording) recording = recording_new (setup);
  guint64 first = from_s * recording->rate;

  recording_seek (straight, first);
  recording_run (straight, length_s + 1);
  g_assert_cmpuint (straight->bursts->len, >, 0);
  for (guint i = 8; i-- > 0;) {
    gsize offset = (gsize) (length_s * recording->rate * i * i / 49) + i % 3;
    guint n_bursts = 0;

    recording_seek (recording, first + offset);
    recording_run (recording, 0.9);
    g_assert_cmpfloat (recording_difference (recording, straight, offset), <, 1e-5);

    for (guint b = 0; b < straight->bursts->len; b++) {
      const Burst *burst = &g_array_index (straight->bursts, Burst, b);

      if (burst->frame >= first + offset && burst->frame < recording->position) {
        g_assert_cmpuint (n_bursts, <, recording->bursts->len);
        g_assert_cmpmem (burst, sizeof *burst, &g_array_index (recording->bursts, Burst, n_bursts),
            sizeof *burst);
        n_bursts++;
      }
    }
    g_assert_cmpuint (recording->bursts->len, ==, n_bursts);
  }
}

static void
test_a_seek_equals_a_slice_at_every_rate (void)
{
  static const guint rates[] = {8000, 22050, 44100, 48000, 384000};

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
    assert_seeks_match (
        (Setup){.options = "level=0 hiss=1 hiss-level=0 rumble-level=0 burst-rate=200",
            .seed = i,
            .rate = rates[i],
            .channels = 1 + i % 3},
        0, 8);
}

static void
test_a_seek_equals_a_slice_with_long_echoes (void)
{
  assert_seeks_match (
      (Setup){
          .options =
              "burst-level=20 echo-feedback=0.9 echo-damping=20000 echo-delay-left=0.1 echo-delay-right=0.005",
          .rate = 8000},
      0, 60);
  assert_seeks_match (
      (Setup){.options = "echo-feedback=0.05 echo-delay-left=4 echo-damping=20", .rate = 8000}, 0,
      60);
}

static void
test_a_seek_equals_a_slice_across_epochs_of_crowded_bursts (void)
{
  assert_seeks_match ((Setup){.profile = "bursts: {ping: {hold: 0.8}, pong: {}}",
                          .options = "burst-rate=1200 burst-flurry=1.7",
                          .rate = 8000},
      0, 50);
}

static void
test_a_seek_equals_a_slice_of_high_time_varying_partials (void)
{
  const Setup setup = {
      .profile = "partials: [[50, 1], [7000.1, 1], [15000.7, 1]]\nrumble: {highpass: 5}",
      .options =
          "drift=0.05 voice-drift=0.05 drift-time=0.1 shimmer=6 shimmer-time=0.1 rumble-level=0"};

  assert_seeks_match (setup, 0, 5);
  assert_seeks_match (setup, HOUR_1000_S, 5);
}

static void
test_a_seek_equals_a_slice_with_noise_pulses_and_gusts (void)
{
  static const guint rates[] = {8000, 44100, 48000, 192000};

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
    assert_seeks_match (
        (Setup){EVERY_PART, "level=-6 burst-rate=200", i, rates[i], .channels = 3 - i % 3}, 0, 4);
}

/* As when a hum counts its frames from a network clock. */
static void
test_a_seek_equals_a_slice_at_any_speed_and_after_a_century (void)
{
  static const gchar *const options[] = {"level=-6 burst-rate=200", "burst-rate=200 speed=0.37",
      "level=-6 burst-rate=200 speed=1.01", "level=0 speed=2", "level=-6 burst-rate=200 speed=4"};

  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    assert_seeks_match ((Setup){EVERY_PART, .options = options[i]}, 0, 3);
    assert_seeks_match ((Setup){i % 2 ? EVERY_PART : NULL, .options = options[i]}, CLOCK_S, 3);
  }
  assert_seeks_match ((Setup){EVERY_PART, .options = options[0]}, CLOCK_S, 3);
  assert_seeks_match (
      (Setup){.options = "burst-rate=1200 burst-flurry=1.1", .rate = 8000}, CLOCK_S, 200);
}

static void
test_a_seek_equals_the_end_of_an_hour (void)
{
  g_autoptr (Recording) straight = recording_new ((Setup){.rate = 8000});
  g_autoptr (Recording) recording = recording_new ((Setup){.rate = 8000});

  for (guint i = 0; i < 720; i++) {
    g_array_set_size (straight->samples, 0);
    recording_run (straight, 5);
  }
  recording_seek (recording, G_GUINT64_CONSTANT (3595) * recording->rate);
  recording_run (recording, 5);
  g_assert_cmpfloat (recording_difference (recording, straight, 0), <, 1e-5);
}

/* Were a seek to render its way there, this would run for an hour. */
static void
test_hour_1000_is_in_tune (void)
{
  g_autoptr (Recording) recording =
      recording_new ((Setup){.options = "drift=0 voice-drift=0 shimmer=0 bursts=0"});

  recording_seek (recording, HOUR_1000_S * recording->rate);
  recording_run (recording, 10);
  assert_near (signal_strongest_hz (signal_thinned (recording_channel (recording, 0), 48), 20, 300),
      124.942, 0.01);
  assert_near (to_db (signal_rms (recording_channel (recording, 0))), -18, 0.1);
  g_assert_cmpfloat (
      signal_band_db (recording_channel (recording, 0), 8192, 700, INFINITY), <, -100);
  assert_seeks_match ((Setup){.options = "hiss=1"}, HOUR_1000_S, 10);
}

static void
test_a_burst_is_reported_only_from_its_first_frame_back (void)
{
  g_autoptr (Recording) recording = record ((Setup){0}, 4);
  guint64 frame = g_array_index (recording->bursts, Burst, 0).frame;

  recording_seek (recording, frame);
  recording_run_frames (recording, 1);
  g_assert_cmpuint (recording->bursts->len, ==, 1);
  recording_seek (recording, frame + 1);
  recording_run (recording, 0.05);
  g_assert_cmpuint (recording->bursts->len, ==, 0);
}

static void
test_a_seek_forgets_changes_and_fired_bursts (void)
{
  const gchar *changed =
      "drift=0.01 drift-time=1 shimmer-time=1 burst-rate=200 burst-flurry=2 level=-9";
  g_autoptr (Recording) fresh = record ((Setup){.options = changed}, 4);
  g_autoptr (Recording) recording = record ((Setup){0}, 1);

  recording_set (recording, "drift=0.03 drift-time=9 burst-rate=900 hiss=1");
  wopr_hum_fire_burst (recording->hum, BURST_NOW (0));
  recording_run (recording, 1);
  wopr_hum_fire_burst (recording->hum, BURST_NOW (0));
  recording_seek (recording, 0);
  recording_set (recording, "hiss=0");
  recording_set (recording, changed);
  recording_run (recording, 4);
  g_assert_cmpfloat (recording_difference (recording, fresh, 0), ==, 0);
}

static void
test_a_prepared_hum_starts_anywhere_as_a_seek_would (void)
{
  static const gint offsets[] = {0, 1, 127, 128, 5000, 24000, 24001, -1};
  const Setup setup = {.options = "hiss=1 burst-rate=1200"};
  const guint64 prepared_at = 480077;

  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++) {
    g_autoptr (Recording) expected = recording_new (setup);
    g_autoptr (Recording) recording = recording_new (setup);

    wopr_hum_prepare (recording->hum, prepared_at);
    recording_seek (recording, prepared_at + offsets[i]);
    recording_seek (expected, prepared_at + offsets[i]);
    recording_run (recording, 0.5);
    recording_run (expected, 0.5);
    g_assert_cmpfloat (recording_difference (recording, expected, 0), <, 1e-5);
    g_assert_cmpuint (recording->bursts->len, >, 0);
    g_assert_cmpmem (recording->bursts->data, recording->bursts->len * sizeof (Burst),
        expected->bursts->data, expected->bursts->len * sizeof (Burst));
  }
}

/* A hum that ran up again would be at the new level from its first frame. */
static void
test_a_prepared_hum_does_not_run_up_again (void)
{
  g_autoptr (Recording) recording = recording_new ((Setup){0});

  wopr_hum_prepare (recording->hum, 48000);
  recording_seek (recording, 50000);
  recording_set (recording, "level=-120");
  recording_run (recording, 0.01);
  g_assert_cmpfloat (to_db (signal_rms (recording_channel (recording, 0))), >, -40);
}

/* A hum that ran up again would have no bursts from before the change left in its echo. */
static void
test_preparing_again_catches_up (void)
{
  const Setup setup = {.options = "burst-rate=1200 echo-feedback=0.9"};
  g_autoptr (Recording) expected = recording_new (setup);
  g_autoptr (Recording) recording = recording_new (setup);

  recording_seek (expected, 480000);
  recording_run_frames (expected, 1);
  recording_set (expected, "bursts=0");
  recording_run_frames (expected, 47999 + 4800);

  wopr_hum_prepare (recording->hum, 480001);
  recording_set (recording, "bursts=0");
  wopr_hum_prepare (recording->hum, 528000);
  recording_seek (recording, 528000);
  recording_run_frames (recording, 4800);
  g_assert_cmpfloat (recording_difference (recording, expected, 48000), <, 1e-5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/hum/seek/a-seek-equals-a-slice-at-every-rate", test_a_seek_equals_a_slice_at_every_rate);
  g_test_add_func ("/hum/seek/a-seek-equals-a-slice-with-long-echoes",
      test_a_seek_equals_a_slice_with_long_echoes);
  g_test_add_func ("/hum/seek/a-seek-equals-a-slice-across-epochs-of-crowded-bursts",
      test_a_seek_equals_a_slice_across_epochs_of_crowded_bursts);
  g_test_add_func ("/hum/seek/a-seek-equals-a-slice-of-high-time-varying-partials",
      test_a_seek_equals_a_slice_of_high_time_varying_partials);
  g_test_add_func (
      "/hum/seek/a-seek-equals-the-end-of-an-hour", test_a_seek_equals_the_end_of_an_hour);
  g_test_add_func ("/hum/seek/hour-1000-is-in-tune", test_hour_1000_is_in_tune);
  g_test_add_func ("/hum/seek/a-burst-is-reported-only-from-its-first-frame-back",
      test_a_burst_is_reported_only_from_its_first_frame_back);
  g_test_add_func ("/hum/seek/a-seek-forgets-changes-and-fired-bursts",
      test_a_seek_forgets_changes_and_fired_bursts);
  g_test_add_func ("/hum/seek/a-prepared-hum-starts-anywhere-as-a-seek-would",
      test_a_prepared_hum_starts_anywhere_as_a_seek_would);
  g_test_add_func (
      "/hum/seek/a-prepared-hum-does-not-run-up-again", test_a_prepared_hum_does_not_run_up_again);
  g_test_add_func ("/hum/seek/preparing-again-catches-up", test_preparing_again_catches_up);
  g_test_add_func ("/hum/seek/equals-a-slice-with-noise-pulses-and-gusts",
      test_a_seek_equals_a_slice_with_noise_pulses_and_gusts);
  g_test_add_func ("/hum/seek/equals-a-slice-at-any-speed-and-after-a-century",
      test_a_seek_equals_a_slice_at_any_speed_and_after_a_century);
  return g_test_run ();
}
