/* Plays a design's music as the engine does, and keeps what it made. */
#pragma once

#include "dsp/cue/music/music.h"
#include "tests/support/measure.h"

typedef struct {
  const gchar *cue;
  guint64 frame;
  gdouble time_s, first_arg;
} Played;

typedef struct {
  WoprDesign *design;
  WoprMusic *music;
  gdouble params[WOPR_MAX_PARAMS], root_hz;
  WoprTempo tempo;
  guint rate, block_frames;
  guint64 frame;
  gfloat level;
  gboolean skips; /* leaves out the blocks that it may; TRUE at first */
  guint64 n_blocks;
  GArray *events; /* of Played */
  GArray *sound;  /* of the last run: left, right and send, interleaved */
} Player;

typedef enum {
  LEFT,
  RIGHT,
  SEND,
} Track;

Player *player_new (const gchar *text, guint64 seed, guint rate, guint block_frames);
void player_free (Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Player, player_free)

void player_set (Player *player, const gchar *param, gdouble value);
void player_set_tempo (Player *player, gdouble bpm);
void player_set_rate (Player *player, guint rate, guint block_frames);

/* Both go on to the first block that starts at `time_s` or later. */
void player_run_to (Player *player, gdouble time_s);
Signal player_record_to (Player *player, gdouble time_s);

/* Of the last recording, which starts at 0 s. Recording gives the left one. */
Signal player_track (const Player *player, Track track);

static inline Played
player_event (const Player *player, guint index)
{
  g_assert_cmpuint (index, <, player->events->len);
  return g_array_index (player->events, Played, index);
}
