/* Records the hum, for the tests of this folder. */
#pragma once

#include "dsp/core/units.h"
#include "dsp/hum/hum.h"
#include "tests/support/bursts.h"
#include "tests/support/measure.h"

/* What is left out is the WOPR, and the profile's settings, at 48 kHz in stereo. */
typedef struct {
  const gchar *profile; /* YAML */
  const gchar *options; /* "level=-6 hiss=1" */
  guint64 seed;
  guint rate, channels;
  const WoprLayout *layout; /* in place of a ring of `channels` */
} Setup;

/* The WOPR's partials, rumble and bursts, with all else that a profile can have. */
#define EVERY_PART \
  "cycles: {shaft: {freq: 297.3, harmonics: [1, [0.5, 0.25], 0, 0, 0, 0, 0, 0, 0.3, 0.2, 0.2]}}\n" \
  "noise:\n" \
  "- {spectrum: [[20, 0], [20000, -20]], level: -6, gust: {time: 2, level: 3, pitch: 0.3}}\n" \
  "- {spectrum: [[500, 0], [2000, 0]], level: -9, pulse: {cycle: shaft, gains: [1, 0.2, 0.5]}}\n" \
  "- {spectrum: [[900, 0], [9000, 0]], level: -20, density: 300, gust: {time: 0.01, level: 3}}"

typedef struct {
  gchar kind[16];
  guint64 frame;
  gdouble duration_s;
} Burst;

typedef struct {
  WoprHum *hum;
  WoprHumSettings settings;
  guint rate, channels;
  guint64 position;
  GArray *samples; /* since the last seek */
  GArray *bursts;
} Recording;

Recording *recording_new (Setup setup);
void recording_free (Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Recording, recording_free)

/* A new recording, `seconds` long. */
Recording *record (Setup setup, gdouble seconds);

void recording_set (Recording *recording, const gchar *options);
void recording_seek (Recording *recording, guint64 frame);
void recording_run_frames (Recording *recording, guint frames);
void recording_run (Recording *recording, gdouble seconds);

/* Valid until the recording runs on. */
Signal recording_channel (const Recording *recording, guint channel);

/* What is left of `recording` without `other`. */
void recording_subtract (Recording *recording, const Recording *other);

/* The largest difference of any sample, with `recording` starting `offset` frames into `other`. */
gdouble recording_difference (const Recording *recording, const Recording *other, gsize offset);

/* Every `step`th frame, which is enough for sound below the new Nyquist. */
Signal signal_thinned (Signal signal, guint step);

gdouble signal_correlation (Signal a, Signal b);

/* The mean square within a band, in dB. */
gdouble signal_band_db (Signal signal, guint window_frames, gdouble low_hz, gdouble high_hz);

/* The peak of what is above `cutoff_hz`, relative to the peak of the whole, after 0.1 s. */
gdouble signal_click_db (Signal signal, gdouble cutoff_hz);
