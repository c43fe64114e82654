#include "gst/hum/gstwoprhummachine.h"

#include "dsp/hum/profile.h"

#define NUMBER(id, name, blurb) MACHINE_##id,
#define VALUE(id, name, blurb) {MACHINE_##id, blurb, name},

enum {
  WOPR_HUM_MACHINES (NUMBER)
};

GType
gst_wopr_hum_machine_get_type (void)
{
  static const GEnumValue values[] = {WOPR_HUM_MACHINES (VALUE){0}};
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type, g_enum_register_static ("GstWoprHumMachine", values));
  return type;
}
