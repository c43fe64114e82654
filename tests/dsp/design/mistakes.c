/* Each mistake is reported at its line and column, with what to do. */
#include "tests/dsp/design/load.h"

#define CUE(keys) "cues:\n  a: {" keys "}"
#define STEP(keys) CUE ("steps: [{" keys "}]")
#define TONE(keys) STEP ("tone: {freq: 440, " keys "}")
#define BLOCK_TONE(line) "cues:\n  a:\n    steps:\n      - tone:\n          " line
#define SOUND(keys) "bank: {sounds: {s: {duration: 1, " keys "}}}"
#define LAYER(keys) "music: {layers: {l: {" keys "}}}"
#define EVENT(keys) CUE ("") "\nmusic: {events: [" keys "]}"
#define PLUCK "\ninstruments: {pluck: {args: {f: 1, w: ice}}}"

static const Mistake keys[] = {
    {"section", "@cuse: {}", "unknown key \"cuse\"; did you mean \"cues\"?"},
    {"of-a-cue", CUE ("@soft-clip: true"), "did you mean \"soft_clip\"?"},
    {"of-a-voice", TONE ("@dcay: 1"), "did you mean \"decay\"?"},
    {"of-nothing", TONE ("@volume: 1"), "use one of freq, to, glide"},
    {"of-another-voice", TONE ("@lowpass_to: 1"),
        "\"lowpass_to\" in the tone; it belongs in stack"},
    {"of-other-voices", STEP ("fm: {@wave: sine}"),
        "belongs in a music layer's drone or layer or tone or stack"},
    {"voice-in-a-cue", CUE ("@tone: {freq: 1}"), "in a cue; it belongs in an entry of steps"},
    {"steps-as-a-cue", "cues: {a: @[tone: {freq: 1}]}", "put this under steps"},
    {"steps-as-an-instrument", "instruments: {a: @[tone: {freq: 1}]}", "put this under steps"},
    {"cue-key-in-step", STEP ("steps: [], @polyphony: 1"), "it belongs in an entry of cues"},
    {"section-in-a-cue", CUE ("@tables: {}"), "it belongs in the top level"},
    {"mix-key-at-the-top", "@tempo: 90", "it belongs in mix"},
    {"of-the-other-chain", "chain: {@drive: 2}", "it belongs in the bank's chain"},
    {"layer-key-in-a-hum", LAYER ("hum: {@smooth: 1}"), "an entry of layers"},
    {"of-a-step", STEP ("@tnoe: {}"), "did you mean \"tone\"?"},
    {"of-with", STEP ("use: pluck, with: {@ff: 1}") PLUCK, "did you mean \"f\"?"},
    {"machine", LAYER ("hum: {machine: @frige}"), "did you mean \"fridge\"?"},
    {"profile", LAYER ("hum: {profile: @[1]}"), "profile"},
    {"of-a-hum", LAYER ("hum: {@levle: 1}"), "did you mean \"level\"?"},
    {"repeated", TONE ("@freq: 1"), "is repeated"},
    {"repeated-in-a-hum", LAYER ("hum: {echo-level: -1, @echo_level: -1}"), "is repeated"},
    {"step-key-in-voice", TONE ("@at: 1"), "move it out, beside tone"},
    {"voice-key-in-step", STEP ("tone: {freq: 1}, @gain: 1"), "move it inside tone"},
    {"with-of-nothing", STEP ("use: a, with: @{f: 1}"), "a has no arguments"},
    {"no-freq", STEP ("tone: @{decay: 1}"), "the tone has no \"freq\"; add it"},
    {"no-duration", STEP ("layer: @{freq: 1}"), "no \"duration\""},
    {"no-form", CUE ("steps: [@{at: 1}]"), "plays nothing"},
    {"two-forms", STEP ("tone: {freq: 1}, @fm: {}"), "make them two steps"},
    {"two-loops", STEP ("repeat: 1, each: @[1], steps: []"), "not both"},
    {"no-cases", CUE ("steps: [@{switch: 1}]"), "no \"cases\""},
    {"else-in-cases", STEP ("switch: 1, cases: {@else: []}"), "put it beside cases"},
    {"same-case", STEP ("switch: 1, cases: {1: [], @1.0: []}"), "repeated"},
    {"pan-in-a-cue", TONE ("pan: @1"), "give the cue a pan"},
    {"pan-in-mono", SOUND ("steps: [tone: {freq: 1, pan: @1}]"), "channels: 2"},
    {"sweep-from-nothing", STEP ("stack: {freq: 1, lowpass_to: @9}"), "add lowpass"},
    {"lfo-of-nothing", LAYER ("drone: {notes: [0], lfo: @[1, 1]}"), "add lowpass"},
    {"silent-layer", "music: {layers: {@l: {gain: 1}}}", "exactly one of"},
    {"untimed-event", EVENT ("@{cue: a}"), "either every"},
    {"newer-version", "future: 1\nversion: @2", "upgrade the plugin"},
};

