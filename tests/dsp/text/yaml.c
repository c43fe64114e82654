#include "dsp/text/fields.h"
#include "tests/dsp/text/mistake.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static void
describe (const WoprYamlNode *node, GString *out)
{
  gboolean is_nested = node->kind == WOPR_YAML_LIST || node->kind == WOPR_YAML_MAP;

  g_string_append (out, is_nested ? "(" : node->text);
  for (guint i = 0; i < node->n_items; i++) {
    g_string_append (out, i > 0 ? " " : "");
    if (node->kind == WOPR_YAML_MAP)
      g_string_append_printf (out, "%s=", node->keys[i]->text);
    describe (node->items[i], out);
  }
  g_string_append (out, is_nested ? ")" : "");
}

static void
assert_bytes_read_as (const gchar *text, gsize length, const gchar *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text ("t.yaml", text, length, NULL, &error);
  g_autoptr (GString) tree = g_string_new (NULL);

  g_assert_no_error (error);
  describe (wopr_yaml_root (yaml), tree);
  g_assert_cmpstr (tree->str, ==, expected);
}

static void
assert_reads_as (const gchar *text, const gchar *expected)
{
  assert_bytes_read_as (text, strlen (text), expected);
}

static void
load (const gchar *text, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text ("t.yaml", text, strlen (text), NULL, error);

  g_assert_true ((yaml == NULL) == (*error != NULL));
}

/* A small format that has one of each kind of field. */
static void
read_fields (const gchar *text, GError **error)
{
  static const gchar *const keys[] = {"version", "gain", "on", "wave", "pair", NULL};
  static const gchar *const waves[] = {"sine", "square", NULL};
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text ("t.yaml", text, strlen (text), NULL, error);
  const WoprYamlNode *root = wopr_yaml_root (yaml);
  gdouble gain = 0;
  gboolean on = FALSE;
  guint wave = 0;

  if (wopr_yaml_check_version (root, 1, error) &&
      wopr_yaml_expect_keys (root, "the file", keys, error) &&
      wopr_yaml_read_number (wopr_yaml_get (root, "gain"), "gain", 0, 1.5, &gain, error) &&
      wopr_yaml_read_boolean (wopr_yaml_get (root, "on"), "on", &on, error) &&
      wopr_yaml_read_keyword (wopr_yaml_get (root, "wave"), "wave", waves, &wave, error) &&
      wopr_yaml_expect_pair (wopr_yaml_get (root, "pair"), "pair", "[a, b]", error)) {
    g_assert_cmpfloat (gain, ==, 0.5);
    g_assert_true (on);
    g_assert_cmpuint (wave, ==, 1);
  }
}

static const Mistake syntax_mistakes[] = {
    {"empty", "@", "the file is empty"},
    {"only-comments", "@# nothing\n---\n", "has only comments"},
    {"repeated-key", "a: 1\nb: 2\n@a: 3", "\"a\" is repeated from line 1; remove"},
    {"tab-indent", "a:\n@\tb: 1", "indent with spaces"},
    {"tab-after-a-value", "a:\n  b: 1\n@\tc: 1", "indent with spaces"},
    {"comma-in-map", "a: {gain: @0,5, q: 1}", "decimal comma; write 0.5"},
    {"comma-in-list", "a: [1, @0,5, 2]", "decimal comma; write 0.5"},
    {"call-in-map", "a: {at: @rand(1, 2)}", "quote this expression"},
    {"call-in-list", "a: [@2 * rand(1, 2)]", "quote this expression"},
    {"index-in-map", "a: {f: @t[i]}", "quote this expression"},
    {"index-in-list", "a: [@1 + t[i], 2]", "quote this expression"},
    {"index-after-a-space", "a: {f: @t [i]}", "quote this expression"},
    {"no-comma", "a: [[1, x]@[3, 4]]", "expected ','"},
    {"open-brace", "a: {b: 1\nc@: 2", "from line 1"},
    {"bad-indent", "a: 1\n  b@: 2", "check the indentation"},
    {"latin-1", "a: 1\n# caf\xe9 noir", "save the file as UTF-8"},
    {"nul", "a: @\"x\\0y\"", "NUL"},
    {"no-break-space", "a: 1\n@b:\u00a0[1]\nc: 2", "no-break space"},
    {"json-comment", "{\n  \"a\": 1,\n  @// a note\n  \"b\": 1}", "use #"},
    {"lone-surrogate", "{\"a\": \"\\u@d83c\"}", "invalid Unicode character escape"},
    {"no-anchor", "a: @*b", "put &b"},
    {"alias-of-itself", "a: &b [@*b]", "has no anchor"},
    {"merge-of-a-number", "{@<<: 1}", "merges maps"},
    {"list-as-key", "@[a]: 1", "a key must be a name"},
    {"two-documents", "a: 1\n---\n@b: 2", "second document"},
    {"after-an-accent", "{é: 1, @é: 2}", "repeated"},
};

