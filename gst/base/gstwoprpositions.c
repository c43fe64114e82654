#include "gst/base/gstwoprpositions.h"

#include "dsp/core/error.h"

#define POSITION(name) GST_AUDIO_CHANNEL_POSITION_##name
#define BIT(name) GST_AUDIO_CHANNEL_POSITION_MASK (name)

#define REAR_PAIR (BIT (REAR_LEFT) | BIT (REAR_RIGHT))
#define SIDE_PAIR (BIT (SIDE_LEFT) | BIT (SIDE_RIGHT))

/* The surround pair of 5.1, which masks call either rear or side. */
#define LONE_SURROUND_DEG 110

/* The usual angles of 7.1 and of 22.2. A position is also its bit in a mask. */
static const WoprSpeaker speakers[] = {
    [POSITION (FRONT_LEFT)] = {-30, 0, FALSE},
    [POSITION (FRONT_RIGHT)] = {30, 0, FALSE},
    [POSITION (FRONT_CENTER)] = {0, 0, FALSE},
    [POSITION (LFE1)] = {0, 0, TRUE},
    [POSITION (REAR_LEFT)] = {-150, 0, FALSE},
    [POSITION (REAR_RIGHT)] = {150, 0, FALSE},
    [POSITION (FRONT_LEFT_OF_CENTER)] = {-15, 0, FALSE},
    [POSITION (FRONT_RIGHT_OF_CENTER)] = {15, 0, FALSE},
    [POSITION (REAR_CENTER)] = {180, 0, FALSE},
    [POSITION (LFE2)] = {0, 0, TRUE},
    [POSITION (SIDE_LEFT)] = {-90, 0, FALSE},
    [POSITION (SIDE_RIGHT)] = {90, 0, FALSE},
    [POSITION (TOP_FRONT_LEFT)] = {-45, 45, FALSE},
    [POSITION (TOP_FRONT_RIGHT)] = {45, 45, FALSE},
    [POSITION (TOP_FRONT_CENTER)] = {0, 45, FALSE},
    [POSITION (TOP_CENTER)] = {0, 90, FALSE},
    [POSITION (TOP_REAR_LEFT)] = {-135, 45, FALSE},
    [POSITION (TOP_REAR_RIGHT)] = {135, 45, FALSE},
    [POSITION (TOP_SIDE_LEFT)] = {-90, 45, FALSE},
    [POSITION (TOP_SIDE_RIGHT)] = {90, 45, FALSE},
    [POSITION (TOP_REAR_CENTER)] = {180, 45, FALSE},
    [POSITION (BOTTOM_FRONT_CENTER)] = {0, -30, FALSE},
    [POSITION (BOTTOM_FRONT_LEFT)] = {-45, -30, FALSE},
    [POSITION (BOTTOM_FRONT_RIGHT)] = {45, -30, FALSE},
    [POSITION (WIDE_LEFT)] = {-60, 0, FALSE},
    [POSITION (WIDE_RIGHT)] = {60, 0, FALSE},
    [POSITION (SURROUND_LEFT)] = {-120, 0, FALSE},
    [POSITION (SURROUND_RIGHT)] = {120, 0, FALSE},
};

static WoprSpeaker
place (guint position, guint64 mask)
{
  WoprSpeaker speaker = speakers[position];
  guint64 surrounds = mask & (REAR_PAIR | SIDE_PAIR);

  if ((surrounds == REAR_PAIR || surrounds == SIDE_PAIR) && (surrounds >> position & 1))
    speaker.azimuth_deg = copysign (LONE_SURROUND_DEG, speaker.azimuth_deg);
  return speaker;
}

gboolean
gst_wopr_positions_to_layout (const GstCaps *caps, WoprLayout *layout, GError **error)
{
  const GstStructure *structure = gst_caps_get_structure (caps, 0);
  gint channels = 0;
  guint64 mask = 0;

  gst_structure_get_int (structure, "channels", &channels);
  gst_structure_get (structure, "channel-mask", GST_TYPE_BITMASK, &mask, NULL);
  if (channels <= WOPR_STEREO || mask == 0) {
    *layout = wopr_layout_ring (channels);
    return TRUE;
  }
  if (__builtin_popcountll (mask) != channels || mask >> G_N_ELEMENTS (speakers) != 0) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "channel-mask 0x%" G_GINT64_MODIFIER
        "x does not name %d known speakers; give it a bit for each channel, or 0 for a ring",
        mask, channels);
    return FALSE;
  }

  *layout = (WoprLayout){0};
  for (guint position = 0; position < G_N_ELEMENTS (speakers); position++)
    if (mask >> position & 1)
      layout->speakers[layout->n_channels++] = place (position, mask);
  return TRUE;
}
