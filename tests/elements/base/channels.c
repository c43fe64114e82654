/* Any number of channels, with a mask or none. */
#include "tests/elements/base/subjects.h"

#define MASK(bits) "channel-mask=(bitmask)" #bits
#define LEFT_COIN "gamecuesrc is-live=false script=\"coin,pan=-0.5\" duration=0.1"

static Rig *
render (const gchar *source, const gchar *caps)
{
  Rig *rig = rig_new ("%s", source);

  rig_set_caps (rig, caps);
  return rig_run (rig);
}

static guint64
mask_of (Rig *rig)
{
  guint64 mask = 0;

  gst_audio_channel_positions_to_mask (rig->info.position, rig->info.channels, TRUE, &mask);
  return mask;
}

GST_START_TEST (caps_settle_on_the_fewest_channels_and_their_usual_mask)
{
  static const struct {
    const gchar *offer;
    gint channels;
    guint64 mask;
  } cases[] = {
      {"channels=6", 6, 0x3f},
      {"channels=8", 8, 0xc3f},
      {"channels=12", 12, 0},
      {"channels=[4,16]", 4, 0x33},
      {"channels=6," MASK (0), 6, 0},
      {MASK (0xc0f), 6, 0xc0f},
      {"channels=1," MASK (0x3f) "; audio/x-raw,channels=6," MASK (0x3f), 6, 0x3f},
      {"channels=6," MASK (0x3) "; audio/x-raw,channels=6", 6, 0x3f},
      {"channels=6; audio/x-raw,channels=2", 2, 0x3},
      {"channels=3; audio/x-raw,channels=1", 1, 0},
      {"channels=6,format=F32LE; audio/x-raw,channels=2,format=S16LE,rate=8000", 2, 0x3},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=0.02");

    rig_set_caps (rig, cases[i].offer);
    g_assert_cmpint (rig_run (rig)->info.channels, ==, cases[i].channels);
    g_assert_cmphex (mask_of (rig), ==, cases[i].mask);
  }
}
GST_END_TEST

static gint
count_channels_before_converter (const Subject *subject, const gchar *caps)
{
  g_autoptr (Rig) rig = rig_new ("%s duration=0.02", subject->sounding);
  GstElement *converter = gst_element_factory_make ("audioconvert", NULL);

  gst_element_unlink (rig->src, rig->filter);
  gst_bin_add (GST_BIN (rig->pipeline), converter);
  fail_unless (gst_element_link_many (rig->src, converter, rig->filter, NULL));
  rig_set_caps (rig, caps);
  return rig_run (rig)->info.channels;
}

GST_START_TEST (a_converter_gets_stereo_if_it_can_use_that)
{
  g_assert_cmpint (count_channels_before_converter (SUBJECT, "channels=6," MASK (0x3f)), ==, 2);
  g_assert_cmpint (count_channels_before_converter (SUBJECT, "channels=8"), ==, 2);
  g_assert_cmpint (count_channels_before_converter (SUBJECT, "channels=6," MASK (0)), ==, 6);
  g_assert_cmpint (count_channels_before_converter (SUBJECT, MASK (0x3f)), ==, 6);
}
GST_END_TEST

GST_START_TEST (a_mask_that_does_not_fit_is_refused)
{
  static const gchar *const offers[] = {
      "channels=6," MASK (0x3), "channels=3," MASK (0x3f), "channels=3," MASK (0x10000003)};

  for (guint i = 0; i < G_N_ELEMENTS (offers); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=0.02");

    rig_set_caps (rig, offers[i]);

    g_autofree gchar *error = rig_run_to_error (rig);

    fail_unless (strstr (error, "channel-mask") != NULL, "%s", error);
  }
}
GST_END_TEST

GST_START_TEST (caps_past_the_limits_are_not_accepted)
{
  static const gchar *const cases[][2] = {
      {"channels=16", "channels=17"}, {"rate=8000", "rate=7999"}, {"rate=384000", "rate=384001"}};
  g_autoptr (Rig) rig = sounding_rig ("duration=0.02");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->src, "src");
  g_autoptr (GstCaps) offered = gst_pad_query_caps (pad, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint is_past = 0; is_past < 2; is_past++) {
      g_autofree gchar *text = g_strconcat ("audio/x-raw,", cases[i][is_past], NULL);
      g_autoptr (GstCaps) caps = gst_caps_from_string (text);

      fail_unless (gst_caps_can_intersect (offered, caps) == !is_past, "%s", text);
    }
}
GST_END_TEST

