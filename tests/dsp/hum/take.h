/* Records the hum, for the tests of this folder. */
#pragma once

#include "dsp/core/units.h"
#include "dsp/hum/hum.h"
#include "tests/support/measure.h"

/* What is left out is the built-in profile and the default settings, at 48 kHz in stereo. */
typedef struct {
  const gchar *profile; /* YAML */
  const gchar *options; /* "level=-6 hiss=1" */
  guint64 seed;
  guint rate, channels;
} Setup;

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
} Take;

Take *take_new (Setup setup);
void take_free (Take *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Take, take_free)

/* A new take, `seconds` long. */
Take *take_record (Setup setup, gdouble seconds);

void take_set (Take *take, const gchar *options);
void take_seek (Take *take, guint64 frame);
void take_run_frames (Take *take, guint frames);
void take_run (Take *take, gdouble seconds);

/* Valid until the take runs on. */
Signal take_channel (const Take *take, guint channel);

/* What is left of `take` without `other`. */
void take_subtract (Take *take, const Take *other);

/* The largest difference of any sample, with `take` starting `offset` frames into `other`. */
gdouble take_difference (const Take *take, const Take *other, gsize offset);

/* Every `step`th frame, which is enough for sound below the new Nyquist. */
Signal signal_thinned (Signal signal, guint step);

gdouble signal_correlation (Signal a, Signal b);

/* The mean square within a band, in dB. */
gdouble signal_band_db (Signal signal, guint window_frames, gdouble low_hz, gdouble high_hz);
