/* The music's sections as they are read, and their mistakes. */
#include "dsp/cue/design/section.h"
#include "tests/dsp/design/load.h"

#define MUSIC(music) \
  "cues: {c: {steps: []}}\nbank: {sounds: {s: {duration: 3, steps: []}}}\nmusic: " music
#define SECTION(keys) MUSIC ("{sections: {a: {" keys "}}}")
#define PART(keys) SECTION ("parts: [{" keys "}]")
#define NOTES(notes) PART ("cue: c, notes: " notes)
#define STEM(keys) "bank: {sounds: {s: {" keys "}}}\nmusic: {sections: {a: {parts: [bank: s]}}}"
#define BLOCK(notes) \
  MUSIC ("\n  sections:\n    a:\n      parts:\n      - cue: c\n        notes: " notes)

static const Mistake mistakes[] = {
    {"no-such-letter", NOTES ("\"A4 . @H4 .\""), "\"H4\" is not a note; write one with its octave"},
    {"no-octave", NOTES ("'A4 @C . .'"), "\"C\" is not a note"},
    {"no-space", NOTES ("A4 @A4- ."), "\"A4-\" is not a note; put a space after each word"},
    {"not-ascii", NOTES ("'A4 @B♭4'"), "\"B♭4\" is not a note"},
    {"after-an-anchor", NOTES ("&A4 'A4 @A'"), "\"A\" is not a note"},
    {"after-a-wide-letter", "# é\n" NOTES ("'x @é'"), "is not a note"},
    {"in-a-block", BLOCK ("| # A4 | x\n          A4 . . . |\n          A4 @A44"), "is not a note"},
    {"in-a-folded-block", BLOCK (">-\n          | A4 . . . |\n\n          . @| ."), "bar line"},
    {"over-two-lines", BLOCK ("A4 .\r\n          . @o"), "\"o\" is not a note"},
    {"early-bar-line", NOTES ("'A4 . . . | A4 . @| .'"), "after 2 of the 4 beats in bar 2"},
    {"late-bar-line", PART ("cue: c, step: 1/3, notes: 'x x x x x x x x x x x x x @|'"),
        "after 0.333 of the 4 beats in bar 2"},
    {"bar-line-in-three", SECTION ("meter: 3, parts: [{cue: c, notes: 'x x x x @|'}]"),
        "of the 3 beats"},
    {"open-chord", NOTES ("'. @[A4 C5 | .'"), "this chord has no end"},
    {"empty-chord", NOTES ("'. @[]'"), "this chord is empty"},
    {"hit-in-a-chord", NOTES ("'[A4 @x]'"), "a chord has only notes"},
    {"stray-bracket", NOTES ("'A4 @]'"), "is not a note"},
    {"nothing-to-hold", NOTES ("'@- A4'"), "no note before it"},
    {"no-notes", NOTES ("@'|'"), "notes is empty"},
    {"a-list", NOTES ("@[A4, C5]"), "put it in quotes"},
    {"unknown-next", SECTION ("next: @aa"), "unknown section \"aa\""},
    {"unknown-start", MUSIC ("{start: @clam, sections: {calm: {}}}"), "did you mean \"calm\"?"},
    {"called-none", MUSIC ("{sections: {@none: {}}}"), "choose another name"},
    {"time-signature", SECTION ("meter: @4/4"), "for 3/4 time, write 3"},
    {"unknown-cue", PART ("cue: @d, notes: x"), "unknown cue"},
    {"unknown-stem", PART ("bank: @t"), "unknown bank sound"},
    {"stem-with-notes", PART ("bank: s, notes: @x"), "a part with bank has no notes"},
    {"cue-without-notes", SECTION ("parts: [@{cue: c}]"), "has no \"notes\""},
    {"empty-part", SECTION ("parts: [@{gain: 1}]"), "plays nothing"},
    {"length-of-a-one-shot", MUSIC ("{events: [{cue: c, beats: 1, length: @1}]}"), "held: true"},
};

static void
test_a_section_is_as_long_as_its_longest_part (void)
{
  static const struct {
    const gchar *text;
    guint bars;
  } sections[] = {
      {SECTION (""), 1},
      {NOTES ("'x . . . x'"), 2},
      {PART ("cue: c, step: 1/3, notes: 'x x x x x x x x x x x x'"), 1},
      {PART ("bank: s"), 2},
      {SECTION ("tempo: 161, parts: [{bank: s}]"), 2},
      {SECTION ("tempo: 170, parts: [{bank: s}]"), 3},
      {STEM ("duration: 3, steps: [], loop: [0, 2]"), 1},
      {STEM ("zzfx: [1, 0, 220, 0, 3]"), 2},
      {STEM ("zzfx: [1, 0, 220, 0, 3], loop: [0, 2]"), 1},
  };

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    g_autoptr (WoprDesign) design = load_design (sections[i].text);

    g_assert_cmpuint (wopr_design_find_section (design, "a")->bars, ==, sections[i].bars);
  }
}

static void
assert_too_many (const gchar *before, const gchar *each, guint count, const gchar *after)
{
  g_autoptr (GString) text = g_string_new (before);

  append_repeated (text, each, count);
  g_string_append (text, after);
  assert_refused (try_design, text->str, count == 32 ? "at most 32" : "limit");
}

static void
test_the_first_thing_past_a_limit_is_refused (void)
{
  assert_too_many (MUSIC ("{sections: {"), "s#: {}, ", 1024, "@last: {}}}");
  assert_too_many (MUSIC ("{sections: {a: {parts: ["), "{bank: s}, ", 64, "@{bank: s}]}}}");
  assert_too_many (BLOCK ("'["), "A4 ", 32, "@A4]'");
  assert_too_many (BLOCK (""), "x ", 1000000, "@x");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_mistakes ("/notes/mistakes", try_design, mistakes, G_N_ELEMENTS (mistakes));
  g_test_add_func ("/notes/bars", test_a_section_is_as_long_as_its_longest_part);
  g_test_add_func ("/notes/limits", test_the_first_thing_past_a_limit_is_refused);
  return g_test_run ();
}
