/* Caps, sample formats, pools and tags. */
#include "dsp/kernels/common/quantize.h"
#include "tests/elements/base/subjects.h"

static const gchar *const formats[] = {
    "F32LE", "F32BE", "F64LE", "F64BE", "S32LE", "S32BE", "S24LE", "S24BE", "S16LE", "S16BE"};

/* Reads the bytes by hand, so as not to test the converter with itself. */
static gdouble
decode (const GstAudioFormatInfo *format, const guint8 *bytes)
{
  gint size = format->width / 8;
  union {
    guint64 bits;
    gdouble f64;
  } wide = {0};

  for (gint i = 0; i < size; i++)
    wide.bits = wide.bits << 8 | bytes[format->endianness == G_BIG_ENDIAN ? i : size - 1 - i];

  union {
    guint32 bits;
    gfloat f32;
  } narrow = {(guint32) wide.bits};

  if (GST_AUDIO_FORMAT_INFO_IS_FLOAT (format))
    return size == 8 ? wide.f64 : narrow.f32;
  return ldexp ((gint32) (narrow.bits << (32 - format->width)), -31);
}

static void
assert_is_conversion_of (Rig *converted, Rig *floats)
{
  const GstAudioFormatInfo *format = converted->info.finfo;
  gboolean is_float = GST_AUDIO_FORMAT_INFO_IS_FLOAT (format);
  const gfloat *expected = rig_signal (floats, 0).samples;
  gdouble worst = 0;

  g_assert_cmpuint (rig_frames (converted), ==, rig_frames (floats));
  for (gsize i = 0; i < floats->info.channels * rig_frames (floats); i++) {
    gdouble sample = decode (format, converted->bytes->data + i * format->width / 8);

    worst = fmax (worst, fabs (sample - (is_float ? expected[i] : CLAMP (expected[i], -1, 1))));
  }
  g_assert_cmpfloat (worst, <=, is_float ? 0 : ldexp (1, 1 - format->depth));
}

static void
assert_every_format_matches (const gchar *source, const gchar *channels, gdouble least_peak)
{
  g_autoptr (Rig) floats = rig_new ("%s duration=0.2", source);

  rig_set_caps (floats, channels);
  rig_run (floats);
  g_assert_cmpfloat (signal_peak (rig_signal (floats, 0)), >, least_peak);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autoptr (Rig) rig = rig_new ("%s duration=0.2 samplesperbuffer=2500", source);
    g_autofree gchar *caps = g_strconcat (channels, ",format=", formats[i], NULL);

    rig_set_caps (rig, caps);
    assert_is_conversion_of (rig_run (rig), floats);
  }
}

GST_START_TEST (every_format_carries_the_same_sound)
{
  assert_every_format_matches (SUBJECT->sounding, "channels=2", 0.01);
  assert_every_format_matches (SUBJECT->sounding, "channels=6", 0.01);
  assert_every_format_matches (SUBJECT->sounding, "channels=16", 0.01);
}
GST_END_TEST

GST_START_TEST (integers_saturate)
{
  assert_every_format_matches ("woprhumsrc level=0", "channels=2", 1.2);
}
GST_END_TEST

/* Each half step, the floats on either side of it, and past full scale. */
GST_START_TEST (s16_is_rounded_as_gstreamer_rounds_it)
{
  const gint most = 2 * G_MAXINT16 + 9;
  gsize n = 0, frames = 3 * (2 * (gsize) most + 1);
  g_autofree gfloat *in = g_new (gfloat, frames);
  g_autofree gint16 *expected = g_new (gint16, frames);
  GstAudioInfo floats, integers;

  for (gint i = -most; i <= most; i++) {
    gfloat value = (gfloat) i * 0x1p-16F;

    in[n++] = nextafterf (value, -2);
    in[n++] = value;
    in[n++] = nextafterf (value, 2);
  }
  in[0] = -1e9F;
  in[1] = 1e9F;
  gst_audio_info_set_format (&floats, GST_AUDIO_FORMAT_F32, 48000, 1, NULL);
  gst_audio_info_set_format (&integers, GST_AUDIO_FORMAT_S16, 48000, 1, NULL);

  GstAudioConverter *converter =
      gst_audio_converter_new (GST_AUDIO_CONVERTER_FLAG_NONE, &floats, &integers, NULL);

  gst_audio_converter_samples (converter, GST_AUDIO_CONVERTER_FLAG_NONE, (gpointer[]){in}, frames,
      (gpointer[]){expected}, frames);
  gst_audio_converter_free (converter);
  for (WoprSimd simd = WOPR_SIMD_C; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); simd++) {
    g_autofree guint8 *out = g_malloc0 (1 + frames * sizeof (gint16));

    wopr_quantize_select () (in, out + 1, frames);
    fail_unless (memcmp (out + 1, expected, frames * sizeof (gint16)) == 0, "%s differs",
        wopr_simd_name (simd));
  }
}
GST_END_TEST

