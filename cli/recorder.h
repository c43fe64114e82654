/* Renders a design's cues and sections as gamecuesrc would: each alone, and from where the listener
 * stands. */
#pragma once

#include "dsp/core/units.h"
#include "dsp/cue/bank/bank.h"

typedef struct WoprRecorder WoprRecorder;

typedef struct {
  const gchar *play; /* a cue and its options, or a section and params, as in a script */
  guint take;        /* from 0. Each draws other numbers, and other variants than the last */
  gdouble hold_s;    /* after which a held cue is released */
  gdouble max_s;
  gboolean stops_at_onset;
} WoprRecordRequest;

typedef struct {
  guint64 frames;  /* up to the last above -80 dBFS; 0 if it is silent */
  gboolean is_cut; /* by max_s */
} WoprRecording;

/* It takes the layers and events out of the design, which nothing else may be using, and has each
 * section that another follows repeat instead. */
WoprRecorder *wopr_recorder_new (
    WoprDesign *design, guint64 seed, guint rate, guint channels, GError **error);
void wopr_recorder_free (WoprRecorder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprRecorder, wopr_recorder_free)

/* Fills `samples`, of interleaved floats, unless it is NULL. A play that is dropped is an error,
 * and so is a sound file that cannot be read. */
gboolean wopr_recorder_record (WoprRecorder *self, const WoprRecordRequest *request,
    GArray *samples, WoprRecording *recording, GError **error);

/* The same for one pass of a section, as a loop. One that ends the music has its echoes instead. */
gboolean wopr_recorder_record_section (WoprRecorder *recorder, const WoprRecordRequest *request,
    GArray *samples, WoprRecording *recording, GError **error);
