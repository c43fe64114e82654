/* The filters that samples are resampled through. */
#pragma once

#include "dsp/kernels/common/resample.h"

/* Makes the filters, the first time that it is called. */
void wopr_sinc_prepare (void);

/* The short filter passes all of a sample, and the images of what lies under 0.35 of its rate are
 * 65 dB down. The others pass 0.4 of the lower rate, and stop 65 dB of all above 0.6 (the medium
 * one) or 0.5 (the long one). */
void wopr_sinc_choose (WoprResampling *resampling, guint n_taps);
