/* The settings that belong to the player and not to the design, in the one table that properties
 * and scripts read. */
#pragma once

#include "dsp/core/option.h"

#define WOPR_MAX_COORDINATE 1e12
#define WOPR_RANGE_COORDINATE -WOPR_MAX_COORDINATE, WOPR_MAX_COORDINATE

typedef enum {
  WOPR_CONTROL_LEVEL,
  WOPR_CONTROL_WIDTH,
  WOPR_CONTROL_SFX_VOLUME,
  WOPR_CONTROL_MUSIC_VOLUME,
  WOPR_CONTROL_LISTENER_X,
  WOPR_CONTROL_LISTENER_Y,
  WOPR_CONTROL_LISTENER_ANGLE,
  WOPR_CONTROL_LISTENER_Z,
  WOPR_CONTROL_LISTENER_VX,
  WOPR_CONTROL_LISTENER_VY,
  WOPR_CONTROL_LISTENER_VZ,
  WOPR_N_CONTROLS,
} WoprControl;

/* The level and the width are the listener's own, and no script's. */
#define WOPR_FIRST_SCRIPT_CONTROL WOPR_CONTROL_SFX_VOLUME

#define WOPR_FIRST_LISTENER_CONTROL WOPR_CONTROL_LISTENER_X

/* Indexed by WoprControl, over an array of doubles. */
extern const WoprOption wopr_controls[WOPR_N_CONTROLS + 1];
