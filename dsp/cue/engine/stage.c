#include "dsp/cue/engine/stage.h"

/* New layers rise over about a second; the old ones go a little sooner, to keep the sum clear. */
#define MUSIC_FADE_S 0.5
#define SPACE_GLIDE_S 0.02

WoprStage *
wopr_stage_new (WoprDesign *design, WoprBank *bank, guint64 seed, guint rate, guint block_frames)
{
  WoprStage *stage = g_new0 (WoprStage, 1);

  stage->design = wopr_design_ref (design);
  stage->bank = wopr_bank_ref (bank);
  stage->music = wopr_music_new (design, seed, rate, block_frames);
  stage->space = wopr_space_new (&design->space, rate);
  stage->mix = design->mix;
  stage->music_share = stage->send_share = (WoprSmoother){1, 1};
  stage->space_level = (WoprSmoother){design->mix.space, design->mix.space};

  stage->cues = g_new (WoprCueState, design->n_cues);
  for (guint i = 0; i < design->n_cues; i++)
    stage->cues[i] = (WoprCueState){.last_effect_s = -INFINITY, .last_play_s = -INFINITY};
  stage->last_variants = g_new (gint8, design->bank.n_sounds);
  for (guint i = 0; i < design->bank.n_sounds; i++)
    stage->last_variants[i] = -1;
  for (guint i = 0; i < design->n_params; i++)
    stage->params[i] = design->params[i].initial;
  return stage;
}

static void
silence (WoprStage *stage)
{
  g_clear_pointer (&stage->music, wopr_music_free);
  g_clear_pointer (&stage->space, wopr_space_free);
}

void
wopr_stage_free (WoprStage *stage)
{
  while (stage != NULL) {
    WoprStage *older = stage->older;

    silence (stage);
    wopr_bank_unref (stage->bank);
    wopr_design_unref (stage->design);
    g_free (stage->cues);
    g_free (stage->last_variants);
    g_free (stage);
    stage = older;
  }
}

void
wopr_stage_set_param (WoprStage *stage, const gchar *name, gdouble value)
{
  gint index = wopr_design_find_param (stage->design, name);

  if (index >= 0)
    stage->params[index] = value;
}

void
wopr_stage_succeed (WoprStage *stage, WoprStage *older)
{
  stage->older = older;
  for (guint i = 0; i < older->design->n_params; i++)
    wopr_stage_set_param (stage, older->design->params[i].name, older->params[i]);
  older->music_share.target = 0;
  older->send_share.target = 0;
  stage->send_share.value = 0;
}

void
wopr_stage_carry_on (WoprStage *stage, WoprStage *older, guint rate, guint block_frames)
{
  stage->older = older;
  memcpy (stage->params, older->params, sizeof stage->params);
  for (guint i = 0; i < stage->design->n_cues; i++)
    stage->cues[i] = older->cues[i];
  for (guint i = 0; i < stage->design->bank.n_sounds; i++)
    stage->last_variants[i] = older->last_variants[i];
  stage->space_level = older->space_level;
  stage->music_share = older->music_share;

  wopr_music_free (stage->music);
  stage->music = g_steal_pointer (&older->music);
  wopr_music_set_rate (stage->music, rate, block_frames);
  wopr_space_carry_on (stage->space, older->space);
  for (; older != NULL; older = older->older) {
    silence (older);
    older->send_share = (WoprSmoother){0, 0};
  }
}

gboolean
wopr_stage_has_music (const WoprStage *stage)
{
  return stage->music != NULL && (stage->music_share.value > 0 || stage->music_share.target > 0) &&
      wopr_music_is_sounding (stage->music);
}

gboolean
wopr_stage_is_ringing (const WoprStage *stage)
{
  return stage->space != NULL && wopr_space_is_ringing (stage->space);
}

void
wopr_stage_render_music (WoprStage *stage, WoprRamp bus, gdouble step_s, WoprBlock *block)
{
  gboolean has_music = wopr_stage_has_music (stage);
  WoprRamp share = wopr_smoother_step (&stage->music_share, step_s, MUSIC_FADE_S);

  if (has_music)
    wopr_music_render (stage->music, bus.from * share.from, bus.to * share.to, block);
}

void
wopr_stage_render_space (WoprStage *stage, guint frames, gdouble step_s, WoprBlock *block)
{
  WoprRamp input = wopr_smoother_step (&stage->send_share, step_s, SPACE_GLIDE_S);
  WoprRamp output = wopr_smoother_step (&stage->space_level, step_s, SPACE_GLIDE_S);

  if (stage->space != NULL)
    wopr_space_render (stage->space, block, frames, input, output);
}
