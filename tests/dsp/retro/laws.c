/* The synthesisers of sfxr and ZzFX, against formulas. CI's `retro` stage has the real tools. */
#include "dsp/cue/bank/renderer.h"
#include "dsp/cue/bank/sample.h"
#include "dsp/cue/retro/zzfx.h"
#include "tests/support/designs.h"
#include "tests/support/measure.h"

#define RATE 44100

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WoprSample, wopr_sample_clear)

static WoprSample
render_step (const gchar *step)
{
  static const gint never = FALSE;
  g_autofree gchar *text = g_strdup_printf ("cues: {a: {steps: [{%s}]}}", step);
  g_autoptr (WoprDesign) design = load_design (text);
  g_autoptr (WoprBankRenderer) renderer = wopr_bank_renderer_new (design, 1, 48000);
  WoprSample sample;

  g_assert_true (wopr_bank_renderer_render (renderer, design->bank.sounds, 0, &never, &sample));
  return sample;
}

/* Each has a period of 398 ticks, and 25,000 frames of sustain. */
#define JSFXR(keys) render_step ("sfxr: {p_base_freq: 0.5, p_env_sustain: 0.5, " keys "}")
#define SFXR_QT(keys) \
  render_step ("sfxr: {properties: {baseFrequency: 0.5, sustainTime: 0.5, " keys "}}")
#define SFXR_HZ (8.0 * RATE / 398)
#define ZZFX(list) render_step ("zzfx: '[" list "]'")

static Signal
between (const WoprSample *sample, gdouble from_s, gdouble to_s)
{
  return signal_slice ((Signal){sample->samples[0], sample->frames, 1, sample->rate}, from_s, to_s);
}

static gdouble
hz_at (const WoprSample *sample, gdouble time_s)
{
  return signal_crossing_hz (between (sample, time_s - 0.01, time_s + 0.01));
}

static gdouble
peak_at (const WoprSample *sample, gdouble time_s)
{
  return signal_peak (between (sample, time_s - 0.0007, time_s + 0.0007));
}

static gdouble
harmonic (const WoprSample *sample, gdouble freq_hz)
{
  return signal_amplitude_at (between (sample, 0.1, 0.5), freq_hz);
}

static void
test_each_sfxr_tool_has_its_own_level (void)
{
  g_auto (WoprSample) js = JSFXR ("wave_type: 2, sound_vol: 0.3");
  g_auto (WoprSample) qt = SFXR_QT ("waveForm: Sine, volume: 0.3");
  g_auto (WoprSample) loud = JSFXR ("wave_type: 2, sound_vol: 1");

  assert_near (hz_at (&js, 0.2), SFXR_HZ, 0.1);
  assert_near (harmonic (&js, SFXR_HZ), 2 * (exp (0.3) - 1), 0.002);
  assert_near (harmonic (&qt, SFXR_HZ), 0.8 * 0.3 * 32000 / 32768, 0.001);
  g_assert_cmpfloat (signal_peak (between (&loud, 0, 0.5)), ==, 1);
}

static void
test_the_sfxr_envelope_has_three_stages (void)
{
  g_auto (WoprSample) sample =
      JSFXR ("wave_type: 2, p_env_attack: 0.25, p_env_punch: 0.25, p_env_decay: 0.5");
  gdouble full = 2 * (exp (0.25) - 1);

  g_assert_cmpuint (sample.frames, ==, 6250 + 25001 + 25001);
  assert_near (peak_at (&sample, 3125.0 / RATE) / full, 0.5, 0.01);
  assert_near (peak_at (&sample, (6250 + 12500.0) / RATE) / full, 1.25, 0.01);
  assert_near (peak_at (&sample, (31250 + 18750.0) / RATE) / full, 0.25, 0.01);
}

static void
test_an_sfxr_stage_of_no_length_is_a_silent_frame (void)
{
  g_auto (WoprSample) sample = SFXR_QT ("decayTime: 0");

  g_assert_cmpuint (sample.frames, ==, 25002);
  g_assert_cmpfloat (sample.samples[0][25001], ==, 0);
}

static void
test_an_sfxr_slide_ends_at_the_lowest_frequency (void)
{
  g_auto (WoprSample) sample = JSFXR ("wave_type: 2, p_freq_ramp: -0.2, p_freq_limit: 0.25");
  gdouble per_frame = log (1 + 0.008 * 0.01);

  assert_near (hz_at (&sample, 0.2), SFXR_HZ * exp (-per_frame * 0.2 * RATE), 4);
  assert_near (sample.frames, log (0.251 / 0.0635) / per_frame, 1);
}

