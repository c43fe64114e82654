/* The input is one expression, and takes the place of a few values of a design. */
#include "tests/fuzz/exercise.h"

/* Each @ is the input or a plain number, and each $ the input or a plain number that may be 0. */
static const gchar template[] =
    "params: {danger: 1}\n"
    "tables: {scale: [0, 3, 5, -7]}\n"
    "cues:\n"
    "  all:\n"
    "    held: true\n"
    "    gain: @\n"
    "    pitch: @\n"
    "    x: $\n"
    "    smooth: @\n"
    "    steps:\n"
    "      - {repeat: @, at: $, tone: {freq: @, to: @, glide: @, vibrato: [@, @], lowpass: @, q: @}}\n"
    "      - tone: {wave: square, freq: @, duty: 0.2, highpass: @, tremolo: [@, $]}\n"
    "      - fm: {freq: @, ratio: @, index: @, index_decay: @, tremolo: [@, @], send: @}\n"
    "      - stack: {freq: @, count: @, spread: @, wave: sawtooth, attack: $, decay: @, gain: @}\n"
    "      - {every: @, if: @, noise: {freq: @, q: @}}\n"
    "      - layer: {freq: @, duration: @, curve: @, lowpass: @}\n"
    "music:\n"
    "  tick: 0.01\n"
    "  layers: {bed: {drone: {notes: [[@, @]], lowpass: @, lfo: [@, @]}, gain: @, smooth: $, pan: $, width: @}}\n"
    "  events: [{cue: all, every: [@, @]}]\n";

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  WoprRandom dice = dice_for_input (data, size);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) quoted = g_string_new_len ((const gchar *) data, (gssize) size);
  g_autoptr (WoprDesign) design = NULL;

  g_string_prepend_c (quoted, '\'');
  g_string_append_c (quoted, '\'');
  for (const gchar *at = template; *at != '\0'; at++) {
    if (*at != '@' && *at != '$')
      g_string_append_c (text, *at);
    else if (dice_roll (&dice, 6) == 0)
      g_string_append (text, quoted->str);
    else
      g_string_append_c (text, *at == '@' ? '1' : '0');
  }
  design = wopr_design_load_text ("in", text->str, text->len, NULL, NULL);
  if (design != NULL)
    exercise_design (design, NULL, &dice);
  return 0;
}
