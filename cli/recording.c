#include "cli/recording.h"

#include <unistd.h>

#include "cli/decode.h"
#include "dsp/core/error.h"

#define BLOCK 1024
#define MAX_SAMPLE 16.0F

/* Seconds of the recording between reports. A terminal's replace each other. */
#define REPORT_S 60
#define LOGGED_REPORT_S 300

typedef struct {
  gdouble start_s, end_s;
  WoprExcerpts *excerpts;
  guint64 frame;
  guint64 next_report_s;
  gboolean is_terminal;
} Reader;

#define AT(position) GST_AUDIO_CHANNEL_POSITION_MASK (position)
#define SIDE(side) \
  (AT (FRONT_##side) | AT (REAR_##side) | AT (SIDE_##side) | AT (FRONT_##side##_OF_CENTER) | \
      AT (TOP_FRONT_##side) | AT (TOP_REAR_##side) | AT (TOP_SIDE_##side) | AT (WIDE_##side) | \
      AT (BOTTOM_FRONT_##side) | AT (SURROUND_##side))

/* A channel's gain in the left (0) or right (1) of the mix. Unpositioned ones take turns. */
static gfloat
gain_in (const GstAudioInfo *info, guint channel, guint side)
{
  GstAudioChannelPosition position = info->position[MIN (channel, 63)];
  guint64 mask = position < 0 ? 0 : G_GUINT64_CONSTANT (1) << position;

  if (info->channels <= WOPR_STEREO || mask == 0)
    return info->channels == 1 || channel % WOPR_STEREO == side;
  if (mask & (SIDE (LEFT) | SIDE (RIGHT)))
    return (mask & (side == 0 ? SIDE (LEFT) : SIDE (RIGHT))) != 0;
  return mask & (AT (LFE1) | AT (LFE2)) ? 0 : (gfloat) M_SQRT1_2;
}

/* Mixes to stereo. A damaged file may hold any float. */
static void
mix_block (Reader *self, const gfloat *samples, gsize n_frames, const GstAudioInfo *info)
{
  gfloat mix[BLOCK][WOPR_STEREO] = {{0}};
  gdouble squares = 0;
  guint n_speakers = 0;

  for (guint channel = 0; channel < (guint) info->channels; channel++) {
    gfloat left = gain_in (info, channel, 0), right = gain_in (info, channel, 1);

    if (left + right == 0)
      continue;
    n_speakers++;
    for (gsize i = 0; i < n_frames; i++) {
      gfloat sample = samples[i * info->channels + channel];

      sample = fabsf (sample) < MAX_SAMPLE ? sample : 0;
      mix[i][0] += left * sample;
      mix[i][1] += right * sample;
      squares += sample * sample;
    }
  }
  wopr_excerpts_push (self->excerpts, *mix, n_frames, squares / MAX (n_speakers, 1) / n_frames);
}

static void
report_progress (Reader *self, gdouble duration_s)
{
  guint64 done_s = self->frame / WOPR_FIT_RATE;
  gdouble end_s = fmin (duration_s, self->end_s);

  if (done_s < self->next_report_s)
    return;
  self->next_report_s = done_s + (self->is_terminal ? REPORT_S : LOGGED_REPORT_S);
  g_printerr ("%sReading: %u min", self->is_terminal ? "\r" : "", (guint) (done_s / 60));
  if (end_s >= (gdouble) done_s)
    g_printerr (" of %.0f (%.0f%%)", end_s / 60, 100 * (gdouble) done_s / end_s);
  g_printerr ("%s", self->is_terminal ? "" : "\n");
}

/* How many of the next `n_frames` come before a time. */
static gsize
frames_before (const Reader *self, gdouble time_s, gsize n_frames)
{
  return (gsize) CLAMP (round (time_s * WOPR_FIT_RATE) - (gdouble) self->frame, 0, n_frames);
}

/* What comes before the start is decoded too: not every format can seek, or seek exactly. */
static gboolean
on_frames (const gfloat *samples, gsize n_frames, const GstAudioInfo *info, gdouble duration_s,
    gpointer user_data)
{
  Reader *self = user_data;
  gsize end = frames_before (self, self->end_s, n_frames);

  for (gsize at = frames_before (self, self->start_s, n_frames); at < end; at += BLOCK)
    mix_block (self, samples + at * info->channels, MIN (end - at, BLOCK), info);
  self->frame += n_frames;
  report_progress (self, duration_s);
  return end == n_frames;
}

gboolean
wopr_read_recording (
    const gchar *path, gdouble start_s, gdouble length_s, WoprExcerpts *into, GError **error)
{
  Reader self = {start_s, start_s + length_s, into, 0, REPORT_S, isatty (STDERR_FILENO)};
  gboolean is_read = wopr_decode (path, WOPR_FIT_RATE, on_frames, &self, error);
  gdouble read_s = (gdouble) self.frame / WOPR_FIT_RATE;

  if (self.is_terminal && self.next_report_s > REPORT_S)
    g_printerr ("\r%40s\r", "");
  if (is_read && start_s > 0 && read_s <= start_s) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "it ends at %.2f s, before the --start of %g s", read_s, start_s);
    return FALSE;
  }
  return is_read;
}
