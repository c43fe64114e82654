/* The filters that samples are resampled through. */
#pragma once

#include "dsp/kernels/voice/resample.h"

/* Makes the filters, the first time that it is called. */
void wopr_sinc_prepare (void);

/* For reading `step` frames of a sample to each frame of output. */
const WoprResamplePhase *wopr_sinc_for_step (gdouble step);
