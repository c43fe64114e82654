/* What downstream waits for, against what it is late for. The sink syncs on a test clock. */
#include "tests/elements/base/subjects.h"

static void
play_until (Rig *rig, GstClockTime time)
{
  if (rig->clock == NULL) {
    g_object_set (rig->sink, "sync", TRUE, NULL);
    rig_play_live (rig);
  }
  while (rig_awaited_time (rig) < time)
    fail_unless (gst_test_clock_crank (rig->clock));
}

static guint
count_skips (Rig *rig)
{
  guint skips = 0;

  for (gint i = 1; i < (gint) rig->buffers->len; i++)
    skips += rig_buffer (rig, i)->offset != rig_buffer (rig, i - 1)->offset_end;
  return skips;
}

static void
assert_plays_whole (Rig *rig, GstClockTime delay)
{
  play_until (rig, 2 * GST_SECOND + delay);
  rig_assert_unbroken (rig);
  assert_near (rig_frames (rig) / 48000.0, 2, 0.05);
}

GST_START_TEST (no_offset_causes_a_skip)
{
  static const GstClockTime delays[] = {195 * MS, 300 * MS, 5 * GST_SECOND};

  for (guint i = 0; i < G_N_ELEMENTS (delays); i++) {
    g_autoptr (Rig) own = sounding_rig ("is-live=true");
    g_autoptr (Rig) sinks = sounding_rig ("is-live=true");
    g_autoptr (Rig) pads = sounding_rig ("is-live=true max-lateness=0.02");

    g_object_set (own->src, "timestamp-offset", delays[i], NULL);
    g_object_set (sinks->sink, "ts-offset", delays[i], NULL);
    gst_pad_set_offset (pads->pad, (gint64) delays[i]);
    assert_plays_whole (own, delays[i]);
    assert_plays_whole (sinks, delays[i]);
    assert_plays_whole (pads, delays[i]);
  }
}
GST_END_TEST

GST_START_TEST (a_sinks_offset_can_change_and_outlasts_a_pause)
{
  static const gint64 offsets[] = {300 * MS, 1000 * MS, 400 * MS, 0, 250 * MS};
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++) {
    g_object_set (rig->sink, "ts-offset", offsets[i], NULL);
    play_until (rig, (i + 1) * 1500 * MS);
  }
  rig_set_state (rig, GST_STATE_PAUSED);
  gst_test_clock_advance_time (rig->clock, GST_SECOND);
  rig_set_state (rig, GST_STATE_PLAYING);
  play_until (rig, 9 * GST_SECOND);
  rig_assert_unbroken (rig);
}
GST_END_TEST

/* As behind a mixer or an encoder, the sink waits only once in each block. */
static GstPadProbeReturn
take_in_blocks (GstPad *pad, GstPadProbeInfo *info, gpointer block_frames)
{
  return GST_BUFFER_OFFSET (info->data) % GPOINTER_TO_UINT (block_frames) < 480
      ? GST_PAD_PROBE_OK
      : GST_PAD_PROBE_DROP;
}

GST_START_TEST (an_offset_behind_blocks_is_waited_for_and_long_blocks_are_learned)
{
  static const guint lengths_ms[] = {50, 100, 250, 450};

  for (guint i = 0; i < G_N_ELEMENTS (lengths_ms); i++) {
    g_autoptr (Rig) rig = sounding_rig ("is-live=true");

    g_object_set (rig->sink, "ts-offset", 800 * MS, NULL);
    gst_pad_add_probe (rig->pad, GST_PAD_PROBE_TYPE_BUFFER, take_in_blocks,
        GUINT_TO_POINTER (48 * lengths_ms[i]), NULL);
    play_until (rig, 15 * GST_SECOND);
    g_assert_cmpuint (count_skips (rig), ==, lengths_ms[i] > 300);
    g_assert_cmpuint (rig_frames (rig), >, 13 * 48000);
  }
}
GST_END_TEST

static void
stall (Rig *rig, gpointer length_ms)
{
  gst_test_clock_advance_time (rig->clock, GPOINTER_TO_INT (length_ms) * MS);
}

GST_START_TEST (a_stall_downstream_is_skipped_once_with_or_without_an_offset)
{
  for (gint64 offset = 0; offset <= 300 * MS; offset += 300 * MS) {
    g_autoptr (Rig) rig = sounding_rig ("is-live=true");

    g_object_set (rig->sink, "ts-offset", offset, NULL);
    rig_call_at (rig, 0.5, stall, GINT_TO_POINTER (1000));
    play_until (rig, 3 * GST_SECOND);
    g_assert_cmpuint (count_skips (rig), ==, 1);

    /* It sends 0.3 s to find that downstream is not waiting. */
    g_assert_cmpuint (rig_buffer (rig, 82)->pts, >, 1500 * MS);
  }
}
GST_END_TEST

GST_START_TEST (an_old_stall_does_not_keep_a_shorter_one_from_being_skipped)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  rig_call_at (rig, 0.5, stall, GINT_TO_POINTER (1000));
  play_until (rig, 13 * GST_SECOND);
  rig_call_at (rig, 14, stall, GINT_TO_POINTER (550));
  play_until (rig, 16 * GST_SECOND);
  g_assert_cmpuint (count_skips (rig), ==, 2);
}
GST_END_TEST

static GstPadProbeReturn
take_too_long (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Rig *rig = user_data;

  gst_test_clock_advance_time (rig->clock, GST_BUFFER_DURATION (info->data) * 3 / 2);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (a_downstream_that_is_too_slow_does_not_leave_it_ever_later)
{
  for (gint frames = 480; frames <= 9600; frames *= 20) {
    g_autoptr (Rig) rig =
        rig_new ("%s is-live=true samplesperbuffer=%d", SUBJECT->sounding, frames);

    play_until (rig, 0);
    gst_pad_add_probe (rig->pad, GST_PAD_PROBE_TYPE_BUFFER, take_too_long, rig, NULL);
    play_until (rig, 5 * GST_SECOND);
    g_assert_cmpuint (gst_clock_get_time (GST_CLOCK (rig->clock)), <, 6 * GST_SECOND);
  }
}
GST_END_TEST

static Suite *
lateness_suite (void)
{
  Suite *suite = suite_create ("lateness");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, no_offset_causes_a_skip);
  add_for_each_subject (tcase, a_sinks_offset_can_change_and_outlasts_a_pause);
  add_for_each_subject (tcase, an_offset_behind_blocks_is_waited_for_and_long_blocks_are_learned);
  add_for_each_subject (tcase, a_stall_downstream_is_skipped_once_with_or_without_an_offset);
  add_for_each_subject (tcase, an_old_stall_does_not_keep_a_shorter_one_from_being_skipped);
  add_for_each_subject (tcase, a_downstream_that_is_too_slow_does_not_leave_it_ever_later);
  return suite;
}

GST_CHECK_MAIN (lateness)
