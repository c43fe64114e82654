/* The rules of the game, and the sounds that they call for. */
#pragma once

#include "sound.h"

#define N_LANES 5
#define N_GEARS 5
#define N_THINGS 64
#define ROWS_AHEAD 17
#define RACE_S 60

typedef enum {
  THING_NONE,
  THING_COIN,
  THING_CAR,
} ThingKind;

typedef struct {
  ThingKind kind;
  gint lane;
  gdouble rows_ahead;
  guint engine; /* the id of its held sound, or 0 */
} Thing;

typedef struct {
  Sound *sound;
  GRand *dice;
  Thing things[N_THINGS];
  guint n_made;
  gint free_lane;
  gdouble rows_driven, next_traffic_row;

  gboolean is_racing;
  gdouble time_s, swerved_at_s, shielded_until_s;
  gint lane, lane_before, gear, lives, combo, score, best;
  gdouble rows_per_s; /* faster than the traffic */
  guint engine;
  const gchar *section; /* of the music, as last asked for */
} Road;

void road_start (Road *road);
void road_steer (Road *road, gint lanes);
void road_shift (Road *road, gint gears);
void road_advance (Road *road, gdouble step_s);
gboolean road_is_in_tunnel (const Road *road, gint rows_ahead);
