#include "dsp/core/layout.h"

WoprLayout
wopr_layout_ring (guint n_channels)
{
  WoprLayout layout = {.n_channels = n_channels};

  for (guint c = 0; n_channels > 1 && c < n_channels; c++)
    layout.speakers[c].azimuth_deg = remainder (360 * (c - 0.5) / n_channels, 360);
  return layout;
}

gboolean
wopr_layout_equal (const WoprLayout *a, const WoprLayout *b)
{
  gboolean is_equal = a->n_channels == b->n_channels;

  for (guint c = 0; is_equal && c < a->n_channels; c++)
    is_equal = a->speakers[c].azimuth_deg == b->speakers[c].azimuth_deg &&
        a->speakers[c].elevation_deg == b->speakers[c].elevation_deg &&
        a->speakers[c].is_lfe == b->speakers[c].is_lfe;
  return is_equal;
}

static gboolean
is_at_ear_level (const WoprSpeaker *speaker)
{
  return !speaker->is_lfe && speaker->elevation_deg == 0;
}

/* The nearest speaker that is at least `least_deg` round from `azimuth_deg`, clockwise if
 * `direction` is 1 and the other way if it is -1. Returns how far round it is. */
static gdouble
find_next (const WoprLayout *layout, gdouble azimuth_deg, gint direction, gdouble least_deg,
    guint *channel)
{
  gboolean has_ear_level = FALSE;
  gdouble nearest_deg = INFINITY;

  for (guint c = 0; c < layout->n_channels; c++)
    has_ear_level |= is_at_ear_level (&layout->speakers[c]);
  for (guint c = 0; c < layout->n_channels; c++) {
    const WoprSpeaker *speaker = &layout->speakers[c];
    gdouble away_deg = remainder (direction * (speaker->azimuth_deg - azimuth_deg), 360);

    away_deg += away_deg < least_deg ? 360 : 0;
    if ((has_ear_level ? is_at_ear_level (speaker) : !speaker->is_lfe) && away_deg < nearest_deg) {
      nearest_deg = away_deg;
      *channel = c;
    }
  }
  return nearest_deg;
}

void
wopr_layout_pan (const WoprLayout *layout, gdouble azimuth_deg, gdouble *gains)
{
  guint before = 0, after = 0;
  gdouble before_deg = find_next (layout, azimuth_deg, -1, 0, &before);
  gdouble after_deg = find_next (layout, azimuth_deg, 1, G_MINDOUBLE, &after);
  gdouble radians = before == after ? 0 : G_PI_2 * before_deg / (before_deg + after_deg);

  for (guint c = 0; c < layout->n_channels; c++)
    gains[c] = 0;
  gains[after] = sin (radians);
  gains[before] = cos (radians);
}

gdouble
wopr_layout_azimuth_of_pan (const WoprLayout *layout, gdouble pan)
{
  guint channel;

  return pan * MIN (90, find_next (layout, 0, pan < 0 ? -1 : 1, G_MINDOUBLE, &channel));
}
