/* For tests that fire a hum's bursts. */
#pragma once

#include <math.h>

#include "dsp/hum/hum.h"

#define BURST_NOW(kind) ((WoprHumBurstRequest){(kind), 0, 1, NAN, NAN})
