/* The bursts' echo: a delay for each channel, fed back through a one-pole low-pass. */
#pragma once

#include "dsp/hum/domain.h"

typedef struct WoprHumEcho WoprHumEcho;

WoprHumEcho *wopr_hum_echo_new (const WoprHumDomain *domain);

void wopr_hum_echo_set (WoprHumEcho *self, const WoprHumSettings *settings);

/* Jumps to the settings, and falls silent. */
void wopr_hum_echo_start (WoprHumEcho *self);

/* How long the echo of a sound that peaks at `peak` takes to be forgotten. */
gdouble wopr_hum_echo_tail_s (const WoprHumSettings *settings, gdouble peak);

/* Returns the next block with its echo, valid until the next call. */
const WoprHumPlanes *wopr_hum_echo_process (WoprHumEcho *self, const WoprHumPlanes *dry);
