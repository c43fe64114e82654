/* Loads a design that a test spells out, and that has no mistake. */
#pragma once

#include "dsp/cue/design/design.h"

#include <string.h>

static inline WoprDesign *
load_design (const gchar *text)
{
  g_autoptr (GError) error = NULL;
  WoprDesign *design = wopr_design_load_text ("t.yaml", text, strlen (text), NULL, &error);

  g_assert_no_error (error);
  return design;
}
