/* A ring of chunks, each marked with its number once it is read. The player says which is the first
 * that it still needs, and the reader replaces only those before that, so they share no lock. */
#include "dsp/cue/file/stream.h"

#include <string.h>

#include "dsp/core/worker.h"

/* 2 MiB in stereo, and 5.5 s at 48 kHz. */
#define CHUNK_FRAMES 8192
#define N_CHUNKS 32
/* After a skip the disk is given this many blocks, about a quarter of a second, with no warning. */
#define SEEK_BLOCKS 200

G_STATIC_ASSERT (WOPR_STREAM_MAX_SPAN_FRAMES <= (N_CHUNKS - 2) * CHUNK_FRAMES);

#define TOO_SLOW \
  "it was not read in time, so a play had a gap; use a faster disk, or do not stream it"
#define REPLACED \
  "it was replaced or removed while it streamed, and that play keeps the old one; set the design " \
  "again"

enum {
  STATE_FREE,
  STATE_OPEN,
  STATE_CLOSING,
};

struct WoprStream {
  WoprJob job;
  gint state; /* atomic */

  /* Fixed while it is open. */
  WoprWorker *worker; /* NULL unless it is live */
  const WoprSoundFile *file;
  const gfloat *head[2]; /* the player's */
  guint head_frames;
  WoprSampleLoop loop;

  /* Atomic. */
  gint first_needed;
  gint numbers[N_CHUNKS];
  const gchar *problem;

  /* The reader's. */
  WoprSoundReader *reader;
  gfloat *ring;
  gboolean has_failed;

  /* The player's. */
  const gchar *reported;
  guint seek_blocks_left;
  gboolean was_late;
};

struct WoprStreams {
  WoprWorker worker;
  WoprStream slots[WOPR_MAX_STREAMS];
};

static gfloat *
find_chunk (const WoprStream *stream, guint64 number, guint channel)
{
  return stream->ring + ((gsize) channel * N_CHUNKS + number % N_CHUNKS) * CHUNK_FRAMES;
}

static gboolean
has_chunk (const WoprStream *stream, guint64 number)
{
  return g_atomic_int_get (&stream->numbers[number % N_CHUNKS]) == (gint) number;
}

/* The first from `number` up to `end` that is yet to be read, or `end`. */
static guint64
find_missing (const WoprStream *stream, guint64 number, guint64 end)
{
  for (number = MAX (number, stream->head_frames / CHUNK_FRAMES); number < end; number++) {
    if (stream->loop.end == 0 && number * CHUNK_FRAMES >= stream->file->frames)
      break;
    if (!has_chunk (stream, number))
      return number;
  }
  return end;
}

/* A loop shorter than a chunk is copied from its last repeat, since a seek can be slow. */
static const gchar *
decode_chunk (WoprStream *stream, guint64 number)
{
  const WoprSoundFile *file = stream->file;
  guint64 first = number * CHUNK_FRAMES;
  guint period = stream->loop.end - stream->loop.start;
  const gchar *failure = NULL;

  for (guint done = 0, count; done < CHUNK_FRAMES && failure == NULL; done += count) {
    gfloat *to[2] = {find_chunk (stream, number, 0) + done,
        find_chunk (stream, number, file->channels - 1) + done};

    count = CHUNK_FRAMES - done;

    guint64 frame = wopr_loop_fold (&stream->loop, first + done, &count);

    if (frame >= file->frames)
      break;
    count = MIN (count, file->frames - frame);
    if (stream->loop.end == 0 || period > CHUNK_FRAMES || first + done < stream->loop.end ||
        (done < period && !has_chunk (stream, number - 1))) {
      failure = wopr_sound_reader_read (stream->reader, frame, count, to);
      continue;
    }

    guint64 last = first + done - period;

    count = MIN (count, CHUNK_FRAMES - last % CHUNK_FRAMES);
    for (guint c = 0; c < file->channels; c++)
      memcpy (find_chunk (stream, number, c) + done,
          find_chunk (stream, last / CHUNK_FRAMES, c) + last % CHUNK_FRAMES,
          count * sizeof (gfloat));
  }
  return wopr_sound_reader_has_changed (stream->reader) ? WOPR_FILE_CHANGED : failure;
}

static gboolean
read_chunk (WoprStream *stream, guint64 number)
{
  const gchar *failure = NULL;

  if (stream->has_failed)
    return FALSE;
  if (stream->ring == NULL) {
    stream->ring = g_new (gfloat, (gsize) stream->file->channels * N_CHUNKS * CHUNK_FRAMES);
    stream->reader = wopr_sound_reader_open (stream->file, &failure);
  }
  if (failure == NULL)
    failure = decode_chunk (stream, number);
  stream->has_failed = failure != NULL;
  if (stream->has_failed || wopr_sound_file_is_replaced (stream->file))
    g_atomic_pointer_set (&stream->problem, failure != NULL ? failure : REPLACED);
  if (!stream->has_failed)
    g_atomic_int_set (&stream->numbers[number % N_CHUNKS], (gint) number);
  return !stream->has_failed;
}

