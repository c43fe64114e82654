/* The sections `mix`, `world`, `space` and `chain`. */
#include "dsp/cue/design/compiler.h"

#include <math.h>

#define MAX_TAP_DELAY_S 4.0

#define MIX(member) WOPR_MEMBER (WoprMix, member)
#define WORLD(member) WOPR_MEMBER (WoprWorldSpec, member)
#define SPACE(member) WOPR_MEMBER (WoprSpaceSpec, member)
#define CHAIN(member) WOPR_MEMBER (WoprChainSpec, member)

const WoprOption wopr_mix_numbers[] = {
    {"root", MIX (root_hz), 1, 20000, 293.66},
    {"tempo", MIX (tempo_bpm), 1, 1000, 120},
    {"master", MIX (master), 0, 100, 0.9},
    {"sfx", MIX (sfx), 0, 100, 0.8},
    {"music", MIX (music), 0, 100, 0.7},
    {"space", MIX (space), 0, 100, 0.6},
    {"voices", MIX (voices), 1, 1024, 14},
    {"gap", MIX (gap_s), WOPR_RANGE_TIME, 0.03},
    {"pan_width", MIX (pan_width), 0.001, 1e9, 140},
    {"pan_max", MIX (pan_max), 0, 1, 0.7},
    {0},
};

static const WoprOption near_fields[] = {
    {"near", MIX (near), WOPR_RANGE_DISTANCE, 50, "[full level, silent]"},
    {"near", MIX (far), WOPR_RANGE_DISTANCE, 230},
    {0},
};

static const WoprOption world_fields[] = {
    {"near", WORLD (near), 0.001, 1e9, 1},
    {"far", WORLD (far), 0.001, 1e9, 60},
    {"speed_of_sound", WORLD (speed_of_sound), 0.001, 1e9, NAN},
    {0},
};

static const WoprOption space_fields[] = {
    {"lowpass", SPACE (lowpass_hz), WOPR_RANGE_FILTER, 2200},
    {"feedback", SPACE (feedback), 0, 0.95, 0.48},
    {0},
};

static const WoprOption chain_fields[] = {
    {"highpass", CHAIN (highpass_hz), WOPR_RANGE_FILTER, 80},
    {"highpass_q", CHAIN (highpass_q), WOPR_RANGE_Q, 1.07},
    {"lowpass", CHAIN (lowpass_hz), WOPR_RANGE_FILTER, 9000},
    {"lowpass_q", CHAIN (lowpass_q), WOPR_RANGE_Q, 1.06},
    {"threshold", CHAIN (threshold_db), -100, 20, -10},
    {"knee", CHAIN (knee_db), 0, 60, 6},
    {"ratio", CHAIN (ratio), 1, 1000, 10},
    {"attack", CHAIN (attack_s), 0, 10, 0.003},
    {"release", CHAIN (release_s), 0, 10, 0.25},
    {"makeup", CHAIN (makeup_db), -60, 60, 0},
    {0},
};

static gboolean
compile_steal (WoprCompiler *compiler, const WoprYamlNode *node)
{
  /* As WoprSteal. */
  static const gchar *const names[] = {"none", "quietest", "oldest", NULL};
  guint index = WOPR_STEAL_NONE;

  if (!wopr_yaml_read_keyword (node, "steal", names, &index, compiler->error))
    return FALSE;
  compiler->store->design.steal = index;
  return TRUE;
}

gboolean
wopr_compile_mix (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprMix *mix = &compiler->store->design.mix;
  guint voices = 0;

  return wopr_check_keys (compiler, node, "mix", wopr_mix_numbers,
             (const gchar *const[]){"near", "steal", NULL}) &&
      compile_steal (compiler, wopr_yaml_get (node, "steal")) &&
      wopr_compile_fields (compiler, node, wopr_mix_numbers, mix, NULL) &&
      wopr_compile_count (
          compiler, wopr_yaml_get (node, "voices"), "voices", 0, G_MAXUINT, &voices) &&
      wopr_compile_fields (compiler, node, near_fields, mix, NULL) &&
      wopr_check_order (compiler, wopr_yaml_get (node, "near"), "near", mix->near, mix->far, FALSE);
}

gboolean
wopr_compile_world (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprWorldSpec *world = &compiler->store->design.world;

  world->enabled = node != NULL;
  return wopr_check_keys (compiler, node, "world", world_fields, NULL) &&
      wopr_compile_fields (compiler, node, world_fields, world, NULL) &&
      wopr_check_order (
          compiler, node, "the world, from near to far,", world->near, world->far, FALSE);
}

/* An effect is a map of its settings, or true or false. The latter two leave `*node` NULL. */
static gboolean
read_switch (WoprCompiler *compiler, const WoprYamlNode **node, const gchar *what, gboolean *is_on)
{
  *is_on = TRUE;
  if (*node == NULL || (*node)->kind != WOPR_YAML_SCALAR)
    return TRUE;
  if (!wopr_yaml_read_boolean (*node, what, is_on, NULL)) {
    return wopr_yaml_fail (*node, compiler->error,
        "%s cannot be \"%.64s\"; write a map of its settings, or false", what, (*node)->text);
  }
  *node = NULL;
  return TRUE;
}

static gboolean
compile_taps (WoprCompiler *compiler, const WoprYamlNode *node, WoprSpaceSpec *space)
{
  space->n_taps = node->n_items;
  if (node->kind == WOPR_YAML_LIST && node->n_items == 0)
    return TRUE;
  if (!wopr_compiler_expect_list (compiler, node, "taps", WOPR_MAX_TAPS))
    return FALSE;

  for (guint i = 0; i < node->n_items; i++) {
    const WoprYamlNode *tap = node->items[i];

    if (!wopr_yaml_expect_pair (tap, "a tap", "[seconds, pan]", compiler->error) ||
        !wopr_compile_constant (compiler, tap->items[0], "a tap's delay", WOPR_UNIT_SECONDS, 0.001,
            MAX_TAP_DELAY_S, &space->taps[i].delay_s) ||
        !wopr_compile_constant (compiler, tap->items[1], "a tap's pan", WOPR_UNIT_NONE,
            WOPR_RANGE_PAN, &space->taps[i].pan))
      return FALSE;
  }
  return TRUE;
}

gboolean
wopr_compile_space (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprSpaceSpec *space = &compiler->store->design.space;
  const WoprYamlNode *taps = wopr_yaml_get (node, "taps");
  gboolean is_on;

  if (!read_switch (compiler, &node, "space", &is_on))
    return FALSE;
  if (is_on)
    *space = (WoprSpaceSpec){.n_taps = 3, .taps = {{0.193, -0.6}, {0.311, 0.6}, {0.467, 0}}};
  return wopr_check_keys (
             compiler, node, "space", space_fields, (const gchar *const[]){"taps", NULL}) &&
      wopr_compile_fields (compiler, node, space_fields, space, NULL) &&
      (taps == NULL || compile_taps (compiler, taps, space));
}

gboolean
wopr_compile_chain (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprChainSpec *chain = &compiler->store->design.chain;

  return read_switch (compiler, &node, "chain", &chain->enabled) &&
      wopr_check_keys (compiler, node, "chain", chain_fields, NULL) &&
      wopr_compile_fields (compiler, node, chain_fields, chain, NULL);
}
