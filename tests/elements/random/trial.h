/* `source ! fakesink`, watched, for threads to do their worst to. */
#pragma once

#include <gst/check/gstcheck.h>
#include <gst/check/gsttestclock.h>

#include "tests/elements/random/dice.h"
#include "tests/elements/random/ledger.h"
#include "tests/elements/random/watch.h"

/* Paths start at the project's root. */
#define EVERYTHING "tests/dsp/engine/everything.yaml"
#define BUSES "tests/elements/fingerprints/buses.yaml"
#define SECTIONS "tests/elements/fingerprints/sections.yaml"
#define RECORDED "tests/elements/random/recorded.yaml"

typedef struct {
  gboolean has_cues; /* gamecuesrc, or else woprhumsrc */
  gboolean goes_far; /* to offsets, positions and buffer sizes at the ends of their ranges */

  GstElement *pipeline, *src;
  GstPad *pad;
  Watch watch;
  Ledger *ledger;

  GMutex caps_lock;
  GstCaps *caps;

  GstTestClock *clock;
  GThread *ticker;
  gint is_over; /* atomic */
} Trial;

Trial *trial_new (gboolean has_cues, gboolean goes_far);
void trial_free (Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)

/* Takes the caps. From any thread. */
void trial_ask_for_caps (Trial *trial, GstCaps *caps);

/* Goes to READY if it cannot get there. FALSE then. */
gboolean trial_set_state (Trial *trial, GstState state);

/* stress-element.c: what any thread may do at any time, a notification's handler too. */
void stress_element (Trial *trial, GRand *dice);

/* stress-pipeline.c: what GStreamer allows one thread at a time, and never the streaming thread. */
void stress_pipeline (Trial *trial, GRand *dice);

/* properties.c: those that the plugin defines. */
void properties_set_one (Trial *trial, GRand *dice, GParamFlags having);
void properties_control_one (Trial *trial, GRand *dice);
void properties_read_all (Trial *trial);
void properties_reset (Trial *trial);
