/* The section `buses`, and the key `bus` of what plays on one. */
#include "dsp/cue/design/compiler.h"
#include "dsp/cue/mix/reverb.h"

#include <math.h>

#define MAX_BUS_VOICES 4096

#define BUS(member) WOPR_MEMBER (WoprBusSpec, member)

static const gchar *const fixed_names[WOPR_N_FIXED_BUSES] = {"master", "sfx", "music"};

static const WoprOption bus_fields[] = {
    {"gain", BUS (gain), WOPR_RANGE_BUS_GAIN, NAN},
    {"lowpass", BUS (lowpass_hz), WOPR_RANGE_FILTER, NAN},
    {"highpass", BUS (highpass_hz), WOPR_RANGE_FILTER, NAN},
    {"pitch", BUS (pitch), WOPR_RANGE_PITCH, NAN},
    {0},
};

static const WoprOption reverb_fields[] = {
    {"decay", BUS (reverb.decay_s), WOPR_REVERB_MIN_DECAY_S, WOPR_REVERB_MAX_DECAY_S, 1.5},
    {"damping", BUS (reverb.damping_hz), WOPR_REVERB_MIN_DAMPING_HZ, WOPR_REVERB_MAX_DAMPING_HZ,
        WOPR_REVERB_DEFAULT_DAMPING_HZ},
    {0},
};

static const WoprOption wet_fields[] = {
    {"wet", BUS (reverb.wet), WOPR_RANGE_BUS_WET, 0.3},
    {0},
};

gboolean
wopr_compile_bus_name (WoprCompiler *compiler, const WoprYamlNode *node, guint *bus)
{
  gpointer found = NULL;

  if (node == NULL)
    return TRUE;
  found = wopr_compiler_find (compiler, compiler->store->buses, node, "bus");
  if (found != NULL)
    *bus = GPOINTER_TO_UINT (found) - 1;
  return found != NULL;
}

/* A bus is evaluated when a param changes, and at no other time. */
static gboolean
compile_expressions (
    WoprCompiler *compiler, const WoprYamlNode *map, const WoprOption *fields, WoprBusSpec *bus)
{
  if (!wopr_compile_expr_fields (compiler, map, fields, bus))
    return FALSE;
  for (const WoprOption *field = fields; field->name != NULL; field++) {
    const WoprExpr *expr = G_STRUCT_MEMBER (const WoprExpr *, bus, field->offset);

    if (expr != NULL && wopr_design_expr_reads_time (expr)) {
      return wopr_yaml_fail (wopr_yaml_get (map, field->name), compiler->error,
          "a bus's %s follows params, and not time, tempo or chance; use a param, and set it",
          field->name);
    }
  }
  return TRUE;
}

static gboolean
compile_reverb (WoprCompiler *compiler, const WoprYamlNode *node, WoprBusSpec *bus)
{
  return node == NULL ||
      (wopr_check_keys (
           compiler, node, "a bus's reverb", reverb_fields, (const gchar *const[]){"wet", NULL}) &&
          wopr_compile_fields (compiler, node, reverb_fields, bus, NULL) &&
          compile_expressions (compiler, node, wet_fields, bus));
}

static gboolean
compile_ducks (WoprCompiler *compiler, const WoprYamlNode *node, WoprBusSpec *bus)
{
  if (!wopr_compiler_expect_map (compiler, node, "ducks", WOPR_MAX_BUSES))
    return FALSE;

  WoprBusDuck *ducks = wopr_compiler_new (compiler, WoprBusDuck, wopr_count_items (node));

  bus->ducks = ducks;
  bus->n_ducks = wopr_count_items (node);
  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!wopr_compile_bus_name (compiler, node->keys[i], &ducks[i].bus) ||
        !wopr_compile_constant (
            compiler, node->items[i], "a duck's gain", WOPR_UNIT_FACTOR, 0, 1, &ducks[i].to))
      return FALSE;
  }
  return TRUE;
}