/* The arpeggio comes after 5,032 frames, and the repeat after 11,282. */
static void
test_only_sfxr_qt_repeats_the_first_note_of_an_arpeggio (void)
{
  g_auto (WoprSample) js =
      JSFXR ("wave_type: 2, p_arp_mod: 0.5, p_arp_speed: 0.5, p_repeat_speed: 0.25");
  g_auto (WoprSample) qt =
      SFXR_QT ("waveForm: Sine, changeAmount: 0.5, changeSpeed: 0.5, repeatSpeed: 0.25");
  gdouble second_hz = SFXR_HZ / (1 - 0.25 * 0.9);

  assert_near (hz_at (&js, 0.05), SFXR_HZ, 1);
  assert_near (hz_at (&js, 0.2), second_hz, 3);
  assert_near (hz_at (&js, 0.3), second_hz, 3);
  assert_near (hz_at (&qt, 0.2), second_hz, 3);
  assert_near (hz_at (&qt, 0.3), SFXR_HZ, 1);
}

static void
test_only_jsfxr_shapes_its_sawtooth_by_the_duty (void)
{
  g_auto (WoprSample) triangle = JSFXR ("wave_type: 1, p_duty: 0");
  g_auto (WoprSample) js = JSFXR ("wave_type: 1, p_duty: 1");
  g_auto (WoprSample) qt = SFXR_QT ("waveForm: Sawtooth, squareDuty: 0");

  assert_near (harmonic (&triangle, 2 * SFXR_HZ), 0, 0.001);
  assert_near (harmonic (&js, 2 * SFXR_HZ) / harmonic (&js, SFXR_HZ), 0.5, 0.01);
  assert_near (harmonic (&qt, 2 * SFXR_HZ) / harmonic (&qt, SFXR_HZ), 0.5, 0.01);
}

/* 199 ticks are half a period. */
static void
test_the_sfxr_flanger_cancels_odd_harmonics (void)
{
  g_auto (WoprSample) plain = JSFXR ("wave_type: 1, p_duty: 1");
  g_auto (WoprSample) flanged = JSFXR ("wave_type: 1, p_duty: 1, p_pha_offset: 0.442");

  assert_near (harmonic (&flanged, SFXR_HZ), 0, 0.001);
  assert_near (harmonic (&flanged, 2 * SFXR_HZ), harmonic (&plain, 2 * SFXR_HZ), 0.001);
}

static void
test_the_sfxr_filters_follow_their_sliders (void)
{
  g_auto (WoprSample) plain = JSFXR ("wave_type: 2, sound_vol: 0.1");
  g_auto (WoprSample) low =
      JSFXR ("wave_type: 2, sound_vol: 0.1, p_lpf_freq: 0.125, p_lpf_resonance: 1");
  g_auto (WoprSample) high = JSFXR ("wave_type: 2, sound_vol: 0.1, p_hpf_freq: 0.5");
  gdouble angle = 2 * G_PI / 398, stiffness = 0.1 / 512, damping = 5.0 / 21 * (0.01 + stiffness);
  gdouble full = harmonic (&plain, SFXR_HZ);

  assert_near (harmonic (&low, SFXR_HZ) / full,
      stiffness / hypot (stiffness - angle * angle, damping * angle), 0.05);
  assert_near (
      harmonic (&high, SFXR_HZ) / full, 0.975 * angle / hypot (sqrt (0.975) * angle, 0.025), 0.001);
}

static void
test_jsfxr_averages_down_to_its_sample_rate (void)
{
  g_auto (WoprSample) full = JSFXR ("wave_type: 3");
  g_auto (WoprSample) half = JSFXR ("wave_type: 3, sample_rate: 22050");

  g_assert_cmpuint (half.rate, ==, 22050);
  g_assert_cmpuint (half.frames, ==, full.frames / 2);
  g_assert_cmpfloat (signal_rms (between (&half, 0, 0.5)), >, 0.2);
  for (guint i = 0; i < half.frames; i++)
    assert_near (
        half.samples[0][i], (full.samples[0][2 * i] + full.samples[0][2 * i + 1]) / 2, 1e-6);
}

static void
test_zzfx_has_defaults_for_its_holes (void)
{
  g_auto (WoprSample) sample = ZZFX ("");

  g_assert_cmpuint (sample.frames, ==, 9 + 4410);
  for (guint i = 9; i < sample.frames; i++)
    assert_near (
        sample.samples[0][i], 0.3 * sin (2 * G_PI * 220 * i / RATE) * (4419 - i) / 4410, 1e-6);
}

static void
test_the_zzfx_envelope_has_four_stages (void)
{
  g_auto (WoprSample) sample = ZZFX ("2,,1000,.1,.3,.4,,,,,,,,,,,,.5,.2");

  assert_near (sample.frames, RATE, 1);
  assert_near (peak_at (&sample, 0.05), 0.3, 0.01);
  assert_near (peak_at (&sample, 0.2), 0.45, 0.01);
  assert_near (peak_at (&sample, 0.5), 0.3, 0.01);
  assert_near (peak_at (&sample, 0.8), 0.15, 0.01);
}

static void
test_zzfx_slides_jumps_and_repeats (void)
{
  g_auto (WoprSample) sliding = ZZFX (",,500,,1,,,,2,4");
  g_auto (WoprSample) jumping = ZZFX (",,500,,1,,,,,,200,.1,.3");

  assert_near (hz_at (&sliding, 0.5), 500 + 500 * (2 * 0.5 + 4 * 0.5 * 0.5 / 2), 1);
  assert_near (hz_at (&jumping, 0.05), 500, 1);
  assert_near (hz_at (&jumping, 0.35), 700, 1);
  assert_near (hz_at (&jumping, 0.45), 900, 1);
}

