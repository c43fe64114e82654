/* Plays a sample at any speed. */
#include "dsp/cue/voice/sinc.h"
#include "dsp/cue/voice/source.h"

/* Frames of a sample to a frame of output. It keeps positions far from overflow. */
#define MAX_STEP 65536.0

G_STATIC_ASSERT (WOPR_RESAMPLE_TAPS <= WOPR_SAMPLE_MARGIN_FRAMES);

static gboolean
tune (WoprSource *source, const WoprTuning *tuning)
{
  gdouble step = MIN (source->sampler.own_rate * tuning->step_s, MAX_STEP);

  source->sampler.resampling.step = (guint64) llrint (step * 0x1p32);
  source->sampler.resampling.phases = wopr_sinc_for_step (step);
  return FALSE;
}

static void
play (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  const gfloat *const *channels = source->sampler.sample->samples;
  WoprResampling *resampling = &source->sampler.resampling;

  for (guint c = 0; out != NULL && c < 2 && channels[c] != NULL; c++)
    kernels->resample (resampling, channels[c], out + c * WOPR_SIGNAL_FRAMES, frames);
  resampling->position += frames * resampling->step;
}

void
wopr_source_init_sampler (WoprSource *source, const WoprSample *sample, gdouble speed)
{
  static const WoprSourceType sampler = {tune, play, FALSE};

  source->type = &sampler;
  source->sampler.sample = sample;
  source->sampler.own_rate = sample->rate * speed;
  source->sampler.resampling.last_position = ((guint64) sample->frames + WOPR_RESAMPLE_TAPS_BEFORE)
      << 32;
}
