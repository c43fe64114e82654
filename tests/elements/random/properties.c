/* Values come from each property's own range, so a new property is tried with no change here. */
#include <gst/base/gstbasesrc.h>
#include <gst/controller/controller.h>
#include <math.h>

#include "tests/elements/random/trial.h"

static const gchar *const profiles[] = {NULL, "", "examples/profiles/transformer.yaml",
    "examples/profiles/starship.yaml", "dsp/hum/machines/wopr.yaml", "no-such-file"};

static const gchar pump[] = "{name: Pump, base: fridge, properties: {speed: 2, smooth: 1}, "
                            "bursts: {rattle: {partials: [[900, 1]]}}}";

static const gchar *const profile_texts[] = {
    NULL, NULL, NULL, NULL, "", "base: [", pump, "{base: none, partials: [[5000, 1]]}"};

static const gchar rainy_game[] =
    "{params: {intensity: 1}, cues: {coin: {}}, "
    "music: {layers: {a: {hum: {machine: rain, speed: 4 * intensity}, smooth: 0.1}}}}";

/* It loads only while design-dir is the project's root. */
static const gchar game_with_a_file[] =
    "cues: {engine: {held: true, steps: [{file: tests/fuzz/corpus/sound/loop.wav, loop: true}]}}";

static const gchar *const design_dirs[] = {NULL, "", ".", ".", ".", "no-such-folder", EVERYTHING};

static const gchar *const designs[] = {
    NULL, EVERYTHING, EVERYTHING, BUSES, BUSES, SECTIONS, SECTIONS, RECORDED, RECORDED, "."};

static const gchar *const design_texts[] = {NULL, NULL, NULL, NULL, "", "cues: [",
    "cues: {engine: {held: true, steps: [{tone: {freq: 90, gain: 900}}]}, coin: {steps: []}}",
    rainy_game, game_with_a_file};

static const gchar *const scripts[] = {NULL, NULL, NULL, "coin", "engine; coin,at=0.3",
    "engine,tag=a; explosion,at=0.1; set,at=0.2,intensity=1; stop,at=2,tag=a",
    "engine; finish,at=0.2,seconds=0.4", "coin,at=never", "set-section,name=danger",
    "engine; pause-bus,at=0.1,bus=sfx; coin,at=0.2"};

static const gchar *
pick_text (GRand *dice, const gchar *name)
{
  if (g_str_equal (name, "profile"))
    return PICK (dice, profiles);
  if (g_str_equal (name, "profile-text"))
    return PICK (dice, profile_texts);
  if (g_str_equal (name, "design"))
    return PICK (dice, designs);
  if (g_str_equal (name, "design-dir"))
    return PICK (dice, design_dirs);
  if (g_str_equal (name, "design-text"))
    return PICK (dice, design_texts);
  g_assert_cmpstr (name, ==, "script");
  return PICK (dice, scripts);
}

static gdouble
pick_number (GRand *dice, gdouble min, gdouble max, gdouble initial)
{
  gdouble fraction = g_rand_double (dice);
  const gdouble numbers[] = {min, max, initial, initial, nextafter (min, max),
      min + fraction * (max - min), initial + fraction, initial - fraction,
      initial + (max - initial) * pow (1e-9, fraction)};
  gdouble number = PICK (dice, numbers);

  return CLAMP (number, min, max);
}

/* The one such property is the size of a buffer, and big ones are slow. */
static gint
pick_int (Trial *trial, GRand *dice, const GParamSpecInt *range)
{
  const gint sizes[] = {range->minimum, 1, 37, g_rand_int_range (dice, 1, 5000)};

  return trial->goes_far && one_in (dice, 30) ? range->maximum : PICK (dice, sizes);
}

