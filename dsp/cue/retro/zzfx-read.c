/* ZzFX's list of numbers, in which a hole is a default. */
#include "dsp/cue/retro/zzfx.h"

#include "dsp/core/option.h"
#include "dsp/text/fields.h"

#include <string.h>

/* As in ZzFX's designer. */
#define RANGE_ANY -1e9, 1e9
#define RANGE_POSITIVE 0, 1e9
/* Further out the cutoff passes half the rate, and the filter is unstable. */
#define RANGE_FILTER -WOPR_ZZFX_RATE / 4.0, WOPR_ZZFX_RATE / 4.0

#define AT(member) WOPR_MEMBER (WoprZzfx, member)

/* With ZzFX's own names. */
static const WoprOption parameters[] = {
    {"volume", AT (volume), RANGE_ANY, 1},
    {"randomness", AT (randomness), RANGE_ANY, 0.05},
    {"frequency", AT (freq_hz), RANGE_ANY, 220},
    {"attack", AT (attack_s), RANGE_ANY, 0},
    {"sustain", AT (sustain_s), RANGE_ANY, 0},
    {"release", AT (release_s), RANGE_ANY, 0.1},
    {"shape", AT (shape), RANGE_ANY, 0},
    {"shapeCurve", AT (shape_curve), RANGE_POSITIVE, 1},
    {"slide", AT (slide), RANGE_ANY, 0},
    {"deltaSlide", AT (delta_slide), RANGE_ANY, 0},
    {"pitchJump", AT (jump_hz), RANGE_ANY, 0},
    {"pitchJumpTime", AT (jump_s), RANGE_ANY, 0},
    {"repeatTime", AT (repeat_s), RANGE_ANY, 0},
    {"noise", AT (noise), RANGE_ANY, 0},
    {"modulation", AT (modulation_hz), RANGE_ANY, 0},
    {"bitCrush", AT (bit_crush), RANGE_ANY, 0},
    {"delay", AT (delay_s), RANGE_POSITIVE, 0},
    {"sustainVolume", AT (sustain_volume), RANGE_ANY, 1},
    {"decay", AT (decay_s), RANGE_ANY, 0},
    {"tremolo", AT (tremolo), RANGE_ANY, 0},
    {"filter", AT (filter), RANGE_FILTER, 0},
    {0},
};

#define N_PARAMETERS (G_N_ELEMENTS (parameters) - 1)

/* Formatters, minifiers and JSON.stringify () each spell a hole their own way. */
static gboolean
is_hole (const WoprYamlNode *item)
{
  static const gchar *const holes[] = {"", "undefined", "void 0", "null", NULL};

  return item->kind == WOPR_YAML_NULL ||
      (item->kind == WOPR_YAML_SCALAR && g_strv_contains (holes, item->text));
}

static gboolean
read_item (const WoprYamlNode *item, guint index, WoprZzfx *zzfx, GError **error)
{
  if (is_hole (item))
    return TRUE;
  if (index >= N_PARAMETERS)
    return wopr_yaml_fail (item, error, "ZzFX takes up to 21 numbers; remove the rest");

  const WoprOption *parameter = &parameters[index];
  g_autofree gchar *what = g_strdup_printf ("ZzFX's %s (number %u)", parameter->name, index + 1);

  return wopr_yaml_read_quantity (item, what, wopr_option_unit (parameter), parameter->min,
      parameter->max, wopr_option_value (parameter, zzfx), error);
}

static gboolean
read_items (const WoprYamlNode *node, const gchar *list, WoprZzfx *zzfx, GError **error)
{
  /* One more than there may be, so that a last comma does no harm. */
  g_auto (GStrv) texts = g_strsplit (list, ",", N_PARAMETERS + 1);
  WoprYamlNode item = *node;

  for (guint i = 0; texts[i] != NULL; i++) {
    item.text = g_strstrip (texts[i]);
    if (!read_item (&item, i, zzfx, error))
      return FALSE;
  }
  return TRUE;
}

/* The list is between the first brackets, or with none between the first parentheses, which covers
 * zzfx(...[1,,2]), new Sound([1,,2]) and zzfx(1,0,2). */
static gboolean
read_line (const WoprYamlNode *node, WoprZzfx *zzfx, GError **error)
{
  const gchar *comment = strstr (node->text, "//");
  g_autofree gchar *code =
      comment ? g_strndup (node->text, comment - node->text) : g_strdup (node->text);
  const gchar *pair = strchr (code, '[') != NULL ? "[]" : "()";
  gchar *open = strchr (code, pair[0]), *close = open != NULL ? strchr (open, pair[1]) : NULL;

  if (open == NULL && strchr (code, ',') != NULL)
    return read_items (node, code, zzfx, error);
  if (open == NULL) {
    return wopr_yaml_fail (node, error,
        "\"%.64s\" is no ZzFX sound; write its list, in quotes, such as \"[,,440,,.1]\"", code);
  }
  if (close == NULL)
    return wopr_yaml_fail (node, error, "this ZzFX list has no closing %c; copy it again", pair[1]);
  if (strchr (close, pair[0]) != NULL) {
    return wopr_yaml_fail (
        node, error, "this text has more than one ZzFX list; give each a step of its own");
  }
  *close = '\0';
  return read_items (node, open + 1, zzfx, error);
}

gboolean
wopr_zzfx_read_node (const WoprYamlNode *node, WoprZzfx *zzfx, GError **error)
{
  wopr_options_reset (parameters, zzfx);
  if (node->kind == WOPR_YAML_SCALAR)
    return read_line (node, zzfx, error);
  if (node->kind != WOPR_YAML_LIST)
    return wopr_yaml_fail (node, error, "zzfx needs a list, in quotes, such as \"[,,440,,.1]\"");
  for (guint i = 0; i < node->n_items; i++) {
    if (!read_item (node->items[i], i, zzfx, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
wopr_zzfx_is_one_sound (const WoprYamlNode *list)
{
  return list->n_items == 0 ||
      (list->items[0]->kind != WOPR_YAML_LIST && strpbrk (list->items[0]->text, "[(,") == NULL);
}
