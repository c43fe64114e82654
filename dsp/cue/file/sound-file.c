#include "dsp/cue/file/sound-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sndfile.h>
#include <unistd.h>

#include "dsp/core/error.h"
#include "dsp/cue/file/containers.h"
#include "dsp/text/file.h"

#define MIN_RATE 1000
#define MAX_RATE 768000
#define MAX_FRAMES G_MAXINT
/* A float file can hold anything, and the mix must stay finite. */
#define MAX_SAMPLE 65536.0F
#define READ_FRAMES 1024
/* A writer that cannot go back to the header leaves a length of about 2 GiB or 4 GiB in it. */
#define WAV_UNKNOWN_BYTES 0x7fff0000
/* Some writers count the header in the length of the sound. */
#define WAV_HEADER_BYTES 44
/* Tags and runs of zeros before the sound. */
#define MAX_PREFIXES 8
/* SF_FORMAT_MPEG, which libsndfile has had since 1.1. */
#define FORMAT_MPEG 0x230000
#define OPUS_RATE 48000
/* The most that an Ogg page holds with the usual blocks: 255 packets. */
#define VORBIS_PAGE_FRAMES (255 * 1024)
/* libsndfile 1.2 misses the frame when it seeks under two seconds ahead. */
#define VORBIS_NEAR_S 3
/* An MP3 frame keeps some of its bits in those before it: at 8 kbit/s, in up to 85 of 576. */
#define MP3_RESERVOIR_FRAMES (96 * 576)
/* The highest bit rate of an MP3 over the lowest. */
#define MP3_RATE_SPAN 20
/* Encoders differ by this much in how they count. */
#define MP3_SLACK_FRAMES (2 * 1152)

#ifdef G_OS_WIN32
#define OPEN_FLAGS (O_RDONLY | O_BINARY | O_NOINHERIT)
#else
#define OPEN_FLAGS (O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)
#endif

#define CUT_SHORT "it is cut short or damaged; copy or export it again"
#define NOT_SOUND \
  "it is not sound, or is damaged or cut short; use WAV, FLAC, Ogg Vorbis, Opus or MP3"

struct WoprSoundReader {
  const WoprSoundFile *file;
  SNDFILE *handle;
  SF_INFO info;
  int fd;
  sf_count_t start, size; /* the bytes that libsndfile is shown */
  sf_count_t offset;      /* in those */
  sf_count_t next;        /* in frames */
};

/* Looks before it opens, since opening a device can act on it, and again in case of a swap. */
static const gchar *
open_regular_file (const gchar *path, int *fd, GStatBuf *status)
{
  const gchar *failure =
      g_stat (path, status) != 0 ? g_strerror (errno) : wopr_explain_file_kind (status);

  if (failure != NULL)
    return failure;
  *fd = g_open (path, OPEN_FLAGS, 0);
  return *fd < 0 || fstat (*fd, status) != 0 ? g_strerror (errno) : wopr_explain_file_kind (status);
}

static sf_count_t
get_size (void *data)
{
  return ((WoprSoundReader *) data)->size;
}

static sf_count_t
get_offset (void *data)
{
  return ((WoprSoundReader *) data)->offset;
}

/* The length of a bare MP3 is guessed from its size and its first frame, and libsndfile reads no
 * further than the guess. Its size is overstated, so that the guess is never short. */
static sf_count_t
set_offset (sf_count_t offset, int whence, void *data)
{
  WoprSoundReader *reader = data;
  sf_count_t base = whence == SEEK_END ? reader->size : whence == SEEK_CUR ? reader->offset : 0;

  if (offset < -base || offset > G_MAXINT64 / 2 - base)
    return -1;
  reader->offset = base + offset;
  return whence == SEEK_END && reader->file->is_bare_mp3 ? reader->offset * MP3_RATE_SPAN
                                                         : reader->offset;
}

static sf_count_t
read_at (const WoprSoundReader *reader, sf_count_t offset, void *bytes, sf_count_t count)
{
  if (lseek (reader->fd, reader->start + offset, SEEK_SET) < 0)
    return 0;

  gssize done = read (reader->fd, bytes, CLAMP (reader->size - offset, 0, count));

  return MAX (done, 0);
}

