/* EOS, above all one that is sent to the element. */
#include "tests/elements/base/subjects.h"

static void
send_eos (Rig *rig, gpointer eos)
{
  fail_unless (gst_element_send_event (rig->src, eos != NULL ? eos : gst_event_new_eos ()));
}

/* For the streaming thread, which runs as soon as the sink plays, and so before the source does. */
static void
send_eos_once_playing (Rig *rig, gpointer eos)
{
  for (GstState state = GST_STATE_PAUSED; state != GST_STATE_PLAYING; g_usleep (100))
    gst_element_get_state (rig->src, &state, NULL, 0);
  send_eos (rig, eos);
}

static void
assert_fades_after (Rig *rig, Rig *plain, gsize start, gsize length)
{
  g_assert_cmpuint (rig_frames (rig), ==, start + length);
  for (gsize i = 0; i < start + length; i++) {
    gdouble gain = i < start ? 1 : 0.5 + 0.5 * cos (G_PI * (i - start) / (length - 1));

    assert_near (
        signal_at (rig_signal (rig, 0), i), gain * signal_at (rig_signal (plain, 0), i), 1e-6);
  }
}

GST_START_TEST (it_fades_over_fade_out_for_at_most_half_a_second)
{
  static const gdouble fades_s[] = {0, 0.01, 0.123, 3};
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.7 fade-out=0"));

  for (guint i = 0; i < 2 * G_N_ELEMENTS (fades_s); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=10");

    g_object_set (rig->src, "fade-out", fades_s[i / 2], "is-live", i % 2, NULL);
    if (i % 2) {
      /* The clock then stands still. */
      rig_play_live (rig);
      rig_tick (rig, 10);
      rig_awaited_time (rig);
      send_eos (rig, NULL);
      rig_wait_for (rig, GST_MESSAGE_EOS);
    } else {
      rig_call_at (rig, 0.1, send_eos_once_playing, NULL);
      rig_run (rig);
    }
    assert_fades_after (rig, plain, 4800, llround (MIN (fades_s[i / 2], 0.5) * 48000));
    rig_assert_unbroken (rig);
  }
}
GST_END_TEST

GST_START_TEST (it_keeps_its_seqnum_and_ends_a_segment_seek_and_a_loop)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=1 loop-crossfade=0.1 fade-out=0.05");
  g_autoptr (Rig) plain = rig_run (rig_new ("woprhumsrc duration=1 loop-crossfade=0.1"));
  GstEvent *eos = gst_event_new_eos ();
  guint32 seqnum = gst_event_get_seqnum (eos);

  rig_seek (rig, GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_SEGMENT, 0, NONE);
  rig_call_at (rig, 0.1, send_eos_once_playing, eos);
  rig_run (rig);
  assert_fades_after (rig, plain, 4800, 2400);
  g_assert_cmpint (rig_find_event (rig, GST_EVENT_SEGMENT_DONE), ==, -1);
  g_assert_cmpuint (
      gst_event_get_seqnum (rig->events->pdata[rig_find_event (rig, GST_EVENT_EOS)]), ==, seqnum);

  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, NONE));
  fail_unless (rig_same_bytes (rig_run (rig), plain));
}
GST_END_TEST

GST_START_TEST (an_end_that_comes_sooner_stands)
{
  g_autoptr (Rig) plain = rig_run (sounding_rig ("duration=0.3 fade-out=0.25"));
  g_autoptr (Rig) rig = sounding_rig ("duration=0.3 fade-out=0.25");

  rig_call_at (rig, 0.1, send_eos_once_playing, NULL);
  rig_run (rig);
  fail_unless (rig_same_bytes (rig, plain));
}
GST_END_TEST

GST_START_TEST (paused_it_ends_at_once)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true fade-out=0.3");

  rig_play_live (rig);
  rig_tick (rig, 2);
  rig_awaited_time (rig);
  rig_set_state (rig, GST_STATE_PAUSED);
  send_eos (rig, NULL);
  rig_run (rig);
  g_assert_cmpuint (rig->buffers->len, ==, 2);
}
GST_END_TEST

static GstPadProbeReturn
stay_blocked (GstPad *pad, GstPadProbeInfo *info, gpointer unused)
{
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (blocked_it_ends_at_once)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true fade-out=0.3");

  rig_play_live (rig);
  rig_tick (rig, 2);
  rig_awaited_time (rig);

  gulong block = gst_pad_add_probe (
      rig->pad, GST_PAD_PROBE_TYPE_BLOCK | GST_PAD_PROBE_TYPE_BUFFER, stay_blocked, NULL, NULL);

  fail_unless (gst_test_clock_crank (rig->clock));
  while (!gst_pad_is_blocking (rig->pad))
    g_usleep (1000);
  send_eos (rig, NULL);
  gst_pad_remove_probe (rig->pad, block);
  rig_wait_for (rig, GST_MESSAGE_EOS);
  g_assert_cmpuint (rig->buffers->len, ==, 3);
}
GST_END_TEST