static const Mistake names[] = {
    {"variable", CUE ("args: {size: 1}, gain: @siez"),
        "unknown name \"siez\"; did you mean \"size\"?"},
    {"let-too-early", CUE ("let: {p: @q, q: 1}"), "q is used before it is defined"},
    {"let-out-of-scope", CUE ("steps: [{let: {p: 1}, steps: []}, {at: @p, steps: []}]"), "\"p\""},
    {"counter", TONE ("gain: @i"), "only in a step with repeat or each"},
    {"variant", TONE ("gain: @variant"), "only in a bank sound"},
    {"rung", LAYER ("hum: {}, gain: @rung"), "only in a cue"},
    {"table", "tables: {climb: [1]}\n" TONE ("gain: @'clim[0]'"), "did you mean \"climb\"?"},
    {"table-as-number", "tables: {t: [1]}\n" TONE ("gain: @t"), "write t[index]"},
    {"instrument", STEP ("use: @pluk") PLUCK, "did you mean \"pluck\"?"},
    {"wave", TONE ("wave: @saw"), "did you mean \"sawtooth\"?"},
    {"filter", STEP ("noise: {freq: 1, filter: @notch}"), "use one of bandpass, lowpass, highpass"},
    {"sound", STEP ("bank: @thud"), "unknown bank sound \"thud\""},
    {"reverb", SOUND ("reverb: @cave"), "use one of hall, room"},
    {"in-order", "bank: {order: [@s]}", "unknown bank sound"},
    {"twice-in-order", "bank: {order: [s, @s], sounds: {s: }}", "listed twice"},
    {"cue", EVENT ("{cue: @b, beats: 1}"), "unknown cue \"b\""},
    {"command", "cues: {@stop: {}}", "a script's command; choose another name"},
    {"play-option", CUE ("args: {@gain: 1}"), "an option of every play"},
    {"set-option", "params: {@at: 1}", "the set command"},
    {"built-in", "params: {@time: 1}", "built into expressions"},
    {"function", CUE ("let: {@rand: 1}"), "built into expressions"},
    {"standard-wave", "waves: {@Sine: [1]}", "choose another name"},
    {"hyphen", "params: {@a-b: 1}", "cannot be a name"},
    {"digit-first", "cues: {@1up: {}}", "start with a letter"},
    {"same-cue", "cues: {a-b: {}, @a_b: {}}", "cannot be told from the \"a-b\""},
    {"cue-and-instrument", "cues: {@pluck: {}}" PLUCK, "cannot be told from"},
    {"own-use", CUE ("steps: [@{use: a}]"), "a cycle of use: a -> a; remove"},
    {"cycle", "cues: {a: {steps: [use: b]}, b: {steps: [use: c]}, c: {steps: [@{use: b}]}}",
        "a cycle of use: b -> c -> b;"},
    {"bank-in-bank", SOUND ("steps: [@{bank: s}]"), "cannot play from the bank"},
    {"bank-in-bank-by-use", STEP ("bank: s") "\n" SOUND ("steps: [@{use: a}]"), "from the bank"},
};

