/* Renders a design and a script that a test spells out. */
#pragma once

#include "dsp/cue/engine/engine.h"
#include "tests/support/measure.h"

#define RATE 48000

/* A mix that changes nothing. */
#define PLAIN "mix: {master: 1, sfx: 1, music: 1, gap: 0}\nchain: false\nspace: false\n"

typedef struct {
  Signal left, right;
  gfloat *samples;
  GString *warnings; /* the cause of each warning and drop */
  WoprEngineStats stats;
} Render;

Render *render_new (const gchar *design, const gchar *script, gdouble length_s);
void render_free (Render *render);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Render, render_free)

/* Both are heard, and have the same bytes over half a second. */
void assert_same_sound (
    const gchar *design, const gchar *script, const gchar *other_design, const gchar *other_script);
