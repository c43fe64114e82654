/* The filters that samples are resampled through. */
#pragma once

#include "dsp/kernels/common/resample.h"

/* Makes the filters, the first time that it is called. */
void wopr_sinc_prepare (void);

/* The short filter passes all of a sample, and the images of what lies under 0.35 of its rate are
 * 65 dB down. The long one passes 0.4 of the lower rate, and stops 65 dB of all above 0.5. */
void wopr_sinc_choose (WoprResampling *resampling, gboolean is_long);
