/* A bank sound's `loop`. */
#include "dsp/cue/design/compiler.h"

#define MIN_LOOP_S 0.001
/* An editor shows a length rounded. */
#define END_SLACK_S 0.005

static gboolean
fail_past_end (WoprCompiler *compiler, const WoprYamlNode *node, gdouble length_s)
{
  gchar length[G_ASCII_DTOSTR_BUF_SIZE];

  return wopr_yaml_fail (node, compiler->error,
      "the loop ends after the sound does, at %s s; write its start and end in seconds",
      g_ascii_formatd (length, sizeof length, "%.3f", length_s));
}

gboolean
wopr_compile_loop_points (WoprCompiler *compiler, const WoprYamlNode *node, gdouble length_s,
    gdouble *start_s, gdouble *end_s)
{
  gboolean loops = FALSE;

  *start_s = *end_s = 0;
  if (wopr_yaml_read_boolean (node, "loop", &loops, NULL)) {
    *end_s = loops ? length_s : 0;
    return TRUE;
  }
  if (!wopr_yaml_expect_pair (node, "loop", "[start, end], or true", compiler->error) ||
      !wopr_compile_constant (
          compiler, node->items[0], "loop", WOPR_UNIT_SECONDS, WOPR_RANGE_LOOP, start_s) ||
      !wopr_compile_constant (
          compiler, node->items[1], "loop", WOPR_UNIT_SECONDS, WOPR_RANGE_LOOP, end_s))
    return FALSE;
  if (*end_s > length_s + END_SLACK_S)
    return fail_past_end (compiler, node->items[1], length_s);
  *end_s = MIN (*end_s, length_s);
  return *end_s - *start_s > MIN_LOOP_S - 1e-9 ||
      wopr_yaml_fail (node, compiler->error, "the loop must end at least 1 ms after it starts");
}
