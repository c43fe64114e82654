/* Sounds of ZzFX 1.3, by Frank Force. The laws are ZzFX's, and the code is not. */
#pragma once

#include "dsp/text/yaml-node.h"

#define WOPR_ZZFX_RATE 44100

/* In the order of ZzFX's list. */
typedef struct {
  gdouble volume, randomness, freq_hz;
  gdouble attack_s, sustain_s, release_s;
  gdouble shape, shape_curve;
  gdouble slide, delta_slide; /* in 500 Hz a second, and a second squared */
  gdouble jump_hz, jump_s, repeat_s;
  gdouble noise, modulation_hz;
  gdouble bit_crush; /* in hundreds of frames */
  gdouble delay_s, sustain_volume, decay_s, tremolo;
  gdouble filter; /* half the cutoff in Hz: of a high-pass, or if negative of a low-pass */
} WoprZzfx;

/* zzfx-read.c */

/* A list of numbers, or a text with such a list, bare or in a line of JavaScript. */
gboolean wopr_zzfx_read_node (const WoprYamlNode *node, WoprZzfx *zzfx, GError **error);

/* Whether a YAML list is one sound's numbers, and not a list of sounds. */
gboolean wopr_zzfx_is_one_sound (const WoprYamlNode *list);

/* zzfx.c */

/* A whole number, which may be far too many to render. */
gdouble wopr_zzfx_count_frames (const WoprZzfx *zzfx);

/* Writes the first `frames` of the sound, with no randomness, or stops soon after `*cancelled` is
 * set. `out` starts as silence. */
void wopr_zzfx_render (const WoprZzfx *zzfx, const gint *cancelled, gfloat *out, guint frames);

/* zzfx-noise.c */

/* From -1 to 1. */
gdouble wopr_zzfx_noise (guint frame);
