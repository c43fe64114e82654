/* Each way of writing an sfxr or ZzFX sound, and each way of getting one wrong. */
#include "dsp/cue/retro/sfxr.h"
#include "dsp/cue/retro/zzfx.h"
#include "tests/dsp/design/load.h"

#define STEP(text) "cues: {a: {steps: [{" text "}]}}"
#define SOUND(text) "bank:\n  sounds:\n    s:\n      " text "\n"

/* jsfxr's encoding of SINE_JSON, and of a square, whose zeros at the start are each a 1. */
#define SINE_START "57uBnqwzSD7KKWbxxFc7NU1ZqYXgso27PnBEfdJApuMjvNTnYttzt6r49qb4"
#define SINE_END "AyQmBaK8PU7UDr2JiPsFBgAseEBdxkuTUSzQtWHmN2y8grrjN5cyiAgYj5XH8"
#define SINE SINE_START SINE_END
#define SINE_KEYS \
  "\"wave_type\": 2, \"p_env_attack\": 0.125, \"p_env_sustain\": 0.25, \"p_env_punch\": 0.5, " \
  "\"p_env_decay\": 0.375, \"p_base_freq\": 0.4375, \"p_hpf_ramp\": -0.5"
#define SINE_JSON "{" SINE_KEYS "}"
#define SQUARE \
  "1111111UE2QmoXVJyF29qNzGTy23yqzy41Hot46G8hwW1Up94U3P8P6JHHoGRTRRX1GZdWEpD9aCfAsUsTkrhDZYXPUCZ5" \
  "jMhxuPKUpo5L6q5E9WHUywBUj"

#define FIRST_SLIDER offsetof (WoprSfxr, attack)

static void
assert_same_sfxr (const WoprSfxr *a, const WoprSfxr *b)
{
  g_assert_cmpint (a->dialect, ==, b->dialect);
  g_assert_cmpint (a->wave, ==, b->wave);
  g_assert_cmpuint (a->rate, ==, b->rate);
  for (gsize at = FIRST_SLIDER; at < sizeof *a; at += sizeof (gdouble))
    g_assert_cmpfloat (G_STRUCT_MEMBER (gdouble, a, at), ==, G_STRUCT_MEMBER (gdouble, b, at));
}

static const WoprSfxr sine = {WOPR_SFXR_JS, WOPR_SFXR_SINE, 44100, .attack = 0.125, .sustain = 0.25,
    .punch = 0.5, .decay = 0.375, .freq = 0.4375, .lowpass = 1, .highpass_sweep = -0.5,
    .volume = 0.25};

static void
test_a_jsfxr_sound_is_the_same_in_each_form (void)
{
  static const gchar *const designs[] = {
      STEP ("sfxr: " SINE),
      STEP ("sfxr: ' " SINE " '"),
      STEP ("sfxr: '#" SINE "'"),
      STEP ("sfxr: https://sfxr.me/#" SINE),
      STEP ("sfxr: 'sfxr.me/#" SINE " '"),
      SOUND ("sfxr: " SINE_START "\n        " SINE_END),
      STEP ("sfxr: " SINE_JSON),
      STEP ("sfxr: '" SINE_JSON "'"),
      SOUND ("sfxr: |\n        " SINE_JSON),
      STEP (
          "sfxr: {oldParams: true, p_vib_delay: null, p_duty: null, ctime: 1, sample_size: 8, " SINE_KEYS
          "}"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (designs); i++) {
    g_autoptr (WoprDesign) design = load_design (designs[i]);

    assert_same_sfxr (design->bank.sounds[0].imports[0].data, &sine);
  }
}

static void
test_a_list_of_sfxr_sounds_gives_the_variants (void)
{
  g_autoptr (WoprDesign) design = load_design (SOUND ("sfxr: [" SQUARE ", " SINE_JSON "]"));
  const WoprBankSound *sound = design->bank.sounds;

  g_assert_cmpuint (sound->variants, ==, 2);
  assert_same_sfxr (sound->imports[0].data,
      &(WoprSfxr){WOPR_SFXR_JS, WOPR_SFXR_SQUARE, 44100, .sustain = 0.25, .decay = 0.375,
          .freq = 0.4375, .lowpass = 1, .volume = 0.25});
  assert_same_sfxr (sound->imports[1].data, &sine);
}

static void
test_json_or_a_link_may_be_saved_in_any_editor (void)
{
  static const gchar *const texts[] = {
      "\ufeff{\r\n\t" SINE_KEYS "\r\n}\r\n", "\ufeffhttps://sfxr.me/#" SINE "\r\n", SINE "\n"};

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    WoprSfxr sfxr;

    g_assert_true (wopr_sfxr_read_bytes ("a", texts[i], strlen (texts[i]), &sfxr, NULL));
    assert_same_sfxr (&sfxr, &sine);
  }
}

