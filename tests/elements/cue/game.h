/* gamecuesrc on the rig, with a design of the test's own and a log of its notifications. */
#pragma once

#include "dsp/core/units.h"
#include "tests/elements/base/rig.h"

/* A mix that changes nothing, and the same with more keys. */
#define PLAIN_MIX_WITH(keys) "mix: {master: 1, sfx: 1, music: 1, gap: 0, " keys "}\n"
#define PLAIN PLAIN_MIX_WITH ("voices: 1024") "chain: false\nspace: false\n"

/* Steps. The first is for held cues, at full level within 1 ms. The second lasts 0.12 s. */
#define STEADY_TONE "steps: [{tone: {freq: 1000, attack: 0.001, decay: 0.01}}]"
#define SHORT_TONE "steps: [{tone: {freq: 1000, attack: 0.001, hold: 0.059, decay: 0.01}}]"

typedef struct {
  guint id;
  const gchar *name;
  const gchar *what; /* "started", "finished", or the reason for a drop */
  guint64 time, running_time;
} Notification;

/* Not live. `design` and `script` may be NULL, and `duration_s` 0. */
Rig *game_new (const gchar *design, const gchar *script, gdouble duration_s);
Rig *game_render (const gchar *design, const gchar *script, gdouble duration_s);

/* `options` are the fields of a GstStructure, or NULL. */
guint game_play (Rig *rig, const gchar *name, const gchar *options);
void game_update (Rig *rig, guint id, const gchar *options);
void game_run_script (Rig *rig, gpointer script); /* a RigFunc */
gboolean game_set_param (Rig *rig, const gchar *name, gdouble value);
gboolean game_ask (Rig *rig, const gchar *action, const gchar *argument);
gboolean game_set_section (Rig *rig, const gchar *name, const gchar *when);
gboolean game_send_event (Rig *rig, const gchar *fields);
guint64 game_stat (Rig *rig, const gchar *name);

/* Notifications, in the order that they came. */
GArray *game_notifications (Rig *rig);
guint game_count (Rig *rig, const gchar *what);
const Notification *game_find (Rig *rig, const gchar *what, guint nth);

/* What first became of each play, in order, as in "started gap started". Borrowed. */
const gchar *game_fates (Rig *rig);

/* The amplitude of the sine at `freq_hz` over the 20 ms around `time_s`. */
gdouble game_amplitude (Rig *rig, guint channel, gdouble freq_hz, gdouble time_s);

/* The largest third difference of the left channel: a low sound has next to none, a click much. */
gdouble game_roughness (Rig *rig, gdouble from_s, gdouble to_s);

#define assert_contains(text, part) \
  G_STMT_START \
  { \
    const gchar *whole_ = (text); \
    fail_unless (strstr (whole_, part) != NULL, "\"%s\" lacks \"%s\"", whole_, part); \
  } \
  G_STMT_END

/* Of a low-pass at 48 kHz. With the two swapped, of a high-pass. */
gdouble butterworth_gain (gdouble freq_hz, gdouble corner_hz);
