#include "tests/dsp/hum/recording.h"

#include <string.h>

#include "dsp/core/biquad.h"

static void
apply_options (WoprHumSettings *settings, const gchar *options)
{
  g_auto (GStrv) words = g_strsplit_set (options != NULL ? options : "", " =", -1);

  for (gchar **word = words; *word != NULL; word += 2) {
    const WoprOption *option = wopr_hum_options;

    while (strcmp (option->name, word[0]) != 0)
      g_assert_true (++option < wopr_hum_options + WOPR_HUM_N_OPTIONS);
    *wopr_option_value (option, settings) = g_ascii_strtod (word[1], NULL);
  }
}

static void
note_burst (const WoprHumBurstNotification *started, gpointer data)
{
  Recording *recording = data;
  Burst burst = {.frame = started->frame, .duration_s = started->duration_s};

  g_strlcpy (burst.kind, started->kind, sizeof burst.kind);
  g_array_append_val (recording->bursts, burst);
}

Recording *
recording_new (Setup setup)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprHumProfile) profile = setup.profile == NULL
      ? wopr_hum_profile_machine (WOPR_HUM_MACHINE_WOPR)
      : wopr_hum_profile_load_text ("test", setup.profile, strlen (setup.profile), &error);
  Recording *recording = g_new0 (Recording, 1);

  g_assert_no_error (error);
  recording->settings = wopr_hum_settings_unset ();
  recording->settings = wopr_hum_profile_resolve (profile, &recording->settings);
  apply_options (&recording->settings, setup.options);
  recording->rate = setup.rate != 0 ? setup.rate : 48000;
  recording->channels = setup.channels != 0 ? setup.channels : 2;
  if (setup.layout != NULL)
    recording->channels = setup.layout->n_channels;

  WoprLayout layout = setup.layout != NULL ? *setup.layout : wopr_layout_ring (recording->channels);

  recording->hum =
      wopr_hum_new (profile, &recording->settings, setup.seed, recording->rate, &layout);
  recording->samples = g_array_sized_new (FALSE, FALSE, sizeof (gfloat), recording->rate);
  recording->bursts = g_array_new (FALSE, FALSE, sizeof (Burst));
  wopr_hum_watch_bursts (recording->hum, note_burst, recording);
  return recording;
}

void
recording_free (Recording *recording)
{
  wopr_hum_free (recording->hum);
  g_array_unref (recording->samples);
  g_array_unref (recording->bursts);
  g_free (recording);
}

Recording *
record (Setup setup, gdouble seconds)
{
  Recording *recording = recording_new (setup);

  recording_run (recording, seconds);
  return recording;
}

void
recording_set (Recording *recording, const gchar *options)
{
  apply_options (&recording->settings, options);
  wopr_hum_set (recording->hum, &recording->settings);
}

void
recording_seek (Recording *recording, guint64 frame)
{
  wopr_hum_seek (recording->hum, frame);
  recording->position = frame;
  g_array_set_size (recording->samples, 0);
  g_array_set_size (recording->bursts, 0);
}

void
recording_run_frames (Recording *recording, guint frames)
{
  guint n_samples = recording->samples->len, n_bursts = recording->bursts->len;

  g_array_set_size (recording->samples, n_samples + frames * recording->channels);
  wopr_hum_render (recording->hum, &g_array_index (recording->samples, gfloat, n_samples), frames);
  /* Whatever else a test is about, each burst is reported by the call that starts it. */
  for (guint i = n_bursts; i < recording->bursts->len; i++)
    g_assert_cmpuint (
        g_array_index (recording->bursts, Burst, i).frame - recording->position, <, frames);
  recording->position += frames;
}

void
recording_run (Recording *recording, gdouble seconds)
{
  recording_run_frames (recording, wopr_seconds_to_frames (seconds, recording->rate));
}

Signal
recording_channel (const Recording *recording, guint channel)
{
  return (Signal){&g_array_index (recording->samples, gfloat, channel),
      recording->samples->len / recording->channels, recording->channels, recording->rate};
}

void
recording_subtract (Recording *recording, const Recording *other)
{
  g_assert_cmpuint (recording->samples->len, ==, other->samples->len);
  for (guint i = 0; i < recording->samples->len; i++)
    g_array_index (recording->samples, gfloat, i) -= g_array_index (other->samples, gfloat, i);
}

gdouble
recording_difference (const Recording *recording, const Recording *other, gsize offset)
{
  Signal all = {
      (const gfloat *) recording->samples->data, recording->samples->len, 1, recording->rate};
  Signal slice = all;

  g_assert_cmpuint (offset * other->channels + all.frames, <=, other->samples->len);
  slice.samples = &g_array_index (other->samples, gfloat, offset * other->channels);
  return signal_max_difference (all, slice);
}

Signal
signal_thinned (Signal signal, guint step)
{
  g_assert_cmpuint (signal.rate % step, ==, 0);
  return (Signal){signal.samples, signal.frames / step, signal.stride * step, signal.rate / step};
}

gdouble
signal_correlation (Signal a, Signal b)
{
  gdouble sum = 0;

  for (gsize i = 0; i < a.frames; i++)
    sum += signal_at (a, i) * signal_at (b, i);
  return sum / (gdouble) a.frames / (signal_rms (a) * signal_rms (b));
}

gdouble
signal_band_db (Signal signal, guint window_frames, gdouble low_hz, gdouble high_hz)
{
  g_autoptr (Spectrum) spectrum = spectrum_new (signal, window_frames);

  return to_db (sqrt (spectrum_band_power (spectrum, low_hz, high_hz)));
}

gdouble
signal_click_db (Signal signal, gdouble cutoff_hz)
{
  WoprBiquad filter =
      wopr_biquad_design (WOPR_FILTER_HIGHPASS, cutoff_hz, 1 / G_SQRT2, signal.rate);
  WoprBiquadState states[4] = {0};
  gdouble peak = 0;

  for (gsize i = 0; i < signal.frames; i++) {
    gdouble sample = signal_at (signal, i);

    for (guint pass = 0; pass < G_N_ELEMENTS (states); pass++)
      sample = wopr_biquad_step (&filter, &states[pass], sample);
    if (i > signal.rate / 10)
      peak = MAX (peak, fabs (sample));
  }
  return to_db (peak / signal_peak (signal));
}
