#include "dsp/hum/varispeed.h"

#include <string.h>

#include "dsp/hum/upsampler.h"
#include "dsp/kernels/common/sinc.h"
#include "dsp/kernels/hum/mixdown.h"

/* Frames of output at one speed; fewer if it would jump by enough to be heard as a buzz. */
#define STEP WOPR_HUM_BLOCK
#define FINE_STEP 8
#define MAX_JUMP 2e-4

/* At a steady speed this many are read at once. Above 1, each read also costs the filter's length.
 */
#define RUN WOPR_RESAMPLE_MAX_FRAMES

/* How far the filter reads to either side, at most. */
#define REACH (WOPR_RESAMPLE_LONG_TAPS / 2 * WOPR_HUM_MAX_SPEED + 4)

/* Room to read on before what is left is moved to the front. */
#define SLACK 512

/* The filter takes off the top of the band, so after a take-over it is crossfaded in. It waits one
 * block for its history, and the speed waits for both. */
enum {
  INTRO_NONE,
  INTRO_CROSSFADE,
  INTRO_COPY
};

struct WoprHumVarispeed {
  WoprHumDrone *drone;
  WoprHumDomain output;
  WoprHumUpsampler upsampler;
  WoprResampleFunc *resample;
  WoprMixdownFunc *mix_down;
  WoprResampling reading; /* from the start of the planes */
  WoprCascade speed;
  guint intro;

  guint block_frames, n_frames;
  WoprHumPeriod planes;    /* the drone at the output's rate */
  WoprHumPeriod run;       /* and after the filter */
  guint in_run;            /* the next frame; runs are on a fixed grid, so a seek rounds the same */
  gboolean has_read_ahead; /* to the end of the run */
};

WoprHumVarispeed *
wopr_hum_varispeed_new (WoprHumDrone *drone, const WoprHumDomain *output, gdouble top_hz)
{
  WoprHumVarispeed *self = WOPR_HUM_NEW_ALIGNED (output, WoprHumVarispeed, 1);

  self->drone = drone;
  self->output = *output;
  self->block_frames =
      WOPR_HUM_BLOCK * wopr_hum_upsampler_init (&self->upsampler, output, top_hz, 1).factor;
  self->resample = wopr_resample_select ();
  self->mix_down = wopr_mixdown_select ();
  wopr_sinc_prepare ();
  wopr_sinc_choose (&self->reading, WOPR_RESAMPLE_LONG_TAPS);
  self->reading.end = G_MAXUINT64;
  self->planes.stride = 2 * (REACH + self->block_frames) + RUN * WOPR_HUM_MAX_SPEED + SLACK;
  self->planes.samples =
      wopr_hum_keep (output->allocations, g_new (gfloat, output->channels * self->planes.stride));
  self->run =
      (WoprHumPeriod){WOPR_HUM_NEW_ALIGNED (output, gfloat, (gsize) output->channels * RUN), RUN};
  return self;
}

void
wopr_hum_varispeed_set (WoprHumVarispeed *self, gdouble speed)
{
  self->speed.first.target = speed;
}

static guint64
step_of (gdouble speed)
{
  return (guint64) (gint64) (speed * WOPR_RESAMPLE_FRAME + 0.5);
}

static void
append_block (WoprHumVarispeed *self)
{
  WoprHumPeriod block = wopr_hum_drone_next (self->drone);

  if (self->n_frames + self->block_frames > self->planes.stride) {
    guint used = (guint) (self->reading.position / WOPR_RESAMPLE_FRAME) - REACH;

    self->n_frames -= used;
    self->reading.position -= used * WOPR_RESAMPLE_FRAME;
    for (gsize c = 0; c < self->output.channels; c++) {
      gfloat *plane = self->planes.samples + c * self->planes.stride;

      memmove (plane, plane + used, self->n_frames * sizeof (gfloat));
    }
  }
  wopr_hum_upsampler_take (&self->upsampler, 1, block.samples, block.stride);
  wopr_hum_upsampler_run (
      &self->upsampler, 1, self->planes.samples + self->n_frames, self->planes.stride);
  self->n_frames += self->block_frames;
}

void
wopr_hum_varispeed_start (WoprHumVarispeed *self, gint64 block)
{
  const gint64 one = WOPR_RESAMPLE_FRAME;
  gint64 frame = block * self->block_frames, high = wopr_hum_divide (frame, one);
  gint64 step = (gint64) step_of (self->speed.first.target);
  /* The product of frame and step has up to 87 bits. */
  guint64 low = (guint64) (frame - high * one) * (guint64) (step % one);
  gint64 whole = frame * (step / one) + high * (step % one) + (gint64) (low / WOPR_RESAMPLE_FRAME);
  gint64 first_block = wopr_hum_divide (whole - REACH, self->block_frames);

  wopr_hum_cascade_start (&self->speed, &self->output);
  self->intro = INTRO_NONE;
  self->in_run = (guint64) frame % RUN;
  self->has_read_ahead = FALSE;
  /* A block early, to fill the upsampler. */
  wopr_hum_drone_start (self->drone, first_block - 1);
  self->n_frames = 0;
  append_block (self);
  self->n_frames = 0;
  self->reading.position =
      (guint64) ((whole - first_block * self->block_frames) * one) + low % WOPR_RESAMPLE_FRAME;
}