static sf_count_t
read_on (void *bytes, sf_count_t count, void *data)
{
  WoprSoundReader *reader = data;
  sf_count_t done = read_at (reader, reader->offset, bytes, count);

  reader->offset += done;
  return done;
}

static guint8 *
read_bytes (const WoprSoundReader *reader, sf_count_t offset, gsize *size)
{
  guint8 *bytes = g_malloc (WOPR_CONTAINER_BYTES);

  *size = read_at (reader, offset, bytes, WOPR_CONTAINER_BYTES);
  return bytes;
}

/* Taggers put ID3 tags and padding around a file of any format, and libsndfile stops at most. */
static const gchar *
leave_out_tags (WoprSoundReader *reader)
{
  gsize head_size, tail_size, n_bytes;
  g_autofree guint8 *head = read_bytes (reader, 0, &head_size);

  for (guint i = 0; i < MAX_PREFIXES && (n_bytes = wopr_measure_prefix (head, head_size)) > 0;
       i++) {
    reader->start += (sf_count_t) n_bytes;
    reader->size = MAX (reader->size - (sf_count_t) n_bytes, 0);
    head_size = read_at (reader, 0, head, WOPR_CONTAINER_BYTES);
  }
  if (!wopr_is_ogg (head, head_size))
    return NULL;

  g_autofree guint8 *tail =
      read_bytes (reader, MAX (reader->size - WOPR_CONTAINER_BYTES, 0), &tail_size);
  WoprOggEnd end = wopr_ogg_check_end (head, head_size, tail, tail_size, &n_bytes);

  reader->size -= (sf_count_t) n_bytes;
  if (end == WOPR_OGG_JOINED)
    return "it holds several Ogg streams; export it again as one";
  return end == WOPR_OGG_CUT_SHORT ? CUT_SHORT : NULL;
}

static gboolean
start_decoder (WoprSoundReader *reader)
{
  SF_VIRTUAL_IO io = {get_size, set_offset, read_on, NULL, get_offset};

  g_clear_pointer (&reader->handle, sf_close);
  reader->info = (SF_INFO){0};
  reader->offset = reader->next = 0;
  reader->handle = sf_open_virtual (&io, SFM_READ, &reader->info, reader);
  return reader->handle != NULL;
}

void
wopr_sound_reader_close (WoprSoundReader *reader)
{
  g_clear_pointer (&reader->handle, sf_close);
  if (reader->fd >= 0)
    close (reader->fd);
  g_free (reader);
}

static WoprSoundReader *
open_reader (const WoprSoundFile *file, GStatBuf *status, const gchar **failure)
{
  g_autoptr (WoprSoundReader) reader = g_new (WoprSoundReader, 1);

  *reader = (WoprSoundReader){.file = file, .fd = -1};
  *failure = open_regular_file (file->path, &reader->fd, status);
  if (*failure != NULL)
    return NULL;
  reader->size = status->st_size;
  *failure = leave_out_tags (reader);
  if (*failure == NULL && !start_decoder (reader))
    *failure = NOT_SOUND;
  return *failure == NULL ? g_steal_pointer (&reader) : NULL;
}

WoprSoundReader *
wopr_sound_reader_open (const WoprSoundFile *file, const gchar **failure)
{
  GStatBuf status;
  g_autoptr (WoprSoundReader) reader = open_reader (file, &status, failure);

  if (reader != NULL &&
      (reader->info.samplerate != (int) file->rate ||
          reader->info.channels != (int) file->channels || reader->info.frames < file->frames)) {
    *failure = WOPR_FILE_CHANGED;
    return NULL;
  }
  return g_steal_pointer (&reader);
}

gboolean
wopr_sound_reader_has_changed (const WoprSoundReader *reader)
{
  GStatBuf status;

  return fstat (reader->fd, &status) != 0 ||
      !wopr_file_stamp_matches (&reader->file->stamp, &status);
}

gboolean
wopr_sound_file_is_replaced (const WoprSoundFile *file)
{
  GStatBuf status;

  return g_stat (file->path, &status) != 0 || !wopr_file_stamp_matches (&file->stamp, &status);
}