static const Mistake values[] = {
    {"range", TONE ("q: @0"), "q is 0, which is out of range; use 0.05 to 100"},
    {"range-of-arithmetic", TONE ("decay: @1 - 1.5"), "decay is -0.5"},
    {"infinite", TONE ("gain: @1 / 0"), "not a finite number"},
    {"negative-at", STEP ("at: @-1, steps: []"), "use 0 to 3600"},
    {"half-of-a-pair", STEP ("fm: {freq: 1, tremolo: [1, @2]}"), "use 0 to 1"},
    {"not-a-pair", TONE ("vibrato: @5"), "write [rate, Hz]"},
    {"backwards", "mix: {near: @[9, 9]}", "make the second number the greater"},
    {"backwards-every", EVENT ("{cue: a, every: @[2, 1]}"), "runs from 2 to 1"},
    {"fraction", "mix: {voices: @1.5}", "a whole number"},
    {"varying", "params: {p: 1}\n" CUE ("polyphony: @p"), "write a constant"},
    {"varying-wave", "waves: {w: {harmonics: 1, amplitude: @time}}", "use only k"},
    {"infinite-wave", "waves: {w: {harmonics: 3, amplitude: @1 / (k - 2)}}", "for k = 2"},
    {"silent-wave", "waves: {w: @[0, 0]}", "the wave is silent"},
    {"noise-tone", TONE ("wave: @noise"), "use a noise voice"},
    {"empty-table", "tables: {t: @[]}", "t is empty"},
    {"word-param", "params: {p: @calm}", "write a number"},
    {"number-for-word", STEP ("use: pluck, with: {w: @3}") PLUCK, "w takes words"},
    {"word-for-number", CUE ("args: {w: ice}, gain: @w"), "w is a word"},
    {"not-a-list", CUE ("steps: @{tone: {}}"), "steps cannot be the map {tone: ...}; write a list"},
    {"not-a-switch", "chain: @never", "or false"},
    {"comma-in-block", BLOCK_TONE ("freq: @440,5"), "decimal comma"},
    {"comma-in-flow", TONE ("gain: @0,5"), "decimal comma; write 0.5"},
    {"comma-in-pair", TONE ("vibrato: [@5,5, 3]"), "decimal comma"},
    {"comma-in-mix", "mix:\n  master: @0,5", "decimal comma"},
    {"unquoted-call", TONE ("gain: @rand(1, 2)"), "quote this expression"},
    {"unquoted-index", TONE ("gain: @t[i]"), "quote this expression"},
    {"count", STEP ("stack: {freq: 1, count: @65}"), "use 1 to 64"},
    {"harmonics", "waves: {w: {harmonics: @1025, amplitude: 1}}", "use 1 to 1024"},
    {"duration", "bank: {sounds: {s: {duration: @61}}}", "to 60"},
    {"variants", SOUND ("variants: @65"), "use 1 to 64"},
    {"tap", "space: {taps: [[@4.1, 0]]}", "to 4"},
    {"feedback", "space: {feedback: @0.96}", "use 0 to 0.95"},
    {"voices", "mix: {voices: @1025}", "use 1 to 1024"},
    {"tick", "music: {tick: @0.009}", "use 0.01 to"},
    {"every", EVENT ("{cue: a, every: [@0, 1]}"), "use 0.01 to"},
    {"hum", LAYER ("hum: {width: @2}"), "use 0 to 1"},
};

static const Mistake pasted[] = {
    {"zero-width-space", CUE ("@ga\u200bin: 1"),
        "unknown key \"ga<U+200B>in\"; U+200B is an invisible character, so remove it"},
    {"soft-hyphen", "cues: {@foot\u00adstep: {}}", "U+00AD is an invisible character"},
    {"byte-order-mark", "mix: {}\ncues: {@a\ufeff: {}}", "U+FEFF is an invisible character"},
    {"variation-selector", TONE ("wave: @sine\ufe0f"), "U+FE0F is an invisible character"},
    {"thin-space", TONE ("to: @1\u2009000"), "U+2009 is a no-break space or another"},
    {"quoted-key", "{@“cues”: {}}", "U+201C is a curly quote, so type a straight"},
    {"quoted-call", TONE ("gain: @‘rand(1, 2)’"), "U+2018 is a curly quote"},
    {"quoted-default", CUE ("args: {w: @„ice“}"), "U+201E is a curly quote"},
    {"closing-quote", "mix: {}\n@cues: {\"a”: {}}", "U+201D is a curly quote"},
    {"minus", TONE ("detune: @−5"), "U+2212 is a typographic dash, so type -"},
    {"bullet", "cues:\n  a:\n    steps:\n      @– tone: {freq: 1}", "U+2013 is a typographic dash"},
    {"times", TONE ("gain: @2 × 3"), "U+00D7 is not the ASCII character"},
    {"cyrillic", CUE ("@g\u0430in: 1"), "U+0430 is not the ASCII character"},
    {"cyrillic-alone", CUE ("@\u0445: 1"), "U+0445 is not the ASCII character"},
    {"ligature", STEP ("noise: {@\ufb01lter: lowpass}"), "U+FB01 is not the ASCII character"},
    {"wide-colon", "@cues\uff1a\n  a: {}", "U+FF1A is not the ASCII character"},
    {"accent", "cues: {@café: {}}", "start with a letter of A to Z"},
    {"russian", "cues: {@шаг: {}}", "start with a letter of A to Z"},
    {"comment-after-a-value", BLOCK_TONE ("freq: @440 // A4"), "// does not start a comment"},
    {"tight-comment", BLOCK_TONE ("freq: @440# A4"), "put a space before a comment"},
    {"comment-after-a-map", "@mix: {} // none", "// does not start a comment"},
    {"comment-as-a-key", "@// note: later\ncues: {}", "// does not start a comment"},
    {"block-comment", "{\n@/* a */ \"cues\": {}}", "/* does not start a comment"},
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_mistakes ("/refuses/key", try_design, keys, G_N_ELEMENTS (keys));
  add_mistakes ("/refuses/name", try_design, names, G_N_ELEMENTS (names));
  add_mistakes ("/refuses/value", try_design, values, G_N_ELEMENTS (values));
  add_mistakes ("/refuses/pasted", try_design, pasted, G_N_ELEMENTS (pasted));
  return g_test_run ();
}
