#include "dsp/cue/engine/samples.h"

#define MAX_STEM_MISFIT_S 0.002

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

/* A section's length is seldom a whole number of frames, so a stem that fills it could not be
 * joined to its next play without a click. So it runs on, to have something to crossfade with:
 * into its own start if it was made to repeat, and otherwise holding its last frame. */
static const WoprSample *
loop_if_it_fills (WoprHold *hold, WoprStemSection section)
{
  const WoprSample *sample = hold->sample;
  gdouble frames = round (section.length_s * sample->rate);
  guint end = (guint) MIN (frames, sample->frames);

  if (end == 0 || sample->loop.end != 0 || !sample->is_imported ||
      fabs (sample->frames - frames) > MAX_STEM_MISFIT_S * sample->rate)
    return sample;
  hold->looped = *sample;
  hold->looped.loop = (WoprSampleLoop){.start = section.repeats ? 0 : end - 1, .end = end};
  return &hold->looped;
}

static void
fill_in_part (WoprVoiceSpec *part, WoprHold *hold, WoprRandom *random)
{
  const WoprSample *sample = loop_if_it_fills (hold, part->bank.section);
  gdouble randomness = hold->import != NULL ? hold->import->randomness : 0;

  /* Only a sound that has a randomness of its own draws. */
  if (randomness != 0)
    part->bank.speed *= wopr_random_between (random, 1 - randomness, 1 + randomness);
  part->bank.sample = sample;
  part->held &= sample->is_imported || sample->loop.end != 0;
  /* A script that ends releases it only once it has played through. */
  if (part->held && sample->frames > 0)
    part->hold_s = (wopr_bank_part_loops (part) ? sample->loop.end : sample->frames) /
        (sample->rate * part->bank.speed);
}

/* FALSE if it needs a stream and there is none. */
static gboolean
watch_file (WoprSamples *samples, WoprInstance *instance, WoprHold *hold, WoprVoiceSpec *part)
{
  gboolean loops = wopr_bank_part_loops (part);

  if (wopr_sample_needs_stream (part->bank.sample, loops)) {
    hold->stream =
        wopr_stream_open (instance->streams, part->bank.sample, loops, samples->wait == NULL);
    if (hold->stream == NULL)
      return FALSE;
  }
  part->bank.stream = hold->stream;
  hold->failure = hold->sample->warning.text;
  if (hold->stream != NULL || hold->failure != NULL) {
    hold->design = instance->design;
    hold->link.data = hold;
    g_queue_push_tail_link (&samples->watched, &hold->link);
  }
  return TRUE;
}

/* The variant that was last picked. */
static const WoprImport *
find_import (const WoprInstance *instance, guint sound)
{
  const WoprImport *imports = instance->design->bank.sounds[sound].imports;

  return imports != NULL ? &imports[instance->last_variants[sound]] : NULL;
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
    /* Even with no sample, since a repeat may then reuse its play's. */
    voice->bank.speed = speed;
    voice->lowpass_hz = lowpass_hz;

    hold = (WoprHold){.next = *held,
        .sound = voice->bank.sound,
        .variant_before = instance->last_variants[voice->bank.sound]};
    hold.sample = hold_sample (samples, instance, hold.sound, wopr_random_next (random));
    /* Going on asks for the cue's other lazy sounds too. */
    if (hold.sample == NULL) {
      *missing = instance->design->bank.sounds[hold.sound].name;
      result = wopr_bank_count_ready (instance->bank, hold.sound) == 0
          ? WOPR_SAMPLES_NONE_READY
          : WOPR_SAMPLES_ONLY_LAST_READY;
      continue;
    }
    hold.import = find_import (instance, hold.sound);
    *held = take_spare_hold (samples);
    **held = hold;
    fill_in_part (voice, *held, random);
    if (hold.import != NULL && hold.import->file != NULL &&
        !watch_file (samples, instance, *held, voice))
      return WOPR_SAMPLES_TOO_MANY_STREAMS;
  }
  return result;
}

void
wopr_samples_report (WoprSamples *samples, WoprNotifier *notifier)
{
  for (GList *link = samples->watched.head; link != NULL; link = link->next) {
    WoprHold *hold = link->data;
    const gchar *problem = hold->stream != NULL ? wopr_stream_take_problem (hold->stream)
                                                : g_steal_pointer (&hold->failure);

    if (problem != NULL)
      wopr_notifier_add (notifier,
          (WoprNotification){WOPR_NOTIFY_FILE, .name = hold->import->file->name,
              .frame = notifier->announce_from, .cause = problem, .where = hold->design->name,
              .line = hold->import->line, .column = hold->import->column});
  }
}

void
wopr_samples_release (WoprSamples *samples, WoprInstance *instance, WoprHold *held)
{
  while (held != NULL) {
    WoprHold *next = held->next;

    if (held->link.data != NULL)
      g_queue_unlink (&samples->watched, &held->link);
    g_clear_pointer (&held->stream, wopr_stream_close);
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

void
wopr_samples_renew (WoprSamples *samples, WoprInstance *instance, WoprHold **held, WoprHold *fresh,
    guint64 serial, guint64 oldest)
{
  WoprHold **place = &fresh;

  for (; *place != NULL; place = &(*place)->next)
    (*place)->serial = serial;
  *place = *held;
  *held = fresh;
  for (place = held; *place != NULL && (*place)->serial != 0;) {
    WoprHold *hold = *place;

    if (hold->serial >= oldest) {
      place = &hold->next;
    } else {
      *place = g_steal_pointer (&hold->next);
      wopr_samples_release (samples, instance, hold);
    }
  }
}

void
wopr_samples_reuse (const WoprHold *held, WoprPlan *plan)
{
  for (WoprVoiceSpec *part = plan->voices; part < plan->voices + plan->n_voices; part++) {
    for (const WoprHold *hold = held;
         hold != NULL && part->kind == WOPR_VOICE_BANK && part->bank.sample == NULL;
         hold = hold->next) {
      if (hold->serial == 0 && hold->sound == part->bank.sound && hold->sample->stream_from == NULL)
        part->bank.sample = hold->sample;
    }
  }
}
