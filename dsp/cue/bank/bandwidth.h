/* Finds the speeds at which a sample can be played through the short filter. */
#pragma once

#include "dsp/cue/voice/spec.h"

/* Sets min_step and max_step. */
void wopr_sample_measure_bandwidth (WoprSample *sample);
