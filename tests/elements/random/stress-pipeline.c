#include <gst/base/gstbasesrc.h>

#include "tests/elements/random/trial.h"

typedef void (*Move) (Trial *trial, GRand *dice);

/* Only this thread changes it. */
static GstState
state_of (Trial *trial)
{
  return GST_STATE (trial->src);
}

static void
change_state (Trial *trial, GRand *dice)
{
  static const GstState states[] = {GST_STATE_NULL, GST_STATE_READY, GST_STATE_PAUSED,
      GST_STATE_PAUSED, GST_STATE_PLAYING, GST_STATE_PLAYING};

  trial_set_state (trial, PICK (dice, states));
}

static void
play (Trial *trial, GRand *dice)
{
  trial_set_state (trial, GST_STATE_PLAYING);
}

static void
set_ready_property (Trial *trial, GRand *dice)
{
  properties_set_one (trial, dice, GST_PARAM_MUTABLE_READY);
}

static gint64
pick_position (Trial *trial, GRand *dice, GstFormat format)
{
  static const gint64 far[] = {G_MAXINT64, G_MININT64, 3600000 * GST_SECOND, -GST_SECOND};
  const gint64 near[] = {
      -1, 0, 1, g_rand_int_range (dice, 0, format == GST_FORMAT_TIME ? GST_SECOND : 20000)};

  if (trial->goes_far && one_in (dice, 3))
    return PICK (dice, far);
  return one_in (dice, 2) ? near[3] : PICK (dice, near);
}

/* Without a flush, a seek waits for the streaming thread: for ever if a paused sink holds it, and
 * for as long as it takes gamecuesrc to fast-forward to a far position. */
static gboolean
must_flush (Trial *trial)
{
  return state_of (trial) == GST_STATE_PAUSED || (trial->has_cues && trial->goes_far);
}

static GstEvent *
pick_seek (Trial *trial, GRand *dice, GstSeekFlags flags)
{
  static const gdouble rates[] = {1, 1, 1, 1, 0.5, 4, -1};
  static const GstFormat formats[] = {GST_FORMAT_TIME, GST_FORMAT_TIME, GST_FORMAT_TIME,
      GST_FORMAT_DEFAULT, GST_FORMAT_BYTES, GST_FORMAT_PERCENT};
  static const GstSeekType types[] = {GST_SEEK_TYPE_SET, GST_SEEK_TYPE_SET, GST_SEEK_TYPE_SET,
      GST_SEEK_TYPE_NONE, GST_SEEK_TYPE_END};
  gdouble rate = PICK (dice, rates);
  GstFormat format = PICK (dice, formats);
  GstSeekType start_type = PICK (dice, types), stop_type = PICK (dice, types);
  gint64 start = pick_position (trial, dice, format);
  gint64 stop = one_in (dice, 2) ? -1 : pick_position (trial, dice, format);

  /* The end, or a share of the length, is far too when `duration` is long. */
  if (trial->has_cues && !trial->goes_far) {
    start_type = start_type == GST_SEEK_TYPE_END ? GST_SEEK_TYPE_SET : start_type;
    start = format == GST_FORMAT_PERCENT ? 0 : start;
  }
  return gst_event_new_seek (rate, format, flags, start_type, start, stop_type, stop);
}

static void
seek (Trial *trial, GRand *dice)
{
  static const GstSeekFlags manners[] = {0, GST_SEEK_FLAG_ACCURATE, GST_SEEK_FLAG_SEGMENT};
  gboolean flushes = must_flush (trial) || g_rand_boolean (dice);
  GstEvent *event =
      pick_seek (trial, dice, PICK (dice, manners) | (flushes ? GST_SEEK_FLAG_FLUSH : 0));

  GST_INFO ("sending %" GST_PTR_FORMAT, event);
  if (flushes)
    ledger_begin_forgetting (trial->ledger);
  gst_element_send_event (g_rand_boolean (dice) ? trial->pipeline : trial->src, event);
  if (flushes)
    ledger_end_forgetting (trial->ledger);
}

static void
change_speed (Trial *trial, GRand *dice)
{
  GST_INFO ("changing speed");
  gst_element_seek (trial->src, g_rand_double_range (dice, 0.5, 2), GST_FORMAT_TIME,
      GST_SEEK_FLAG_INSTANT_RATE_CHANGE, GST_SEEK_TYPE_NONE, 0, GST_SEEK_TYPE_NONE, 0);
}

static void
flush (Trial *trial, GRand *dice)
{
  /* To reset the time of a live pipeline, GStreamer takes its own locks in the wrong order. */
  gboolean resets_time = g_rand_boolean (dice) && !gst_base_src_is_live (GST_BASE_SRC (trial->src));

  if (state_of (trial) < GST_STATE_PAUSED)
    return;
  GST_INFO ("flushing");
  ledger_begin_forgetting (trial->ledger);
  gst_element_send_event (trial->pipeline, gst_event_new_flush_start ());
  sleep_randomly (dice, 500);
  gst_element_send_event (trial->pipeline, gst_event_new_flush_stop (resets_time));
  ledger_end_forgetting (trial->ledger);
}

/* GstBaseSrc waits for the streaming thread here too. */
static void
end (Trial *trial, GRand *dice)
{
  if (state_of (trial) != GST_STATE_PLAYING)
    return;
  GST_INFO ("ending");
  gst_element_send_event (trial->src, gst_event_new_eos ());
  watch_wait_for_eos (&trial->watch);
  ledger_assert_settled (trial->ledger);
}

void
stress_pipeline (Trial *trial, GRand *dice)
{
  static const Move moves[] = {change_state, change_state, play, play, play, set_ready_property,
      seek, seek, seek, change_speed, flush, end};

  PICK (dice, moves) (trial, dice);
}
