/* A real pipeline, `source ! capsfilter ! fakesink sync=false`, that records what the source sends
 * and posts. Changes are made from the streaming thread or between ticks of a test clock, so no
 * test depends on timing. */
#pragma once

#include <gst/audio/audio.h>
#include <gst/check/gstcheck.h>
#include <gst/check/gsttestclock.h>

#include "tests/support/measure.h"

typedef struct Rig Rig;
typedef void (*RigFunc) (Rig *rig, gpointer user_data);

/* What a buffer was. Its data is in the rig's `bytes`. */
typedef struct {
  GstClockTime pts, duration, running_time;
  guint64 offset, offset_end;
  guint flags;
  gsize size, first_byte;
  gconstpointer pool;
} RigBuffer;

/* Read the recording only while the source is still: after rig_run, rig_tick or rig_stop. */
struct Rig {
  GstElement *pipeline, *src, *filter, *sink;
  GstPad *pad;
  GstTestClock *clock;

  /* Since the last flush or start. */
  GArray *buffers; /* RigBuffer */
  GByteArray *bytes;

  /* Since the last start. */
  GPtrArray *events;
  GPtrArray *messages;
  GstAudioInfo info;
  GstSegment segment;

  GMutex lock;
  GCond changed;
  GQueue hooks;
  guint messages_seen;
};

/* `source` is an element and its properties, as for gst-launch-1.0. */
Rig *rig_new (const gchar *source_format, ...) G_GNUC_PRINTF (1, 2);
void rig_free (Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

/* `fields` are those after "audio/x-raw,". */
void rig_set_caps (Rig *rig, const gchar *fields);

/* Each runs once, in the order added, as the first buffer that ends at or after `time_s` goes out.
 */
void rig_call_at (Rig *rig, gdouble time_s, RigFunc func, gpointer user_data);
void rig_set_at (Rig *rig, gdouble time_s, const gchar *property, const gchar *value);
void rig_set_caps_at (Rig *rig, gdouble time_s, const gchar *fields);

GstStateChangeReturn rig_set_state (Rig *rig, GstState state);
void rig_preroll (Rig *rig);
void rig_stop (Rig *rig); /* to READY; the recording stays until the next start */

/* Plays until EOS or SEGMENT_DONE, and fails on an error. Returns the rig. */
Rig *rig_run (Rig *rig);

/* Plays until an error, and returns its text. */
gchar *rig_run_to_error (Rig *rig);

/* In time, at normal speed. */
gboolean rig_seek (Rig *rig, GstSeekFlags flags, GstClockTime start, GstClockTime stop);

/* Plays on a test clock that starts at 0, and returns once the source waits on it. */
void rig_play_live (Rig *rig);

/* The clock time that the source is waiting for, once it is. */
GstClockTime rig_awaited_time (Rig *rig);

/* Lets `count` waits end, moving the clock to each if it is earlier, and waits for their buffers.
 */
void rig_tick (Rig *rig, guint count);

/* The next message of one of these types after the last that this returned, borrowed. */
GstMessage *rig_wait_for (Rig *rig, GstMessageType types);
guint rig_count_messages (Rig *rig, GstMessageType type);
GstMessage *rig_find_message (Rig *rig, GstMessageType type, guint nth); /* or NULL */

/* The index in `events` of the first of a type, or -1. */
gint rig_find_event (Rig *rig, GstEventType type);

const RigBuffer *rig_buffer (Rig *rig, gint index); /* negative counts from the end */
gsize rig_frames (Rig *rig);

/* One channel of a native F32 recording. */
Signal rig_signal (Rig *rig, guint channel);

gboolean rig_same_bytes (Rig *a, Rig *b);

/* The largest difference between `part` and `whole` from `first_frame` on, in any channel. */
gdouble rig_slice_error (Rig *part, Rig *whole, gsize first_frame);

/* Each buffer starts where the last ended, and none but the first is DISCONT. */
void rig_assert_unbroken (Rig *rig);

/* Binds a property to a straight line between two values, from time 0. */
void rig_ramp_property (Rig *rig, const gchar *property, gdouble from, gdouble to, gdouble time_s);

/* A file that is removed with the rig. Returns its path, borrowed. */
const gchar *rig_write_file (Rig *rig, const gchar *name, const gchar *text);