GST_START_TEST (one_or_two_channels_sound_the_same_whatever_the_mask)
{
  static const gchar *const cases[][2] = {{"channels=1", "channels=1," MASK (0x8)},
      {"channels=2", "channels=2," MASK (0)}, {"channels=2", "channels=2," MASK (0xc)},
      {"channels=2", "channels=2," MASK (0x30)}};
  g_autofree gchar *source = g_strconcat (SUBJECT->sounding, " duration=0.1", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) plain = render (source, cases[i][0]);
    g_autoptr (Rig) masked = render (source, cases[i][1]);
    g_autoptr (Rig) changed = rig_new ("%s", source);

    rig_set_caps (changed, cases[i][0]);
    rig_set_caps_at (changed, 0.05, cases[i][1]);
    fail_unless (rig_same_bytes (masked, plain));
    fail_unless (rig_same_bytes (rig_run (changed), plain));
  }
}
GST_END_TEST

GST_START_TEST (cues_play_across_the_front_pair)
{
  static const struct {
    const gchar *caps;
    gint left, right;
  } cases[] = {
      {MASK (0x3f), 0, 1}, {MASK (0xff), 0, 1},   /* with a narrower pair too */
      {"channels=16", 0, 1}, {MASK (0x3c), 2, 3}, /* centre, LFE and the rear pair */
      {MASK (0x1a), 2, 0},                        /* front right, LFE and rear left */
  };
  g_autoptr (Rig) stereo = render (LEFT_COIN, "channels=2");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = render (LEFT_COIN, cases[i].caps);

    for (gint c = 0; c < rig->info.channels; c++)
      if (c == cases[i].left || c == cases[i].right)
        assert_near (
            signal_max_difference (rig_signal (rig, c), rig_signal (stereo, c == cases[i].right)),
            0, 1e-5);
      else
        g_assert_cmpfloat (signal_peak (rig_signal (rig, c)), ==, 0);
  }
}
GST_END_TEST

GST_START_TEST (a_lone_speaker_beside_lfe_plays_the_cues_in_mono)
{
  g_autoptr (Rig) mono = render (LEFT_COIN, "channels=1");
  g_autoptr (Rig) rig = render (LEFT_COIN, MASK (0x308));

  g_assert_cmpfloat (signal_peak (rig_signal (rig, 0)), ==, 0);
  assert_near (signal_max_difference (rig_signal (rig, 1), rig_signal (mono, 0)), 0, 1e-5);
  g_assert_cmpfloat (signal_peak (rig_signal (rig, 2)), ==, 0);
}
GST_END_TEST

/* The sound after each change is what that layout would have had from the start. */
GST_START_TEST (the_channels_or_only_the_mask_change_while_playing)
{
  static const gchar *const changes[][2] = {{"channels=2", MASK (0x3f)},
      {MASK (0xc3f), "channels=1"}, {MASK (0x33), MASK (0x3c)},
      {MASK (0x3f), "channels=6," MASK (0)}};
  g_autofree gchar *source = g_strconcat (SUBJECT->sounding, " duration=0.4", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (Rig) straight = render (source, changes[i][1]);
    g_autoptr (Rig) rig = rig_new ("%s", source);
    const gsize count = 4800 * straight->info.channels;

    rig_set_caps (rig, changes[i][0]);
    rig_set_caps_at (rig, 0.1, changes[i][1]);
    rig_assert_unbroken (rig_run (rig));
    g_assert_cmphex (mask_of (rig), ==, mask_of (straight));

    const gfloat *end = (gconstpointer) (rig->bytes->data + rig->bytes->len);
    const gfloat *straight_end = (gconstpointer) (straight->bytes->data + straight->bytes->len);

    assert_near (signal_max_difference ((Signal){end - count, count, 1, 48000},
                     (Signal){straight_end - count, count, 1, 48000}),
        0, 1e-4);
  }
}
GST_END_TEST

static Suite *
channels_suite (void)
{
  Suite *suite = suite_create ("channels");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, caps_settle_on_the_fewest_channels_and_their_usual_mask);
  add_for_each_subject (tcase, a_converter_gets_stereo_if_it_can_use_that);
  add_for_each_subject (tcase, a_mask_that_does_not_fit_is_refused);
  add_for_each_subject (tcase, caps_past_the_limits_are_not_accepted);
  add_for_each_subject (tcase, one_or_two_channels_sound_the_same_whatever_the_mask);
  tcase_add_test (tcase, cues_play_across_the_front_pair);
  tcase_add_test (tcase, a_lone_speaker_beside_lfe_plays_the_cues_in_mono);
  add_for_each_subject (tcase, the_channels_or_only_the_mask_change_while_playing);
  return suite;
}

GST_CHECK_MAIN (channels)
