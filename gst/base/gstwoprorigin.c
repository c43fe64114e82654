#include "gst/base/gstwoprorigin.h"

GType
gst_wopr_origin_get_type (void)
{
  static const GEnumValue values[] = {
      {GST_WOPR_ORIGIN_START, "The stream's first frame", "start"},
      {GST_WOPR_ORIGIN_RUNNING_TIME, "The zero of running time", "running-time"},
      {GST_WOPR_ORIGIN_CLOCK, "The zero of the pipeline's clock", "clock"},
      {0},
  };
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type, g_enum_register_static ("GstWoprOrigin", values));
  return type;
}

gboolean
gst_wopr_alignment_follow (
    GstWoprAlignment *self, GstWoprTimeline *timeline, GstClockTime base_time)
{
  guint64 start_ns =
      timeline->first_frame_ns + (self->origin == GST_WOPR_ORIGIN_CLOCK ? base_time : 0);

  if (self->origin == GST_WOPR_ORIGIN_START || (self->is_aligned && start_ns == self->start_ns))
    return FALSE;

  gint64 due_ns = MAX ((gint64) (start_ns + gst_wopr_timeline_time (timeline, timeline->frame)), 0);
  guint64 frame = gst_wopr_time_to_frames (due_ns, timeline->rate);
  gint64 delay_ns = MAX (gst_wopr_frames_to_time (frame, timeline->rate) - due_ns, 0);

  timeline->first_frame_ns += delay_ns;
  *self = (GstWoprAlignment){self->origin, TRUE, start_ns + delay_ns, frame - timeline->frame};
  return TRUE;
}
