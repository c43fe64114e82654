/* All that the game knows of GStreamer. */
#pragma once

#include <gst/gst.h>

typedef struct {
  GstElement *pipeline;
  GstElement *cues;
  gchar captions[64];         /* the game's cues that started, the latest first */
  gchar section[16];          /* of the music: the last that started */
  guint beat;                 /* the latest, within its bar */
  GstClockTime beat_heard_at; /* in running time; 0 before the first */
} Sound;

gboolean sound_open (Sound *sound, GError **error);
void sound_close (Sound *sound);

/* Call it once a frame. FALSE if the sound has failed. */
gboolean sound_poll (Sound *sound, GError **error);

/* The options are those of gst_structure_new: a name, a type and a value each, then NULL. */
guint sound_play (Sound *sound, const gchar *cue, const gchar *option, ...);
void sound_update (Sound *sound, guint id, const gchar *option, ...);
void sound_stop (Sound *sound, guint id);

/* It faces along +y, and moves that way. */
void sound_move_listener (Sound *sound, gdouble x, gdouble y, gdouble speed);
void sound_set_param (Sound *sound, const gchar *name, gdouble value);

/* `when` is now, beat, bar or end. */
void sound_set_section (Sound *sound, const gchar *name, const gchar *when);

/* The beat of the bar that has just been heard, from 0; or -1 between beats. */
gint sound_get_beat (const Sound *sound);

void sound_set_volume (Sound *sound, const gchar *bus, gdouble volume);
void sound_set_paused (Sound *sound, const gchar *bus, gboolean is_paused);
void sound_fade_out (Sound *sound, const gchar *bus);
