#include "dsp/cue/voice/envelope.h"

#include <math.h>

#define DECAYS_TO_END 6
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

WoprEnvelope
wopr_envelope_fading (gdouble attack_s, gdouble end_s, gdouble fade_s, gdouble curve)
{
  return (WoprEnvelope){.attack_s = MAX (attack_s, INSTANT_S),
      .top = 1,
      .fall_start_s = INFINITY,
      .decay_s = INFINITY,
      .end_s = end_s,
      .fade_s = MAX (fade_s, INSTANT_S),
      .fade_curve = curve};
}

WoprEnvelope
wopr_envelope_decaying (const WoprVoiceSpec *spec)
{
  WoprEnvelope envelope = wopr_envelope_fading (spec->attack_s, INFINITY, 0, 1);

  envelope.decay_s = MAX (spec->decay_s, INSTANT_S);
  envelope.fade_s = MIN (envelope.decay_s / 2, WOPR_END_FADE_S);
  fall_from (&envelope, spec->held ? INFINITY : envelope.attack_s + spec->hold_s);
  return envelope;
}

void
wopr_envelope_keep_edges (WoprEnvelope *envelope, gboolean keeps_end)
{
  envelope->attack_s = 0;
  if (keeps_end)
    envelope->fade_s = INSTANT_S;
}

void
wopr_envelope_release (WoprEnvelope *envelope, gdouble age_s)
{
  if (envelope->release_s > 0 && age_s + envelope->release_s < envelope->end_s) {
    envelope->end_s = age_s + envelope->release_s;
    envelope->fade_s = envelope->release_s;
    envelope->smooth_until_s = 0;
  }
  if (isfinite (envelope->end_s))
    return;
  envelope->top = MIN (age_s / envelope->attack_s, 1);
  fall_from (envelope, age_s);
}

gboolean
wopr_envelope_find_smooth (WoprEnvelope *envelope, gdouble age_s, const WoprPlayback *playback)
{
  gboolean is_falling = age_s >= envelope->fall_start_s;
  gdouble until_s = envelope->end_s - envelope->fade_s, per_frame = 1;

  if (!is_falling)
    until_s = MIN (until_s, envelope->fall_start_s);
  if (age_s <= envelope->attack_s * envelope->top ||
      age_s + playback->block_frames * playback->step_s > until_s)
    return FALSE;

  envelope->smooth_until_s = until_s;
  envelope->level = envelope->top;
  if (is_falling) {
    envelope->level *= exp ((envelope->fall_start_s - age_s) / envelope->decay_s);
    per_frame = exp (-playback->step_s / envelope->decay_s);
  }
  envelope->block_decay = wopr_decay_init (&envelope->decay, per_frame, playback->block_frames);
  return TRUE;
}

WoprShape
wopr_envelope_shape (const WoprEnvelope *envelope, gdouble age_s, const WoprPlayback *playback)
{
  gdouble frames_a_second = 1 / playback->step_s;
  gboolean rises = envelope->attack_s > 0;

  return (WoprShape){
      .start = rises ? -age_s * frames_a_second : -1,
      .rise_slope = rises ? playback->step_s / envelope->attack_s : 1,
      .top = envelope->top,
      .fall_start = MIN ((envelope->fall_start_s - age_s) * frames_a_second, FAR_FRAMES),
      .halvings = playback->step_s / (envelope->decay_s * G_LN2),
      .end = MIN ((envelope->end_s - age_s) * frames_a_second, FAR_FRAMES),
      .fade_slope = playback->step_s / envelope->fade_s,
      .fade_curve = envelope->fade_curve,
  };
}
