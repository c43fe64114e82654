/* Plays a sample at any speed. From a stream, or near the end of a loop, a block's reach is first
 * copied to where the filter can read it in one piece. */
#include "dsp/cue/file/stream.h"
#include "dsp/cue/voice/source.h"
#include "dsp/kernels/common/sinc.h"

/* Frames of a sample to a frame of output. It keeps positions far from overflow. */
#define MAX_STEP 65536
/* The same for one that is copied. It has no end to bound its cost. */
#define MAX_COPIED_STEP 64
/* Of the longer filters, for each frame that they read. */
#define LONG_COST 8
/* The medium filter leaves aliases and images. From this step they lie over 0.4 of the rate, and
 * from this rate that is barely heard. */
#define MIN_MEDIUM_STEP 0.82
#define MIN_MEDIUM_RATE 44100
/* A stream fades out over so many frames before a gap, and in after it. */
#define GAP_FADE_FRAMES 256
#define CROSSFADE_RUN 16

#define MARGIN WOPR_SAMPLE_MARGIN_FRAMES
/* Each way from a frame, for the filter; and onwards, for a block. `step` is rounded up. */
#define REACH(step) (WOPR_RESAMPLE_LONG_TAPS / 2 * (step) + 2)
#define SPAN(step) (2 * REACH (step) + WOPR_SIGNAL_FRAMES * (step))

G_STATIC_ASSERT (WOPR_RESAMPLE_LONG_TAPS / 2 < MARGIN);
G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_RESAMPLE_MAX_FRAMES);
G_STATIC_ASSERT (
    2 * SPAN (MAX_COPIED_STEP) + GAP_FADE_FRAMES * MAX_COPIED_STEP <= WOPR_STREAM_MAX_SPAN_FRAMES);

static gboolean
is_copied (const WoprSampler *sampler)
{
  return sampler->loops || sampler->stream != NULL;
}

static guint
whole_step (const WoprSampler *sampler)
{
  return (guint) MAX ((sampler->step + WOPR_RESAMPLE_FRAME - 1) >> 32, 1);
}

static guint64
look_back (const WoprSampler *sampler, guint step)
{
  return sampler->frame - MIN (sampler->frame, REACH (step));
}

/* The shortest filter whose aliases are not heard. */
static guint
choose_taps (const WoprSampler *sampler, gdouble step, guint rate)
{
  if (sampler->step == WOPR_RESAMPLE_FRAME ||
      (step >= sampler->sample->min_step && step <= sampler->sample->max_step))
    return WOPR_RESAMPLE_SHORT_TAPS;
  if (step >= MIN_MEDIUM_STEP && rate >= MIN_MEDIUM_RATE && !sampler->sample->is_bank_input)
    return WOPR_RESAMPLE_MEDIUM_TAPS;
  return WOPR_RESAMPLE_LONG_TAPS;
}

static gboolean
tune (WoprSource *source, const WoprTuning *tuning)
{
  WoprSampler *sampler = &source->sampler;
  gdouble step =
      MIN (sampler->own_rate * tuning->step_s, is_copied (sampler) ? MAX_COPIED_STEP : MAX_STEP);

  sampler->step = (guint64) llrint (step * 0x1p32);
  sampler->n_taps = choose_taps (sampler, step, tuning->rate);
  if (tuning->is_first)
    sampler->last_n_taps = sampler->n_taps;
  source->cost = sampler->n_taps == WOPR_RESAMPLE_SHORT_TAPS ? WOPR_SAMPLER_COST
                                                             : LONG_COST * (1 + (guint) step);
  return FALSE;
}

/* `out` holds the frames of a repeat from `offset` into it. */
static void
crossfade_repeat (const WoprSampleLoop *loop, const gfloat *samples, guint offset, guint frames,
    gfloat *restrict out)
{
  const gfloat *tail = samples + loop->end + offset;
  gfloat depth = loop->fade_depth, slope = 1 / (gfloat) MAX (loop->fade_frames, 1);
  gint left = (gint) (loop->fade_frames - MIN (offset, loop->fade_frames));
  gint count = MIN (left, (gint) frames), i = 0;

  /* In runs of one length, which the compiler vectorises. */
  for (; i + CROSSFADE_RUN <= count; i += CROSSFADE_RUN)
    for (gint j = 0; j < CROSSFADE_RUN; j++)
      out[i + j] += (gfloat) (left - i - j) * slope * (tail[i + j] - depth * out[i + j]);
  for (; i < count; i++)
    out[i] += (gfloat) (left - i) * slope * (tail[i] - depth * out[i]);
}