GST_START_TEST (caps_settle_on_float_stereo_at_48_khz_or_the_nearest)
{
  static const struct {
    const gchar *offer, *format;
    gint rate, channels;
  } cases[] = {
      {"layout=interleaved", GST_AUDIO_NE (F32), 48000, 2},
      {"format={S16LE,S24LE}", "S24LE", 48000, 2},
      {"format={S32LE,F64BE,S16LE}", "F64BE", 48000, 2},
      {"format=S16LE; audio/x-raw,format=S32BE", "S32BE", 48000, 2},
      {"channels=1; audio/x-raw,channels=2", GST_AUDIO_NE (F32), 48000, 2},
      {"rate=8000; audio/x-raw,rate={22050,44100}", GST_AUDIO_NE (F32), 44100, 2},
      {"channel-mask=(bitmask)0x4", GST_AUDIO_NE (F32), 48000, 1},
      {"channel-mask=(bitmask)0x30", GST_AUDIO_NE (F32), 48000, 2},
      {"rate=8000,channels=1", GST_AUDIO_NE (F32), 8000, 1},
      {"rate=384000,channel-mask=(bitmask)0", GST_AUDIO_NE (F32), 384000, 2},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=0.1");

    rig_set_caps (rig, cases[i].offer);
    rig_run (rig);
    g_assert_cmpstr (rig->info.finfo->name, ==, cases[i].format);
    g_assert_cmpint (rig->info.rate, ==, cases[i].rate);
    g_assert_cmpint (rig->info.channels, ==, cases[i].channels);
    g_assert_cmpuint (rig_frames (rig), ==, cases[i].rate / 10);
  }
}
GST_END_TEST

GST_START_TEST (encoders_link_with_no_converter_and_get_stereo)
{
  static const gchar *const encoders[] = {
      "vorbisenc", "opusenc", "flacenc", "wavenc", "rtpL16pay", "rtpL24pay"};

  for (guint i = 0; i < G_N_ELEMENTS (encoders); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=0.1");
    GstElement *encoder = gst_element_factory_make (encoders[i], NULL);

    fail_unless (encoder != NULL, "%s is not installed", encoders[i]);
    gst_element_unlink (rig->filter, rig->sink);
    gst_bin_add (GST_BIN (rig->pipeline), encoder);
    fail_unless (gst_element_link_many (rig->filter, encoder, rig->sink, NULL));
    rig_run (rig);
    g_assert_cmpint (rig->info.channels, ==, 2);
    g_assert_cmpuint (rig_frames (rig), ==, 4800);
  }
}
GST_END_TEST

static GstPadProbeReturn
propose_pool (GstPad *pad, GstPadProbeInfo *info, gpointer pool)
{
  if (GST_QUERY_TYPE (info->data) != GST_QUERY_ALLOCATION)
    return GST_PAD_PROBE_OK;
  gst_query_add_allocation_pool (info->data, pool, 64, 0, 0);
  return GST_PAD_PROBE_HANDLED;
}

static GstBufferPool *
offer_pool (Rig *rig)
{
  GstBufferPool *pool = gst_buffer_pool_new ();

  gst_pad_add_probe (rig->pad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH,
      propose_pool, pool, gst_object_unref);
  return pool;
}

static void
put_in_use (GstBufferPool *pool, guint size, gsize prefix)
{
  GstStructure *config = gst_buffer_pool_get_config (pool);
  GstAllocationParams params = {.prefix = prefix};

  gst_buffer_pool_config_set_params (config, NULL, size, 0, 0);
  gst_buffer_pool_config_set_allocator (config, NULL, &params);
  fail_unless (gst_buffer_pool_set_config (pool, config));
  fail_unless (gst_buffer_pool_set_active (pool, TRUE));
}

