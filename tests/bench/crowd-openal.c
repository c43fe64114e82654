/* crowd-openal [OPTION...] [START,PITCH,PAN...]
 *
 * Plays the crowd through OpenAL Soft's loopback device, and prints that library's version. Each
 * START,PITCH,PAN is instead a source that stands still, and starts at that tick. */
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

#include "tests/bench/crowd.h"

#define TICK_FRAMES (CROWD_RATE / CROWD_TICKS_A_SECOND)

/* A tenth of a second, so that the loop stays in the cache and seldom wraps. Its harmonics are
 * under half the rate at the highest pitch. */
#define LOOP_FRAMES (CROWD_RATE / 10)
#define LOOP_HZ 220
#define LOOP_HARMONICS 50

typedef struct {
  gint n_sources, n_ticks;
  gboolean absorbs;
  gchar *path, *sample_path, *resampler, **standing;
} Options;

static ALCdevice *
open_loopback (gint n_sources)
{
  const ALCint attributes[] = {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
      ALC_FLOAT_SOFT, ALC_FREQUENCY, CROWD_RATE, ALC_MONO_SOURCES, n_sources, ALC_HRTF_SOFT,
      ALC_FALSE, ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE, ALC_MAX_AUXILIARY_SENDS, 0, 0};
  ALCdevice *device;
  ALCcontext *context;

  /* Otherwise it looks for sound servers and cards even for a loopback device. */
  g_setenv ("ALSOFT_DRIVERS", "null", TRUE);
  device = alcLoopbackOpenDeviceSOFT (NULL);
  context = alcCreateContext (device, attributes);
  if (context == NULL || !alcMakeContextCurrent (context))
    g_error ("OpenAL has no loopback device");
  return device;
}

static ALuint
make_sawtooth (void)
{
  gfloat samples[LOOP_FRAMES] = {0};
  ALuint buffer;

  for (guint frame = 0; frame < LOOP_FRAMES; frame++) {
    for (guint k = 1; k <= LOOP_HARMONICS; k++)
      samples[frame] += (gfloat) (sin (2 * G_PI * k * LOOP_HZ * frame / CROWD_RATE) / k / 2);
  }
  alGenBuffers (1, &buffer);
  alBufferData (buffer, AL_FORMAT_MONO_FLOAT32, samples, sizeof samples, CROWD_RATE);
  return buffer;
}

static ALuint
load_sample (const gchar *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *bytes = NULL;
  gsize size;
  ALuint buffer;

  if (!g_file_get_contents (path, &bytes, &size, &error))
    g_error ("%s", error->message);
  alGenBuffers (1, &buffer);
  alBufferData (buffer, AL_FORMAT_MONO_FLOAT32, bytes, (ALsizei) size, CROWD_RATE);
  return buffer;
}

static ALint
find_resampler (const gchar *name)
{
  for (ALint i = 0; name != NULL && i < alGetInteger (AL_NUM_RESAMPLERS_SOFT); i++)
    if (g_str_equal (alGetStringiSOFT (AL_RESAMPLER_NAME_SOFT, i), name))
      return i;
  if (name != NULL)
    g_error ("OpenAL has no resampler called %s", name);
  return alGetInteger (AL_DEFAULT_RESAMPLER_SOFT);
}

/* The defaults are the scene's: a gain of 1 / distance past 1 m, and sound at 343.3 m/s. */
static void
start (const Options *options, ALuint *sources)
{
  ALuint sample = options->sample_path ? load_sample (options->sample_path) : make_sawtooth ();
  ALint resampler = find_resampler (options->resampler);

  alGenSources (options->n_sources, sources);
  for (gint i = 0; i < options->n_sources; i++) {
    alSourcei (sources[i], AL_BUFFER, (ALint) sample);
    alSourcei (sources[i], AL_SOURCE_RESAMPLER_SOFT, resampler);
    alSourcei (sources[i], AL_LOOPING, AL_TRUE);
    alSourcef (sources[i], AL_PITCH, (ALfloat) (crowd_pitch_hz (i) / LOOP_HZ));
    alSourcef (sources[i], AL_AIR_ABSORPTION_FACTOR, options->absorbs ? 1 : 0);
  }
  if (options->standing == NULL)
    alSourcePlayv (options->n_sources, sources);
}

