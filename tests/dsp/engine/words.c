/* Units, notes and words sound as the numbers and names that they stand for. */
#include "dsp/cue/engine/binding.h"
#include "dsp/cue/engine/script.h"
#include "dsp/hum/profile-private.h"
#include "tests/dsp/design/load.h"
#include "tests/dsp/engine/render.h"

#define C4 "261.6255653005986"
#define CUE(keys, step) "cues: {a: {" keys "steps: [" step "]}}\n"
#define TONE(keys) CUE ("", "{tone: {" keys "}}")
#define BY_NOTE CUE ("args: {note: C4}, ", "{tone: {freq: note * 2}}")
#define BY_HZ CUE ("args: {f: 440Hz}, ", "{tone: {freq: f * 2}}")
#define PLUCK(default) "instruments: {p: {args: {f: " default "}, steps: [{tone: {freq: f}}]}}\n"
#define DRONE(notes) "music: {layers: {a: {drone: {notes: " notes "}, smooth: 0}}}\n"
#define SOUNDS \
  "bank: {sounds: {low: {duration: 0.2, steps: [{tone: {freq: 300}}]}," \
  " high-one: {duration: 0.2, steps: [{tone: {freq: 900}}]}}}\n"
#define TWINS \
  "bank: {sounds: {hit: {duration: 0.2, steps: [{tone: {freq: 300}}]}," \
  " Hit: {duration: 0.2, steps: [{tone: {freq: 900}}]}}}\n"

typedef struct {
  const gchar *name, *design, *script, *plain_design, *plain_script;
} Pair;