/* The buses that have been read so far have no loop, so any new one passes through this bus. */
static gboolean
compile_parent (WoprCompiler *compiler, const WoprYamlNode *node, WoprBusSpec *buses, guint index)
{
  g_autoptr (GString) path = g_string_new (buses[index].name);

  if (node == NULL)
    return TRUE;
  if (index < WOPR_N_FIXED_BUSES) {
    return wopr_yaml_fail (
        node, compiler->error, "the places of master, sfx and music are fixed; remove \"to\"");
  }
  if (!wopr_compile_bus_name (compiler, node, &buses[index].parent))
    return FALSE;
  for (guint bus = buses[index].parent; bus != WOPR_BUS_MASTER; bus = buses[bus].parent) {
    g_string_append_printf (path, " -> %s", buses[bus].name);
    if (bus == index) {
      return wopr_yaml_fail (node, compiler->error,
          "a loop of buses: %s; send one of them to master, sfx or music", path->str);
    }
  }
  return TRUE;
}

static gboolean
compile_bus (WoprCompiler *compiler, const WoprYamlNode *node, WoprBusSpec *buses, guint index)
{
  static const gchar *const keys[] = {"to", "reverb", "ducks", "voices", "smooth", NULL};
  WoprBusSpec *bus = &buses[index];

  return wopr_check_keys (compiler, node, "a bus", bus_fields, keys) &&
      compile_parent (compiler, wopr_yaml_get (node, "to"), buses, index) &&
      compile_expressions (compiler, node, bus_fields, bus) &&
      compile_reverb (compiler, wopr_yaml_get (node, "reverb"), bus) &&
      compile_ducks (compiler, wopr_yaml_get (node, "ducks"), bus) &&
      wopr_compile_count (
          compiler, wopr_yaml_get (node, "voices"), "voices", 1, MAX_BUS_VOICES, &bus->voices) &&
      wopr_compile_constant (compiler, wopr_yaml_get (node, "smooth"), "smooth", WOPR_UNIT_SECONDS,
          WOPR_RANGE_TIME, &bus->smooth_s);
}

static gboolean
add_bus (WoprCompiler *compiler, const WoprYamlNode *key, const gchar *name, WoprBusSpec *buses)
{
  guint index = compiler->store->design.n_buses;

  if (index == WOPR_MAX_BUSES) {
    return wopr_yaml_fail (key, compiler->error,
        "with master, sfx and music, this passes the limit of %d buses; remove some",
        WOPR_MAX_BUSES);
  }
  buses[index] = (WoprBusSpec){.name = name,
      .parent = index < WOPR_N_FIXED_BUSES ? WOPR_BUS_MASTER : WOPR_BUS_SFX,
      .smooth_s = index == WOPR_BUS_MUSIC ? 0.3 : 0.05};
  return wopr_compiler_define (compiler, compiler->store->buses, key, name,
      GUINT_TO_POINTER (++compiler->store->design.n_buses));
}

static gboolean
declare_bus (WoprCompiler *compiler, const WoprYamlNode *key, WoprBusSpec *buses)
{
  const gchar *name = wopr_compiler_name (compiler, key, WOPR_NAME_LABEL);
  gint known = wopr_design_find_bus (&compiler->store->design, name);

  return name != NULL &&
      ((known >= 0 && known < WOPR_N_FIXED_BUSES) || add_bus (compiler, key, name, buses));
}

gboolean
wopr_compile_buses (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprDesign *design = &compiler->store->design;
  guint n_items = wopr_count_items (node);
  WoprBusSpec *buses =
      wopr_compiler_new (compiler, WoprBusSpec, MIN (WOPR_N_FIXED_BUSES + n_items, WOPR_MAX_BUSES));

  design->buses = buses;
  for (guint i = 0; i < WOPR_N_FIXED_BUSES; i++)
    add_bus (compiler, NULL, fixed_names[i], buses);
  if (!wopr_yaml_expect_map (node, "buses", compiler->error))
    return FALSE;

  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!declare_bus (compiler, node->keys[i], buses))
      return FALSE;
  }
  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!compile_bus (
            compiler, node->items[i], buses, wopr_design_find_bus (design, node->keys[i]->text)))
      return FALSE;
  }
  return TRUE;
}
