#include "cli/fit/track.h"

#include "cli/fit/numbers.h"

#define N_ANCHORS 3
#define N_STEPS 6
#define MIN_EVIDENCE 6.0

/* The speed may change over this long, or over a few turns of a slow cycle. */
#define SMOOTHING_S 0.35
#define SMOOTHING_TURNS 2.0

static WoprTrack *
steady_track (gdouble freq_hz, guint n_frames)
{
  WoprTrack *self = g_new (WoprTrack, 1);

  *self = (WoprTrack){n_frames, g_new0 (gdouble, n_frames)};
  for (guint i = 0; i < n_frames; i++)
    self->turns[i] = freq_hz * WOPR_FRAMES_HOP_S * i;
  return self;
}

void
wopr_track_free (WoprTrack *self)
{
  g_free (self->turns);
  g_free (self);
}

static gdouble
speed_hz (const WoprTrack *self, guint from, guint to)
{
  return (self->turns[to] - self->turns[from]) / ((to - from) * WOPR_FRAMES_HOP_S);
}

gdouble
wopr_track_mean_hz (const WoprTrack *self)
{
  return speed_hz (self, 0, self->n_frames - 1);
}

gdouble
wopr_track_turns_at (const WoprTrack *self, gdouble time_s)
{
  gdouble at = time_s / WOPR_FRAMES_HOP_S - 1;
  guint frame = (guint) CLAMP (at, 0, self->n_frames - 2);

  return self->turns[frame] + (at - frame) * (self->turns[frame + 1] - self->turns[frame]);
}

/* Writes the harmonic in each frame, with the cycle's position taken out of its phase. */
static WoprLock
demodulate (const WoprTrack *self, WoprHarmonic harmonic, double complex *values)
{
  double complex sum = 0;
  gdouble power = 0, n = 0;

  for (guint i = 0; i < self->n_frames; i++) {
    gdouble freq_hz = speed_hz (self, MAX (i, 1) - 1, MIN (i + 1, self->n_frames - 1));
    gdouble turns = harmonic.number * self->turns[i];
    gfloat radians = (gfloat) (WOPR_TAU * (turns - floor (turns)));

    values[i] = wopr_frames_read (harmonic.frames, i, harmonic.number * freq_hz) *
        (cosf (radians) - I * sinf (radians));
    sum += values[i];
    power += creal (values[i] * conj (values[i]));
    n += harmonic.frames->is_usable[i];
  }
  /* Frames overlap, so a quarter of them say nothing new. No harmonic is taken as exact. */
  return (WoprLock){
      sum / n, (1.0001 * power - creal (sum * conj (sum)) / n) / (0.75 * n * n) + 1e-30};
}

WoprLock
wopr_track_lock (const WoprTrack *self, WoprHarmonic harmonic)
{
  g_autofree double complex *values = g_new (double complex, self->n_frames);

  return demodulate (self, harmonic, values);
}

static gdouble
smoothing_s (const WoprTrack *self)
{
  return fmax (SMOOTHING_S, SMOOTHING_TURNS / fabs (wopr_track_mean_hz (self)));
}

gdouble
wopr_track_freedom (const WoprTrack *self)
{
  return self->n_frames * WOPR_FRAMES_HOP_S / smoothing_s (self);
}

/* The mean around one frame, under a triangle. */
static double complex
smooth (const WoprTrack *self, const double complex *values, guint frame)
{
  gint reach = (gint) fmin (smoothing_s (self) / WOPR_FRAMES_HOP_S, self->n_frames),
       at = (gint) frame;
  double complex sum = 0;
  gdouble weights = 0;

  for (gint i = MAX (at - reach, 0); i <= MIN (at + reach, (gint) self->n_frames - 1); i++) {
    sum += (reach + 1 - ABS (i - at)) * values[i];
    weights += reach + 1 - ABS (i - at);
  }
  return sum / weights;
}

