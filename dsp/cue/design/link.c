/* Follows `use` through the whole design, visiting each recipe once: it refuses cycles and plays
 * that are sure to pass a limit, and lists the bank sounds that each cue can reach. */
#include "dsp/cue/design/compiler.h"

#include <math.h>

/* Lists of sounds can grow as the square of the file, so their entries are counted. */
#define MAX_SOUND_LINKS 16000000

typedef struct {
  gdouble voices, steps; /* at least; doubles, because nested loops multiply */
  guint depth, slots;    /* at most */
} Cost;

typedef struct {
  enum {
    UNSEEN,
    OPEN,
    DONE
  } state;
  const WoprRecipe *using; /* while it is open */
  Cost cost;
  const guint *sounds;
  guint n_sounds;
  guint merged_into; /* a recipe's index + 1 */
} Link;

typedef struct {
  WoprCompiler *compiler;
  Link *links;       /* by recipe */
  guint *listed_for; /* by sound, a recipe's index + 1 */
  GArray *sounds;    /* of the recipe being listed */
  gsize n_sound_links;
} Linker;

static gboolean link_recipe (Linker *linker, const WoprRecipe *recipe, guint depth);
static gboolean measure_steps (
    Linker *linker, const WoprRecipe *owner, WoprSteps steps, guint depth, Cost *total);

static const WoprDeclaration *
declaration_of (const Linker *linker, const WoprRecipe *recipe)
{
  return &g_array_index (linker->compiler->declarations, WoprDeclaration, recipe->index);
}

static gboolean
fail_at (const Linker *linker, const WoprRecipe *owner, const WoprStep *step, const gchar *message)
{
  WoprYamlNode place = {.file = declaration_of (linker, owner)->key->file,
      .line = step->line,
      .column = step->column};

  return wopr_yaml_fail (&place, linker->compiler->error, "%s", message);
}

static gboolean
fail_cycle (const Linker *linker, const WoprRecipe *owner, const WoprStep *step)
{
  g_autoptr (GString) message = g_string_new ("a cycle of use: ");

  for (const WoprRecipe *recipe = step->use.recipe;; recipe = linker->links[recipe->index].using) {
    g_string_append_printf (message, "%s -> ", recipe->name);
    if (recipe == owner)
      break;
  }
  g_string_append_printf (message, "%s; remove one of these steps", step->use.recipe->name);
  return fail_at (linker, owner, step, message->str);
}

static gboolean
fail_depth (const Linker *linker, const WoprRecipe *owner, const WoprStep *step)
{
  return fail_at (linker, owner, step,
      "through use, steps nest deeper than the limit of 256; shorten the chain");
}

static gboolean
measure_use (Linker *linker, const WoprRecipe *owner, const WoprStep *step, guint depth, Cost *cost)
{
  const Link *used = &linker->links[step->use.recipe->index];

  if (used->state == OPEN)
    return fail_cycle (linker, owner, step);
  linker->links[owner->index].using = step->use.recipe;
  if (!link_recipe (linker, step->use.recipe, depth))
    return FALSE;
  *cost = used->cost;
  cost->slots += step->use.first_slot;
  return TRUE;
}

static gboolean
measure_switch (
    Linker *linker, const WoprRecipe *owner, const WoprStep *step, guint depth, Cost *cost)
{
  if (!measure_steps (linker, owner, step->choice.otherwise, depth, cost))
    return FALSE;
  for (guint i = 0; i < step->choice.n_cases; i++) {
    Cost other;

    if (!measure_steps (linker, owner, step->choice.cases[i].steps, depth, &other))
      return FALSE;
    *cost = (Cost){MIN (cost->voices, other.voices), MIN (cost->steps, other.steps),
        MAX (cost->depth, other.depth), MAX (cost->slots, other.slots)};
  }
  return TRUE;
}

static gdouble
count_sure_passes (const WoprLoop *loop)
{
  gdouble count = loop != NULL ? loop->n_items : 1;

  if (loop != NULL)
    wopr_get_constant (loop->count, &count);
  return floor (count);
}

/* `depth` counts this step and those around it, which bounds the recursion. */
static gboolean
measure_step (
    Linker *linker, const WoprRecipe *owner, const WoprStep *step, guint depth, Cost *cost)
{
  gdouble passes = count_sure_passes (step->loop), condition = step->condition == NULL;

  *cost = (Cost){.voices = 1};
  if (depth > WOPR_MAX_STEP_DEPTH)
    return fail_depth (linker, owner, step);
  if ((step->kind == WOPR_STEP_USE && !measure_use (linker, owner, step, depth, cost)) ||
      (step->kind == WOPR_STEP_SWITCH && !measure_switch (linker, owner, step, depth, cost)) ||
      (step->kind == WOPR_STEP_GROUP && !measure_steps (linker, owner, step->group, depth, cost)))
    return FALSE;
  if (depth + cost->depth > WOPR_MAX_STEP_DEPTH)
    return fail_depth (linker, owner, step);

  wopr_get_constant (step->condition, &condition);
  if (!wopr_is_true (condition))
    cost->voices = cost->steps = 0;
  cost->voices *= passes;
  cost->steps = MAX (passes * (1 + cost->steps), 1);
  cost->depth++;
  return TRUE;
}

static gboolean
measure_steps (Linker *linker, const WoprRecipe *owner, WoprSteps steps, guint depth, Cost *total)
{
  *total = (Cost){0};
  for (guint i = 0; i < steps.n_items; i++) {
    const WoprStep *step = &steps.items[i];
    Cost cost;

    if (!measure_step (linker, owner, step, depth + 1, &cost))
      return FALSE;
    *total = (Cost){total->voices + cost.voices, total->steps + cost.steps,
        MAX (total->depth, cost.depth), MAX (total->slots, cost.slots)};
    if (total->voices > WOPR_MAX_PLAY_VOICES) {
      return fail_at (linker, owner, step,
          "this step takes a play past the limit of 1,024 voices; repeat less");
    }
    if (total->steps > WOPR_MAX_PLAY_STEPS) {
      return fail_at (linker, owner, step,
          "this step takes a play past the limit of 65,536 steps; repeat less");
    }
  }
  return TRUE;
}

