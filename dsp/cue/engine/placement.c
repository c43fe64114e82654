#include "dsp/cue/engine/placement.h"

#include "dsp/cue/mix/plane.h"

/* The share of `far` over which the gain fades to 0. */
#define FADING_SHARE 0.2
#define MIN_NEAR 0.001

/* The corners of a one-pole low-pass for a sound straight behind, and for one at `far`. They take
 * 7 and 5 dB from 8 kHz, and a quarter of a dB from 1 kHz. Their reciprocals add. */
#define BEHIND_HZ 4000
#define FAR_HZ 5000

#define MAX_DOPPLER 2.0

static void
place_on_screen (WoprPlacement *placement, const WoprCueValues *values, const WoprMix *mix,
    const WoprListener *listener)
{
  gdouble dx = wopr_offset_from (placement->earshot.x, listener->x);
  gdouble dy = wopr_offset_from (placement->earshot.y, listener->y);
  gdouble near = wopr_given_or (values->near, mix->near),
          far = wopr_given_or (values->far, mix->far);
  gdouble distance = sqrt (dx * dx + dy * dy);
  gdouble closeness = distance <= near ? 1 : distance >= far ? 0 : (far - distance) / (far - near);
  gdouble pan = (dx * listener->right_x + dy * listener->right_y) / mix->pan_width;

  placement->earshot.far = far;
  placement->gain = closeness * closeness;
  placement->pan = CLAMP (pan, -mix->pan_max, mix->pan_max);
}

/* `away` is a unit vector from the listener to the sound. */
static gdouble
find_doppler (const WoprPlayParameters *parameters, const WoprListener *listener,
    const gdouble *away, gdouble speed_of_sound)
{
  gdouble heard =
      speed_of_sound + listener->vx * away[0] + listener->vy * away[1] + listener->vz * away[2];
  gdouble sent = speed_of_sound + wopr_given_or (parameters->vx, 0) * away[0] +
      wopr_given_or (parameters->vy, 0) * away[1] + wopr_given_or (parameters->vz, 0) * away[2];

  return sent > 0 ? CLAMP (heard / sent, 1 / MAX_DOPPLER, MAX_DOPPLER) : MAX_DOPPLER;
}

static void
place_in_world (WoprPlacement *placement, const WoprCueValues *values,
    const WoprPlayParameters *parameters, const WoprWorldSpec *world, const WoprListener *listener)
{
  gdouble dx = wopr_offset_from (placement->earshot.x, listener->x);
  gdouble dy = wopr_offset_from (placement->earshot.y, listener->y);
  gdouble dz = wopr_offset_from (parameters->z, listener->z);
  gdouble near = MAX (wopr_given_or (values->near, world->near), MIN_NEAR);
  gdouble far = wopr_given_or (values->far, world->far);
  gdouble across = sqrt (dx * dx + dy * dy), distance = sqrt (dx * dx + dy * dy + dz * dz);
  gdouble fading = (far - distance) / (FADING_SHARE * far), dullness_s;

  placement->earshot.z = parameters->z;
  placement->earshot.far = far;
  placement->gain = near / MAX (distance, near) * CLAMP (fading, 0, 1);

  /* By the distance over the ground, so that passing overhead is as smooth as passing through. */
  placement->has_direction =
      !isnan (placement->earshot.x) || !isnan (placement->earshot.y) || !isnan (parameters->z);
  placement->right = (dx * listener->right_x + dy * listener->right_y) / MAX (across, near);
  placement->ahead = (dy * listener->right_x - dx * listener->right_y) / MAX (across, near);
  placement->pan = CLAMP (placement->right, -1, 1);

  dullness_s = MAX (-placement->ahead, 0) / BEHIND_HZ +
      (distance > near && far > near ? MIN ((distance - near) / (far - near), 1) / FAR_HZ : 0);
  placement->lowpass_hz = dullness_s > 1e-6 ? 1 / dullness_s : 0;
  if (!isnan (world->speed_of_sound) && distance > 0)
    placement->doppler = find_doppler (parameters, listener,
        (const gdouble[]){dx / distance, dy / distance, dz / distance}, world->speed_of_sound);
}

WoprPlacement
wopr_place (const WoprCueValues *values, const WoprPlayParameters *parameters,
    const WoprDesign *design, const WoprMix *mix, const WoprListener *listener)
{
  gboolean play_is_placed = !isnan (parameters->x) || !isnan (parameters->y);
  gdouble pan = wopr_given_or (parameters->pan, play_is_placed ? NAN : values->pan);
  WoprPlacement placement = {
      .earshot = {wopr_given_or (parameters->x, values->x),
          wopr_given_or (parameters->y, values->y), NAN, 0},
      .doppler = 1,
  };

  if (design->world.enabled)
    place_in_world (&placement, values, parameters, &design->world, listener);
  else
    place_on_screen (&placement, values, mix, listener);
  if (!isnan (pan)) {
    placement.pan = pan;
    placement.has_direction = FALSE;
  }
  placement.narrowing =
      !isnan (placement.earshot.x) || !isnan (placement.earshot.y) || !isnan (placement.earshot.z)
      ? 1
      : fabs (placement.pan);
  return placement;
}

/* Between the two speakers around its bearing, and the nearer it is, the more from all alike. */
static void
pan_around (const WoprPlacement *placement, const WoprRouting *routing, gdouble *gains)
{
  gdouble focus = MIN (hypot (placement->right, placement->ahead), 1), power = 0;
  guint n_planes = routing->n_channels;
  gdouble spread =
      (1 - focus) / sqrt (MAX (n_planes - __builtin_popcount (routing->lfe_planes), 1));

  wopr_layout_pan (
      &routing->planes, atan2 (placement->right, placement->ahead) * (180 / G_PI), gains);
  for (guint plane = 0; plane < n_planes; plane++) {
    gains[plane] = routing->planes.speakers[plane].is_lfe ? 0 : gains[plane] * focus + spread;
    power += gains[plane] * gains[plane];
  }
  for (guint plane = 0; power > 0 && plane < n_planes; plane++)
    gains[plane] *= sqrt (2 / power);
}

void
wopr_placement_pan (const WoprPlacement *placement, const WoprRouting *routing, gdouble *gains)
{
  if (placement->has_direction && routing->n_channels > WOPR_STEREO) {
    pan_around (placement, routing, gains);
    return;
  }
  /* One speaker has no direction to give. */
  wopr_pan_gains (placement->has_direction && routing->n_channels == 1 ? 0 : placement->pan,
      &gains[0], &gains[1]);
  for (guint plane = WOPR_FRONT_PAIR; plane < routing->n_channels; plane++)
    gains[plane] = 0;
}