static void
copy_loop (const WoprSample *sample, guint channel, guint64 first, guint frames, gfloat *out)
{
  const WoprSampleLoop *loop = &sample->loop;

  for (guint count; (count = frames) > 0; first += count, out += count, frames -= count) {
    guint64 frame = wopr_loop_fold (loop, first, &count);

    memcpy (out, sample->samples[channel] + frame, count * sizeof *out);
    if (first >= loop->end)
      crossfade_repeat (loop, sample->samples[channel], frame - loop->start, count, out);
  }
}

/* The repeat that the play is in, without its crossfade. */
static void
find_run (WoprSampler *sampler)
{
  const WoprSample *sample = sampler->sample;
  const WoprSampleLoop *loop = &sample->loop;
  WoprSampleRun *run = &sampler->run;
  guint start = 0, end = sampler->loops ? loop->end : sample->frames;

  run->end = end;
  if (sampler->loops && sampler->frame >= end) {
    run->end = sampler->frame + end - wopr_loop_fold (loop, sampler->frame, &(guint){0});
    start = MIN (loop->start + loop->fade_frames, end);
  }
  run->first = run->end - (end - start);
  for (gsize c = 0; c < 2 && sample->samples[c] != NULL; c++)
    run->samples[c] = sample->samples[c] + start;
}

static gboolean
is_unfiltered (const WoprSampler *sampler)
{
  return sampler->step == WOPR_RESAMPLE_FRAME && sampler->fraction == 0 &&
      sampler->last_n_taps == WOPR_RESAMPLE_SHORT_TAPS;
}

static inline void
resample (const WoprSampler *sampler, const WoprVoiceKernels *kernels, WoprResampling *resampling,
    const gfloat *in, gfloat *out, guint frames)
{
  /* The filter would leave traces of 1e-17 in silence. */
  if (is_unfiltered (sampler)) {
    guint64 first = MIN (resampling->position, resampling->end) >> 32;

    wopr_signal_clear (out, frames);
    memcpy (out, in + first, MIN (frames, (resampling->end >> 32) - first) * sizeof *out);
    return;
  }
  wopr_sinc_choose (resampling, sampler->last_n_taps);
  kernels->resample (resampling, in, out, frames);
  if (sampler->n_taps != sampler->last_n_taps) {
    gfloat next[WOPR_SIGNAL_FRAMES];

    wopr_sinc_choose (resampling, sampler->n_taps);
    kernels->resample (resampling, in, next, frames);
    wopr_signal_crossfade (out, next, (WoprRamp){0, 1}, frames);
  }
}

G_GNUC_NO_INLINE static void
play_copy (const WoprSampler *sampler, const WoprVoiceKernels *kernels, WoprResampling *resampling,
    guint c, guint64 first, gfloat *out, guint frames)
{
  guint count = SPAN (whole_step (sampler)) + MARGIN;
  gfloat copy[SPAN (MAX_COPIED_STEP) + 2 * MARGIN];

  if (is_unfiltered (sampler) && sampler->stream == NULL) {
    wopr_signal_clear (out, frames);
    copy_loop (sampler->sample, c, sampler->frame, frames, out);
    return;
  }
  memset (copy, 0, MARGIN * sizeof *copy);
  if (sampler->stream != NULL)
    wopr_stream_copy (sampler->stream, c, first, count, copy + MARGIN);
  else
    copy_loop (sampler->sample, c, first, count, copy + MARGIN);
  resample (sampler, kernels, resampling, copy + MARGIN, out, frames);
}

