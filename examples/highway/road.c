#include "road.h"

#define LANE_M 3.5
#define ROW_M 2.0
#define TRAFFIC_M_PER_S 15.0

#define ROWS_BEHIND 17
#define ROWS_BEFORE_TUNNEL 50
#define TUNNEL_ROWS 50
#define ROWS_BETWEEN_TUNNELS 170
#define ROWS_BETWEEN_TRAFFIC 7
#define MAX_COMBO 8
#define NEAR_MISS_S 0.3
#define SHIELD_S 1.5
#define CHASE_GEAR 4

gboolean
road_is_in_tunnel (const Road *road, gint rows_ahead)
{
  gint row = (gint) road->rows_driven + rows_ahead - ROWS_BEFORE_TUNNEL;

  return road->is_racing && row >= 0 && row % ROWS_BETWEEN_TUNNELS < TUNNEL_ROWS;
}

/* Metres from the start. The rows move with the traffic. */
static gdouble
y_of_row (const Road *road, gdouble rows_ahead)
{
  return TRAFFIC_M_PER_S * road->time_s + ROW_M * (road->rows_driven + rows_ahead);
}

/* What it all sounds like is up to highway.yaml. */
static void
tell_sound (const Road *road)
{
  gdouble speed = TRAFFIC_M_PER_S + ROW_M * road->rows_per_s;

  sound_move_listener (road->sound, road->lane * LANE_M, y_of_row (road, 0), speed);
  sound_update (road->sound, road->engine, "speed", G_TYPE_DOUBLE, speed, NULL);
  sound_set_param (road->sound, "gear", road->is_racing ? road->gear : 0);
  sound_set_param (road->sound, "progress", road->is_racing ? road->time_s / RACE_S : 0);
  sound_set_param (road->sound, "tunnel", road_is_in_tunnel (road, 0));
}

static void
choose_section (Road *road)
{
  const gchar *section = road->gear >= CHASE_GEAR ? "chase" : "cruise";

  if (g_strcmp0 (section, road->section) != 0)
    sound_set_section (road->sound, section, "bar");
  road->section = section;
}

void
road_start (Road *road)
{
  const gint middle = N_LANES / 2;

  *road = (Road){.sound = road->sound, .dice = road->dice, .best = road->best, .is_racing = TRUE};
  road->lane = road->lane_before = road->free_lane = middle;
  road->lives = 3;
  road->gear = 1;
  road->engine = sound_play (road->sound, "engine", NULL);
  sound_play (road->sound, "start", NULL);
  choose_section (road);
}

static void
finish (Road *road)
{
  road->is_racing = FALSE;
  road->best = MAX (road->best, road->score);
  sound_fade_out (road->sound, "road");
  sound_set_section (road->sound, "none", "beat");
  sound_play (road->sound, road->lives > 0 ? "win" : "lose", NULL);
}

void
road_steer (Road *road, gint lanes)
{
  if (road->lane + lanes < 0 || road->lane + lanes >= N_LANES)
    return;
  road->lane_before = road->lane;
  road->lane += lanes;
  road->swerved_at_s = road->time_s;
  sound_play (road->sound, "lane", "side", G_TYPE_INT, lanes, NULL);
}

void
road_shift (Road *road, gint gears)
{
  road->gear = CLAMP (road->gear + gears, 1, N_GEARS);
}

static Thing *
add_thing (Road *road, ThingKind kind, gint lane)
{
  Thing *thing = &road->things[road->n_made++ % N_THINGS];

  *thing = (Thing){kind, lane, ROWS_AHEAD, 0};
  return thing;
}

/* A coin marks the lane that is sure to be free. The rest fill up as time goes by. */
static void
add_traffic (Road *road)
{
  gint free_lane = road->free_lane + g_rand_int_range (road->dice, -2, 3);
  gint first_lane = g_rand_int_range (road->dice, 0, N_LANES);
  gint rpm = 0;

  road->free_lane = CLAMP (free_lane, 0, N_LANES - 1);
  add_thing (road, THING_COIN, road->free_lane);

  for (gint i = 0; i < N_LANES; i++) {
    gint lane = (first_lane + i) % N_LANES;

    if (lane == road->free_lane || g_rand_double (road->dice) > 0.35 + 0.5 * road->time_s / RACE_S)
      continue;

    Thing *car = add_thing (road, THING_CAR, lane);

    if (rpm == 0)
      rpm = g_rand_int_range (road->dice, 2500, 5000);
    car->engine = sound_play (road->sound, "car", "rpm", G_TYPE_INT, rpm, "x", G_TYPE_DOUBLE,
        lane * LANE_M, "y", G_TYPE_DOUBLE, y_of_row (road, ROWS_AHEAD), "vy", G_TYPE_DOUBLE,
        TRAFFIC_M_PER_S, NULL);
  }
}

static void
meet_coin (Road *road, Thing *coin)
{
  if (coin->lane != road->lane) {
    road->combo = 0;
    return;
  }
  coin->kind = THING_NONE;
  road->combo = MIN (road->combo + 1, MAX_COMBO);
  road->score += road->combo * road->gear;
  sound_play (road->sound, "coin", "combo", G_TYPE_INT, road->combo, NULL);
}

static void
meet_car (Road *road, const Thing *car)
{
  if (road->time_s < road->shielded_until_s)
    return;

  if (car->lane == road->lane) {
    road->lives--;
    road->gear = 1;
    road->shielded_until_s = road->time_s + SHIELD_S;
    sound_play (road->sound, "crash", NULL);
  } else if (car->lane == road->lane_before && road->time_s - road->swerved_at_s < NEAR_MISS_S) {
    road->score += 10 * road->gear;
    sound_play (road->sound, "near_miss", "x", G_TYPE_DOUBLE, car->lane * LANE_M, NULL);
  }
}

static void
move_thing (Road *road, Thing *thing, gdouble rows)
{
  gboolean meets = thing->rows_ahead > 0 && thing->rows_ahead <= rows;

  thing->rows_ahead -= rows;
  if (meets && thing->kind == THING_COIN)
    meet_coin (road, thing);
  else if (meets)
    meet_car (road, thing);

  /* Both actions do nothing for id 0. */
  sound_update (
      road->sound, thing->engine, "y", G_TYPE_DOUBLE, y_of_row (road, thing->rows_ahead), NULL);
  if (thing->rows_ahead < -ROWS_BEHIND) {
    sound_stop (road->sound, thing->engine);
    thing->kind = THING_NONE;
  }
}

void
road_advance (Road *road, gdouble step_s)
{
  gdouble rows = road->rows_per_s * step_s;

  road->time_s += step_s;
  road->rows_driven += rows;
  road->rows_per_s += (5 + 2.5 * road->gear - road->rows_per_s) * 2 * step_s;

  for (guint i = 0; i < N_THINGS; i++)
    if (road->things[i].kind != THING_NONE)
      move_thing (road, &road->things[i], rows);
  if (road->rows_driven >= road->next_traffic_row) {
    road->next_traffic_row += ROWS_BETWEEN_TRAFFIC;
    add_traffic (road);
  }

  if (road->lives == 0 || road->time_s >= RACE_S)
    finish (road);
  else
    choose_section (road);
  tell_sound (road);
}
