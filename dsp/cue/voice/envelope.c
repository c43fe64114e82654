#include "dsp/cue/voice/envelope.h"

#include <math.h>

#define DECAYS_TO_END 6
#define MAX_FADE_S 0.005
/* A sample is faded already. This is for the ringing of its low-pass. */
#define SAMPLE_FADE_S 0.001
/* Far less than a frame at any speed. It stands in for 0, which cannot divide. */
#define INSTANT_S 1e-9
/* Stands in for "never" in a float. */
#define FAR_FRAMES 1e18

static void
fall_from (WoprEnvelope *envelope, gdouble age_s)
{
  envelope->fall_start_s = age_s;
  envelope->end_s = age_s + DECAYS_TO_END * envelope->decay_s;
  envelope->smooth_until_s = 0;
}

static void
fade_only (WoprEnvelope *envelope, gdouble end_s, gdouble fade_s)
{
  envelope->fall_start_s = envelope->decay_s = INFINITY;
  envelope->end_s = end_s;
  envelope->fade_s = MAX (fade_s, INSTANT_S);
}

void
wopr_envelope_init (WoprEnvelope *envelope, const WoprVoiceSpec *spec)
{
  *envelope =
      (WoprEnvelope){.attack_s = MAX (spec->attack_s, INSTANT_S), .top = 1, .fade_curve = 1};

  if (spec->kind == WOPR_VOICE_BANK) {
    const WoprSample *sample = spec->bank.sample;
    gdouble length_s = sample->frames / (sample->rate * spec->bank.speed);

    envelope->attack_s = INSTANT_S;
    fade_only (envelope, length_s, MIN (length_s / 2, SAMPLE_FADE_S));
  } else if (spec->kind != WOPR_VOICE_LAYER) {
    envelope->decay_s = MAX (spec->decay_s, INSTANT_S);
    envelope->fade_s = MIN (envelope->decay_s / 2, MAX_FADE_S);
    fall_from (envelope, spec->held ? INFINITY : envelope->attack_s + spec->hold_s);
  } else if (envelope->attack_s < spec->layer.duration_s) {
    fade_only (envelope, spec->layer.duration_s, spec->layer.duration_s - envelope->attack_s);
    envelope->fade_curve = spec->layer.curve;
  } else {
    /* It is still rising at its end, and must get back to zero. */
    fade_only (envelope, spec->layer.duration_s, MIN (spec->layer.duration_s / 4, MAX_FADE_S));
  }
}

void
wopr_envelope_release (WoprEnvelope *envelope, gdouble age_s)
{
  if (isfinite (envelope->end_s))
    return;
  envelope->top = MIN (age_s / envelope->attack_s, 1);
  fall_from (envelope, age_s);
}

gboolean
wopr_envelope_find_smooth (WoprEnvelope *envelope, gdouble age_s, const WoprTape *tape)
{
  gboolean is_falling = age_s >= envelope->fall_start_s;
  gdouble until_s = envelope->end_s - envelope->fade_s, per_frame = 1;

  if (!is_falling)
    until_s = MIN (until_s, envelope->fall_start_s);
  if (age_s <= envelope->attack_s * envelope->top ||
      age_s + tape->block_frames * tape->step_s > until_s)
    return FALSE;

  envelope->smooth_until_s = until_s;
  envelope->level = envelope->top;
  if (is_falling) {
    envelope->level *= exp ((envelope->fall_start_s - age_s) / envelope->decay_s);
    per_frame = exp (-tape->step_s / envelope->decay_s);
  }
  envelope->block_decay = wopr_decay_init (&envelope->decay, per_frame, tape->block_frames);
  return TRUE;
}

WoprShape
wopr_envelope_shape (const WoprEnvelope *envelope, gdouble age_s, const WoprTape *tape)
{
  gdouble frames_a_second = 1 / tape->step_s;

  return (WoprShape){
      .start = -age_s * frames_a_second,
      .rise_slope = tape->step_s / envelope->attack_s,
      .top = envelope->top,
      .fall_start = MIN ((envelope->fall_start_s - age_s) * frames_a_second, FAR_FRAMES),
      .halvings = tape->step_s / (envelope->decay_s * G_LN2),
      .end = MIN ((envelope->end_s - age_s) * frames_a_second, FAR_FRAMES),
      .fade_slope = tape->step_s / envelope->fade_s,
      .fade_curve = envelope->fade_curve,
  };
}