void
wopr_hum_varispeed_take_over (WoprHumVarispeed *self)
{
  wopr_hum_cascade_start (&self->speed, &self->output);
  self->speed.first.value = self->speed.second.value = 1;
  self->intro = INTRO_COPY;
  self->has_read_ahead = FALSE;
  wopr_hum_upsampler_clear (&self->upsampler);
  for (gsize c = 0; c < self->output.channels; c++)
    memset (self->planes.samples + c * self->planes.stride, 0, sizeof (gfloat[REACH]));
  self->n_frames = REACH;
  self->reading.position = REACH * WOPR_RESAMPLE_FRAME;
}

/* Writes to the run from `first`, and leaves the position where it is. */
static void
read_frames (WoprHumVarispeed *self, guint first, guint frames)
{
  while (self->n_frames <
      (self->reading.position + frames * self->reading.step) / WOPR_RESAMPLE_FRAME + REACH)
    append_block (self);
  for (gsize c = 0; c < self->output.channels; c++)
    self->resample (&self->reading, self->planes.samples + c * self->planes.stride,
        self->run.samples + c * RUN + first, frames);
}

/* Returns a step of each channel, as the speed goes from one value to another. */
static WoprHumPeriod
read_changing (WoprHumVarispeed *self, gdouble from, gdouble to)
{
  guint frames = fabs (to - from) > MAX_JUMP ? FINE_STEP : STEP;

  for (guint first = 0; first < STEP; first += frames) {
    self->reading.step = step_of (from + (to - from) * (first + frames) / STEP);
    read_frames (self, first, frames);
    self->reading.position += frames * self->reading.step;
  }
  self->has_read_ahead = FALSE;
  return self->run;
}

static WoprHumPeriod
read_steady (WoprHumVarispeed *self, gdouble speed)
{
  if (speed == 0)
    return (WoprHumPeriod){(gfloat *) wopr_hum_silence.channel[0], 0};
  if (!self->has_read_ahead || self->in_run == 0) {
    self->reading.step = step_of (speed);
    read_frames (self, self->in_run, RUN - self->in_run);
    self->has_read_ahead = TRUE;
  }
  self->reading.position += STEP * self->reading.step;
  return (WoprHumPeriod){self->run.samples + self->in_run, RUN};
}

/* Of the step just read, which is `first` frames into a block of output. */
static void
unfilter_intro (const WoprHumVarispeed *self, guint first, WoprHumPeriod out)
{
  const gfloat *plain = self->planes.samples + self->reading.position / WOPR_RESAMPLE_FRAME - STEP;

  for (gsize c = 0; c < self->output.channels;
       c++, plain += self->planes.stride, out.samples += out.stride) {
    for (guint i = 0; i < STEP; i++) {
      gdouble progress = self->intro == INTRO_COPY ? 0 : (gdouble) (first + i) / self->block_frames;

      out.samples[i] =
          plain[i] + (out.samples[i] - plain[i]) * (gfloat) wopr_raised_cosine (progress);
    }
  }
}

/* For one plane of the output, which is one channel or two. */
static inline void
mix (const WoprHumVarispeed *self, const gfloat *levels, WoprRamp gain, WoprHumPeriod drone,
    guint channels, gfloat *restrict out)
{
  WOPR_VECTOR_ALIGNED gfloat scaled[WOPR_STEREO * STEP];
  gfloat slope = wopr_ramp_slope (gain, STEP);

  self->mix_down (
      levels, drone.samples, drone.stride, wopr_hum_silence.channel[0], channels, scaled);
  if (slope == 0) {
#pragma GCC unroll 8
    for (guint i = 0; i < channels * STEP; i++)
      out[i] = gain.from * (out[i] + scaled[i]);
  } else {
    for (gint i = 0; i < (gint) channels * STEP; i++)
      out[i] = (gain.from + slope * (gfloat) (gint) (i / (gint) channels)) * (out[i] + scaled[i]);
  }
}

void
wopr_hum_varispeed_add (
    WoprHumVarispeed *self, WoprRamp level, gfloat *out, gboolean is_interleaved)
{
  gfloat slope = wopr_ramp_slope (level, self->block_frames);

  for (guint first = 0; first < self->block_frames; first += STEP) {
    gdouble from = self->speed.second.value;
    gdouble to = self->intro != INTRO_NONE ? from : wopr_cascade_step (&self->speed);
    WoprHumPeriod drone = from == to ? read_steady (self, to) : read_changing (self, from, to);
    WoprRamp gain = {(gfloat) MIN (from, 1), (gfloat) MIN (to, 1)};
    WOPR_VECTOR_ALIGNED gfloat levels[STEP];

    self->in_run = (self->in_run + STEP) % RUN;
    if (self->intro != INTRO_NONE)
      unfilter_intro (self, first, drone);
    for (gint i = 0; i < STEP; i++)
      levels[i] = level.from + slope * (gfloat) ((gint) first + i);
    if (is_interleaved && self->output.channels == WOPR_STEREO)
      mix (self, levels, gain, drone, WOPR_STEREO, out + (gsize) first * WOPR_STEREO);
    else
      for (gsize c = 0; c < self->output.channels; c++, drone.samples += drone.stride)
        mix (self, levels, gain, drone, 1, out + c * self->block_frames + first);
  }
  self->intro -= self->intro != INTRO_NONE;
}
