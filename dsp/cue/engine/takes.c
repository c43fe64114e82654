#include "dsp/cue/engine/takes.h"

void
wopr_takes_init (WoprTakes *takes, guint capacity, const gint *wait_until_cancelled)
{
  *takes = (WoprTakes){
      .holds = g_new (WoprHold, capacity),
      .capacity = capacity,
      .wait_until_cancelled = wait_until_cancelled,
      .deadline_us = G_MAXINT64,
  };
}

void
wopr_takes_clear (WoprTakes *takes)
{
  g_clear_pointer (&takes->holds, g_free);
}

/* Evenly among the `n_ready` first, other than the last played. -1 if that leaves none. */
static gint
choose_variant (const WoprBankSound *sound, guint n_ready, gint last, gdouble draw)
{
  gboolean avoids_last = sound->variants > 1 && last >= 0 && last < (gint) n_ready;
  gint n_choices = (gint) n_ready - avoids_last;
  gint choice = (gint) (draw * n_choices);

  if (n_choices == 0)
    return -1;
  return avoids_last && choice >= last ? choice + 1 : choice;
}

static const WoprSample *
hold_take (WoprTakes *takes, WoprStage *stage, guint sound, gdouble draw)
{
  const WoprBankSound *spec = &stage->design->bank.sounds[sound];
  gboolean waits = takes->wait_until_cancelled != NULL;

  /* Another thread may drop the sound between the wait and the hold. */
  do {
    const WoprSample *take = NULL;
    gint variant;

    if (waits &&
        !wopr_bank_wait_until (stage->bank, sound, takes->wait_until_cancelled, takes->deadline_us))
      return NULL;
    variant = choose_variant (
        spec, wopr_bank_count_ready (stage->bank, sound), stage->last_variants[sound], draw);
    if (variant >= 0)
      take = wopr_bank_hold (stage->bank, sound, variant);
    if (take != NULL) {
      stage->last_variants[sound] = (gint8) variant;
      return take;
    }
  } while (waits);

  wopr_bank_want (stage->bank, sound);
  return NULL;
}

static WoprHold *
take_spare_hold (WoprTakes *takes)
{
  WoprHold *hold = takes->spare;

  if (hold == NULL)
    return &takes->holds[takes->n_touched++];
  takes->spare = hold->next;
  return hold;
}

WoprTakesResult
wopr_takes_pick (WoprTakes *takes, WoprStage *stage, const WoprCueValues *values,
    WoprRandom *random, WoprPlan *plan, WoprHold **held)
{
  WoprTakesResult result = WOPR_TAKES_PICKED;
  gdouble speed = 0, lowpass_hz = 0;

  *held = NULL;
  for (guint i = 0; i < plan->n_voices; i++) {
    WoprVoiceSpec *voice = &plan->voices[i];
    WoprHold hold;

    if (voice->kind != WOPR_VOICE_BANK)
      continue;
    if (takes->spare == NULL && takes->n_touched == takes->capacity)
      return WOPR_TAKES_TOO_MANY;
    if (speed == 0) {
      speed = wopr_random_between (random, 1 - values->spread, 1 + values->spread);
      if (!isnan (values->lowpass_min_hz))
        lowpass_hz = wopr_random_between (random, values->lowpass_min_hz, values->lowpass_max_hz);
    }

    hold = (WoprHold){*held, NULL, voice->bank.sound, stage->last_variants[voice->bank.sound]};
    hold.take = hold_take (takes, stage, hold.sound, wopr_random_next (random));
    /* Going on asks for the cue's other lazy sounds too. */
    if (hold.take == NULL) {
      result = WOPR_TAKES_NOT_READY;
      continue;
    }
    *held = take_spare_hold (takes);
    **held = hold;
    voice->bank.sample = hold.take;
    voice->bank.speed = speed;
    voice->lowpass_hz = lowpass_hz;
  }
  return result;
}

void
wopr_takes_release (WoprTakes *takes, WoprStage *stage, WoprHold *held)
{
  while (held != NULL) {
    WoprHold *next = held->next;

    wopr_bank_release (stage->bank, held->take);
    held->next = takes->spare;
    takes->spare = held;
    held = next;
  }
}

void
wopr_takes_put_back (WoprTakes *takes, WoprStage *stage, WoprHold *held)
{
  for (const WoprHold *hold = held; hold != NULL; hold = hold->next)
    stage->last_variants[hold->sound] = hold->variant_before;
  wopr_takes_release (takes, stage, held);
}
