/* The input is the text of a part's notes. */
#include "tests/fuzz/exercise.h"

static const gchar start[] =
    "cues: {a: {held: true, args: {freq: A4, length: 0, accent: 0},\n"
    "           steps: [{tone: {freq: freq, decay: length, gain: 1 + accent}}]}}\n"
    "music:\n"
    "  start: a\n"
    "  sections:\n"
    "    a:\n"
    "      tempo: 1000\n"
    "      meter: 1\n"
    "      parts:\n"
    "        - cue: a\n"
    "          step: 1/4\n"
    "          swing: 0.3\n"
    "          notes: ";

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  WoprRandom dice = dice_for_input (data, size);
  g_autoptr (GString) text =
      g_string_append_len (g_string_new (start), (const gchar *) data, (gssize) size);
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprDesign) design = wopr_design_load_text ("in", text->str, text->len, NULL, &error);

  if (design != NULL)
    exercise_design (design, NULL, &dice);
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  return 0;
}