/* One chunk at a time, so that streams take turns. */
static void
run_job (gpointer data)
{
  WoprStream *stream = data;
  gint state = g_atomic_int_get (&stream->state);

  if (state == STATE_CLOSING) {
    g_clear_pointer (&stream->reader, wopr_sound_reader_close);
    g_clear_pointer (&stream->ring, g_free);
    g_atomic_int_set (&stream->state, STATE_FREE);
  } else if (state == STATE_OPEN && stream->worker != NULL) {
    guint64 first = g_atomic_int_get (&stream->first_needed);
    guint64 missing = find_missing (stream, first, first + N_CHUNKS);

    if (missing < first + N_CHUNKS && read_chunk (stream, missing))
      wopr_worker_post (stream->worker, &stream->job);
  }
}

WoprStreams *
wopr_streams_new (void)
{
  WoprStreams *streams = g_new0 (WoprStreams, 1);

  for (guint i = 0; i < WOPR_MAX_STREAMS; i++)
    streams->slots[i].job = (WoprJob){.run = run_job, .data = &streams->slots[i]};
  wopr_worker_init (&streams->worker);
  wopr_worker_start (&streams->worker);
  return streams;
}

void
wopr_streams_free (WoprStreams *streams)
{
  wopr_worker_clear (&streams->worker);
  g_free (streams);
}

gboolean
wopr_sample_needs_stream (const WoprSample *sample, gboolean loops)
{
  return sample->stream_from != NULL &&
      (loops ? sample->loop.end : sample->frames) > sample->head_frames;
}

WoprStream *
wopr_stream_open (WoprStreams *streams, const WoprSample *sample, gboolean loops, gboolean is_live)
{
  WoprStream *stream = streams->slots;

  while (g_atomic_int_get (&stream->state) != STATE_FREE) {
    if (++stream == streams->slots + WOPR_MAX_STREAMS)
      return NULL;
  }
  stream->worker = is_live ? &streams->worker : NULL;
  stream->file = sample->stream_from;
  memcpy (stream->head, sample->samples, sizeof stream->head);
  stream->head_frames = sample->head_frames;
  stream->loop = loops ? sample->loop : (WoprSampleLoop){0};
  stream->first_needed = 0;
  for (guint i = 0; i < N_CHUNKS; i++)
    stream->numbers[i] = -1;
  stream->problem = stream->reported = NULL;
  stream->has_failed = stream->was_late = FALSE;
  stream->seek_blocks_left = 0;
  g_atomic_int_set (&stream->state, STATE_OPEN);
  wopr_worker_post (stream->worker, &stream->job);
  return stream;
}

void
wopr_stream_close (WoprStream *stream)
{
  g_atomic_int_set (&stream->state, STATE_CLOSING);
  wopr_worker_post (stream->worker, &stream->job);
}

static void
move_to (WoprStream *stream, guint64 first)
{
  gint number = (gint) MIN (first / CHUNK_FRAMES, G_MAXINT - N_CHUNKS);

  if (number == g_atomic_int_get (&stream->first_needed))
    return;
  g_atomic_int_set (&stream->first_needed, number);
  wopr_worker_post (stream->worker, &stream->job);
}

void
wopr_stream_skip_to (WoprStream *stream, guint64 first)
{
  move_to (stream, first);
  stream->seek_blocks_left = SEEK_BLOCKS;
}

gboolean
wopr_stream_prepare (WoprStream *stream, guint64 first, guint64 end)
{
  guint64 end_number = (end + CHUNK_FRAMES - 1) / CHUNK_FRAMES;
  guint64 missing = end <= stream->head_frames
      ? end_number
      : find_missing (stream, first / CHUNK_FRAMES, end_number);

  move_to (stream, first);
  while (stream->worker == NULL && missing < end_number && read_chunk (stream, missing))
    missing = find_missing (stream, missing, end_number);
  if (stream->seek_blocks_left > 0)
    stream->seek_blocks_left--;
  else
    stream->was_late |= missing < end_number;
  return missing == end_number;
}

void
wopr_stream_copy (const WoprStream *stream, guint channel, guint64 first, guint frames, gfloat *out)
{
  guint64 end = stream->loop.end != 0 ? G_MAXUINT64 : stream->file->frames;

  for (guint count; frames > 0; first += count, out += count, frames -= count) {
    const gfloat *in = NULL;

    count = MIN (frames, CHUNK_FRAMES - first % CHUNK_FRAMES);
    if (first < stream->head_frames) {
      count = MIN (count, stream->head_frames - first);
      in = stream->head[channel] + first;
    } else if (first < end && has_chunk (stream, first / CHUNK_FRAMES)) {
      count = MIN (count, end - first);
      in = find_chunk (stream, first / CHUNK_FRAMES, channel) + first % CHUNK_FRAMES;
    }
    if (in != NULL)
      memcpy (out, in, count * sizeof *out);
    else
      memset (out, 0, count * sizeof *out);
  }
}

const gchar *
wopr_stream_take_problem (WoprStream *stream)
{
  const gchar *problem = g_atomic_pointer_get (&stream->problem);

  if (problem == NULL && stream->was_late)
    problem = TOO_SLOW;
  if (problem == stream->reported)
    return NULL;
  return stream->reported = problem;
}
