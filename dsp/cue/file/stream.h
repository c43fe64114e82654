/* Reads streamed samples ahead of their plays. One thread plays them, and if it is live it neither
 * waits for the disk nor uses the heap. Frames count on through every repeat of a loop. */
#pragma once

#include "dsp/cue/voice/sample.h"

#define WOPR_MAX_STREAMS 256
/* The most that a play may need at once. */
#define WOPR_STREAM_MAX_SPAN_FRAMES 65536

typedef struct WoprStreams WoprStreams;
typedef struct WoprStream WoprStream;

/* Starts the thread that reads for live plays. Every stream is closed before it is freed. */
WoprStreams *wopr_streams_new (void);
void wopr_streams_free (WoprStreams *streams);

/* Whether a play of the sample reaches past what is in memory. */
gboolean wopr_sample_needs_stream (const WoprSample *sample, gboolean loops);

/* NULL if WOPR_MAX_STREAMS are open. One that is not live reads on the caller's thread. */
WoprStream *wopr_stream_open (
    WoprStreams *streams, const WoprSample *sample, gboolean loops, gboolean is_live);
void wopr_stream_close (WoprStream *stream);

/* Nothing before `first` will be needed again. For a play that is not heard. */
void wopr_stream_skip_to (WoprStream *stream, guint64 first);

/* The same for one that is. Gives whether the frames from `first` up to `end` have been read. */
gboolean wopr_stream_prepare (WoprStream *stream, guint64 first, guint64 end);

/* Frames that have not been read, or are past the end, are silent. */
void wopr_stream_copy (
    const WoprStream *stream, guint channel, guint64 first, guint frames, gfloat *out);

/* What has gone wrong, once, as a static text that goes after the file's name; or NULL. */
const gchar *wopr_stream_take_problem (WoprStream *stream);
