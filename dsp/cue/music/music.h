/* A design's music: its layers, and when its events fall due. For one thread at a time. Only
 * wopr_music_new () and wopr_music_set_rate () allocate. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/design/design.h"
#include "dsp/cue/music/tempo.h"
#include "dsp/cue/voice/block.h"

/* A new tempo or rate can move what was about to be due to just before the next block, and it is
 * still played. What is later than this, the longest block, was skipped by the stream. */
#define WOPR_RETIMING_GRACE_S (WOPR_BLOCK_MAX_FRAMES / 8000.0)

typedef struct WoprMusic WoprMusic;

typedef struct {
  const WoprEventSpec *spec;
  gdouble args[WOPR_MAX_ARGS]; /* as the cue's, and finite */
  gdouble length_s;            /* infinite if it has none */
} WoprEventTurn;

/* `frame` is within the block being advanced. */
typedef void (*WoprMusicEventFunc) (const WoprEventTurn *turn, guint64 frame, gpointer user_data);

typedef struct {
  const gdouble *params; /* as the design's */
  gdouble root_hz;
  const WoprTempo *tempo;
  guint64 *work;        /* the operations that it takes are added to this */
  guint64 delay_frames; /* by which pauses have put the music's frames behind the stream's */
} WoprMusicInputs;

/* Where a layer's block goes. */
typedef struct {
  WoprBlock *block; /* NULL if it cannot be heard: its values move on, but no sample is made */
  WoprRamp level;
  gboolean is_frozen; /* by a pause: it holds its place */
} WoprLayerOutput;

typedef WoprLayerOutput (*WoprLayerOutputFunc) (guint bus, gpointer user_data);

/* Its layers start silent. The design must outlive it. */
WoprMusic *wopr_music_new (const WoprDesign *design, guint64 seed, guint rate, guint block_frames);
void wopr_music_free (WoprMusic *music);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprMusic, wopr_music_free)

/* From now on, layers that need a run-up to start take turns, so that no buffer is late. */
void wopr_music_set_live (WoprMusic *music);

/* Layers carry on at their levels, and events keep their times. Later frames count at this rate. */
void wopr_music_set_rate (WoprMusic *music, guint rate, guint block_frames);

/* A param, the root or the tempo has changed. */
void wopr_music_inputs_changed (WoprMusic *music);

/* The tempo counts its beats from 0 again. */
void wopr_music_restart_beat (WoprMusic *music);

/* Runs the tick and the events that fall before `end`, in the block that starts at `frame`. The
 * first call may be for any frame, and blocks may be left out: what was missed is not made up. */
void wopr_music_advance (WoprMusic *music, guint64 frame, guint64 end,
    const WoprMusicInputs *inputs, WoprMusicEventFunc on_event, gpointer user_data);

/* In place of that while the music is paused: layers on other buses still follow their inputs. */
void wopr_music_hold (WoprMusic *music, guint64 frame, const WoprMusicInputs *inputs);

/* The first frame at which advance has anything to do: WOPR_FRAME_NEVER while the music can only be
 * woken by its inputs. Leaving out the blocks before it changes no byte. */
guint64 wopr_music_next_due (const WoprMusic *music);

/* A layer can be heard, or is on its way up. Otherwise render adds nothing, and may be left out. */
gboolean wopr_music_is_sounding (const WoprMusic *music);

/* Adds one block of each layer to the output of its bus. Returns the operations that it took. */
guint wopr_music_render (WoprMusic *music, WoprLayerOutputFunc find_output, gpointer user_data);