static void
test_zzfx_shapes_have_their_harmonics (void)
{
  g_auto (WoprSample) triangle = ZZFX (",,200,,1,,1");
  g_auto (WoprSample) sawtooth = ZZFX (",,200,,1,,2");
  g_auto (WoprSample) squared = ZZFX (",,200,,1,,0,0");
  g_auto (WoprSample) pulse = ZZFX (",,200,,1,,5,.5");

  assert_near (harmonic (&triangle, 600), 0.3 * 8 / (9 * G_PI * G_PI), 0.001);
  assert_near (harmonic (&sawtooth, 400), 0.3 / G_PI, 0.001);
  assert_near (harmonic (&squared, 600), 0.3 * 4 / (3 * G_PI), 0.001);
  assert_near (harmonic (&pulse, 400), 0.3 * 2 / G_PI, 0.001);
}

static void
test_the_zzfx_delay_feeds_back_at_half_level (void)
{
  g_auto (WoprSample) sample = ZZFX (",,1000,,1,,,,,,,,,,,,.1");

  assert_near (peak_at (&sample, 0.05), 0.3 * 0.5, 0.002);
  assert_near (peak_at (&sample, 0.15), 0.3 * 0.75, 0.002);
  assert_near (peak_at (&sample, 0.25), 0.3 * 0.875, 0.002);
}

static void
test_the_zzfx_filter_peaks_at_twice_its_number (void)
{
  g_auto (WoprSample) at_cutoff = ZZFX (",,1000,,1,,,,,,,,,,,,,,,,-500");
  g_auto (WoprSample) under_high = ZZFX (",,100,,1,,,,,,,,,,,,,,,,500");

  assert_near (harmonic (&at_cutoff, 1000), 0.3 * 2, 0.002);
  assert_near (harmonic (&under_high, 100), 0.3 / 100, 0.0002);
}

static void
test_the_zzfx_bit_crush_holds_frames (void)
{
  g_auto (WoprSample) sample = ZZFX (",,100,,1,,,,,,,,,,,.5");

  for (guint i = 49; i < 1000; i++)
    assert_near (
        sample.samples[0][i], 0.3 * sin (2 * G_PI * 100 * (i - (i + 1) % 50) / RATE), 1e-6);
}

static void
test_zzfx_noise_is_the_sine_of_a_fifth_power (void)
{
  guint n_exact = 0;

  for (guint frame = 0; frame < 1500; frame++)
    assert_near (wopr_zzfx_noise (frame), sin (pow (frame, 5)), 1e-12);
  /* From here on the power is rounded, and V8 does not always take the nearest double. */
  for (guint frame = 2000; frame < 12000; frame++)
    n_exact += fabs (wopr_zzfx_noise (frame) - sin (pow (frame, 5))) < 1e-12;
  assert_near (n_exact, 9100, 300);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sfxr/level", test_each_sfxr_tool_has_its_own_level);
  g_test_add_func ("/sfxr/envelope", test_the_sfxr_envelope_has_three_stages);
  g_test_add_func ("/sfxr/empty-stage", test_an_sfxr_stage_of_no_length_is_a_silent_frame);
  g_test_add_func ("/sfxr/slide", test_an_sfxr_slide_ends_at_the_lowest_frequency);
  g_test_add_func ("/sfxr/arpeggio", test_only_sfxr_qt_repeats_the_first_note_of_an_arpeggio);
  g_test_add_func ("/sfxr/sawtooth", test_only_jsfxr_shapes_its_sawtooth_by_the_duty);
  g_test_add_func ("/sfxr/flanger", test_the_sfxr_flanger_cancels_odd_harmonics);
  g_test_add_func ("/sfxr/filters", test_the_sfxr_filters_follow_their_sliders);
  g_test_add_func ("/sfxr/rate", test_jsfxr_averages_down_to_its_sample_rate);
  g_test_add_func ("/zzfx/defaults", test_zzfx_has_defaults_for_its_holes);
  g_test_add_func ("/zzfx/envelope", test_the_zzfx_envelope_has_four_stages);
  g_test_add_func ("/zzfx/pitch", test_zzfx_slides_jumps_and_repeats);
  g_test_add_func ("/zzfx/shapes", test_zzfx_shapes_have_their_harmonics);
  g_test_add_func ("/zzfx/delay", test_the_zzfx_delay_feeds_back_at_half_level);
  g_test_add_func ("/zzfx/filter", test_the_zzfx_filter_peaks_at_twice_its_number);
  g_test_add_func ("/zzfx/bit-crush", test_the_zzfx_bit_crush_holds_frames);
  g_test_add_func ("/zzfx/noise", test_zzfx_noise_is_the_sine_of_a_fifth_power);
  return g_test_run ();
}