GST_START_TEST (downstreams_pool_is_used_if_it_fits)
{
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.105"));
  g_autoptr (Rig) willing = sounding_rig ("duration=0.105");
  g_autoptr (Rig) roomy = sounding_rig ("duration=0.105");
  g_autoptr (Rig) small = sounding_rig ("duration=0.105");
  GstBufferPool *willing_pool = offer_pool (willing);
  GstBufferPool *roomy_pool = offer_pool (roomy);
  GstBufferPool *small_pool = offer_pool (small);

  put_in_use (roomy_pool, 10000, 1); /* and misaligned */
  put_in_use (small_pool, 64, 0);

  fail_unless (rig_buffer (rig_run (willing), 3)->pool == willing_pool);
  fail_unless (rig_buffer (rig_run (roomy), 3)->pool == roomy_pool);
  fail_unless (rig_buffer (rig_run (small), 3)->pool != small_pool);
  fail_unless (rig_buffer (small, 3)->pool != NULL);
  fail_unless (rig_same_bytes (willing, plain));
  fail_unless (rig_same_bytes (roomy, plain));
  fail_unless (rig_same_bytes (small, plain));
}
GST_END_TEST

GST_START_TEST (the_buffer_size_changes_while_playing)
{
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.5"));
  g_autoptr (Rig) rig = sounding_rig ("duration=0.5");

  offer_pool (rig);
  rig_set_at (rig, 0.02, "samplesperbuffer", "4800");
  rig_set_at (rig, 0.22, "samplesperbuffer", "100");
  rig_run (rig);
  g_assert_cmpuint (rig_buffer (rig, 1)->size, ==, 480 * 8);
  g_assert_cmpuint (rig_buffer (rig, 2)->size, ==, 4800 * 8);
  g_assert_cmpuint (rig_buffer (rig, 4)->size, ==, 100 * 8);
  fail_unless (rig_buffer (rig, 3)->pool != NULL);
  fail_unless (rig_same_bytes (rig, plain));
  rig_assert_unbroken (rig);
}
GST_END_TEST

GST_START_TEST (silence_is_not_flagged_as_a_gap)
{
  g_autoptr (Rig) rig =
      rig_run (rig_new ("%s is-live=false level=-120 duration=0.05", SUBJECT->factory));

  for (gint i = 0; i < 5; i++)
    fail_if (rig_buffer (rig, i)->flags & GST_BUFFER_FLAG_GAP);
}
GST_END_TEST

static void
assert_tags_follow_segment (Rig *rig)
{
  gint at = rig_find_event (rig, GST_EVENT_TAG);
  GstTagList *tags;

  g_assert_cmpint (at, >, rig_find_event (rig, GST_EVENT_SEGMENT));
  gst_event_parse_tag (rig->events->pdata[at], &tags);
  g_assert_cmpuint (gst_tag_list_get_tag_size (tags, GST_TAG_TITLE), ==, 1);
  g_assert_cmpuint (gst_tag_list_get_tag_size (tags, GST_TAG_DESCRIPTION), ==, 1);
}

GST_START_TEST (tags_follow_the_segment_at_each_start)
{
  g_autoptr (Rig) rig = sounding_rig ("duration=0.05");

  assert_tags_follow_segment (rig_run (rig));
  rig_stop (rig);
  assert_tags_follow_segment (rig_run (rig));
}
GST_END_TEST

GST_START_TEST (tags_survive_a_flush_before_the_first_buffer)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  rig_play_live (rig);
  gst_element_send_event (rig->src, gst_event_new_flush_start ());
  gst_element_send_event (rig->src, gst_event_new_flush_stop (FALSE));
  rig_tick (rig, 1);
  assert_tags_follow_segment (rig);

  /* This flush races with the first buffer, and may fall on either side of it. */
  for (guint attempt = 0; attempt < 20; attempt++) {
    g_autoptr (Rig) racing = sounding_rig ("duration=0.03");

    rig_set_state (racing, GST_STATE_PAUSED);
    fail_unless (rig_seek (racing, GST_SEEK_FLAG_FLUSH, 10 * MS, NONE));
    g_assert_cmpint (rig_find_event (rig_run (racing), GST_EVENT_TAG), >=, 0);
  }
}
GST_END_TEST

static Suite *
format_suite (void)
{
  Suite *suite = suite_create ("format");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, every_format_carries_the_same_sound);
  tcase_add_test (tcase, integers_saturate);
  tcase_add_test (tcase, s16_is_rounded_as_gstreamer_rounds_it);
  add_for_each_subject (tcase, caps_settle_on_float_stereo_at_48_khz_or_the_nearest);
  add_for_each_subject (tcase, encoders_link_with_no_converter_and_get_stereo);
  add_for_each_subject (tcase, downstreams_pool_is_used_if_it_fits);
  add_for_each_subject (tcase, the_buffer_size_changes_while_playing);
  add_for_each_subject (tcase, silence_is_not_flagged_as_a_gap);
  add_for_each_subject (tcase, tags_follow_the_segment_at_each_start);
  add_for_each_subject (tcase, tags_survive_a_flush_before_the_first_buffer);
  return suite;
}

GST_CHECK_MAIN (format)