static gint
container_of (const WoprSoundReader *reader)
{
  return reader->info.format & SF_FORMAT_TYPEMASK;
}

static gint
codec_of (const WoprSoundReader *reader)
{
  return reader->info.format & SF_FORMAT_SUBMASK;
}

static gboolean
decode (WoprSoundReader *reader, gfloat *interleaved, sf_count_t frames)
{
  gboolean is_whole = sf_readf_float (reader->handle, interleaved, frames) == frames;

  reader->next = is_whole ? reader->next + frames : -1;
  return is_whole;
}

/* Where to decode from, to have the right samples at `frame`. */
static sf_count_t
find_run_up (const WoprSoundReader *reader, sf_count_t frame)
{
  /* libsndfile 1.2 misses the frame when it seeks into the last page. */
  if (codec_of (reader) == SF_FORMAT_VORBIS)
    return MAX (MIN (frame, reader->info.frames - VORBIS_PAGE_FRAMES), 0);
  return container_of (reader) == FORMAT_MPEG ? MAX (frame - MP3_RESERVOIR_FRAMES, 0) : frame;
}

static gboolean
seek (WoprSoundReader *reader, sf_count_t frame)
{
  sf_count_t run_up = find_run_up (reader, frame);
  sf_count_t near_s = codec_of (reader) == SF_FORMAT_VORBIS ? VORBIS_NEAR_S : 0;
  gfloat unused[2 * READ_FRAMES];

  if (reader->next < 0 || frame < reader->next ||
      run_up > reader->next + near_s * reader->info.samplerate)
    reader->next = sf_seek (reader->handle, run_up, SEEK_SET);
  while (reader->next >= 0 && reader->next < frame)
    decode (reader, unused, MIN (frame - reader->next, READ_FRAMES));
  return reader->next == frame;
}

const gchar *
wopr_sound_reader_read (WoprSoundReader *reader, guint first, guint frames, gfloat *const *channels)
{
  gsize n_channels = reader->info.channels;
  gfloat interleaved[2 * READ_FRAMES];

  if (!seek (reader, first))
    return CUT_SHORT;
  for (gsize done = 0, count; done < frames; done += count) {
    count = MIN (frames - done, READ_FRAMES);
    if (!decode (reader, interleaved, (sf_count_t) count))
      return CUT_SHORT;
    for (gsize c = 0; c < n_channels; c++) {
      for (gsize i = 0; i < count; i++) {
        gfloat sample = interleaved[i * n_channels + c];

        channels[c][done + i] = isfinite (sample) ? CLAMP (sample, -MAX_SAMPLE, MAX_SAMPLE) : 0;
      }
    }
  }
  return NULL;
}

static gboolean
can_read_frame (WoprSoundReader *reader, guint frame)
{
  gfloat left, right;

  return wopr_sound_reader_read (reader, frame, 1, (gfloat *[]){&left, &right}) == NULL;
}

/* libsndfile shortens the sound to what there is, so its length is compared with the header's. */
static gboolean
is_wav_cut_short (const WoprSoundReader *reader)
{
  SF_CHUNK_INFO data = {.id = "data", .id_size = 4};
  SF_CHUNK_ITERATOR *found = sf_get_chunk_iterator (reader->handle, &data);
  gint64 frame_bytes = sf_current_byterate (reader->handle) / reader->info.samplerate;

  if (found == NULL || sf_get_chunk_size (found, &data) != 0 || data.datalen >= WAV_UNKNOWN_BYTES)
    return FALSE;
  /* A compressed frame takes under a byte in each channel. */
  return data.datalen > WAV_HEADER_BYTES +
      (frame_bytes >= reader->info.channels ? (reader->info.frames + 1) * frame_bytes
                                            : reader->size);
}