static void
append_word (GString *file, guint32 word)
{
  word = GUINT32_TO_LE (word);
  g_string_append_len (file, (const gchar *) &word, sizeof word);
}

/* A triangle whose nth float, as version 102 counts them from 1, is n / 32. */
static GString *
save_binary (guint version, guint flag_bytes)
{
  GString *file = g_string_new (NULL);

  append_word (file, version);
  append_word (file, WOPR_SFXR_TRIANGLE);
  for (guint n = 1; n <= 24; n++) {
    union {
      gfloat value;
      guint32 word;
    } number = {(gfloat) n / 32};

    if (n == 1 ? version >= 102 : version >= 101 || (n != 5 && n < 23))
      append_word (file, number.word);
    if (n == 14)
      g_string_append_len (file, "\0\0\0", flag_bytes);
  }
  return file;
}

static void
test_each_version_of_a_binary_file_has_its_fields (void)
{
  static const guint forms[][2] = {{100, 1}, {101, 1}, {102, 1}, {102, 4}};

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    guint version = forms[i][0];
    gdouble newer = version > 100;
    g_autoptr (GString) file = save_binary (version, forms[i][1]);
    WoprSfxr sfxr,
        expected = {WOPR_SFXR_QT, WOPR_SFXR_TRIANGLE, 44100, 11, 12, 14, 13, 2, 3, 4, 5 * newer, 8,
            9, 24 * newer, 23 * newer, 6, 7, 22, 20, 21, 16, 17, 15, 18, 19,
            version == 102 ? 1 : 16};

    for (gsize at = FIRST_SLIDER; at < sizeof expected; at += sizeof (gdouble))
      G_STRUCT_MEMBER (gdouble, &expected, at) /= 32;
    g_assert_true (wopr_sfxr_read_bytes ("a", file->str, file->len, &sfxr, NULL));
    assert_same_sfxr (&sfxr, &expected);
  }
}

static void
assert_file_refused (const gchar *bytes, gsize size, const gchar *says)
{
  g_autoptr (GError) error = NULL;
  WoprSfxr sfxr;

  g_assert_false (wopr_sfxr_read_bytes ("a.sfs", bytes, size, &sfxr, &error));
  assert_error_says (error, "a.sfs:");
  assert_error_says (error, says);
}

static void
test_a_broken_file_is_refused_with_the_cause (void)
{
  g_autoptr (GString) file = save_binary (102, 1), newer = save_binary (103, 1);
  g_autofree gchar *large = g_strnfill (65537, ' ');

  for (gsize size = 0; size < file->len; size++)
    assert_file_refused (file->str, size, "cut short");
  assert_file_refused (newer->str, newer->len, "its version is 103");
  assert_file_refused ("RIFF\0\0\0\0WAVE", 12, "it is a WAV");
  assert_file_refused (large, strlen (large), "over 64 KiB");
  assert_file_refused ("{\"name\": 1}", 11, "no sfxr sound");
  assert_file_refused ("{\n\"wave_type\": 7}", 17, ":2:14: wave_type is 7");
  file->str[4] = 5;
  assert_file_refused (file->str, file->len, "damaged");
  file->str[4] = 0;
  memset (file->str + 12, 0xff, 4);
  assert_file_refused (file->str, file->len, "damaged");
}