static const Mistake field_mistakes[] = {
    {"near-key", "@gian: 1", "unknown key \"gian\"; did you mean \"gain\"?"},
    {"far-key", "@volume: 1", "use one of version, gain, on, wave, pair"},
    {"no-space", "{@gain:1}", "put a space after the colon"},
    {"range", "gain: @2.5", "gain is 2.5, which is out of range; use 0 to 1.5"},
    {"comma", "gain: @0,5", "decimal comma; write 0.5"},
    {"word", "gain: @loud%s", "gain cannot be \"loud%s\"; write a number"},
    {"nothing", "gain:@", "gain has no value"},
    {"boolean", "on: @maybe", "write true or false"},
    {"keyword", "wave: @sqare", "did you mean \"square\""},
    {"pair", "pair: @[0,5,1]", "decimal comma"},
    {"newer", "novelty: 1\nversion: @2", "upgrade the plugin"},
    {"not-a-map", "@[1]", "the file cannot be a list"},
    {"cut-accent", "gain: @aééééééééééééééééééééééééééééééééééééééééé", "write a number"},
};

static void
test_fields_are_read_however_they_are_spelled (void)
{
  g_autoptr (GError) error = NULL;

  read_fields ("{gain: .5, on: TRUE, wave: Square}", &error);
  read_fields ("{gain: '+5e-1', on: yes, wave: \"SQUARE\", version: 1.0, pair: [1,2]}", &error);
  g_assert_no_error (error);
}

static void
test_files_as_people_save_them_read_alike (void)
{
  static const gchar *const texts[] = {
      "a: [1, 2]\nb: {c: x}\n",
      "\ufeffa: [1, 2]\r\nb:\r\n  c: x",
      "--- # café\na:\n- 1\n- 2\nb: {c: x,}\n...\n---\n",
      "{\n\t\"a\":[1,2],\n\t\"b\":\t{\"c\":\"x\"}\n}",
  };
  gsize length;
  g_autofree gchar *wide = g_convert (texts[2], -1, "UTF-16", "UTF-8", NULL, &length, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_reads_as (texts[i], "(a=(1 2) b=(c=x))");
  assert_bytes_read_as (wide, length, "(a=(1 2) b=(c=x))");
}

static void
test_json_is_read_where_it_is_not_yaml (void)
{
  assert_reads_as ("\ufeff\t{\"a\"\r\n\t:\n1, \"b\\\"\" : \"\\\\ :\"}\n\t", "(a=1 b\"=\\ :)");
  assert_reads_as ("{\"\\ud83c\\uDFB5\": \"\\\\ud83c\\u00e9\"}", "(🎵=\\ud83cé)");
  assert_reads_as ("{\"a\": '\"\\ud83c\\udfb5\"'}", "(a=\"\\ud83c\\udfb5\")");
  assert_refused (load, "\t{\"a\"\n: 1,\n @\"a\": 2}", "repeated from line 1");
}

static void
test_lists_without_spaces_are_not_decimal_commas (void)
{
  assert_reads_as ("[0,5]", "(0 5)");
  assert_reads_as ("[0,3,5, 7,10,12]", "(0 3 5 7 10 12)");
  assert_reads_as ("[[50,1], [100,0.5]]", "((50 1) (100 0.5))");
  assert_reads_as ("[1,2,\n 3,4]", "(1 2 3 4)");
  assert_reads_as ("{a: 1,2: b}", "(a=1 2=b)");
}

static void
test_own_keys_win_over_merged_ones_and_earlier_over_later (void)
{
  assert_reads_as ("[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {w: 0, <<: [*a, *b], x: 3}]",
      "((x=1 y=1) (y=2 z=2) (w=0 x=3 y=1 z=2))");
  assert_reads_as ("[&a {x: 1}, &b {x: 2, <<: *a}, {<<: *b}]", "((x=1) (x=2) (x=2))");
}

static void
test_nesting_stops_at_64 (void)
{
  g_autoptr (GString) text = g_string_new ("&a ");
  g_autoptr (GError) error = NULL;

  append_repeated (text, "[", 64);
  append_repeated (text, "]", 64);
  load (text->str, &error);
  g_assert_no_error (error);

  g_string_assign (text, "- &a ");
  append_repeated (text, "[", 63);
  append_repeated (text, "]", 63);
  g_string_append (text, "\n- [@*a]");
  assert_refused (load, text->str, "limit of 64");

  /* Read to its end, this would take libyaml hours. */
  g_string_truncate (text, 0);
  append_repeated (text, "[", 4000000);
  g_string_insert_c (text, 64, '@');
  assert_refused (load, text->str, "limit of 64");
}

static void
test_aliases_count_as_what_they_expand_to (void)
{
  g_autoptr (GString) text = g_string_new ("- &a0 [x]\n");

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (text, "- &a%u [*a%u, *a%u]\n", i + 1, i, i);
  assert_refused (load, text->str, "1,000,000 nodes");

  g_string_assign (text, "- &a ");
  append_repeated (text, "x", 100000);
  append_repeated (text, "\n- *a", 200);
  assert_refused (load, text->str, "16 MiB");
}

static void
test_a_repeated_key_is_found_among_many (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_repeated (text, "k#: 1\n", 50000);
  g_string_append (text, "@k7: 1");
  assert_refused (load, text->str, "repeated from line 8");
}

static void
assert_path_refused (const gchar *path, WoprError code, const gchar *says)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (wopr_yaml_load_file (path, NULL, &error));
  g_assert_error (error, WOPR_ERROR, (gint) code);
  assert_error_says (error, path);
  assert_error_says (error, says);
}

