/* A script's length is known only by running it, which doubles its cost. So it is rehearsed only
 * when someone needs to know: for a duration query, or a fade-out long enough to be heard. */
#include "gst/cue/gstgamecuesrc-private.h"

/* A query's caller may be a user interface. A longer script has an unknown duration. */
#define QUERY_BUDGET_US (G_USEC_PER_SEC / 2)

static guint64
rehearse (GstGameCueSrc *self, const GstGameCueKit *kit, gint64 deadline_us)
{
  g_autoptr (WoprEngine) engine = gst_game_cue_run_make_engine (self, kit, TRUE);

  wopr_engine_submit (engine, gst_game_cue_inbox_copy_settings (&self->inbox));
  gst_game_cue_run_submit_script (self, engine);
  wopr_engine_set_finite (engine, TRUE);
  if (!wopr_engine_replay (engine, G_MAXINT64, deadline_us))
    return GST_WOPR_FRAME_NONE;
  return wopr_engine_get_frame (engine);
}

GstFlowReturn
gst_game_cue_rehearsal_place_end (GstGameCueSrc *self)
{
  GstGameCueStream *stream = &self->stream;
  gdouble quiet_s = wopr_engine_quiet_before_end_s (stream->kit.design);
  guint64 end;

  if (stream->has_natural_end || gst_wopr_base_src_get_fade_out (&self->parent) <= quiet_s)
    return GST_FLOW_OK;
  end = rehearse (self, &stream->kit, G_MAXINT64);
  if (end == GST_WOPR_FRAME_NONE)
    return GST_FLOW_FLUSHING;
  stream->has_natural_end = TRUE;
  gst_wopr_base_src_set_natural_end (&self->parent, end);
  return GST_FLOW_OK;
}

GstClockTime
gst_game_cue_rehearsal_get_length (GstWoprBaseSrc *src)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  g_auto (GstGameCueKit) kit = {0};
  GstClockTime length;
  gboolean is_known;
  guint cookie;
  guint64 end;

  GST_OBJECT_LOCK (self);
  is_known = self->is_rehearsed || self->running_script == NULL;
  length = self->is_rehearsed ? self->rehearsed_length : GST_CLOCK_TIME_NONE;
  cookie = self->rehearsal_cookie;
  GST_OBJECT_UNLOCK (self);

  kit = gst_game_cue_library_get_kit (&self->library);
  if (is_known || kit.bank == NULL)
    return length;
  end = rehearse (self, &kit, g_get_monotonic_time () + QUERY_BUDGET_US);
  if (end != GST_WOPR_FRAME_NONE)
    length = gst_util_uint64_scale_int (end, GST_SECOND, (gint) kit.rate);
  else if (g_atomic_int_get (&self->cancelled) || !wopr_bank_is_complete (kit.bank))
    return length; /* the next query may do better */

  GST_OBJECT_LOCK (self);
  if (cookie == self->rehearsal_cookie) {
    self->is_rehearsed = TRUE;
    self->rehearsed_length = length;
  }
  GST_OBJECT_UNLOCK (self);
  return length;
}

void
gst_game_cue_rehearsal_forget (GstGameCueSrc *self)
{
  gboolean was_told;

  GST_OBJECT_LOCK (self);
  was_told = self->is_rehearsed && self->running_script != NULL;
  self->is_rehearsed = FALSE;
  self->rehearsal_cookie++;
  GST_OBJECT_UNLOCK (self);
  if (was_told)
    gst_element_post_message (
        GST_ELEMENT (self), gst_message_new_duration_changed (GST_OBJECT (self)));
}