/* Offers a pool of two buffers, and keeps them. */
static GstPadProbeReturn
starve (GstPad *pad, GstPadProbeInfo *info, gpointer kept)
{
  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    g_ptr_array_add (kept, gst_buffer_ref (info->data));
  } else if (GST_QUERY_TYPE (info->data) == GST_QUERY_ALLOCATION) {
    g_autoptr (GstBufferPool) pool = gst_buffer_pool_new ();

    gst_query_add_allocation_pool (info->data, pool, 64, 0, 2);
    return GST_PAD_PROBE_HANDLED;
  }
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (it_does_not_wait_for_downstreams_pool)
{
  for (guint is_waiting = 0; is_waiting < 2; is_waiting++) {
    g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func ((GDestroyNotify) gst_buffer_unref);
    g_autoptr (Rig) rig = sounding_rig ("is-live=true fade-out=0.1");

    gst_pad_add_probe (rig->pad,
        GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH,
        starve, kept, NULL);
    rig_play_live (rig);
    rig_tick (rig, 2);
    rig_awaited_time (rig);
    if (is_waiting)
      fail_unless (gst_test_clock_crank (rig->clock));
    send_eos (rig, NULL);
    rig_wait_for (rig, GST_MESSAGE_EOS);

    guint count = rig->buffers->len;

    /* After the crank, the EOS may find the third buffer begun, or waiting for the pool. */
    fail_unless (count == 12 || (is_waiting && (count == 13 || count == 2)), "%u buffers", count);
  }
}
GST_END_TEST

#define YEARS_OF_SOUND "gamecuesrc is-live=false script=\"engine; coin,at=1e9\""

static void
skip_years (Rig *rig, gpointer has_skipped)
{
  g_object_set (rig->src, "timestamp-offset", (gint64) -1e17, NULL);
  g_atomic_int_set ((gint *) has_skipped, TRUE);
}

static void
send_eos_and_skip_years (Rig *rig, gpointer has_skipped)
{
  send_eos_once_playing (rig, NULL);
  skip_years (rig, has_skipped);
}

GST_START_TEST (it_does_not_wait_for_a_fast_forward)
{
  gint has_skipped = FALSE;
  g_autoptr (Rig) eos_first = rig_new (YEARS_OF_SOUND);
  g_autoptr (Rig) skip_first = rig_new (YEARS_OF_SOUND);

  rig_call_at (skip_first, 0.1, skip_years, &has_skipped);
  rig_set_state (skip_first, GST_STATE_PLAYING);
  /* The wait lets the fast-forward begin. Either order must give the same. */
  do
    g_usleep (50000);
  while (!g_atomic_int_get (&has_skipped));
  send_eos_once_playing (skip_first, NULL);
  rig_wait_for (skip_first, GST_MESSAGE_EOS);
  g_assert_cmpuint (rig_frames (skip_first), ==, 4800);

  rig_call_at (eos_first, 0.1, send_eos_and_skip_years, &has_skipped);
  g_assert_cmpuint (rig_frames (rig_run (eos_first)), ==, 4800);
}
GST_END_TEST

GST_START_TEST (after_a_flush_at_the_end_it_follows_a_segment)
{
  g_autoptr (Rig) rig = rig_run (sounding_rig ("duration=0.1"));

  gst_element_send_event (rig->src, gst_event_new_flush_start ());
  gst_element_send_event (rig->src, gst_event_new_flush_stop (TRUE));
  rig_wait_for (rig, GST_MESSAGE_EOS);

  g_autoptr (GstEvent) segment = gst_pad_get_sticky_event (rig->pad, GST_EVENT_SEGMENT, 0);

  fail_unless (segment != NULL);
}
GST_END_TEST

static Suite *
eos_suite (void)
{
  Suite *suite = suite_create ("eos");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, it_fades_over_fade_out_for_at_most_half_a_second);
  tcase_add_test (tcase, it_keeps_its_seqnum_and_ends_a_segment_seek_and_a_loop);
  add_for_each_subject (tcase, an_end_that_comes_sooner_stands);
  add_for_each_subject (tcase, paused_it_ends_at_once);
  add_for_each_subject (tcase, blocked_it_ends_at_once);
  add_for_each_subject (tcase, it_does_not_wait_for_downstreams_pool);
  tcase_add_test (tcase, it_does_not_wait_for_a_fast_forward);
  add_for_each_subject (tcase, after_a_flush_at_the_end_it_follows_a_segment);
  return suite;
}

GST_CHECK_MAIN (eos)
