/* The settings that belong to the player and not to the design, in the one table that properties
 * and scripts read. */
#pragma once

#include <glib.h>

#define WOPR_MAX_COORDINATE 1e12

typedef enum {
  WOPR_CONTROL_LEVEL,
  WOPR_CONTROL_WIDTH,
  WOPR_CONTROL_SFX_VOLUME,
  WOPR_CONTROL_MUSIC_VOLUME,
  WOPR_CONTROL_LISTENER_X,
  WOPR_CONTROL_LISTENER_Y,
  WOPR_CONTROL_LISTENER_ANGLE,
  WOPR_N_CONTROLS,
} WoprControl;

typedef struct {
  const gchar *name; /* as the property */
  const gchar *nick;
  const gchar *blurb;
  gdouble min, max, initial;
  gboolean in_scripts;
} WoprControlSpec;

extern const WoprControlSpec wopr_controls[WOPR_N_CONTROLS];