static const Pair pairs[] = {
    {"units",
        TONE ("freq: 440Hz, to: 1.1 kHz, glide: 0.2s, attack: 4.1ms, gain: -6dB, send: -12 dB"),
        "a", TONE ("freq: 440, to: 1100, glide: 0.2, attack: 0.0041, gain: db(-6), send: db(-12)"),
        "a"},
    {"keys-in-db", "chain: {threshold: -20dB, makeup: 2dB + 1dB}\n" TONE ("freq: 440"), "a",
        "chain: {threshold: -20, makeup: 3}\n" TONE ("freq: 440"), "a"},
    {"sections",
        "mix: {master: -20dB, root: A3}\nspace: {taps: [[50ms, 0]], lowpass: 1kHz}\n" CUE (
            "gain: 0dB, ", "{repeat: 3, at: i * 20ms, tone: {freq: hz(i), send: 1}}"),
        "a",
        "mix: {master: 0.1, root: 220}\nspace: {taps: [[0.05, 0]], lowpass: 1000}\n" CUE (
            "gain: 1, ", "{repeat: 3, at: i * 0.02, tone: {freq: hz(i), send: 1}}"),
        "a"},
    {"buses",
        "buses: {b: {gain: -20dB, lowpass: 2kHz, smooth: 20ms, reverb: {decay: 500ms, damping: 3kHz, wet: -20dB}}}\n" CUE (
            "bus: b, gain: 2, ", "{tone: {freq: 440, hold: 1}}"),
        "a,fade=30ms; set-bus-volume,at=0.1,bus=b,volume=-20dB,fade=50ms; stop,at=0.3,fade=0.1s",
        "buses: {b: {gain: 0.1, lowpass: 2000, smooth: 0.02, reverb: {decay: 0.5, damping: 3000, wet: 0.1}}}\n" CUE (
            "bus: b, gain: 2, ", "{tone: {freq: 440, hold: 1}}"),
        "a,fade=0.03; set-bus-volume,at=0.1,bus=b,volume=0.1,fade=0.05; stop,at=0.3,fade=0.1"},
    {"hum", "music: {layers: {a: {hum: {level: -12dB, echo_delay_left: 90ms}, smooth: 10ms}}}", "",
        "music: {layers: {a: {hum: {level: -12, echo_delay_left: 0.09}, smooth: 0.01}}}", ""},
    {"script", BY_HZ,
        "a,at=50ms,gain=-20dB,f=0.3 kHz; a,delay=0.2s,f=C4; set,at=300ms,sfx-volume=-20dB", BY_HZ,
        "a,at=0.05,gain=0.1,f=300; a,delay=0.2,f=" C4 "; set,at=0.3,sfx-volume=0.1"},
    {"note", TONE ("freq: C4, to: F#3"), "a", TONE ("freq: " C4 ", to: Gb3"), "a"},
    {"note-as-param", "params: {key: C4}\n" TONE ("freq: key"), "a", TONE ("freq: " C4), "a"},
    {"note-as-word", BY_NOTE, "a; a,at=0.1,note=a2; a,at=0.2,note=C#5; a,at=0.3,note=333Hz", BY_HZ,
        "a,f=" C4 "; a,at=0.1,f=110; a,at=0.2,f=Db5; a,at=0.3,f=333"},
    {"note-beside-a-word",
        CUE ("args: {k: F#3}, ",
            "{if: k == F#3, tone: {freq: k}}, {switch: k, cases: {Gb3: [{tone: {freq: 99}}]}, else: []}"),
        "a; a,at=0.1,k=Gb3", CUE ("args: {f: 1}, ", "{tone: {freq: f}}"), "a,f=F#3; a,at=0.1,f=99"},
    {"note-compared-as-word-or-frequency",
        CUE ("args: {f: A4, target: 440}, ",
            "{if: f == A4 or f == target, tone: {freq: 99}},"
            "{if: f == (A4) and f == (target) and f == 440, tone: {freq: 500}}"),
        "a,f=440", TONE ("freq: 500"), "a"},
    {"frequency-for-a-note",
        PLUCK ("C4") CUE ("", "{each: [A3, 500], use: p, with: {f: it}}, {use: p, with: {f: A5}}"),
        "a", PLUCK ("1") CUE ("", "{each: [220, 500, 880], use: p, with: {f: it}}"), "a"},
    {"word-for-what-looks-like-a-note",
        "params: {boss: 300}\ncues: {a: {steps: [{use: b, with: {floor_name: boss}}]},"
        " b: {args: {floor_name: b1}, steps: [{if: floor_name == boss, tone: {freq: 500}}]}}",
        "a", TONE ("freq: 500"), "a"},
    {"drone", "tables: {chord: [A2, A3]}\n" DRONE ("[C4, [\"chord[1]\", 0], 110Hz]"), "",
        "mix: {root: 440}\n" DRONE ("[-9, -12, -24]"), ""},
    {"own-names",
        "params: {C4: 300, pi: 2, sin: 3}\ntables: {len: [7]}\n" CUE (
            "args: {exp: 5, s: 1, ms: 2}, let: {A4: 11, round: 13}, ",
            "{tone: {freq: \"C4 * pi + sin + len[0] + exp + A4 + round + s * ms\"}}"),
        "a", TONE ("freq: 641"), "a"},
    {"wave-by-word",
        "waves: {own: [1, 1]}\n" CUE (
            "args: {w: square}, ", "{tone: {freq: 300, wave: w, duty: 0.2}}"),
        "a; a,at=0.1,w=Own",
        "waves: {own: [1, 1]}\ncues: {a: {steps: [{tone: {freq: 300, wave: square, duty: 0.2}}]},"
        " b: {steps: [{tone: {freq: 300, wave: own}}]}}",
        "a; b,at=0.1"},
    {"wave-wins", CUE ("args: {square: sine}, ", "{tone: {freq: 300, wave: square}}"), "a",
        TONE ("freq: 300, wave: square"), "a"},
    {"sound-by-word", SOUNDS CUE ("args: {which: low}, ", "{bank: which}"),
        "a; a,at=0.1,which=high_one",
        SOUNDS "cues: {a: {steps: [{bank: low}]}, b: {steps: [{bank: high-one}]}}", "a; b,at=0.1"},
    {"sound-wins", SOUNDS CUE ("args: {low: high-one}, ", "{bank: low}"), "a",
        SOUNDS CUE ("", "{bank: low}"), "a"},
    {"variable-named-as-a-sound",
        SOUNDS PLUCK ("A4") "cues: {a: {let: {low: 110}, steps: [{use: p, with: {f: low}}]},"
                            " b: {args: {s: high-one}, steps: [{bank: s}]}}",
        "a", TONE ("freq: 110"), "a"},
    {"variable-named-as-a-wave",
        PLUCK ("A4") "cues: {a: {let: {square: 110}, steps: [{use: p, with: {f: square}}]},"
                     " b: {args: {w: sine}, steps: [{tone: {freq: 1, wave: w}}]}}",
        "a", TONE ("freq: 110"), "a"},
    {"sounds-that-differ-in-case", TWINS CUE ("", "{bank: hit}"), "a",
        SOUNDS CUE ("", "{bank: low}"), "a"},
    {"even-duty", TONE ("freq: 300, wave: square, duty: 0.5"), "a",
        TONE ("freq: 300, wave: square"), "a"},
};

