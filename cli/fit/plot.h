/* Draws the recording's spectrum and the render's, one over the other. */
#pragma once

#include "cli/fit/spectrum.h"

/* Returns SVG. `title` is printable UTF-8. Numbers follow LC_NUMERIC, which must be "C". */
gchar *wopr_plot_spectra (
    const WoprSpectrum *recorded, const WoprSpectrum *rendered, const gchar *title);