static void
pick_value (Trial *trial, GRand *dice, GParamSpec *pspec, GValue *value)
{
  if (G_IS_PARAM_SPEC_DOUBLE (pspec)) {
    const GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE (pspec);

    g_value_set_double (
        value, pick_number (dice, range->minimum, range->maximum, range->default_value));
  } else if (G_IS_PARAM_SPEC_INT64 (pspec)) {
    const GParamSpecInt64 *range = G_PARAM_SPEC_INT64 (pspec);

    if (trial->goes_far)
      g_value_set_int64 (value, (gint64) pick_number (dice, range->minimum, range->maximum, 0));
  } else if (G_IS_PARAM_SPEC_UINT64 (pspec)) {
    g_value_set_uint64 (value, one_in (dice, 4) ? G_MAXUINT64 : g_rand_int (dice) % 3);
  } else if (G_IS_PARAM_SPEC_INT (pspec)) {
    g_value_set_int (value, pick_int (trial, dice, G_PARAM_SPEC_INT (pspec)));
  } else if (G_IS_PARAM_SPEC_ENUM (pspec)) {
    const GEnumClass *choices = G_PARAM_SPEC_ENUM (pspec)->enum_class;

    g_value_set_enum (value, choices->values[g_rand_int (dice) % choices->n_values].value);
  } else if (G_IS_PARAM_SPEC_BOOLEAN (pspec)) {
    g_value_set_boolean (value, g_rand_boolean (dice));
  } else {
    g_value_set_string (value, pick_text (dice, pspec->name));
  }
}

static GPtrArray *
list_properties (Trial *trial, GParamFlags having)
{
  GPtrArray *ours = g_ptr_array_new ();
  guint count;
  g_autofree GParamSpec **all =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (trial->src), &count);

  for (guint i = 0; i < count; i++)
    if (!g_type_is_a (GST_TYPE_BASE_SRC, all[i]->owner_type) && (all[i]->flags & having) == having)
      g_ptr_array_add (ours, all[i]);
  return ours;
}

static GParamSpec *
pick_property (Trial *trial, GRand *dice, GParamFlags having)
{
  g_autoptr (GPtrArray) pspecs = list_properties (trial, having);

  return pspecs->pdata[g_rand_int_range (dice, 0, (gint) pspecs->len)];
}

void
properties_set_one (Trial *trial, GRand *dice, GParamFlags having)
{
  GParamSpec *pspec = pick_property (trial, dice, having);
  g_auto (GValue) value = G_VALUE_INIT;

  pick_value (trial, dice, pspec, g_value_init (&value, pspec->value_type));

  g_autofree gchar *text = g_strdup_value_contents (&value);

  GST_INFO ("setting %s to %s", pspec->name, text);
  g_object_set_property (G_OBJECT (trial->src), pspec->name, &value);
}

/* It sweeps its whole range. */
void
properties_control_one (Trial *trial, GRand *dice)
{
  GParamSpec *pspec = pick_property (trial, dice, GST_PARAM_CONTROLLABLE);
  g_autoptr (GstControlSource) wave = gst_lfo_control_source_new ();

  GST_INFO ("controlling %s", pspec->name);
  g_object_set (wave, "frequency", 7.0, "amplitude", 0.5, "offset", 0.5, NULL);
  g_assert_true (gst_object_add_control_binding (GST_OBJECT (trial->src),
      gst_direct_control_binding_new (GST_OBJECT (trial->src), pspec->name, wave)));
}

void
properties_read_all (Trial *trial)
{
  g_autoptr (GPtrArray) pspecs = list_properties (trial, G_PARAM_READABLE);

  for (guint i = 0; i < pspecs->len; i++) {
    GParamSpec *pspec = pspecs->pdata[i];
    g_auto (GValue) value = G_VALUE_INIT;

    g_object_get_property (G_OBJECT (trial->src), pspec->name, &value);
  }
}

void
properties_reset (Trial *trial)
{
  g_autoptr (GPtrArray) pspecs = list_properties (trial, G_PARAM_WRITABLE);

  for (guint i = 0; i < pspecs->len; i++) {
    GParamSpec *pspec = pspecs->pdata[i];
    g_autoptr (GstControlBinding) binding =
        gst_object_get_control_binding (GST_OBJECT (trial->src), pspec->name);

    if (binding != NULL)
      gst_object_remove_control_binding (GST_OBJECT (trial->src), binding);
    g_object_set_property (
        G_OBJECT (trial->src), pspec->name, g_param_spec_get_default_value (pspec));
  }
}
