#include "dsp/cue/engine/script.h"
#include "tests/fuzz/exercise.h"

static const gchar design_text[] =
    "params: {danger: 0}\n"
    "world: {speed_of_sound: 343}\n"
    "mix: {steal: quietest}\n"
    "buses: {cave: {voices: 2, pitch: 1 + danger, lowpass: 900, reverb: {}, ducks: {music: 0}}}\n"
    "bank: {sounds: {thud: {duration: 0.01, steps: [{tone: {freq: 300}}]}}}\n"
    "cues:\n"
    "  coin: {polyphony: 2, soft_clip: true, gap: 0, args: {combo: 1}, pitch: 2 ^ combo,\n"
    "         steps: [{layer: {freq: 900, duration: 0.02, send: 1}}]}\n"
    "  thud: {duck: {to: 0.5, hold: 0.01}, steps: [{bank: thud}]}\n"
    "  engine: {held: true, bus: cave, args: {rpm: 90, fuel: gas}, steps: [{switch: fuel,\n"
    "           cases: {gas: [{stack: {freq: rpm, gain: 1 + danger}}]}}]}\n"
    "  gun: {held: true, virtual: true, args: {period: 0.01},\n"
    "        steps: [{every: period, zzfx: ',,900,,,.01'}]}\n"
    "music:\n"
    "  layers: {bed: {drone: {notes: [[0, 0]]}, gain: danger}}\n"
    "  events: [{cue: coin, beats: 0.25, if: danger}]\n"
    "  sections: {a: {tempo: 900, meter: 1, next: b, parts: [{cue: engine, notes: x}]},\n"
    "             b: {parts: [{bank: thud, gain: danger, bus: cave}]}}\n";

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static WoprDesign *design;
  WoprRandom dice = dice_for_input (data, size);
  g_autofree gchar *text = g_strndup ((const gchar *) data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) commands = NULL;

  if (design == NULL)
    design = wopr_design_load_text ("design", design_text, strlen (design_text), NULL, NULL);
  g_assert_nonnull (design);
  commands =
      wopr_script_parse (text, WOPR_ORIGIN_SCRIPT, wopr_script_list_commands (design), &error);
  if (commands != NULL && wopr_script_bind (commands, design, &error))
    exercise_design (design, commands, &dice);
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  return 0;
}
