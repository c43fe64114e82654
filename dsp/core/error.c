#include "dsp/core/error.h"

GQuark
wopr_error_quark (void)
{
  return g_quark_from_static_string ("wopr-error-quark");
}
