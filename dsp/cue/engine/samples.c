#include "dsp/cue/engine/samples.h"

void
wopr_samples_init (WoprSamples *samples, guint capacity, const WoprInterrupt *wait)
{
  *samples = (WoprSamples){.holds = g_new (WoprHold, capacity), .capacity = capacity, .wait = wait};
}

void
wopr_samples_clear (WoprSamples *samples)
{
  g_clear_pointer (&samples->holds, g_free);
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
hold_sample (WoprSamples *samples, WoprInstance *instance, guint sound, gdouble draw)
{
  const WoprBankSound *spec = &instance->design->bank.sounds[sound];
  gboolean waits = samples->wait != NULL;

  /* Another thread may drop the sound between the wait and the hold. */
  do {
    const WoprSample *sample = NULL;
    gint variant;

    if (waits && !wopr_bank_wait (instance->bank, sound, samples->wait))
      return NULL;
    variant = choose_variant (
        spec, wopr_bank_count_ready (instance->bank, sound), instance->last_variants[sound], draw);
    if (variant >= 0)
      sample = wopr_bank_hold (instance->bank, sound, variant);
    if (sample != NULL) {
      instance->last_variants[sound] = (gint8) variant;
      return sample;
    }
  } while (waits);

  wopr_bank_request (instance->bank, sound);
  wopr_instance_trim_later (instance);
  return NULL;
}

static WoprHold *
take_spare_hold (WoprSamples *samples)
{
  WoprHold *hold = samples->spare;

  if (hold == NULL)
    return &samples->holds[samples->n_touched++];
  samples->spare = hold->next;
  return hold;
}

/* Only a sound that has a randomness of its own draws. */
static gdouble
draw_own_speed (const WoprInstance *instance, guint sound, WoprRandom *random)
{
  const WoprImport *imports = instance->design->bank.sounds[sound].imports;
  gdouble randomness = imports != NULL ? imports[instance->last_variants[sound]].randomness : 0;

  return randomness != 0 ? wopr_random_between (random, 1 - randomness, 1 + randomness) : 1;
}

WoprSamplesResult
wopr_samples_pick (WoprSamples *samples, WoprInstance *instance, const WoprCueValues *values,
    WoprRandom *random, WoprPlan *plan, WoprHold **held, const gchar **missing)
{
  WoprSamplesResult result = WOPR_SAMPLES_PICKED;
  gdouble speed = 0, lowpass_hz = 0;

  *held = NULL;
  for (guint i = 0; i < plan->n_voices; i++) {
    WoprVoiceSpec *voice = &plan->voices[i];
    WoprHold hold;

    if (voice->kind != WOPR_VOICE_BANK)
      continue;
    if (samples->spare == NULL && samples->n_touched == samples->capacity)
      return WOPR_SAMPLES_TOO_MANY;
    if (speed == 0) {
      speed = wopr_random_between (random, 1 - values->spread, 1 + values->spread);
      if (!isnan (values->lowpass_min_hz))
        lowpass_hz = wopr_random_between (random, values->lowpass_min_hz, values->lowpass_max_hz);
    }

    hold = (WoprHold){*held, NULL, voice->bank.sound, instance->last_variants[voice->bank.sound]};
    hold.sample = hold_sample (samples, instance, hold.sound, wopr_random_next (random));
    /* Going on asks for the cue's other lazy sounds too. */
    if (hold.sample == NULL) {
      *missing = instance->design->bank.sounds[hold.sound].name;
      result = wopr_bank_count_ready (instance->bank, hold.sound) == 0
          ? WOPR_SAMPLES_NONE_READY
          : WOPR_SAMPLES_ONLY_LAST_READY;
      continue;
    }
    *held = take_spare_hold (samples);
    **held = hold;
    voice->bank.sample = hold.sample;
    voice->bank.speed = speed * draw_own_speed (instance, hold.sound, random);
    voice->lowpass_hz = lowpass_hz;
  }
  return result;
}

void
wopr_samples_release (WoprSamples *samples, WoprInstance *instance, WoprHold *held)
{
  while (held != NULL) {
    WoprHold *next = held->next;

    if (wopr_bank_release (held->sample))
      wopr_instance_trim_later (instance);
    held->next = samples->spare;
    samples->spare = held;
    held = next;
  }
}

void
wopr_samples_put_back (WoprSamples *samples, WoprInstance *instance, WoprHold *held)
{
  for (const WoprHold *hold = held; hold != NULL; hold = hold->next)
    instance->last_variants[hold->sound] = hold->variant_before;
  wopr_samples_release (samples, instance, held);
}