static void
test_it_has_the_same_bytes (gconstpointer data)
{
  const Pair *pair = data;

  assert_same_sound (pair->design, pair->script, pair->plain_design, pair->plain_script);
}

static void
test_a_word_that_names_nothing_leaves_its_voice_out (void)
{
  g_autoptr (Render) render =
      render_new (SOUNDS CUE ("args: {w: sine, s: low, k: C4}, ",
                      "{tone: {freq: 300, wave: w}}, {bank: s}, {tone: {freq: k}}"),
          "a,w=noise,s=sine,k=rest", 0.1);

  g_assert_cmpfloat (signal_peak (render->left), ==, 0);
  g_assert_nonnull (strstr (render->warnings->str, "names no wave"));
  g_assert_nonnull (strstr (render->warnings->str, "names no bank sound"));
  g_assert_nonnull (strstr (render->warnings->str, "not finite"));
}

static void
test_a_cue_needs_every_sound_that_a_word_could_name (void)
{
  g_autoptr (WoprDesign) design = load_design (SOUNDS CUE ("args: {s: low}, ", "{bank: s}"));

  g_assert_cmpuint (design->cues[0].n_sounds, ==, 2);
}

static void
test_a_boolean_for_a_word_is_told_how_to_be_a_string (void)
{
  g_autoptr (WoprDesign) design = load_design (BY_NOTE);
  g_autoptr (WoprCommand) play = wopr_command_new (WOPR_COMMAND_PLAY, WOPR_ORIGIN_ACTION, "a");
  g_autoptr (GError) error = NULL;

  g_assert_true (wopr_command_set (play, "note", NULL, FALSE, NULL));
  g_assert_false (wopr_command_bind (play, design, &error));
  assert_error_says (error, "note=(string)f");
}

static void
test_a_profile_takes_units (void)
{
  static const gchar text[] =
      "{properties: {level: -20dB, spacing: 0.3ms, echo-damping: 2kHz}, tone_level: -3 dB,"
      " partials: [[A1, 0dB], [0.11kHz, -20dB]], timing: {gap: [100ms, 2s]}, hiss: {cutoff: 5kHz},"
      " noise: [{spectrum: [[50Hz, 0dB], [1kHz, -9dB]], level: -6dB, gust: {time: 500ms}}]}";
  g_autoptr (WoprHumProfile) profile = wopr_hum_profile_load_text ("t", text, strlen (text), NULL);
  const gdouble pairs_of_values[][2] = {{profile->settings.level_db, -20},
      {profile->settings.spacing_s, 0.0003}, {profile->settings.echo_damping_hz, 2000},
      {profile->tone_level_db, -3}, {profile->tones[0].freq_hz, 55},
      {profile->tones[1].freq_hz, 110}, {profile->tones[1].amplitude, 0.1},
      {profile->gap.min_s, 0.1}, {profile->hiss.cutoff_hz, 5000}, {profile->noises[0].level_db, -6},
      {profile->noises[0].gusts[0].time_s, 0.5}};

  for (guint i = 0; i < G_N_ELEMENTS (pairs_of_values); i++)
    g_assert_cmpfloat (pairs_of_values[i][0], ==, pairs_of_values[i][1]);
}

