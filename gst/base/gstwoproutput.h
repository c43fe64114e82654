/* From float frames to what downstream wants: the caps, the sample format and the buffers. */
#pragma once

#include <gst/audio/audio.h>

#include "dsp/kernels/common/quantize.h"

/* A pool makes a system call whenever it runs empty or stops being so. A sink holds one buffer
 * while the next is filled, and the third keeps the pool from emptying. */
#define GST_WOPR_OUTPUT_MIN_BUFFERS 3

/* Frames converted at a time: few enough to stay in the first-level cache. */
#define GST_WOPR_OUTPUT_CHUNK_FRAMES 1024

typedef struct {
  GstAudioInfo info; /* with no positions */
  gboolean is_native_float;
  GstAudioConverter *converter;
  WoprQuantizeFunc *quantize; /* instead, for native S16 */
  gfloat *chunk;              /* room for GST_WOPR_OUTPUT_CHUNK_FRAMES */
  GstBufferPool *pool;
} GstWoprOutput;

GstCaps *gst_wopr_output_template_caps (void);

/* Takes `caps`, which are not empty. */
GstCaps *gst_wopr_output_fixate (GstCaps *caps);

/* The caps that negotiation would settle on, or NULL. */
GstCaps *gst_wopr_output_predict (GstPad *pad);

gboolean gst_wopr_output_set_caps (GstWoprOutput *output, const GstCaps *caps);
void gst_wopr_output_clear (GstWoprOutput *output);

/* Leaves in the allocation query the pool that will be used. */
gboolean gst_wopr_output_choose_pool (GstWoprOutput *output, GstQuery *query, guint buffer_frames);

/* Converts the first `frames` of `chunk`. */
void gst_wopr_output_convert (GstWoprOutput *output, guint frames, gpointer out);
