#include "dsp/kernels/hum/phasors.h"

static void
add_phasor (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint i, guint channels,
    gdouble first_frame, gdouble *sums)
{
  gdouble gain = mix->sine[i] * exp (phasors->level[i] + first_frame * phasors->level_step[i]);
  gdouble phase_turns = phasors->phase_turns[i] + first_frame * phasors->step_turns[i];
  gdouble growth = exp ((gdouble) phasors->level_step[i]);
  gdouble sine = gain * sin (WOPR_TAU * phase_turns);
  gdouble cosine = gain * cos (WOPR_TAU * phase_turns);
  gdouble step_sine = growth * sin (WOPR_TAU * phasors->step_turns[i]);
  gdouble step_cosine = growth * cos (WOPR_TAU * phasors->step_turns[i]);

  for (guint frame = 0; frame < WOPR_PHASOR_FRAMES; frame++) {
    gdouble next_sine = sine * step_cosine + cosine * step_sine;

    sums[frame] += sine;
    for (guint c = 1; c < channels; c++)
      sums[c * WOPR_PHASOR_FRAMES + frame] += mix[c].sine[i] * sine + mix[c].cosine[i] * cosine;
    cosine = cosine * step_cosine - sine * step_sine;
    sine = next_sine;
  }
}

void
wopr_phasors_c (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups,
    guint channels, guint frames, gfloat *out, gsize stride)
{
  for (guint frame = 0; frame < frames; frame += WOPR_PHASOR_FRAMES, out += WOPR_PHASOR_FRAMES) {
    gdouble sums[WOPR_MAX_CHANNELS * WOPR_PHASOR_FRAMES] = {0};

    for (gsize group = 0; group < n_groups; group++)
      for (guint i = 0; i < WOPR_PHASOR_GROUP; i++)
        if (mix[group * channels].sine[i] != 0)
          add_phasor (&phasors[group], mix + group * channels, i, channels, frame, sums);
    for (guint i = 0; i < channels * WOPR_PHASOR_FRAMES; i++)
      out[i / WOPR_PHASOR_FRAMES * stride + i % WOPR_PHASOR_FRAMES] += (gfloat) sums[i];
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprPhasorsFunc, wopr_phasors)