static void
try_profile (const gchar *text, GError **error)
{
  g_autoptr (WoprHumProfile) profile =
      wopr_hum_profile_load_text ("t.yaml", text, strlen (text), error);

  g_assert_true ((profile == NULL) == (*error != NULL));
}

static const Mistake design_mistakes[] = {
    {"time-for-frequency", TONE ("freq: @50ms"), "which is a time; write a frequency"},
    {"note-for-time", TONE ("freq: 1, decay: @C4"), "which is a frequency; write a time"},
    {"level-for-frequency", TONE ("freq: @-6dB"), "which is a level"},
    {"frequency-for-gain", TONE ("freq: 1, gain: @2Hz"), "write a factor"},
    {"level-for-cents", TONE ("freq: 1, detune: @3dB"), "with no unit"},
    {"level-for-distance", "mix: {pan_width: @6dB}", "with no unit"},
    {"level-for-pan", "mix: {pan_max: @-6dB}", "with no unit"},
    {"time-for-db", "chain: {threshold: @3ms}", "a level in dB"},
    {"scaled", CUE ("", "{repeat: 2, at: @i * 50Hz, tone: {freq: 1}}"), "write a time"},
    {"argument", PLUCK ("440Hz") CUE ("", "{use: p, with: {f: @2s}}"), "write a frequency"},
    {"note-word-for-time", CUE ("args: {k: C4}, ", "{tone: {freq: 1, hold: @k}}"), "write a time"},
    {"other-word", CUE ("args: {k: wood}, ", "{tone: {freq: @k}}"), "is a word"},
    {"factor-for-db", "params: {l: -30dB}\nmusic: {layers: {a: {hum: {level: @l}}}}",
        "makes l a factor"},
    {"one-word-for-two-sounds", TWINS CUE ("args: {s: hit}, ", "{bank: @s}"),
        "\"Hit\" from \"hit\""},
    {"duty-of-a-sine", TONE ("freq: 1, duty: @0.2"), "wave: square"},
};

static const Mistake profile_mistakes[] = {
    {"partial", "partials: [[@50ms, 1]]", "write a frequency"},
    {"property", "properties: {level: @20Hz}", "a level in dB"},
};

static void
test_a_script_refuses_the_wrong_kind (void)
{
  static const gchar *const scripts[] = {
      "a,at=5Hz", "a,gain=C4", "a,f=2s", "a,pan=-6dB", "set,mix.root=1s", "set,listener-angle=3dB"};
  g_autoptr (WoprDesign) design = load_design (BY_HZ);

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (GPtrArray) commands =
        wopr_script_parse (scripts[i], WOPR_ORIGIN_SCRIPT, WOPR_RESERVED_COMMANDS, &error);

    g_assert_false (commands != NULL && wopr_script_bind (commands, design, &error));
    assert_error_says (error, ", which is a ");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++) {
    g_autofree gchar *path = g_strconcat ("/words/same-bytes/", pairs[i].name, NULL);

    g_test_add_data_func (path, &pairs[i], test_it_has_the_same_bytes);
  }
  g_test_add_func ("/words/unknown", test_a_word_that_names_nothing_leaves_its_voice_out);
  g_test_add_func ("/words/sounds-needed", test_a_cue_needs_every_sound_that_a_word_could_name);
  g_test_add_func ("/words/boolean", test_a_boolean_for_a_word_is_told_how_to_be_a_string);
  g_test_add_func ("/words/profile", test_a_profile_takes_units);
  g_test_add_func ("/words/refuses/script", test_a_script_refuses_the_wrong_kind);
  add_mistakes (
      "/words/refuses/design", try_design, design_mistakes, G_N_ELEMENTS (design_mistakes));
  add_mistakes (
      "/words/refuses/profile", try_profile, profile_mistakes, G_N_ELEMENTS (profile_mistakes));
  return g_test_run ();
}
