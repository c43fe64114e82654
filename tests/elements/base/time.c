/* Timestamps, duration, fades, controllers, and sound that is the same every time. */
#include "tests/elements/base/subjects.h"

GST_START_TEST (properties_start_at_their_stated_defaults)
{
  g_autoptr (Rig) rig = rig_new ("%s", SUBJECT->factory);
  guint count;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (rig->src), &count);
  gboolean is_live;
  gdouble fade_in_s;

  g_object_get (rig->src, "is-live", &is_live, "fade-in", &fade_in_s, NULL);
  g_assert_cmpint (is_live, ==, SUBJECT->is_live);
  g_assert_cmpfloat (fade_in_s, ==, SUBJECT->fade_in_s);

  for (guint i = 0; i < count; i++) {
    g_auto (GValue) value = G_VALUE_INIT;

    if (g_type_is_a (GST_TYPE_BASE_SRC, specs[i]->owner_type) ||
        !(specs[i]->flags & G_PARAM_WRITABLE))
      continue;
    g_object_get_property (G_OBJECT (rig->src), specs[i]->name, &value);
    fail_unless (g_param_value_defaults (specs[i], &value), "%s", specs[i]->name);
    fail_unless (specs[i]->flags & (GST_PARAM_MUTABLE_READY | GST_PARAM_MUTABLE_PLAYING), "%s",
        specs[i]->name);
  }
}
GST_END_TEST

static void
assert_stamps_count_frames (Rig *rig, guint64 first_frame)
{
  guint64 frame = first_frame;

  rig_assert_unbroken (rig);
  for (gint i = 0; i < (gint) rig->buffers->len; i++) {
    const RigBuffer *buffer = rig_buffer (rig, i);

    g_assert_cmpuint (buffer->offset, ==, frame);
    g_assert_cmpuint (buffer->pts, ==, gst_util_uint64_scale (frame, GST_SECOND, rig->info.rate));
    frame += buffer->size / rig->info.bpf;
    g_assert_cmpuint (buffer->offset_end, ==, frame);
  }
}

GST_START_TEST (stamps_count_frames_and_the_duration_is_exact)
{
  g_autoptr (Rig) rig = sounding_rig ("duration=0.33333");

  rig_set_caps (rig, "rate=22050");
  assert_stamps_count_frames (rig_run (rig), 0);
  g_assert_cmpuint (rig_frames (rig), ==, 7350);
  g_assert_cmpuint (rig_buffer (rig, 0)->offset_end, ==, 221);
}
GST_END_TEST

GST_START_TEST (stamps_are_exact_after_years)
{
  const guint64 start_s = 900000000;
  g_autoptr (Rig) rig = rig_new ("woprhumsrc samplesperbuffer=37");

  rig_set_caps (rig, "rate=352800");
  rig_seek (rig, GST_SEEK_FLAG_FLUSH, start_s * GST_SECOND, start_s * GST_SECOND + 10 * MS);
  assert_stamps_count_frames (rig_run (rig), start_s * 352800);
  g_assert_cmpuint (rig_frames (rig), ==, 3528);
}
GST_END_TEST

GST_START_TEST (a_change_of_caps_keeps_time_and_the_sound_going)
{
  g_autoptr (Rig) rig = sounding_rig ("duration=0.6 samplesperbuffer=333");

  rig_set_caps_at (rig, 0.1, "rate=8000");
  rig_set_caps_at (rig, 0.2, "rate=96000,channels=1");
  rig_set_caps_at (rig, 0.3, "rate=44100");
  rig_assert_unbroken (rig_run (rig));
  g_assert_cmpint (rig->info.rate, ==, 44100);
  g_assert_cmpuint (rig_buffer (rig, -1)->offset_end, ==, 26460);
  assert_near (rig_buffer (rig, -1)->pts + rig_buffer (rig, -1)->duration, 600.0 * MS, 1e9 / 44100);

  for (gint i = 0; i < (gint) rig->buffers->len - 2; i++) {
    const RigBuffer *buffer = rig_buffer (rig, i);
    Signal samples = {
        (const gfloat *) (rig->bytes->data + buffer->first_byte), buffer->size / 4, 1, 1};

    g_assert_cmpfloat (signal_peak (samples), >, 1e-3);
  }
}
GST_END_TEST

GST_START_TEST (an_offset_shifts_the_stamps_and_never_below_zero)
{
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.3"));
  g_autoptr (Rig) late = rig_run (sounding_rig ("duration=0.3 timestamp-offset=5000000001"));
  g_autoptr (Rig) early = rig_run (sounding_rig ("duration=0.3 timestamp-offset=-105000000"));

  g_assert_cmpuint (rig_buffer (late, 2)->pts, ==, 5020 * MS + 1);
  fail_unless (rig_same_bytes (late, plain));

  g_assert_cmpuint (rig_buffer (early, 0)->pts, ==, 0);
  g_assert_cmpuint (rig_frames (early), ==, 14400 - 5040);
  g_assert_cmpfloat (rig_slice_error (early, plain, 5040), <, 1e-5);

  fail_unless (rig_seek (late, GST_SEEK_FLAG_FLUSH, 5020 * MS + 1, NONE));
  g_assert_cmpuint (rig_buffer (rig_run (late), 0)->offset, ==, 960);
}
GST_END_TEST

