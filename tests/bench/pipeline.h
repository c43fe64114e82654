#pragma once

#include <gst/gst.h>

/* Parses `words` as gst-launch-1.0 would, and has `probe` see each buffer that leaves the element
 * named "source". Exits if it cannot. */
GstElement *pipeline_new_probed (gchar **words, GstPadProbeCallback probe, gpointer data);

/* Plays to the end, and stops. Exits on an error. */
void pipeline_run (GstElement *pipeline);
