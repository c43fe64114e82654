/* One variant of a bank sound, ready to play. */
#pragma once

#include "dsp/cue/file/sound-file.h"

/* Samples have this many zeros before and after them, for interpolation to read. */
#define WOPR_SAMPLE_MARGIN_FRAMES 24

/* In frames. With both 0 there is none. */
typedef struct {
  guint start, end;
  /* Each repeat starts with a crossfade from what follows the end. It lowers the start by up to
   * `fade_depth`, from 0 to 1. */
  guint fade_frames;
  gfloat fade_depth;
} WoprSampleLoop;

typedef struct {
  const gfloat *samples[2]; /* the second is NULL in mono */
  guint frames;
  guint rate;
  /* The speeds, in its frames to a frame of output, at which the short filter does not alias it. */
  gfloat min_step, max_step;
  /* The first thing that went wrong in making it, or no text. Passing a limit has line 0. */
  struct {
    guint line, column;
    const gchar *text;
  } warning;
  gboolean is_imported;
  gboolean is_bank_input; /* what is made of it may be pitched down, with any aliases */
  WoprSampleLoop loop;
  const WoprSoundFile *stream_from; /* with this, `samples` has only the first `head_frames` */
  guint head_frames;
} WoprSample;

/* A play counts its frames on through every repeat. This gives the sample's own frame for one of
 * those, and cuts `*count` to the frames that follow it there. */
static inline guint64
wopr_loop_fold (const WoprSampleLoop *loop, guint64 frame, guint *count)
{
  guint period = loop->end - loop->start;

  if (period == 0)
    return frame;
  if (frame >= loop->end)
    frame = loop->start + (frame - loop->start) % period;
  *count = MIN (*count, loop->end - frame);
  return frame;
}
