/* A pool, and a recording of all that it renders. */
#pragma once

#include "dsp/core/units.h"
#include "dsp/cue/voice/pool.h"
#include "tests/support/measure.h"

typedef struct {
  WoprVoicePool *pool;
  WoprVoiceGroup *group; /* the last that was started */
  guint rate, block_frames;
  GArray *recording; /* of frames of three floats: left, right and send */
} Rig;

Rig *rig_new (guint rate);
void rig_free (Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

/* At speed 1 and unity gains. */
WoprVoiceGroupSetup plain_setup (void);

void rig_start (Rig *rig, WoprVoiceGroupSetup setup, const WoprVoiceSpec *voices, guint n_voices);
void rig_set_rate (Rig *rig, guint rate);
void rig_render_block (Rig *rig);

/* Whole blocks, until the recording is at least this long. */
void rig_render_to (Rig *rig, gdouble time_s);
void rig_render_to_end (Rig *rig);

/* One voice, to its end or, if it is held, for a second. */
Rig *play (WoprVoiceSpec voice, guint rate);
Rig *play_with (WoprVoiceGroupSetup setup, WoprVoiceSpec voice, guint rate);

Signal left_of (const Rig *rig);
Signal right_of (const Rig *rig);
Signal send_of (const Rig *rig);
gdouble rig_time_s (const Rig *rig);

/* The largest gap between a signal and a law of time. */
typedef gdouble Law (const WoprVoiceSpec *voice, gdouble time_s);
gdouble worst_error (Signal signal, Law *law, const WoprVoiceSpec *voice);

/* The peak of the fourth difference: next to nothing for low sines, and large at a step. */
gdouble roughness (Signal signal);

/* Voices with the manual's defaults. */
WoprVoiceSpec layer_voice (
    const WoprWave *wave, gdouble freq_hz, gdouble to_hz, gdouble duration_s);
WoprVoiceSpec tone_voice (WoprWaveShape shape, gdouble freq_hz);
WoprVoiceSpec noise_voice (WoprFilterKind filter, gdouble freq_hz, gdouble q);
WoprVoiceSpec fm_voice (gdouble freq_hz, gdouble ratio, gdouble index);
WoprVoiceSpec stack_voice (WoprWaveShape shape, gdouble freq_hz, guint count, gdouble spread_cents);
WoprVoiceSpec sample_voice (const WoprSample *sample, gdouble speed);
WoprVoiceSpec held (WoprVoiceSpec voice);

/* Sines at full scale. It is mono if `right_hz` is 0. */
WoprSample *sine_sample_new (guint rate, gdouble duration_s, gdouble left_hz, gdouble right_hz);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprSample, g_free)
