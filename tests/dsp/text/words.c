#include "dsp/text/number.h"
#include "dsp/text/suggest.h"

static void
test_numbers_are_read_as_people_type_them (void)
{
  static const struct {
    const gchar *text;
    gdouble value;
  } numbers[] = {{"010", 10}, {".5", 0.5}, {"5.", 5}, {"+1", 1}, {"-.25", -0.25}, {"5e-2", 0.05},
      {"1E+3", 1000}, {" 7 ", 7}};

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++) {
    gdouble value = 0;

    g_assert_true (wopr_parse_number (numbers[i].text, &value));
    g_assert_cmpfloat (value, ==, numbers[i].value);
  }
}

static void
test_only_finite_decimals_are_numbers (void)
{
  static const gchar *const texts[] = {
      "", ".", "-", "0x10", "inf", "nan", "1e999", "1e", "1,5", "1 2", "--1", "5s", "1.2.3"};

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    gdouble value = 3;

    g_assert_false (wopr_parse_number (texts[i], &value));
    g_assert_cmpfloat (value, ==, 3);
  }
}

static void
test_the_nearest_name_is_suggested (void)
{
  static const gchar *const names[] = {"gain", "glide", "freq", "soft_clip", "sawtooth", "q", NULL};
  g_autofree gchar *huge = g_strnfill (100000, 'g');

  g_assert_cmpstr (wopr_suggest ("gian", names), ==, "gain");
  g_assert_cmpstr (wopr_suggest ("glid", names), ==, "glide");
  g_assert_cmpstr (wopr_suggest ("Soft-Clip", names), ==, "soft_clip");
  g_assert_cmpstr (wopr_suggest ("frequency", names), ==, "freq");
  g_assert_cmpstr (wopr_suggest ("saw", names), ==, "sawtooth");
  g_assert_null (wopr_suggest ("volume", names));
  g_assert_null (wopr_suggest ("z", names));
  g_assert_null (wopr_suggest (huge, names));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/number/as-typed", test_numbers_are_read_as_people_type_them);
  g_test_add_func ("/number/finite-decimal-only", test_only_finite_decimals_are_numbers);
  g_test_add_func ("/suggest/nearest", test_the_nearest_name_is_suggested);
  return g_test_run ();
}
