/* What a gust or the shimmer adds to a texture. Both are one kind of random gain. */
#pragma once

#include <glib.h>

/* The share of its variance that falls in an octave of a WoprTexture. */
gdouble wopr_wander_share (gdouble time_s, guint octave);

/* Between its level in dB RMS, and its variance over the square of its mean. */
gdouble wopr_wander_variance (gdouble level_db);
gdouble wopr_wander_level_db (gdouble variance);
