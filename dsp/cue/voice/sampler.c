/* Plays a sample at any speed. */
#include "dsp/cue/voice/source.h"
#include "dsp/kernels/common/sinc.h"

/* Frames of a sample to a frame of output. It keeps positions far from overflow. */
#define MAX_STEP 65536.0
/* The long filter's is for each frame that it reads. */
#define SHORT_COST 5
#define LONG_COST 8

G_STATIC_ASSERT (WOPR_RESAMPLE_LONG_TAPS / 2 < WOPR_SAMPLE_MARGIN_FRAMES);
G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_RESAMPLE_MAX_FRAMES);

static gboolean
tune (WoprSource *source, const WoprTuning *tuning)
{
  const WoprSample *sample = source->sampler.sample;
  WoprResampling *resampling = &source->sampler.resampling;
  gdouble step = MIN (source->sampler.own_rate * tuning->step_s, MAX_STEP);

  resampling->step = (guint64) llrint (step * 0x1p32);
  source->antialiases = resampling->step != WOPR_RESAMPLE_FRAME &&
      (step < sample->min_step || step > sample->max_step);
  source->cost = source->antialiases ? LONG_COST * (1 + (guint) step) : SHORT_COST;
  return FALSE;
}

static void
play (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  const gfloat *const *channels = source->sampler.sample->samples;
  WoprResampling *resampling = &source->sampler.resampling;

  for (guint c = 0; out != NULL && c < 2 && channels[c] != NULL; c++, out += WOPR_SIGNAL_FRAMES) {
    wopr_sinc_choose (resampling, source->antialiases && source->last_antialiased);
    kernels->resample (resampling, channels[c], out, frames);
    if (source->antialiases != source->last_antialiased) {
      gfloat antialiased[WOPR_SIGNAL_FRAMES];

      wopr_sinc_choose (resampling, TRUE);
      kernels->resample (resampling, channels[c], antialiased, frames);
      wopr_source_blend (source, out, antialiased, frames);
    }
  }
  source->last_antialiased = source->antialiases;
  resampling->position += frames * resampling->step;
}

void
wopr_source_init_sampler (WoprSource *source, const WoprSample *sample, gdouble speed)
{
  static const WoprSourceType sampler = {tune, play, FALSE};

  source->type = &sampler;
  source->sampler.sample = sample;
  source->sampler.own_rate = sample->rate * speed;
  source->sampler.resampling.end = sample->frames * WOPR_RESAMPLE_FRAME;
}