static gboolean
add_sounds (Linker *linker, const WoprRecipe *owner, const WoprStep *step, const guint *sounds,
    guint n_sounds)
{
  if (n_sounds > 0 && declaration_of (linker, owner)->kind == WOPR_RECIPE_SOUND) {
    return fail_at (linker, owner, step,
        "a bank sound cannot play from the bank; share the steps through an instrument");
  }
  linker->n_sound_links += n_sounds;
  if (linker->n_sound_links > MAX_SOUND_LINKS) {
    return fail_at (linker, owner, step,
        "the bank sounds that each cue can reach add up past the limit of 16,000,000; let each "
        "cue use only what it plays");
  }
  for (guint i = 0; i < n_sounds; i++) {
    if (linker->listed_for[sounds[i]] != owner->index + 1)
      g_array_append_val (linker->sounds, sounds[i]);
    linker->listed_for[sounds[i]] = owner->index + 1;
  }
  return TRUE;
}

static gboolean
add_used_sounds (Linker *linker, const WoprRecipe *owner, const WoprStep *step)
{
  Link *used = &linker->links[step->use.recipe->index];

  if (used->merged_into == owner->index + 1)
    return TRUE;
  used->merged_into = owner->index + 1;
  return add_sounds (linker, owner, step, used->sounds, used->n_sounds);
}

static gboolean
add_played_sounds (Linker *linker, const WoprRecipe *owner, const WoprStep *step)
{
  const WoprChoices *choices = step->voice->choices;

  if (choices == NULL)
    return add_sounds (linker, owner, step, &step->voice->constants.spec.bank.sound, 1);
  for (guint i = 0; i < choices->n_items; i++) {
    if (!add_sounds (linker, owner, step, &choices->items[i].sound, 1))
      return FALSE;
  }
  return TRUE;
}

static gboolean
list_sounds (Linker *linker, const WoprRecipe *owner, WoprSteps steps)
{
  gboolean is_listed = TRUE;

  for (guint i = 0; is_listed && i < steps.n_items; i++) {
    const WoprStep *step = &steps.items[i];

    if (step->kind == WOPR_STEP_USE) {
      is_listed = add_used_sounds (linker, owner, step);
    } else if (step->kind == WOPR_STEP_GROUP) {
      is_listed = list_sounds (linker, owner, step->group);
    } else if (step->kind == WOPR_STEP_SWITCH) {
      for (guint j = 0; is_listed && j < step->choice.n_cases; j++)
        is_listed = list_sounds (linker, owner, step->choice.cases[j].steps);
      is_listed = is_listed && list_sounds (linker, owner, step->choice.otherwise);
    } else if (step->voice->constants.spec.kind == WOPR_VOICE_BANK) {
      is_listed = add_played_sounds (linker, owner, step);
    }
  }
  return is_listed;
}

/* Imported sounds are played as they are, unless the cue asks for a spread. */
static void
set_default_spread (const Linker *linker, const WoprDeclaration *declaration)
{
  const WoprBankSound *sounds = linker->compiler->store->design.bank.sounds;
  const WoprCue *cue = declaration->cue;

  for (guint i = 0; i < cue->n_sounds; i++) {
    if (sounds[cue->sounds[i]].imports == NULL)
      return;
  }
  if (cue->n_sounds > 0 && wopr_yaml_get (declaration->body, "spread") == NULL)
    declaration->recipe->keys->constants.spread = 0;
}

static gboolean
link_recipe (Linker *linker, const WoprRecipe *recipe, guint depth)
{
  const WoprDeclaration *declaration = declaration_of (linker, recipe);
  Link *link = &linker->links[recipe->index];
  gsize n_sounds;

  if (link->state == DONE)
    return TRUE;
  link->state = OPEN;
  if (!measure_steps (linker, recipe, recipe->steps, depth, &link->cost) ||
      !list_sounds (linker, recipe, recipe->steps))
    return FALSE;
  link->state = DONE;

  link->cost.slots = MAX (link->cost.slots, recipe->n_slots);
  if (link->cost.slots > WOPR_MAX_SLOTS) {
    return wopr_yaml_fail (declaration->key, linker->compiler->error,
        "with what it uses, %s passes the limit of 4,096 named values at once; name fewer",
        recipe->name);
  }

  link->sounds = wopr_compiler_keep (linker->compiler, g_array_steal (linker->sounds, &n_sounds));
  link->n_sounds = n_sounds;
  if (declaration->cue != NULL) {
    declaration->cue->sounds = link->sounds;
    declaration->cue->n_sounds = link->n_sounds;
    set_default_spread (linker, declaration);
  }
  return TRUE;
}

gboolean
wopr_link_recipes (WoprCompiler *compiler)
{
  GArray *declarations = compiler->declarations;
  g_autofree Link *links = g_new0 (Link, declarations->len);
  g_autofree guint *listed_for = g_new0 (guint, compiler->store->design.bank.n_sounds);
  g_autoptr (GArray) sounds = g_array_new (FALSE, FALSE, sizeof (guint));
  Linker linker = {compiler, links, listed_for, sounds, 0};

  for (guint i = 0; i < declarations->len; i++) {
    if (!link_recipe (&linker, g_array_index (declarations, WoprDeclaration, i).recipe, 0))
      return FALSE;
  }
  return TRUE;
}