static void
test_a_path_that_cannot_be_read_names_the_cause (void)
{
  g_autofree gchar *folder = g_dir_make_tmp ("wopr-XXXXXX", NULL);
  g_autofree gchar *path = g_build_filename (folder, "déjà %s.yaml", NULL);

  assert_path_refused (path, WOPR_ERROR_UNREADABLE, "No such file");
  assert_path_refused ("~/a.yaml", WOPR_ERROR_UNREADABLE, "no shell has expanded its ~");
  assert_path_refused ("$HOME/a.yaml", WOPR_ERROR_UNREADABLE, "write the full path");
  assert_path_refused ("cues: {}", WOPR_ERROR_UNREADABLE, "write its path");
  assert_path_refused ("file:///a.yaml", WOPR_ERROR_UNREADABLE, "it is a URI");
  assert_path_refused ("“a.yaml”", WOPR_ERROR_UNREADABLE, "U+201C is a curly quote");
  assert_path_refused (folder, WOPR_ERROR_UNREADABLE, "a folder");
  assert_path_refused ("/dev/zero", WOPR_ERROR_UNREADABLE, "a pipe or a device");

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  assert_path_refused (path, WOPR_ERROR_UNREADABLE, "a pipe or a device");
  g_assert_cmpint (g_remove (path), ==, 0);

  g_assert_true (g_file_set_contents (path, "a: 1", -1, NULL));

  g_autoptr (WoprYaml) yaml = wopr_yaml_load_file (path, NULL, NULL);

  g_assert_cmpstr (wopr_yaml_get (wopr_yaml_root (yaml), "a")->file, ==, path);
  g_assert_cmpint (truncate (path, WOPR_YAML_MAX_BYTES + 1), ==, 0);
  assert_path_refused (path, WOPR_ERROR_INVALID, "4 MiB");
  g_assert_cmpint (truncate (path, 0), ==, 0);
  assert_path_refused (path, WOPR_ERROR_INVALID, "empty");
  g_remove (path);
  g_rmdir (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_mistakes ("/yaml/refuses", load, syntax_mistakes, G_N_ELEMENTS (syntax_mistakes));
  add_mistakes ("/fields/refuses", read_fields, field_mistakes, G_N_ELEMENTS (field_mistakes));
  g_test_add_func ("/fields/any-spelling", test_fields_are_read_however_they_are_spelled);
  g_test_add_func ("/yaml/as-saved", test_files_as_people_save_them_read_alike);
  g_test_add_func ("/yaml/json", test_json_is_read_where_it_is_not_yaml);
  g_test_add_func ("/yaml/tight-lists", test_lists_without_spaces_are_not_decimal_commas);
  g_test_add_func ("/yaml/merge", test_own_keys_win_over_merged_ones_and_earlier_over_later);
  g_test_add_func ("/yaml/nesting", test_nesting_stops_at_64);
  g_test_add_func ("/yaml/aliases", test_aliases_count_as_what_they_expand_to);
  g_test_add_func ("/yaml/many-keys", test_a_repeated_key_is_found_among_many);
  g_test_add_func ("/yaml/paths", test_a_path_that_cannot_be_read_names_the_cause);
  return g_test_run ();
}
