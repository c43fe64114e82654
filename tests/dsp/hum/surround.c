/* The hum on more than two speakers, and bursts that are placed. */
#include "tests/dsp/hum/recording.h"

#define LFE 3
#define BEEP "{base: none, bursts: {a: {partials: [[900, 1]], level: 0}}}"

static const WoprLayout five_one = {6,
    {{.azimuth_deg = -30}, {.azimuth_deg = 30}, {.azimuth_deg = 0}, {.is_lfe = TRUE},
        {.azimuth_deg = -110}, {.azimuth_deg = 110}}};

static void
test_each_speaker_hears_the_machine_at_its_level (void)
{
  g_autoptr (Recording) mono = record ((Setup){EVERY_PART, "bursts=0", .channels = 1}, 5);
  WoprLayout layouts[] = {five_one, wopr_layout_ring (3), wopr_layout_ring (WOPR_MAX_CHANNELS)};

  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++) {
    g_autoptr (Recording) recording =
        record ((Setup){EVERY_PART, "bursts=0", .layout = &layouts[i]}, 5);

    for (guint c = 0; c < recording->channels; c++) {
      Signal signal = recording_channel (recording, c);

      if (layouts[i].speakers[c].is_lfe)
        g_assert_cmpfloat (signal_peak (signal), ==, 0);
      else
        assert_near (
            to_db (signal_rms (signal) / signal_rms (recording_channel (mono, 0))), 0, 0.3);
    }
  }
}

static void
test_speakers_differ_more_as_the_width_rises (void)
{
  gdouble last[6][6];

  for (guint step = 0; step <= 4; step++) {
    g_autofree gchar *options = g_strdup_printf ("width=%g burst-rate=300", step / 4.0);
    g_autoptr (Recording) recording = record ((Setup){.options = options, .layout = &five_one}, 3);

    for (guint pair = 0; pair < 36; pair++) {
      guint a = pair / 6, b = pair % 6;
      Signal first = recording_channel (recording, a), second = recording_channel (recording, b);

      if (a >= b || a == LFE || b == LFE)
        continue;
      if (step == 0)
        g_assert_cmpfloat (signal_max_difference (first, second), ==, 0);
      else
        g_assert_cmpfloat (signal_correlation (first, second), <, last[a][b]);
      last[a][b] = signal_correlation (first, second);
    }
  }
}

static Recording *
record_burst (const WoprLayout *layout, guint64 seed, WoprHumBurstRequest request)
{
  Recording *recording = recording_new ((Setup){BEEP, "bursts=0", seed, .layout = layout});

  wopr_hum_fire_burst (recording->hum, request);
  recording_run (recording, 0.5);
  return recording;
}

/* With a peak of 1 in each channel at the centre of stereo. */
static void
assert_gains (const WoprLayout *layout, WoprHumBurstRequest request, const gdouble *gains)
{
  g_autoptr (Recording) recording = record_burst (layout, 0, request);

  for (guint c = 0; c < layout->n_channels; c++)
    assert_near (
        signal_peak (recording_channel (recording, c)) / wopr_db_to_gain (-18), gains[c], 0.005);
}

static void
test_a_burst_comes_from_its_angle_or_pan_at_its_gain (void)
{
  WoprLayout mono = wopr_layout_ring (1), stereo = wopr_layout_ring (2),
             ring = wopr_layout_ring (4);

  assert_gains (
      &five_one, (WoprHumBurstRequest){0, 0, 1, NAN, 110}, (gdouble[]){0, 0, 0, 0, 0, G_SQRT2});
  assert_gains (&five_one, (WoprHumBurstRequest){0, 0, 1, NAN, 540}, (gdouble[]){0, 0, 0, 0, 1, 1});
  assert_gains (
      &five_one, (WoprHumBurstRequest){0, 0, 0.5, NAN, -70}, (gdouble[]){0.5, 0, 0, 0, 0.5, 0});
  assert_gains (
      &five_one, (WoprHumBurstRequest){0, 0, 1, -1, NAN}, (gdouble[]){G_SQRT2, 0, 0, 0, 0, 0});
  assert_gains (
      &five_one, (WoprHumBurstRequest){0, 0, 1, 0, NAN}, (gdouble[]){0, 0, G_SQRT2, 0, 0, 0});
  assert_gains (&ring, (WoprHumBurstRequest){0, 0, 1, NAN, 90}, (gdouble[]){0, 1, 1, 0});
  assert_gains (&stereo, (WoprHumBurstRequest){0, 0, 1, 1, NAN}, (gdouble[]){0, G_SQRT2});
  assert_gains (&stereo, (WoprHumBurstRequest){0, 0, 1, NAN, -90}, (gdouble[]){G_SQRT2, 0});
  assert_gains (&stereo, (WoprHumBurstRequest){0, 0, 2, NAN, 180}, (gdouble[]){2, 2});
  assert_gains (&mono, (WoprHumBurstRequest){0, 0, 1, NAN, 90}, (gdouble[]){1});
}

static void
test_any_other_burst_has_one_direction (void)
{
  WoprLayout ring = wopr_layout_ring (8);
  guint ever_heard = 0;

  for (guint seed = 0; seed < 40; seed++) {
    g_autoptr (Recording) recording = record_burst (&ring, seed, BURST_NOW (0));
    guint heard = 0;

    for (guint c = 0; c < 8; c++)
      heard |= (signal_peak (recording_channel (recording, c)) > 0) << c;
    g_assert_true (heard == 0x81 || heard == 3U << g_bit_nth_lsf (heard, -1));
    ever_heard |= heard;
  }
  g_assert_cmphex (ever_heard, ==, 0xff);
}

static void
test_a_burst_starts_at_its_frame (void)
{
  g_autoptr (Recording) recording = recording_new ((Setup){BEEP, .options = "bursts=0 echo=0"});

  wopr_hum_fire_burst (recording->hum, (WoprHumBurstRequest){0, 30001, 1, 0, NAN});
  wopr_hum_fire_burst (recording->hum, (WoprHumBurstRequest){0, 10001, 1, 0, NAN});
  recording_run (recording, 1);
  g_assert_cmpuint (recording->bursts->len, ==, 2);
  /* To a frame of the bursts' domain, which runs at a quarter of the rate. */
  g_assert_cmpuint (g_array_index (recording->bursts, Burst, 0).frame, ==, 10004);
  g_assert_cmpuint (g_array_index (recording->bursts, Burst, 1).frame, ==, 30004);
  assert_near (signal_onset (recording_channel (recording, 0), 1e-4), 10004, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/surround/each-speaker-hears-the-machine-at-its-level",
      test_each_speaker_hears_the_machine_at_its_level);
  g_test_add_func ("/hum/surround/speakers-differ-more-as-the-width-rises",
      test_speakers_differ_more_as_the_width_rises);
  g_test_add_func ("/hum/surround/a-burst-comes-from-its-angle-or-pan-at-its-gain",
      test_a_burst_comes_from_its_angle_or_pan_at_its_gain);
  g_test_add_func (
      "/hum/surround/any-other-burst-has-one-direction", test_any_other_burst_has_one_direction);
  g_test_add_func ("/hum/surround/a-burst-starts-at-its-frame", test_a_burst_starts_at_its_frame);
  return g_test_run ();
}