static void
test_a_zzfx_sound_is_the_same_in_each_form (void)
{
  static const WoprZzfx expected = {1, 0.05, 1000, 0, 0.06, 0.1, 1, 1, -2, .sustain_volume = 1};
  static const gchar *const designs[] = {
      STEP ("zzfx: '[,,1e3,,.06,,1,,-2]'"),
      STEP ("zzfx: '[,,1kHz,,60ms,,1,,-2]'"),
      STEP ("zzfx: ',,1e3,,.06,,1,,-2'"),
      STEP ("zzfx: '[ , , 1000, undefined, 0.06, void 0, 1, null, -2, ]'"),
      STEP ("zzfx: [1, ~, 1000, 0, .06, null, 1, 1, -2]"),
      STEP ("zzfx: 'zzfx(...[,,1e3,,.06,,1,,-2]); // Hit [old], (2)'"),
      SOUND ("zzfx: zzfx(...[,,1e3,,.06,,1,,-2]); // Hit 3"),
      STEP ("zzfx: 'new Sound([,,1e3,,.06,,1,,-2]); // Hit'"),
      STEP ("zzfx: 'zzfx(1,.05,1e3,0,.06,.1,1,1,-2,0,0,0,0,0,0,0,0,1,0,0,0,); // Hit [3]'"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (designs); i++) {
    g_autoptr (WoprDesign) design = load_design (designs[i]);

    g_assert_cmpuint (design->bank.sounds[0].variants, ==, 1);
    g_assert_cmpmem (
        design->bank.sounds[0].imports[0].data, sizeof expected, &expected, sizeof expected);
  }
}

static void
test_a_list_of_zzfx_sounds_gives_the_variants (void)
{
  g_autoptr (WoprDesign) design = load_design (SOUND ("zzfx: ['[,-.2]', [1, 0], 'zzfx(1,7)']"));
  const WoprBankSound *sound = design->bank.sounds;

  g_assert_cmpuint (sound->variants, ==, 3);
  g_assert_cmpfloat (sound->imports[0].randomness, ==, 0.2);
  g_assert_cmpfloat (sound->imports[1].randomness, ==, 0);
  g_assert_cmpfloat (sound->imports[2].randomness, ==, 0.9);
}

static void
test_the_sounds_of_a_design_must_fit_the_bank (void)
{
  g_autoptr (GString) text = g_string_new ("bank:\n  sounds:\n");

  append_repeated (text, "    s#: {zzfx: '[,,,,59]'}\n", 25);
  wopr_design_unref (load_design (text->str));
  g_string_append (text, "    last: {sfxr: @{p_env_sustain: 5}}\n");
  assert_refused (try_design, text->str, "past the bank's limit of 256 MiB");
}

static void
test_a_sound_and_a_file_may_reach_their_limits (void)
{
  g_autofree gchar *file = g_strdup_printf ("%-65536s", SINE_JSON);
  WoprSfxr sfxr;

  g_assert_true (wopr_sfxr_read_bytes ("a.json", file, strlen (file), &sfxr, NULL));
  wopr_design_unref (load_design (STEP ("zzfx: '[,,,,59.8]'")));
  assert_refused (try_design, STEP ("zzfx: @'[,,,,60]'"), "longer than the limit of 60 s");
}

static const Mistake mistakes[] = {
    {"short", STEP ("sfxr: @" SINE_START), "too short for an sfxr sound"},
    {"long", STEP ("sfxr: @" SINE "11"), "too long for an sfxr sound"},
    {"extra-zero", STEP ("sfxr: @1" SQUARE), "too long for an sfxr sound"},
    {"digit", STEP ("sfxr: @" SINE_START "O" SINE_END), "\"O\" is not a digit of base 58"},
    {"damaged", STEP ("sfxr: @" SINE_END SINE_START), "this text is damaged"},
    {"bare-link", STEP ("sfxr: @https://sfxr.me/"), "holds no sound, and is never fetched"},
    {"comment", SOUND ("sfxr:@ #" SINE), "quote a text that starts with #"},
    {"other-json", STEP ("sfxr: @{freq: 440}"), "this is no sfxr sound"},
    {"as3sfxr", STEP ("sfxr: @'0,,.2,,.1,.4,,.2,,,,,,.1,,,,,1,,,,,.5'"), "from as3sfxr or Bfxr"},
    {"misspelt", STEP ("sfxr: {wave_type: 1, @p_base_frq: 1}"), "did you mean \"p_base_freq\"?"},
    {"slider", STEP ("sfxr: {p_base_freq: @440}"), "p_base_freq is 440, which is out of range"},
    {"triangle", STEP ("sfxr: {wave_type: @4}"), "use 0 to 3"},
    {"rate", STEP ("sfxr: {wave_type: 0, sample_rate: @48000}"), "use 4000 to 44100"},
    {"newer", STEP ("sfxr: {version: @2, properties: {slide: 0}}"), "version is 2"},
    {"json-text", STEP ("sfxr: @'{\"p_duty\": x}'"), "in its JSON:1:12: p_duty cannot be \"x\""},
    {"sfxr-length", STEP ("sfxr: @{p_env_sustain: 6}"), "longer than the limit of 60 s"},
    {"no-folder", STEP ("sfxr: @jump.sfs"), "set design-dir"},
    {"holes", STEP ("zzfx: [@,,440]"), "put a ZzFX list in quotes"},
    {"later-holes", SOUND ("zzfx: [1,@,440] // Hit"), "put a ZzFX list in quotes"},
    {"unquoted-line", STEP ("zzfx: @zzfx(...[,,440])"), "quote this"},
    {"after-a-line", SOUND ("zzfx: zzfx(...[,,440]); // Hit") "cues: {a: @]", "check the indent"},
    {"word", STEP ("zzfx: @coin"), "\"coin\" is no ZzFX sound"},
    {"map", STEP ("zzfx: @{freq: 1}"), "zzfx needs a list"},
    {"unclosed", STEP ("zzfx: @'zzfx(...[,,440'"), "no closing ]"},
    {"two", STEP ("zzfx: @'zzfx(...[1]); zzfx(...[2])'"), "more than one ZzFX list"},
    {"variable", STEP ("zzfx: @'[,,pitch]'"), "frequency (number 3) cannot be \"pitch\""},
    {"too-many", STEP ("zzfx: @'[,,,,,,,,,,,,,,,,,,,,,1]'"), "up to 21 numbers"},
    {"unstable", STEP ("zzfx: @'[,,,,,,,,,,,,,,,,,,,,-12000]'"), "use -11025 to 11025"},
    {"zzfx-length", STEP ("zzfx: @'[,,,,1e9]'"), "longer than the limit of 60 s"},
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sfxr/forms", test_a_jsfxr_sound_is_the_same_in_each_form);
  g_test_add_func ("/sfxr/variants", test_a_list_of_sfxr_sounds_gives_the_variants);
  g_test_add_func ("/sfxr/editors", test_json_or_a_link_may_be_saved_in_any_editor);
  g_test_add_func ("/sfxr/binary", test_each_version_of_a_binary_file_has_its_fields);
  g_test_add_func ("/sfxr/broken", test_a_broken_file_is_refused_with_the_cause);
  g_test_add_func ("/zzfx/forms", test_a_zzfx_sound_is_the_same_in_each_form);
  g_test_add_func ("/zzfx/variants", test_a_list_of_zzfx_sounds_gives_the_variants);
  g_test_add_func ("/limits/sound", test_a_sound_and_a_file_may_reach_their_limits);
  g_test_add_func ("/limits/bank", test_the_sounds_of_a_design_must_fit_the_bank);
  add_mistakes ("/mistakes", try_design, mistakes, G_N_ELEMENTS (mistakes));
  return g_test_run ();
}
