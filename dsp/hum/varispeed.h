/* Plays the drone at another speed, as a tape would. At a steady speed, where it reads is the frame
 * times the speed, in integers, so the hum stays a function of the frame. */
#pragma once

#include "dsp/hum/drone.h"

typedef struct WoprHumVarispeed WoprHumVarispeed;

/* Borrows `drone`, whose domain is the slowest under `output` that carries `top_hz`. */
WoprHumVarispeed *wopr_hum_varispeed_new (
    WoprHumDrone *drone, const WoprHumDomain *output, gdouble top_hz);

void wopr_hum_varispeed_set (WoprHumVarispeed *self, gdouble speed);

/* Jumps to the speed, and to a block of the output. It starts the drone. */
void wopr_hum_varispeed_start (WoprHumVarispeed *self, gint64 block);

/* Carries on, from a speed of 1, with the drone's next block. Whoever played the blocks before must
 * let its upsampler ring out. */
void wopr_hum_varispeed_take_over (WoprHumVarispeed *self);

/* Adds a block of the output times `level` to `out`, then scales the sum as the speed asks. */
void wopr_hum_varispeed_add (
    WoprHumVarispeed *self, WoprRamp level, gfloat *out, gboolean is_interleaved);
