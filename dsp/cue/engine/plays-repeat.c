/* Plans the steps with `every` as they fall due, and adds their voices to their plays. */
#include "dsp/cue/engine/plays-private.h"

static void
start_repeat (WoprPlays *plays, WoprPlay *play, WoprPlan *plan, WoprRandom *random, gdouble due_s,
    guint64 key)
{
  guint64 serial = play->repeats.n_played + 1;
  const gchar *missing;
  WoprHold *fresh;
  WoprSamplesResult result = wopr_samples_pick (
      &plays->samples, play->instance, &play->values, random, plan, &fresh, &missing);

  /* The bank of a design that has been replaced gives no more samples. */
  if (result != WOPR_SAMPLES_PICKED)
    wopr_samples_reuse (play->samples, plan);
  if (result == WOPR_SAMPLES_TOO_MANY_STREAMS ||
      !wopr_quota_has_voices (plays->quotas, play->quota, plan->n_voices) ||
      !wopr_voice_group_add (play->group, plan->voices, plan->n_voices, due_s, key, serial))
    wopr_samples_put_back (&plays->samples, play->instance, g_steal_pointer (&fresh));
  if (fresh != NULL)
    wopr_samples_renew (&plays->samples, play->instance, &play->samples, fresh, serial,
        wopr_voice_group_oldest_serial (play->group));
}

/* A time that passes a limit, or finds no room, is left out. */
static void
run_repeat (WoprPlays *plays, WoprPlay *play, guint index, gdouble time_s)
{
  guint64 key = wopr_hash (~play->repeats.key, play->repeats.n_played);
  WoprRandom random = wopr_random_from_seed (key);
  WoprWorld clock = {.time_s = time_s};
  gdouble period_s = NAN;
  WoprPlan plan;

  wopr_world_set_beat (&clock, &plays->mixer->tempo,
      wopr_tempo_beat_at (&plays->mixer->tempo, wopr_mixer_beat_time_s (plays->mixer, time_s)));
  if (wopr_planning_is_affordable (&plays->planning)) {
    if (wopr_play_plan_repeat (play, plays->planning.planner, index, &clock, &random, &plan)) {
      period_s = plan.repeats[0].period_s;
      start_repeat (plays, play, &plan, &random, play->repeats.repeats[index].due_s, key);
    }
    wopr_planning_pay (&plays->planning);
  }
  wopr_repeats_advance (&play->repeats, index, period_s);
}

void
wopr_plays_run_repeats (WoprPlays *plays, WoprPlay *play)
{
  const WoprClock *clock = plays->mixer->clock;
  gdouble age_s = wopr_voice_group_get_age_s (play->group);
  gdouble block_s = wopr_voice_group_get_block_s (play->group);

  if (!wopr_voice_group_expects_more (play->group))
    return;
  for (gint index; (index = wopr_repeats_find_due (&play->repeats, age_s, age_s + block_s)) >= 0;) {
    gdouble share = MAX (play->repeats.repeats[index].due_s - age_s, 0) / block_s;

    run_repeat (plays, play, index,
        wopr_clock_seconds (clock, clock->block_start + llround (share * clock->block_frames)));
  }
}