static gboolean
find_loop (const WoprSoundReader *reader, guint64 *start, guint64 *end)
{
  SF_INSTRUMENT instrument = {0};

  if (sf_command (reader->handle, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
      instrument.loop_count > 0) {
    *start = instrument.loops[0].start;
    *end = instrument.loops[0].end;
    return TRUE;
  }
  if (container_of (reader) != SF_FORMAT_OGG && container_of (reader) != SF_FORMAT_FLAC)
    return FALSE;

  gsize size;
  g_autofree guint8 *head = read_bytes (reader, 0, &size);

  if (!wopr_find_loop_comments (head, size, start, end))
    return FALSE;
  /* Opus counts at 48 kHz, whatever rate it is decoded at. */
  if (codec_of (reader) == SF_FORMAT_OPUS) {
    *start = *start * reader->info.samplerate / OPUS_RATE;
    *end = *end * reader->info.samplerate / OPUS_RATE;
  }
  return TRUE;
}

static void
keep_loop (const WoprSoundReader *reader, WoprSoundFile *file)
{
  guint64 start = 0, end = 0;

  if (!find_loop (reader, &start, &end))
    return;
  end = end == 0 ? file->frames : MIN (end, file->frames);
  if (start < end) {
    file->loop_start = start;
    file->loop_end = end;
  }
}

static const gchar *
check_format (const WoprSoundReader *reader)
{
  const SF_INFO *info = &reader->info;

  if (info->channels > 2)
    return "it has more than two channels; mix it down to stereo";
  if (info->samplerate < MIN_RATE || info->samplerate > MAX_RATE)
    return "its rate is outside 1 kHz to 768 kHz; resample it";
  if (!info->seekable)
    return "its codec cannot seek; export it again, as PCM";
  if ((container_of (reader) == SF_FORMAT_WAV || container_of (reader) == SF_FORMAT_WAVEX) &&
      is_wav_cut_short (reader))
    return CUT_SHORT;
  if (info->frames <= 0)
    return "it has a header and no sound; export it again";
  if (info->frames == SF_COUNT_MAX)
    return "it does not say how long it is; export it again, to a file and not a pipe";
  if (info->frames > MAX_FRAMES && !reader->file->is_bare_mp3)
    return "it is past the limit of 2,147,483,647 frames; split it";
  return NULL;
}

static gboolean
is_bare_mp3 (const WoprSoundReader *reader)
{
  gsize size;
  g_autofree guint8 *head = read_bytes (reader, 0, &size);

  return !wopr_mp3_states_length (head, size);
}

/* By bisection: a seek decodes only the last of the frames on its way. */
static guint
count_mp3_frames (WoprSoundReader *reader, guint most)
{
  guint least = 0;

  for (guint count = most; least < most; count = most - (most - least) / 2) {
    if (can_read_frame (reader, count - 1))
      least = count;
    else
      most = count - 1;
  }
  return least;
}

/* Sets its frames. FALSE if some that its header promises are missing. */
static gboolean
find_end (WoprSoundReader *reader, WoprSoundFile *file)
{
  file->frames = MIN (reader->info.frames, MAX_FRAMES);
  if (!can_read_frame (reader, 0))
    return FALSE;
  if (container_of (reader) != FORMAT_MPEG)
    return container_of (reader) == SF_FORMAT_OGG || can_read_frame (reader, file->frames - 1);
  file->frames = count_mp3_frames (reader, file->frames);
  return file->is_bare_mp3 || file->frames + MP3_SLACK_FRAMES >= reader->info.frames;
}

static const gchar *
probe (WoprSoundFile *file)
{
  GStatBuf status;
  const gchar *failure;
  g_autoptr (WoprSoundReader) reader = open_reader (file, &status, &failure);

  if (reader == NULL)
    return failure;
  file->stamp = wopr_file_stamp (&status);
  file->is_bare_mp3 = container_of (reader) == FORMAT_MPEG && is_bare_mp3 (reader);
  failure = file->is_bare_mp3 && !start_decoder (reader) ? NOT_SOUND : check_format (reader);
  if (failure != NULL)
    return failure;
  if (!find_end (reader, file))
    return CUT_SHORT;
  file->rate = reader->info.samplerate;
  file->channels = reader->info.channels;
  keep_loop (reader, file);
  return NULL;
}

gboolean
wopr_sound_file_probe (WoprSoundFile *file, GError **error)
{
  const gchar *failure = probe (file);

  if (failure != NULL)
    g_set_error_literal (error, WOPR_ERROR, WOPR_ERROR_UNREADABLE, failure);
  return failure == NULL;
}
