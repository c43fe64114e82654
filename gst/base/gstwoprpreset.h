/* GstPreset for a GstWoprBaseSrc: GStreamer's own, for the user's files, and two things more. The
 * element's shipped presets are compiled in, so they go wherever the plugin does. And strings are
 * kept exactly: the stock methods drop a NULL one and garble one that needs escaping, so those are
 * also saved as the preset's metadata, in GVariant's text form, which then wins. */
#pragma once

#include <gst/gst.h>

void gst_wopr_preset_interface_init (gpointer interface, gpointer data);

/* Neither reads a file. A preset's values are a field for each property, or NULL if none ships. */
GStrv gst_wopr_preset_list_shipped (GstPreset *preset);
GstStructure *gst_wopr_preset_read_shipped (GstPreset *preset, const gchar *name);