static gdouble
raised_cosine (gdouble progress)
{
  return progress < 1 ? 0.5 - 0.5 * cos (G_PI * progress) : 1;
}

GST_START_TEST (fades_are_raised_cosines)
{
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.5 fade-out=0"));
  g_autoptr (Rig) faded = rig_run (sounding_rig ("duration=0.5 fade-in=0.1 fade-out=0.25"));

  g_assert_cmpuint (rig_frames (faded), ==, 24000);
  for (guint i = 0; i < 24000; i++) {
    gdouble gain = raised_cosine (i / 4800.0) * raised_cosine ((23999 - i) / 12000.0);

    assert_near (
        signal_at (rig_signal (faded, 1), i), gain * signal_at (rig_signal (plain, 1), i), 1e-6);
  }
}
GST_END_TEST

/* The fade's gain is the ratio to a render with none. Returns its steepest change in a frame. */
static gdouble
steepest_gain_step (Rig *faded, Rig *plain, gdouble *last_gain)
{
  gdouble steepest = 0;
  gssize last_frame = -1;

  for (gssize i = 0; i < (gssize) rig_frames (faded); i++) {
    gdouble reference = signal_at (rig_signal (plain, 0), i);

    if (fabs (reference) < 1e-4)
      continue;

    gdouble gain = signal_at (rig_signal (faded, 0), i) / reference;

    if (last_frame >= 0)
      steepest = fmax (steepest, fabs (gain - *last_gain) / (i - last_frame));
    *last_gain = gain;
    last_frame = i;
  }
  return steepest;
}

GST_START_TEST (fades_and_the_duration_change_with_no_click)
{
  static const struct {
    const gchar *property, *value;
    gdouble at_s;
    gsize frames;
  } cases[] = {
      {"fade-in", "0", 0.05, 24000}, {"fade-in", "5", 0.15, 24000},
      {"fade-out", "0.02", 0.45, 24000}, {"fade-out", "5", 0.25, 24000},
      {"duration", "0.7", 0.45, 33600}, {"duration", "0.28", 0.25, 13440},
      {"duration", "0.1", 0.25, 12480}, /* long past, so it ends 10 ms from now */
  };
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.7 fade-out=0"));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=0.5 fade-in=0.2 fade-out=0.2");
    gdouble last_gain = 1;

    rig_set_at (rig, cases[i].at_s, cases[i].property, cases[i].value);
    g_assert_cmpuint (rig_frames (rig_run (rig)), ==, cases[i].frames);

    /* A whole raised cosine in 10 ms peaks at 0.0033 a frame. */
    g_assert_cmpfloat (steepest_gain_step (rig, plain, &last_gain), <, 0.0035);
    g_assert_cmpfloat (last_gain, <, 0.001);
    g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_DURATION_CHANGED), ==,
        g_str_equal (cases[i].property, "duration"));
  }
}
GST_END_TEST

GST_START_TEST (a_restart_gives_the_same_bytes)
{
  g_autoptr (Rig) first = rig_run (sounding_rig ("duration=0.3 seed=5"));
  g_autoptr (Rig) again = sounding_rig ("duration=0.3 seed=5");

  rig_seek (again, GST_SEEK_FLAG_FLUSH, 100 * MS, 200 * MS);
  rig_stop (rig_run (again));
  fail_unless (rig_same_bytes (rig_run (again), first));
}
GST_END_TEST

static Rig *
render_in_buffers_of (const Subject *subject, gint frames, const gchar *caps, gboolean controlled)
{
  Rig *rig =
      rig_new ("%s duration=0.3 fade-in=0.05 samplesperbuffer=%d", subject->sounding, frames);

  rig_set_caps (rig, caps);
  if (controlled)
    rig_ramp_property (rig, "level", -40, -6, 0.3);
  return rig_run (rig);
}

GST_START_TEST (the_buffer_size_never_changes_the_bytes)
{
  static const gchar *const caps[] = {"rate=22050", "rate=44100,format=S16LE,channels=1"};

  for (guint i = 0; i < 2 * G_N_ELEMENTS (caps); i++) {
    g_autoptr (Rig) single = render_in_buffers_of (SUBJECT, 1, caps[i / 2], i % 2);
    g_autoptr (Rig) odd = render_in_buffers_of (SUBJECT, 37, caps[i / 2], i % 2);
    g_autoptr (Rig) large = render_in_buffers_of (SUBJECT, 4096, caps[i / 2], i % 2);

    fail_unless (rig_same_bytes (single, odd));
    fail_unless (rig_same_bytes (single, large));
  }
}
GST_END_TEST

