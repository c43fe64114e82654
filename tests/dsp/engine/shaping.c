/* The duty, high-pass and tremolo of a tone or a stack, and the pan and width of a music layer. */
#include "tests/dsp/engine/render.h"

static Render *
render_voice (const gchar *kind, const gchar *keys, const gchar *script)
{
  g_autofree gchar *design = g_strdup_printf (PLAIN
      "cues: {a: {held: true, gain: 0.25, args: {v: 0}, steps: [{%s: {attack: 1ms, %s}}]}}",
      kind, keys);

  return render_new (design, script, 1);
}

static gdouble
amplitude (const Render *render, gdouble freq_hz, gdouble from_s, gdouble to_s)
{
  return 4 * signal_amplitude_at (signal_slice (render->left, from_s, to_s), freq_hz);
}

static gdouble
pulse_harmonic (guint k, gdouble duty)
{
  return fabs (4 / (G_PI * k) * sin (G_PI * k * duty));
}

static void
test_a_pulse_has_its_harmonics_and_no_alias (void)
{
  g_autoptr (Render) tone = render_voice ("tone", "wave: square, freq: 1700, duty: 0.2", "a");
  g_autoptr (Render) stack =
      render_voice ("stack", "wave: square, freq: 600, duty: 0.25, count: 2, spread: 200", "a");
  Signal cycle = signal_slice (tone->left, 0.1, 0.1 + 1.0 / 1700);

  for (guint k = 1; k <= 10; k++)
    assert_near (amplitude (tone, 1700 * k, 0.1, 1), pulse_harmonic (k, 0.2), 0.002);
  for (guint k = 15; k < 28; k++)
    g_assert_cmpfloat (amplitude (tone, RATE - 1700 * k, 0.1, 1), <, 1e-3);
  assert_near (4 * signal_at (cycle, 3), 1.6, 0.2);
  assert_near (4 * signal_at (cycle, 16), -0.4, 0.1);
  for (guint k = 1; k <= 5; k++)
    assert_near (amplitude (stack, 600 * k * exp2 (1.0 / 12), 0.1, 1),
        pulse_harmonic (k, 0.25) / G_SQRT2, 0.002);
}

static void
test_the_duty_glides_and_follows_an_argument (void)
{
  g_autoptr (Render) glide =
      render_voice ("tone", "wave: square, freq: 1000, duty: 0.1, duty_to: 0.5, glide: 0.8", "a");
  g_autoptr (Render) held =
      render_voice ("tone", "wave: square, freq: 1000, duty: 0.5 - v, vibrato: [5, 0.01]",
          "a; update,cue=a,at=0.4,v=0.25");

  assert_near (amplitude (glide, 1000, 0.19, 0.21), pulse_harmonic (1, 0.2), 0.01);
  assert_near (amplitude (glide, 1000, 0.39, 0.41), pulse_harmonic (1, 0.3), 0.01);
  assert_near (amplitude (glide, 2000, 0.85, 1), 0, 0.001);
  assert_near (amplitude (held, 2000, 0.1, 0.4), 0, 0.001);
  assert_near (amplitude (held, 2000, 0.8, 1), pulse_harmonic (2, 0.25), 0.002);
}

static gdouble
butterworth_highpass (gdouble freq_hz, gdouble corner_hz)
{
  return 1 / sqrt (1 + pow (tan (G_PI * corner_hz / RATE) / tan (G_PI * freq_hz / RATE), 4));
}

static void
test_the_highpass_is_butterworth_and_follows_an_argument (gconstpointer kind)
{
  const gchar *one = g_str_equal (kind, "stack") ? "count: 1, " : "";
  g_autofree gchar *alone = g_strconcat (one, "wave: sawtooth, freq: 200, highpass: 800 + v", NULL);
  g_autofree gchar *both = g_strconcat (alone, ", lowpass: 2000, q: 0.70711", NULL);
  g_autoptr (Render) high = render_voice (kind, alone, "a; update,cue=a,at=0.4,v=-600");
  g_autoptr (Render) band = render_voice (kind, both, "a");

  for (guint k = 1; k <= 12; k++) {
    gdouble own = 2 / (G_PI * k), passed = own * butterworth_highpass (200 * k, 800);

    assert_near (amplitude (high, 200 * k, 0.1, 0.4), passed, 0.001);
    assert_near (
        amplitude (high, 200 * k, 0.8, 1), own * butterworth_highpass (200 * k, 200), 0.001);
    assert_near (
        amplitude (band, 200 * k, 0.1, 1), passed * butterworth_highpass (2000, 200 * k), 0.001);
  }
}

