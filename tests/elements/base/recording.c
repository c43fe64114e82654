/* Reads what a rig has recorded. */
#include <math.h>

#include "tests/elements/base/rig.h"

GstMessage *
rig_find_message (Rig *rig, GstMessageType type, guint nth)
{
  GstMessage *found = NULL;

  g_mutex_lock (&rig->lock);
  for (guint i = 0; found == NULL && i < rig->messages->len; i++) {
    GstMessage *message = rig->messages->pdata[i];

    if (message->type == type && message->src == GST_OBJECT (rig->src) && nth-- == 0)
      found = message;
  }
  g_mutex_unlock (&rig->lock);
  return found;
}

guint
rig_count_messages (Rig *rig, GstMessageType type)
{
  guint count = 0;

  while (rig_find_message (rig, type, count) != NULL)
    count++;
  return count;
}

gint
rig_find_event (Rig *rig, GstEventType type)
{
  for (guint i = 0; i < rig->events->len; i++)
    if (GST_EVENT_TYPE (rig->events->pdata[i]) == type)
      return (gint) i;
  return -1;
}

const RigBuffer *
rig_buffer (Rig *rig, gint index)
{
  guint at = index < 0 ? rig->buffers->len + index : (guint) index;

  g_assert_cmpuint (at, <, rig->buffers->len);
  return &g_array_index (rig->buffers, RigBuffer, at);
}

gsize
rig_frames (Rig *rig)
{
  return rig->bytes->len / rig->info.bpf;
}

Signal
rig_signal (Rig *rig, guint channel)
{
  g_assert_cmpint (GST_AUDIO_INFO_FORMAT (&rig->info), ==, GST_AUDIO_FORMAT_F32);
  return (Signal){(const gfloat *) rig->bytes->data + channel, rig_frames (rig), rig->info.channels,
      rig->info.rate};
}

gboolean
rig_same_bytes (Rig *a, Rig *b)
{
  g_assert_cmpuint (a->bytes->len, >, 0);
  return a->bytes->len == b->bytes->len && !memcmp (a->bytes->data, b->bytes->data, a->bytes->len);
}

gdouble
rig_slice_error (Rig *part, Rig *whole, gsize first_frame)
{
  gdouble error = 0;

  g_assert_cmpuint (rig_frames (part), >, 0);
  g_assert_cmpuint (first_frame + rig_frames (part), <=, rig_frames (whole));
  for (gint channel = 0; channel < part->info.channels; channel++) {
    Signal slice = rig_signal (whole, channel);

    slice.samples += first_frame * slice.stride;
    slice.frames = rig_frames (part);
    error = fmax (error, signal_max_difference (rig_signal (part, channel), slice));
  }
  return error;
}

void
rig_assert_unbroken (Rig *rig)
{
  g_assert_cmpuint (rig->buffers->len, >, 1);
  for (gint i = 1; i < (gint) rig->buffers->len; i++) {
    const RigBuffer *last = rig_buffer (rig, i - 1);

    g_assert_cmpuint (rig_buffer (rig, i)->pts, ==, last->pts + last->duration);
    g_assert_false (rig_buffer (rig, i)->flags & GST_BUFFER_FLAG_DISCONT);
  }
}