/* Reading a property takes the object lock, so this would hang if the sync held it. */
static void
note_level (GObject *src, GParamSpec *pspec, gpointer levels)
{
  gdouble level_db;

  g_object_get (src, "level", &level_db, NULL);
  g_array_append_val (levels, level_db);
}

GST_START_TEST (controllers_are_read_every_10_ms_of_stream_time)
{
  g_autoptr (Rig) rig = sounding_rig ("duration=0.5 samplesperbuffer=10000");
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (gdouble));

  rig_ramp_property (rig, "level", -60, -10, 0.5);
  g_signal_connect (rig->src, "notify::level", G_CALLBACK (note_level), levels);
  rig_run (rig);
  g_assert_cmpuint (levels->len, ==, 50);
  for (guint i = 0; i < levels->len; i++)
    assert_near (g_array_index (levels, gdouble, i), -60.0 + i, 1e-9);

  Signal sound = rig_signal (rig, 0);

  g_assert_cmpfloat (signal_peak (signal_slice (sound, 0.4, 0.5)), >,
      10 * signal_peak (signal_slice (sound, 0, 0.1)));

  g_array_set_size (levels, 0);
  rig_seek (rig, GST_SEEK_FLAG_FLUSH, 205 * MS, NONE);
  rig_run (rig);
  assert_near (g_array_index (levels, gdouble, 0), -40, 1e-9);
}
GST_END_TEST

/* With `left` frames to go, the gain follows a raised cosine of `length` frames. */
static void
assert_fades_out_over (Rig *faded, Rig *plain, gsize left, gdouble length)
{
  gsize end = rig_frames (faded);

  for (gsize i = end - left; i < end; i++)
    assert_near (signal_at (rig_signal (faded, 0), i),
        raised_cosine ((end - 1 - i) / length) * signal_at (rig_signal (plain, 0), i), 1e-4);
}

GST_START_TEST (a_fade_out_with_too_little_time_left_starts_from_the_present_level)
{
  static const struct {
    const gchar *property, *value;
    gdouble at_s;
    gsize left, length;
  } cases[] = {
      {"fade-out", "5", 0.2, 14400, 14399},  /* before the fade */
      {"fade-out", "5", 0.4, 4800, 9600},    /* within it, which goes on as it was */
      {"duration", "0.25", 0.2, 2400, 2399}, /* before it */
      {"duration", "0.45", 0.4, 2400, 4799}, /* half way down */
  };
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.5 fade-out=0"));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=0.5 fade-out=0.2");

    rig_set_at (rig, cases[i].at_s, cases[i].property, cases[i].value);
    assert_fades_out_over (rig_run (rig), plain, cases[i].left, (gdouble) cases[i].length);
  }
}
GST_END_TEST

GST_START_TEST (a_shortened_fade_out_keeps_its_level_through_a_change_of_rate)
{
  g_autoptr (Rig) plain = rig_new ("woprhumsrc duration=0.5 fade-out=0");
  g_autoptr (Rig) faded = rig_new ("woprhumsrc duration=0.5");

  rig_set_at (faded, 0.1, "fade-out", "5");
  rig_set_caps_at (faded, 0.2, "rate=24000");
  rig_set_caps_at (plain, 0.2, "rate=24000");
  assert_fades_out_over (rig_run (faded), rig_run (plain), 6000, 9600);
}
GST_END_TEST

static Suite *
time_suite (void)
{
  Suite *suite = suite_create ("time");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, properties_start_at_their_stated_defaults);
  add_for_each_subject (tcase, stamps_count_frames_and_the_duration_is_exact);
  tcase_add_test (tcase, stamps_are_exact_after_years);
  add_for_each_subject (tcase, a_change_of_caps_keeps_time_and_the_sound_going);
  add_for_each_subject (tcase, an_offset_shifts_the_stamps_and_never_below_zero);
  add_for_each_subject (tcase, fades_are_raised_cosines);
  add_for_each_subject (tcase, fades_and_the_duration_change_with_no_click);
  add_for_each_subject (tcase, a_restart_gives_the_same_bytes);
  add_for_each_subject (tcase, the_buffer_size_never_changes_the_bytes);
  add_for_each_subject (tcase, controllers_are_read_every_10_ms_of_stream_time);
  add_for_each_subject (tcase, a_fade_out_with_too_little_time_left_starts_from_the_present_level);
  tcase_add_test (tcase, a_shortened_fade_out_keeps_its_level_through_a_change_of_rate);
  return suite;
}

GST_CHECK_MAIN (time)
