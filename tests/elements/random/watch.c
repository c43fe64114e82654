#include "tests/elements/random/watch.h"

#include <gst/check/gstcheck.h>

#include <gst/base/gstbasesrc.h>
#include <math.h>

/* Each end of a buffer is rounded to a nanosecond. */
#define ROUNDING_NS 2

static void
check_samples (Watch *watch, GstBuffer *buffer)
{
  const GstAudioFormatInfo *format = watch->info.finfo;
  GstMapInfo map;

  g_assert_true (gst_buffer_map (buffer, &map, GST_MAP_READ));
  if (watch->checksum != NULL)
    g_checksum_update (watch->checksum, map.data, (gssize) map.size);
  if (GST_AUDIO_FORMAT_INFO_IS_FLOAT (format)) {
    gint count = (gint) (map.size * 8 / format->width);
    g_autofree gdouble *samples = g_new (gdouble, count);

    format->unpack_func (format, GST_AUDIO_PACK_FLAG_NONE, samples, map.data, count);
    for (gint i = 0; i < count; i++)
      if (!(fabs (samples[i]) <= watch->max_sample))
        g_error ("Frame %" G_GUINT64_FORMAT " is %g", buffer->offset + i / watch->info.channels,
            samples[i]);
  }
  gst_buffer_unmap (buffer, &map);
}

static void
check_extent (Watch *watch, GstBuffer *buffer)
{
  guint64 frames = buffer->offset_end - buffer->offset;

  g_assert_cmpuint (frames, >, 0);
  g_assert_cmpuint (gst_buffer_get_size (buffer), ==, frames * watch->info.bpf);
  g_assert_true (GST_BUFFER_PTS_IS_VALID (buffer));
  g_assert_cmpfloat_with_epsilon (
      (gdouble) buffer->duration, frames * 1e9 / watch->info.rate, ROUNDING_NS);
  g_assert_false (GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_GAP));
}

static void
check_continuity (Watch *watch, GstBuffer *buffer)
{
  if (!GST_BUFFER_IS_DISCONT (buffer) && watch->next_pts != GST_CLOCK_TIME_NONE)
    g_assert_cmpuint (buffer->pts, ==, watch->next_pts);
  if (!GST_BUFFER_IS_DISCONT (buffer) && watch->next_offset != GST_BUFFER_OFFSET_NONE)
    g_assert_cmpuint (buffer->offset, ==, watch->next_offset);
}

/* With no clock and no offset, time is a count of frames that nothing but a seek can break. */
static void
check_plain_time (Watch *watch, GstBuffer *buffer)
{
  GstClockTime counted = gst_util_uint64_scale_int (buffer->offset, GST_SECOND, watch->info.rate);

  g_assert_cmpint (
      ABS (GST_CLOCK_DIFF (counted, buffer->pts)), <=, GST_SECOND / watch->info.rate + ROUNDING_NS);
  g_assert_cmpuint (buffer->pts + ROUNDING_NS, >=, watch->segment.start);
  g_assert_cmpuint (buffer->pts, <, watch->segment.stop);
  if (watch->next_pts != GST_CLOCK_TIME_NONE)
    g_assert_cmpuint (buffer->pts, >=, watch->next_pts);
}

static GstPadProbeReturn
on_buffer (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Watch *watch = user_data;
  GstBuffer *buffer = info->data;

  GST_LOG ("%" GST_PTR_FORMAT, buffer);
  g_assert_true (watch->has_segment);
  check_extent (watch, buffer);
  check_samples (watch, buffer);
  check_continuity (watch, buffer);
  if (watch->has_plain_time && !gst_base_src_is_live (GST_BASE_SRC (GST_PAD_PARENT (pad))))
    check_plain_time (watch, buffer);
  watch->next_pts = buffer->pts + buffer->duration;
  watch->next_offset = buffer->offset_end;
  watch->n_buffers++;
  return GST_PAD_PROBE_OK;
}

static void
set_ended (Watch *watch, gboolean has_ended)
{
  g_mutex_lock (&watch->lock);
  watch->has_ended = has_ended;
  g_cond_signal (&watch->ended);
  g_mutex_unlock (&watch->lock);
}

static GstPadProbeReturn
on_event (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Watch *watch = user_data;
  GstEvent *event = info->data;
  GstCaps *caps;

  GST_DEBUG ("%" GST_PTR_FORMAT, event);
  if (event->type == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    g_assert_true (gst_audio_info_from_caps (&watch->info, caps));
    watch->next_offset = GST_BUFFER_OFFSET_NONE;
  } else if (event->type == GST_EVENT_SEGMENT) {
    gst_event_copy_segment (event, &watch->segment);
    watch->has_segment = TRUE;
    watch->next_pts = GST_CLOCK_TIME_NONE;
    watch->next_offset = GST_BUFFER_OFFSET_NONE;
  } else if (event->type == GST_EVENT_FLUSH_STOP) {
    watch->has_segment = FALSE;
    set_ended (watch, FALSE);
  } else if (event->type == GST_EVENT_EOS) {
    set_ended (watch, TRUE);
  }
  return GST_PAD_PROBE_OK;
}

void
watch_attach (Watch *watch, GstPad *pad)
{
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, on_buffer, watch, NULL);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM | GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      on_event, watch, NULL);
}

void
watch_restart (Watch *watch)
{
  watch->has_segment = FALSE;
  set_ended (watch, FALSE);
}

void
watch_wait_for_eos (Watch *watch)
{
  g_mutex_lock (&watch->lock);
  while (!watch->has_ended)
    g_cond_wait (&watch->ended, &watch->lock);
  g_mutex_unlock (&watch->lock);
}