/* A pan of 1 is at the right speaker, 30° from the front. */
static void
start_standing (gchar **standing, const ALuint *sources, gint tick)
{
  for (guint i = 0; standing[i] != NULL; i++) {
    gchar *rest;

    if (g_ascii_strtoll (standing[i], &rest, 10) == tick) {
      gdouble pitch = g_ascii_strtod (rest + 1, &rest);
      gdouble angle = g_ascii_strtod (rest + 1, NULL) * G_PI / 6;

      alSourcef (sources[i], AL_PITCH, (ALfloat) pitch);
      alSource3f (sources[i], AL_POSITION, (ALfloat) sin (angle), 0, (ALfloat) -cos (angle));
      alSourcePlay (sources[i]);
    }
  }
}

/* Deferred, the changes of a tick are handed to the mixer once. The listener faces -z. */
static void
move (const ALuint *sources, gint n_sources, guint tick)
{
  alDeferUpdatesSOFT ();
  for (gint i = 0; i < n_sources; i++) {
    Motion motion = crowd_move (i, tick);

    alSource3f (sources[i], AL_POSITION, (ALfloat) motion.x, 0, (ALfloat) -motion.y);
    alSource3f (sources[i], AL_VELOCITY, (ALfloat) motion.vx, 0, (ALfloat) -motion.vy);
  }
  alProcessUpdatesSOFT ();
}

static void
play (const Options *options)
{
  ALCdevice *device = open_loopback (options->n_sources);
  g_autofree ALuint *sources = g_new (ALuint, options->n_sources);
  g_autoptr (GString) recording = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  start (options, sources);
  for (gint tick = 0; tick < options->n_ticks; tick++) {
    gfloat frames[2 * TICK_FRAMES];

    if (options->standing == NULL)
      move (sources, options->n_sources, tick);
    else if (tick < CROWD_TICKS_A_SECOND)
      start_standing (options->standing, sources, tick);
    alcRenderSamplesSOFT (device, frames, TICK_FRAMES);
    if (options->path != NULL)
      g_string_append_len (recording, (const gchar *) frames, sizeof frames);
  }
  if (alGetError () != AL_NO_ERROR)
    g_error ("OpenAL refused a call");
  if (options->path != NULL &&
      !g_file_set_contents (options->path, recording->str, (gssize) recording->len, &error))
    g_error ("%s", error->message);
  g_print ("%s\n", alGetString (AL_VERSION));
  alcCloseDevice (device);
}

int
main (int argc, char **argv)
{
  Options options = {0};
  const GOptionEntry entries[] = {
      {"near", 0, 0, G_OPTION_ARG_INT, &options.n_sources, "Moving sources", "COUNT"},
      {"ticks", 0, 0, G_OPTION_ARG_INT, &options.n_ticks, "Sixtieths of a second", "COUNT"},
      {"absorb", 0, 0, G_OPTION_ARG_NONE, &options.absorbs, "Make far sources duller", NULL},
      {"output", 0, 0, G_OPTION_ARG_FILENAME, &options.path, "Write stereo floats here", "FILE"},
      {"sample", 0, 0, G_OPTION_ARG_FILENAME, &options.sample_path, "Loop these floats", "FILE"},
      {"resampler", 0, 0, G_OPTION_ARG_STRING, &options.resampler, "As OpenAL calls it", "NAME"},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.standing, NULL, NULL},
      {0},
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    g_error ("%s", error->message);
  if (options.standing != NULL)
    options.n_sources = (gint) g_strv_length (options.standing);
  play (&options);
  g_strfreev (options.standing);
  g_free (options.resampler);
  g_free (options.sample_path);
  g_free (options.path);
  return 0;
}
