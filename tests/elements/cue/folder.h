/* A temporary folder of sound files, and games that play them. */
#pragma once

#include <sndfile.h>

#include "tests/elements/cue/game.h"

#define WAV_FLOAT (SF_FORMAT_WAV | SF_FORMAT_FLOAT)
#define WAV_16 (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define FLAC_16 (SF_FORMAT_FLAC | SF_FORMAT_PCM_16)
#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define OPUS (SF_FORMAT_OGG | SF_FORMAT_OPUS)
#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)

/* The cue `a`, with these keys, plays the sound `a`, with those. */
#define ONE_SOUND(cue, sound) \
  PLAIN "bank: {sounds: {a: {" sound "}}}\ncues: {a: {gain: 1, steps: [{bank: a}], " cue "}}\n"

typedef struct {
  gint format;
  guint rate, channels;
  gdouble length_s;
  gdouble hz; /* a cosine of amplitude 0.5, and 1.5 times as high on the right; 0 is noise */
  const SF_INSTRUMENT *instrument;
  const gchar *comment;
} SoundFile;

/* A fixture. */
void folder_make (void);
void folder_remove (void);

/* Borrowed until the folder is removed. */
const gchar *folder_path (const gchar *name);

void folder_write (const gchar *name, SoundFile file);
gfloat sound_file_sample (SoundFile file, guint channel, guint64 frame);

/* Keeps this share of the file's bytes. */
void folder_cut (const gchar *name, gdouble share);

/* As game_new (), with the folder as design-dir. */
Rig *folder_game (const gchar *design, const gchar *script, gdouble duration_s);

/* The text of the rig's only warning. */
gchar *only_warning (Rig *rig);
