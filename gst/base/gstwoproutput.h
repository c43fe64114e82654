/* From float frames to what downstream wants: the caps, the sample format and the buffers. */
#pragma once

#include <gst/audio/audio.h>

#define GST_WOPR_DEFAULT_RATE 48000

/* Frames converted at a time: few enough to stay in the first-level cache. */
#define GST_WOPR_OUTPUT_CHUNK_FRAMES 1024

typedef struct {
  GstAudioInfo info;
  gboolean is_native_float;
  GstAudioConverter *converter;
  gfloat *chunk; /* room for GST_WOPR_OUTPUT_CHUNK_FRAMES */
  GstBufferPool *pool;
} GstWoprOutput;

GstCaps *gst_wopr_output_template_caps (void);

/* Takes `caps`, which are not empty. */
GstCaps *gst_wopr_output_fixate (GstCaps *caps);

gboolean gst_wopr_output_set_caps (GstWoprOutput *output, const GstCaps *caps);
void gst_wopr_output_clear (GstWoprOutput *output);

/* Leaves in the allocation query the pool that will be used. */
gboolean gst_wopr_output_choose_pool (GstWoprOutput *output, GstQuery *query, guint buffer_frames);

/* A writable buffer of at least `frames`. */
GstFlowReturn gst_wopr_output_acquire (GstWoprOutput *output, guint frames, GstBuffer **buffer);

/* Converts the first `frames` of `chunk`. */
void gst_wopr_output_convert (GstWoprOutput *output, guint frames, gpointer out);
