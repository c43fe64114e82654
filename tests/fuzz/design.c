#include "tests/fuzz/exercise.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  WoprRandom dice = dice_for_input (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprDesign) design =
      wopr_design_load_text ("in", (const gchar *) data, size, NULL, &error);

  g_assert_true ((design == NULL) == (error != NULL));
  if (design != NULL)
    exercise_design (design, NULL, &dice);
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  return 0;
}
