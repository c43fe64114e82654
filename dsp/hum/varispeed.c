#include "dsp/hum/varispeed.h"

#include <string.h>

#include "dsp/hum/upsampler.h"
#include "dsp/kernels/common/sinc.h"

/* Frames of output at one speed. */
#define STEP WOPR_HUM_BLOCK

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
  WoprResampling reading; /* from the start of the planes */
  WoprCascade speed;
  guint intro;

  guint block_frames, n_frames;
  WoprHumPeriod planes; /* the drone at the output's rate */
};

WoprHumVarispeed *
wopr_hum_varispeed_new (WoprHumDrone *drone, const WoprHumDomain *output, gdouble top_hz)
{
  WoprHumVarispeed *self = WOPR_HUM_NEW0 (output, WoprHumVarispeed, 1);

  self->drone = drone;
  self->output = *output;
  self->block_frames =
      WOPR_HUM_BLOCK * wopr_hum_upsampler_init (&self->upsampler, output, top_hz, 1).factor;
  self->resample = wopr_resample_select ();
  wopr_sinc_prepare ();
  wopr_sinc_choose (&self->reading, TRUE);
  self->reading.end = G_MAXUINT64;
  self->planes.stride = 2 * (REACH + self->block_frames) + STEP * WOPR_HUM_MAX_SPEED + SLACK;
  self->planes.samples =
      wopr_hum_keep (output->allocations, g_new (gfloat, output->channels * self->planes.stride));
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
  wopr_hum_upsampler_take (&self->upsampler, block.samples, block.stride);
  wopr_hum_upsampler_run (
      &self->upsampler, self->planes.samples + self->n_frames, self->planes.stride);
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
  wopr_hum_upsampler_clear (&self->upsampler);
  for (gsize c = 0; c < self->output.channels; c++)
    memset (self->planes.samples + c * self->planes.stride, 0, sizeof (gfloat[REACH]));
  self->n_frames = REACH;
  self->reading.position = REACH * WOPR_RESAMPLE_FRAME;
}

/* `first` is how far into the block of output this step is. */
static void
read_channel (const WoprHumVarispeed *self, gsize channel, guint first, gfloat *out)
{
  const gfloat *plane = self->planes.samples + channel * self->planes.stride;
  const gfloat *unfiltered = plane + self->reading.position / WOPR_RESAMPLE_FRAME;

  self->resample (&self->reading, plane, out, STEP);
  for (guint i = 0; self->intro != INTRO_NONE && i < STEP; i++) {
    gdouble progress = self->intro == INTRO_COPY ? 0 : (gdouble) (first + i) / self->block_frames;

    out[i] = unfiltered[i] + (out[i] - unfiltered[i]) * (gfloat) wopr_raised_cosine (progress);
  }
}

static void
fill_ramp (gfloat *values, gfloat from, gfloat slope)
{
  for (gint i = 0; i < STEP; i++)
    values[i] = from + slope * (gfloat) i;
}

void
wopr_hum_varispeed_add (
    WoprHumVarispeed *self, WoprRamp level, gfloat *out, gboolean is_interleaved)
{
  gsize channels = self->output.channels;
  gsize frame_gap = is_interleaved ? channels : 1;
  gsize channel_gap = is_interleaved ? 1 : self->block_frames;
  gfloat level_slope = wopr_ramp_slope (level, self->block_frames);

  for (guint first = 0; first < self->block_frames; first += STEP, out += STEP * frame_gap) {
    gdouble before = self->speed.second.value;
    gdouble speed = self->intro != INTRO_NONE ? before : wopr_cascade_step (&self->speed);
    WoprRamp gain = {(gfloat) MIN (before, 1), (gfloat) MIN (speed, 1)};
    gfloat levels[STEP], gains[STEP], drone[STEP] = {0};

    self->reading.step = step_of (speed);
    while (self->n_frames <
        (self->reading.position + STEP * self->reading.step) / WOPR_RESAMPLE_FRAME + REACH)
      append_block (self);
    fill_ramp (levels, level.from + level_slope * (gfloat) first, level_slope);
    fill_ramp (gains, gain.from, wopr_ramp_slope (gain, STEP));
    for (gsize c = 0; c < channels; c++) {
      if (gain.from > 0 || gain.to > 0)
        read_channel (self, c, first, drone);
      for (gsize i = 0; i < STEP; i++) {
        gfloat *sample = out + c * channel_gap + i * frame_gap;

        *sample = gains[i] * (*sample + levels[i] * drone[i]);
      }
    }
    self->reading.position += STEP * self->reading.step;
  }
  self->intro -= self->intro != INTRO_NONE;
}
