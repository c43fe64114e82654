/* Finds what in a clip is not the machine: a cough, a door, or silence before it starts. */
#pragma once

#include "cli/fit/clip.h"

typedef struct {
  gdouble sounding_s; /* how much of the clip is not silent */
  gdouble left_out_s;
  gboolean is_steady;
} WoprSteadiness;

/* Gives the clip its gaps, which always leave it a window. It must be at least one long. */
WoprSteadiness wopr_leave_out_disturbances (WoprClip *clip);