/* Positions count from the first frame in reach, so a copy rounds as the whole sample does. */
static void
play_channels (
    const WoprSampler *sampler, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  const WoprSampleRun *run = &sampler->run;
  guint64 end = sampler->loops ? G_MAXUINT64 : sampler->sample->frames;
  guint step = whole_step (sampler);
  guint64 first = MIN (look_back (sampler, step), end);
  WoprResampling resampling = {.position = (sampler->frame - first) << 32 | sampler->fraction,
      .step = sampler->step,
      .end = MIN (end - first, SPAN (step)) << 32};
  gboolean is_in_run = !is_copied (sampler) ||
      (first >= run->first + MARGIN && first + SPAN (step) + MARGIN <= run->end);

  for (guint c = 0; c < 2 && sampler->sample->samples[c] != NULL; c++, out += WOPR_SIGNAL_FRAMES) {
    if (is_in_run) {
      const gfloat *in = run->samples[c] + (first - run->first);
      resample (sampler, kernels, &resampling, in, out, frames);
    } else
      play_copy (sampler, kernels, &resampling, c, first, out, frames);
  }
}

gdouble
wopr_sampler_plan_blocks (const WoprSampler *sampler, guint block_frames, const gfloat *samples[2],
    WoprResampling *resampling)
{
  const WoprSampleRun *run = &sampler->run;
  gboolean is_filtered = !is_unfiltered (sampler);
  guint64 step = whole_step (sampler), reach = is_filtered ? REACH (step) : 0;
  guint64 span = is_filtered ? SPAN (step) : WOPR_BLOCK_MAX_FRAMES, first = sampler->frame - reach;

  /* A stream's run is empty. Frames must be left over, or a step of 0 would give 0/0 below. */
  if (sampler->frame < run->first + reach || first + span >= run->end)
    return 0;
  for (gsize c = 0; c < 2; c++)
    samples[c] = run->samples[c] != NULL ? run->samples[c] + (first - run->first) : NULL;
  *resampling = (WoprResampling){
      .position = reach << 32 | sampler->fraction, .step = sampler->step, .end = span << 32};
  if (is_filtered)
    wopr_sinc_choose (resampling, sampler->n_taps);
  return 1 +
      (gdouble) (run->end - span - first) * 0x1p32 / ((gdouble) sampler->step * block_frames);
}

/* Asks for enough to fade out on, should the disk fall behind. */
static gboolean
prepare_stream (const WoprSampler *sampler)
{
  guint step = whole_step (sampler);

  return wopr_stream_prepare (sampler->stream, look_back (sampler, MAX_COPIED_STEP),
      sampler->frame + SPAN (step) + (guint64) GAP_FADE_FRAMES * step);
}

static void
fade_around_gap (WoprSampler *sampler, gboolean is_ready, gfloat *out, guint frames)
{
  gfloat slope = (is_ready ? 1.0F : -1.0F) / GAP_FADE_FRAMES;

  for (guint i = 0; i < frames; i++) {
    sampler->level = CLAMP (sampler->level + slope, 0, 1);
    out[i] *= sampler->level;
    if (sampler->sample->samples[1] != NULL)
      out[WOPR_SIGNAL_FRAMES + i] *= sampler->level;
  }
}

void
wopr_sampler_advance (WoprSampler *sampler, guint frames)
{
  guint64 fractions = sampler->fraction + (sampler->step & G_MAXUINT32) * frames;

  sampler->frame += (sampler->step >> 32) * frames + (fractions >> 32);
  sampler->fraction = (guint32) fractions;
}

static void
play (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  WoprSampler *sampler = &source->sampler;

  if (sampler->stream == NULL && sampler->frame >= sampler->run.end)
    find_run (sampler);
  if (out != NULL) {
    gboolean is_ready = sampler->stream == NULL || prepare_stream (sampler);

    if (!is_ready && sampler->has_skipped)
      sampler->level = 0;
    play_channels (sampler, kernels, out, frames);
    if (!is_ready || sampler->level < 1)
      fade_around_gap (sampler, is_ready, out, frames);
  }
  sampler->last_n_taps = sampler->n_taps;
  sampler->has_skipped = out == NULL;
  wopr_sampler_advance (sampler, frames);
  if (sampler->has_skipped && sampler->stream != NULL)
    wopr_stream_skip_to (sampler->stream, look_back (sampler, MAX_COPIED_STEP));
}

void
wopr_source_init_sampler (WoprSource *source, const WoprVoiceSpec *spec)
{
  static const WoprSourceType sampler = {tune, play, .is_sampler = TRUE};

  source->type = &sampler;
  source->sampler = (WoprSampler){.sample = spec->bank.sample,
      .stream = spec->bank.stream,
      .loops = wopr_bank_part_loops (spec),
      .own_rate = spec->bank.sample->rate * spec->bank.speed,
      .level = 1};
}
