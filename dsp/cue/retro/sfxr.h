/* Sounds of sfxr, by Tomas Pettersson, as sfxr-qt (Aurélien Gâteau) and jsfxr (Eric Fredricksen and
 * Chris McCormick) export them. The laws and formats are theirs, and the code is not. */
#pragma once

#include "dsp/text/yaml-node.h"

#define WOPR_SFXR_RATE 44100

/* The two tools give one set of sliders a different sawtooth, noise, arpeggio and level. */
typedef enum {
  WOPR_SFXR_QT,
  WOPR_SFXR_JS,
} WoprSfxrDialect;

/* As the files number them. */
typedef enum {
  WOPR_SFXR_SQUARE,
  WOPR_SFXR_SAWTOOTH,
  WOPR_SFXR_SINE,
  WOPR_SFXR_NOISE,
  WOPR_SFXR_TRIANGLE, /* only sfxr-qt has it */
} WoprSfxrWave;

/* The doubles are the positions of sfxr's sliders, which go from 0 or -1 to 1. */
typedef struct {
  WoprSfxrDialect dialect;
  WoprSfxrWave wave;
  guint rate; /* jsfxr can average its frames down to a lower rate */
  gdouble attack, sustain, punch, decay;
  gdouble freq, min_freq, slide, delta_slide;
  gdouble vibrato_depth, vibrato_speed;
  gdouble arpeggio_amount, arpeggio_speed;
  gdouble duty, duty_sweep;
  gdouble repeat_speed;
  gdouble flanger_offset, flanger_sweep;
  gdouble lowpass, lowpass_sweep, resonance;
  gdouble highpass, highpass_sweep;
  gdouble volume;
} WoprSfxr;

/* sfxr-read.c */

/* Whether `node` names a file, and is not the sound itself. */
gboolean wopr_sfxr_is_path (const WoprYamlNode *node);

/* JSON, as a map or as text, or base 58, bare or in a link. */
gboolean wopr_sfxr_read_node (const WoprYamlNode *node, WoprSfxr *sfxr, GError **error);

/* The contents of a file, whose format is told from them and not from its `name`. */
gboolean wopr_sfxr_read_bytes (
    const gchar *name, const gchar *bytes, gsize size, WoprSfxr *sfxr, GError **error);

/* sfxr.c */

/* At the sound's own rate. It counts no further than one past `limit`, since a slide that reaches
 * `min_freq` ends the sound, and finding where takes a pass through its frames. */
guint wopr_sfxr_count_frames (const WoprSfxr *sfxr, guint limit);

/* Writes the first `frames` of the sound, or stops soon after `*cancelled` is set. */
void wopr_sfxr_render (const WoprSfxr *sfxr, const gint *cancelled, gfloat *out, guint frames);
