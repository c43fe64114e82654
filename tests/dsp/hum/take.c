#include "tests/dsp/hum/take.h"

#include <string.h>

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
note_burst (const gchar *kind, guint64 frame, gdouble duration_s, gpointer data)
{
  Take *take = data;
  Burst burst = {.frame = frame, .duration_s = duration_s};

  g_strlcpy (burst.kind, kind, sizeof burst.kind);
  g_array_append_val (take->bursts, burst);
}

Take *
take_new (Setup setup)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprHumProfile) profile = setup.profile == NULL
      ? wopr_hum_profile_builtin ()
      : wopr_hum_profile_load_text ("test", setup.profile, strlen (setup.profile), &error);
  Take *take = g_new0 (Take, 1);

  g_assert_no_error (error);
  take->settings = wopr_hum_settings_default ();
  apply_options (&take->settings, setup.options);
  take->rate = setup.rate != 0 ? setup.rate : 48000;
  take->channels = setup.channels != 0 ? setup.channels : 2;
  take->hum = wopr_hum_new (profile, &take->settings, setup.seed, take->rate, take->channels);
  take->samples = g_array_sized_new (FALSE, FALSE, sizeof (gfloat), take->rate);
  take->bursts = g_array_new (FALSE, FALSE, sizeof (Burst));
  wopr_hum_watch_bursts (take->hum, note_burst, take);
  return take;
}

void
take_free (Take *take)
{
  wopr_hum_free (take->hum);
  g_array_unref (take->samples);
  g_array_unref (take->bursts);
  g_free (take);
}

Take *
take_record (Setup setup, gdouble seconds)
{
  Take *take = take_new (setup);

  take_run (take, seconds);
  return take;
}

void
take_set (Take *take, const gchar *options)
{
  apply_options (&take->settings, options);
  wopr_hum_set (take->hum, &take->settings);
}

void
take_seek (Take *take, guint64 frame)
{
  wopr_hum_seek (take->hum, frame);
  take->position = frame;
  g_array_set_size (take->samples, 0);
  g_array_set_size (take->bursts, 0);
}

void
take_run_frames (Take *take, guint frames)
{
  guint n_samples = take->samples->len, n_bursts = take->bursts->len;

  g_array_set_size (take->samples, n_samples + frames * take->channels);
  wopr_hum_render (take->hum, &g_array_index (take->samples, gfloat, n_samples), frames);
  /* Whatever else a test is about, each burst is reported by the call that starts it. */
  for (guint i = n_bursts; i < take->bursts->len; i++)
    g_assert_cmpuint (g_array_index (take->bursts, Burst, i).frame - take->position, <, frames);
  take->position += frames;
}

void
take_run (Take *take, gdouble seconds)
{
  take_run_frames (take, wopr_seconds_to_frames (seconds, take->rate));
}

Signal
take_channel (const Take *take, guint channel)
{
  return (Signal){&g_array_index (take->samples, gfloat, channel),
      take->samples->len / take->channels, take->channels, take->rate};
}

void
take_subtract (Take *take, const Take *other)
{
  g_assert_cmpuint (take->samples->len, ==, other->samples->len);
  for (guint i = 0; i < take->samples->len; i++)
    g_array_index (take->samples, gfloat, i) -= g_array_index (other->samples, gfloat, i);
}

gdouble
take_difference (const Take *take, const Take *other, gsize offset)
{
  Signal all = {(const gfloat *) take->samples->data, take->samples->len, 1, take->rate};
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