static void
test_a_tremolo_has_its_sidebands (void)
{
  g_autoptr (Render) tone =
      render_voice ("tone", "freq: 1000, tremolo: [40, v]", "a; update,cue=a,at=0.3,v=0.6");
  g_autoptr (Render) stack =
      render_voice ("stack", "freq: 1000, count: 1, tremolo: [40Hz, 0.6]", "a");

  assert_near (amplitude (tone, 1040, 0.05, 0.3), 0, 0.001);
  assert_near (amplitude (tone, 1000, 0.7, 1), 0.7, 0.001);
  assert_near (amplitude (tone, 1040, 0.7, 1), 0.15, 0.001);
  assert_near (amplitude (stack, 960, 0.1, 1), 0.15, 0.001);
}

static Render *
render_layer (const gchar *source, const gchar *keys, const gchar *script)
{
  g_autofree gchar *design = g_strdup_printf (PLAIN
      "params: {v: 0}\nmusic: {layers: {a: {%s, gain: 0.1, smooth: 10ms, %s}}}",
      source, keys);

  return render_new (design, script, 2);
}

static gdouble
level_db (Signal signal, gdouble from_s, gdouble to_s)
{
  return to_db (signal_rms (signal_slice (signal, from_s, to_s)));
}

static gdouble
correlation (const Render *render)
{
  gdouble sum = 0;

  for (gsize i = 0; i < render->left.frames; i++)
    sum += signal_at (render->left, i) * signal_at (render->right, i);
  return sum / render->left.frames / signal_rms (render->left) / signal_rms (render->right);
}

static void
test_a_layer_pans_at_equal_power (void)
{
  g_autoptr (Render) render = render_layer ("drone: {notes: [A4]}", "pan: v", "set,at=1,v=1");

  assert_near (level_db (render->left, 0.5, 1), to_db (0.1 / G_SQRT2), 0.01);
  assert_near (level_db (render->right, 1.5, 2), to_db (0.1), 0.01);
  g_assert_cmpfloat (signal_peak (signal_slice (render->left, 1.5, 2)), <, 1e-6);
  /* No steeper than the sine itself. */
  for (gsize i = RATE / 2; i < render->right.frames; i++)
    g_assert_cmpfloat (fabs (signal_at (render->right, i) - signal_at (render->right, i - 1)), <,
        0.1 * G_SQRT2 * WOPR_TAU * 445 / RATE);
}

static void
test_width_parts_the_channels_at_the_same_level (gconstpointer source)
{
  g_autoptr (Render) plain = render_layer (source, "send: 0", "");
  g_autoptr (Render) mono = render_layer (source, "width: 0", "");
  g_autoptr (Render) half = render_layer (source, "width: 0.5", "");
  g_autoptr (Render) wide = render_layer (source, "width: 1", "");

  g_assert_cmpfloat (signal_max_difference (mono->left, mono->right), ==, 0);
  assert_near (correlation (half), 0.6, 0.03);
  assert_near (correlation (wide), 0, 0.03);
  assert_near (level_db (mono->left, 0.5, 2), level_db (plain->left, 0.5, 2), 0.3);
  assert_near (level_db (wide->right, 0.5, 2), level_db (plain->left, 0.5, 2), 0.3);
}

static void
test_width_narrows_a_hum (void)
{
  g_autoptr (Render) plain = render_layer ("hum: {width: 1}", "send: 0", "");
  g_autoptr (Render) whole = render_layer ("hum: {width: 1}", "width: 1", "");
  g_autoptr (Render) mono = render_layer ("hum: {width: 1}", "width: 0", "");

  g_assert_cmpfloat (signal_max_difference (plain->left, plain->right), >, 1e-3);
  g_assert_cmpfloat (signal_max_difference (plain->left, whole->left), <, 1e-7);
  g_assert_cmpfloat (signal_max_difference (mono->left, mono->right), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shaping/duty/harmonics", test_a_pulse_has_its_harmonics_and_no_alias);
  g_test_add_func ("/shaping/duty/moves", test_the_duty_glides_and_follows_an_argument);
  g_test_add_data_func (
      "/shaping/highpass/tone", "tone", test_the_highpass_is_butterworth_and_follows_an_argument);
  g_test_add_data_func (
      "/shaping/highpass/stack", "stack", test_the_highpass_is_butterworth_and_follows_an_argument);
  g_test_add_func ("/shaping/tremolo", test_a_tremolo_has_its_sidebands);
  g_test_add_func ("/shaping/layer/pan", test_a_layer_pans_at_equal_power);
  g_test_add_data_func ("/shaping/layer/width/band", "band: {freq: 3000}",
      test_width_parts_the_channels_at_the_same_level);
  g_test_add_data_func ("/shaping/layer/width/drone",
      "drone: {notes: [C3, E3, G3, B3], lowpass: 900}",
      test_width_parts_the_channels_at_the_same_level);
  g_test_add_func ("/shaping/layer/width/hum", test_width_narrows_a_hum);
  return g_test_run ();
}
