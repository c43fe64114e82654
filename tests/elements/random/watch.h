/* Holds everything that leaves a source's pad to the rules that apply whatever is done to it. */
#pragma once

#include <gst/audio/audio.h>

typedef struct {
  gdouble max_sample;
  gboolean has_plain_time; /* timestamp-offset stays 0 */

  /* The streaming thread's. */
  GstAudioInfo info;
  GstSegment segment;
  gboolean has_segment;
  GstClockTime next_pts; /* NONE at the start of a segment */
  guint64 next_offset;   /* NONE there, and after a change of caps */
  GChecksum *checksum;   /* of the bytes, or NULL */
  guint n_buffers;

  GMutex lock;
  GCond ended;
  gboolean has_ended;
} Watch;

void watch_attach (Watch *watch, GstPad *pad);
void watch_wait_for_eos (Watch *watch);

/* While the source is stopped. */
void watch_restart (Watch *watch);
