/* For the tests of the bank and the music. */
#pragma once

#include "dsp/cue/design/design.h"

#include <string.h>

static inline WoprDesign *
load_design (const gchar *text)
{
  g_autoptr (GError) error = NULL;
  WoprDesign *design = wopr_design_load_text ("test.yaml", text, strlen (text), &error);

  g_assert_no_error (error);
  return design;
}
