#include <gst/gst.h>

#include "gst/cue/gstgamecuesrc.h"
#include "gst/hum/gstwoprhumsrc.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  gboolean registered = TRUE;

  registered &= GST_ELEMENT_REGISTER (woprhumsrc, plugin);
  registered &= GST_ELEMENT_REGISTER (gamecuesrc, plugin);
  return registered;
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, wopr,
    "Sound from text: the endless hum of any machine, and a game's sound engine", plugin_init,
    VERSION, "MIT/X11", PACKAGE, "Unknown package origin")