/* The share of a harmonic's power that lies near its steady frequency. */
static gdouble
clarity (const WoprTrack *steady, WoprHarmonic harmonic)
{
  g_autofree double complex *values = g_new (double complex, steady->n_frames);
  gdouble near = 0, all = G_MINDOUBLE;

  demodulate (steady, harmonic, values);
  for (guint i = 0; i < steady->n_frames; i++) {
    near += wopr_square (cabs (smooth (steady, values, i)));
    all += creal (values[i] * conj (values[i]));
  }
  return near / all;
}

/* Bends a steady track to the unwrapped phase of one harmonic. */
static void
follow_anchor (WoprTrack *self, WoprHarmonic anchor)
{
  g_autofree double complex *values = g_new (double complex, self->n_frames);
  g_autofree gdouble *radians = g_new0 (gdouble, self->n_frames);
  gdouble latest = 0;

  demodulate (self, anchor, values);
  for (guint i = 0; i < self->n_frames; i++) {
    if (anchor.frames->is_usable[i])
      latest += remainder (carg (smooth (self, values, i)) - latest, WOPR_TAU);
    radians[i] = latest;
  }
  for (guint i = 0; i < self->n_frames; i++)
    self->turns[i] += radians[i] / (WOPR_TAU * anchor.number);
}

/* One step of Gauss and Newton on the phases of the harmonics that are locked. As the track gets
 * better, higher ones lock and sharpen it. Returns the log-likelihood of the track before it. */
static gdouble
improve (WoprTrack *self, const GArray *harmonics)
{
  g_autofree double complex *values = g_new (double complex, self->n_frames);
  g_autofree double complex *errors = g_new0 (double complex, self->n_frames);
  gdouble weights = G_MINDOUBLE, likelihood = 0;

  for (guint h = 0; h < harmonics->len; h++) {
    WoprHarmonic harmonic = g_array_index (harmonics, WoprHarmonic, h);
    WoprLock lock = demodulate (self, harmonic, values);
    gdouble evidence = wopr_lock_evidence (lock);

    likelihood += log1p (evidence / self->n_frames);
    if (evidence < MIN_EVIDENCE)
      continue;
    weights += wopr_square (harmonic.number) * evidence;
    for (guint i = 0; i < self->n_frames; i++)
      errors[i] += harmonic.number * cimag (values[i] * conj (lock.mean)) / lock.variance;
  }
  for (guint i = 0; i < self->n_frames; i++)
    self->turns[i] += creal (smooth (self, errors, i)) / (WOPR_TAU * weights);
  return likelihood;
}

static guint
take_clearest (gdouble *clarities, guint n)
{
  guint clearest = 0;

  for (guint i = 1; i < n; i++)
    if (clarities[i] > clarities[clearest])
      clearest = i;
  clarities[clearest] = -1;
  return clearest;
}

/* The clearest harmonic may be another source's tone, so several starts are tried. */
WoprTrack *
wopr_track_new (gdouble freq_hz, const GArray *harmonics)
{
  const WoprHarmonic *all = (const WoprHarmonic *) harmonics->data;
  guint n_frames = all->frames->n_frames;
  g_autofree gdouble *clarities = g_new0 (gdouble, harmonics->len);
  WoprTrack *best = steady_track (freq_hz, n_frames);
  gdouble most = 0;

  for (guint i = 0; i < harmonics->len; i++)
    clarities[i] = clarity (best, all[i]);
  for (guint start = 0; start <= MIN (N_ANCHORS, harmonics->len); start++) {
    WoprTrack *track = steady_track (freq_hz, n_frames);
    gdouble likelihood = 0;

    if (start > 0)
      follow_anchor (track, all[take_clearest (clarities, harmonics->len)]);
    for (guint step = 0; step < N_STEPS; step++)
      likelihood = improve (track, harmonics);
    wopr_track_free (likelihood > most ? best : track);
    if (likelihood > most) {
      best = track;
      most = likelihood;
    }
  }
  return best;
}
