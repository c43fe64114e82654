/* Whole samples, from a design's text. */
#include "dsp/core/units.h"
#include "dsp/cue/bank/impulse.h"
#include "dsp/cue/bank/renderer.h"
#include "dsp/cue/bank/sample.h"
#include "dsp/cue/bank/size.h"
#include "tests/support/designs.h"
#include "tests/support/measure.h"

#include <complex.h>

#define RATE 48000
#define SEED 5

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WoprSample, wopr_sample_clear)

static const gint never = FALSE;

static WoprSample
render_in (WoprBankRenderer *renderer, const WoprDesign *design, const gchar *name, guint variant)
{
  const WoprBankSound *sound = &design->bank.sounds[wopr_design_find_sound (design, name)];
  WoprSample sample;

  g_assert_true (wopr_bank_renderer_render (renderer, sound, variant, &never, &sample));
  return sample;
}

static WoprSample
render (const gchar *text, const gchar *name, guint variant, guint64 seed, guint rate)
{
  g_autoptr (WoprDesign) design = load_design (text);
  g_autoptr (WoprBankRenderer) renderer = wopr_bank_renderer_new (design, seed, rate);

  return render_in (renderer, design, name, variant);
}

static Signal
channel_of (const WoprSample *sample, guint channel)
{
  return (Signal){sample->samples[channel], sample->frames, 1, sample->rate};
}

static gboolean
are_same_bytes (const WoprSample *a, const WoprSample *b)
{
  gsize bytes = a->frames * sizeof (gfloat);

  return a->frames == b->frames && memcmp (a->samples[0], b->samples[0], bytes) == 0 &&
      (a->samples[1] == NULL || memcmp (a->samples[1], b->samples[1], bytes) == 0);
}

/* Of the analogue low-pass, at the frequency that the bilinear transform maps `freq_hz` to. */
static double complex
lowpass_at (gdouble freq_hz, gdouble corner_hz)
{
  double complex s = I * tan (G_PI * freq_hz / RATE) / tan (G_PI * corner_hz / RATE);

  return 1 / (s * s + s / 1.06 + 1);
}

static double complex
highpass_at (gdouble freq_hz, gdouble corner_hz)
{
  return conj (lowpass_at (corner_hz, freq_hz));
}

static void
test_dry_path_is_filtered (void)
{
  static const gdouble freqs_hz[] = {20, 35, 8000, 15000};
  g_auto (WoprSample) sample =
      render ("bank: {sounds: {s: {duration: 1.5, drive: 0.01, steps: [{each: "
              "[1000, 20, 35, 8000, 15000], tone: {freq: it, hold: 2}}]}}}",
          "s", 0, SEED, RATE);
  Signal steady = signal_slice (channel_of (&sample, 0), 0.2, 1.4);
  gdouble unity = signal_amplitude_at (steady, 1000) / cabs (lowpass_at (1000, 8000));

  g_assert_null (sample.samples[1]);
  g_assert_cmpuint (sample.frames, ==, 1.5 * RATE);
  for (guint i = 0; i < G_N_ELEMENTS (freqs_hz); i++) {
    gdouble hz = freqs_hz[i];

    assert_near (to_db (signal_amplitude_at (steady, hz) / unity),
        to_db (cabs (highpass_at (hz, 35) * lowpass_at (hz, 8000))), 0.05);
  }
}

static void
test_drive_adds_the_harmonics_of_tanh (void)
{
  g_auto (WoprSample) sample = render (
      "bank: {sounds: {s: {duration: 0.5, steps: [{tone: {freq: 400, hold: 1, gain: 0.9}}]}}}", "s",
      0, SEED, RATE);
  Signal steady = signal_slice (channel_of (&sample, 0), 0.1, 0.4);
  gdouble first = 0, third = 0;

  for (guint i = 0; i < 100; i++) {
    gdouble angle = WOPR_TAU * i / 100, bent = tanh (1.4 * 0.9 * sin (angle));

    first += bent * sin (angle);
    third += bent * sin (3 * angle);
  }
  assert_near (to_db (signal_amplitude_at (steady, 1200) / signal_amplitude_at (steady, 400)),
      to_db (third / first), 0.2);
  assert_near (signal_peak (channel_of (&sample, 0)), 1, 1e-6);
}

static double complex
room_at (const WoprDesign *design, guint channel, gdouble freq_hz)
{
  gsize frames;
  g_autofree gfloat *impulse =
      wopr_impulse_new (design->bank.sounds[0].reverb, channel, SEED, RATE, &frames, &never);
  double complex sum = 0;

  for (gsize i = 0; i < frames; i++)
    sum += impulse[i] * cexp (-I * WOPR_TAU * freq_hz * i / RATE);
  return sum;
}

/* Steady tones add up as phasors, which holds the two paths to the same frame too. */
static void
test_wet_path_gets_the_clean_signal_and_the_sends (void)
{
  static const struct {
    gdouble freq_hz, send;
  } tones[] = {{431, 0}, {1500, 2}, {6000, 0.5}};
  g_autoptr (WoprDesign) design = load_design (
      "bank: {sounds: {s: {duration: 0.9, channels: 2, reverb: room, wet: 3, drive: 4, steps: ["
      "{tone: {freq: 431, hold: 1, gain: 0.001}}, {tone: {freq: 1500, hold: 1, gain: 0.001, "
      "send: 2}}, {tone: {freq: 6000, hold: 1, gain: 0.001, send: 0.5}}]}}}");
  g_autoptr (WoprBankRenderer) renderer = wopr_bank_renderer_new (design, SEED, RATE);
  g_auto (WoprSample) sample = render_in (renderer, design, "s", 0);
  gdouble scale = 0;

  for (guint i = 0; i < 2 * G_N_ELEMENTS (tones); i++) {
    gdouble hz = tones[i / 2].freq_hz;
    double complex dry = 4 / tanh (4) * lowpass_at (hz, 8000) * highpass_at (hz, 35);
    double complex wet =
        3 * (1 + tones[i / 2].send) * room_at (design, i % 2, hz) * lowpass_at (hz, 5000);
    gdouble measured =
        signal_amplitude_at (signal_slice (channel_of (&sample, i % 2), 0.5, 0.85), hz);

    if (i == 0)
      scale = measured / cabs (dry + wet);
    assert_near (measured / scale / cabs (dry + wet), 1, 0.002);
  }
}

static void
test_stereo_voices_are_panned (void)
{
  g_auto (WoprSample) sample =
      render ("bank: {sounds: {s: {duration: 0.2, channels: 2, drive: 0.01, "
              "steps: [{tone: {freq: 500, pan: 0.5}}]}}}",
          "s", 0, SEED, RATE);

  assert_near (signal_peak (channel_of (&sample, 1)), 1, 1e-6);
  assert_near (signal_peak (channel_of (&sample, 0)), tan (G_PI / 8), 1e-3);
}

static void
test_sample_is_the_same_sound_at_every_rate (void)
{
  static const gchar text[] = "bank: {sounds: {s: {duration: 0.6, reverb: room, wet: 2, steps: "
                              "[{tone: {freq: 420, to: 300, decay: 0.02}}]}}}";
  static const guint rates[] = {8000, 44100, 192000};
  g_auto (WoprSample) native = render (text, "s", 0, SEED, RATE);

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++) {
    g_auto (WoprSample) sample = render (text, "s", 0, SEED, rates[i]);

    g_assert_cmpuint (sample.rate, ==, rates[i]);
    assert_near ((gdouble) sample.frames / rates[i], (gdouble) native.frames / RATE, 0.01);
    /* The voice is over by then, so this is the reverb. */
    assert_near (signal_rms (signal_slice (channel_of (&sample, 0), 0.13, 0.2)) /
            signal_rms (signal_slice (channel_of (&native, 0), 0.13, 0.2)),
        1, 0.03);
  }
}

#define RANDOM_SOUND \
  "{duration: 0.2, channels: 2, reverb: room, steps: [{repeat: 11, at: 'rand(0, 0.1)', " \
  "noise: {freq: 'rand(300, 3000)', pan: 'rand(-1, 1)'}}, {stack: {freq: 90, wave: sawtooth}}]}"

static void
test_samples_do_not_depend_on_the_order_of_rendering (void)
{
  g_autoptr (WoprDesign) design =
      load_design ("bank: {sounds: {a: " RANDOM_SOUND ", b: " RANDOM_SOUND "}}");
  g_autoptr (WoprBankRenderer) renderer = wopr_bank_renderer_new (design, SEED, RATE);
  g_auto (WoprSample) a0 = render_in (renderer, design, "a", 0);
  g_auto (WoprSample) b0 = render_in (renderer, design, "b", 0);
  g_auto (WoprSample) b1 = render_in (renderer, design, "b", 1);
  g_auto (WoprSample) a0_again = render_in (renderer, design, "a", 0);
  g_auto (WoprSample) b1_alone =
      render ("bank: {sounds: {b: " RANDOM_SOUND "}}", "b", 1, SEED, RATE);
  g_auto (WoprSample) reseeded = render ("bank: {sounds: {b: " RANDOM_SOUND "}}", "b", 1, 6, RATE);

  g_assert_true (are_same_bytes (&a0, &a0_again));
  g_assert_true (are_same_bytes (&b1, &b1_alone));
  g_assert_false (are_same_bytes (&a0, &b0));
  g_assert_false (are_same_bytes (&b0, &b1));
  g_assert_false (are_same_bytes (&b1, &reseeded));
}

static void
test_recipe_reads_its_variant (void)
{
  for (guint variant = 0; variant < 2; variant++) {
    g_auto (WoprSample) sample =
        render ("bank: {sounds: {s: {duration: 0.3, steps: [{tone: {freq: 500 + 90 * variant}}]}}}",
            "s", variant, SEED, RATE);

    assert_near (signal_strongest_hz (channel_of (&sample, 0), 400, 700), 500 + 90 * variant, 1);
  }
}

static void
test_silent_recipes_give_samples_of_no_frames (void)
{
  static const gchar text[] =
      "bank: {sounds: {"
      "none: {duration: 0.1, reverb: hall, steps: [{if: variant > 5, tone: {freq: 100}}]},"
      "mute: {duration: 0.1, channels: 2, steps: [{tone: {freq: 100, gain: 0}}]},"
      "late: {duration: 0.1, reverb: room, steps: [{at: 5, tone: {freq: 100}}]},"
      "huge: {duration: 0.1, steps: [{repeat: 2000 + variant, tone: {freq: 100}}]}}}";
  static const gchar *const names[] = {"none", "mute", "late", "huge"};

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_auto (WoprSample) sample = render (text, names[i], 0, SEED, RATE);

    g_assert_cmpuint (sample.frames, ==, 0);
  }
}

/* FFT rounding spreads over a whole chunk, and scaling to peak 1 would make a roar of it. */
static void
test_voice_just_past_the_end_is_not_heard (void)
{
  g_auto (WoprSample) sample = render ("bank: {sounds: {s: {duration: 0.1, reverb: room, steps: "
                                       "[{at: 0.1001, tone: {freq: 3000}}]}}}",
      "s", 0, SEED, RATE);

  g_assert_cmpuint (sample.frames, ==, 0);
}

static void
test_extreme_settings_give_finite_samples (void)
{
  static const gchar *const texts[] = {
      "bank: {reverbs: {r: {length: 0.01, modes: [1, 100000]}}, chain: {highpass: 1, lowpass: "
      "100000, reverb_lowpass: 100000}, trim: {floor: 0, fade: 60}, sounds: {s: {duration: 0.001, "
      "reverb: r, drive: 100, wet: 100, steps: [{noise: {freq: 900, gain: 1000, send: 1000}}]}}}",
      "bank: {chain: {highpass: 100000, lowpass: 1, reverb_lowpass: 20}, trim: {fade: 0}, sounds: "
      "{s: {duration: 0.05, reverb: room, drive: 0.01, steps: [{noise: {freq: 900}}]}}}",
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (texts); i++) {
    g_auto (WoprSample) sample = render (texts[i / 2], "s", 0, SEED, i % 2 == 0 ? 8000 : 384000);

    g_assert_cmpuint (sample.frames, >, 0);
    for (guint frame = 0; frame < sample.frames; frame++)
      g_assert_cmpfloat (fabsf (sample.samples[0][frame]), <=, 1);
  }
}

static void
test_sample_says_what_went_wrong_in_its_recipe (void)
{
  static const gchar text[] =
      "bank: {sounds: {\n"
      "  fine: {duration: 0.1, steps: [tone: {freq: 440}]},\n"
      "  infinite: {duration: 0.1, steps: [tone: {freq: 1 / variant}]},\n"
      "  endless: {duration: 0.1, steps: [{repeat: 60000 + variant, tone: {freq: 9}}]}}}";
  g_auto (WoprSample) fine = render (text, "fine", 0, SEED, RATE);
  g_auto (WoprSample) infinite = render (text, "infinite", 0, SEED, RATE);
  g_auto (WoprSample) endless = render (text, "endless", 0, SEED, RATE);

  g_assert_null (fine.warning.text);
  g_assert_nonnull (strstr (infinite.warning.text, "not finite"));
  g_assert_cmpuint (infinite.warning.line, ==, 3);
  g_assert_nonnull (strstr (endless.warning.text, "voices"));
}

static void
test_budget_pays_for_memory_and_work (void)
{
  static const struct {
    const gchar *sound, *refusal;
  } cases[] = {
      {"duration: 2, variants: 4, steps: [{repeat: 30, stack: {freq: 99}}]", NULL},
      {"duration: 60, variants: 4, channels: 2, steps: [tone: {freq: 99}]", "64 MiB"},
      {"duration: 2, steps: [{repeat: 300, stack: {freq: 99, count: 64}}]", "second of work"},
      {"duration: 2, steps: [{repeat: 300, stack: {freq: 99, count: 64, decay: 0.001}}]", NULL},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree gchar *text = g_strdup_printf ("bank: {sounds: {s: {%s}}}", cases[i].sound);
    g_autoptr (WoprDesign) design = load_design (text);
    g_autoptr (GError) error = NULL;

    g_assert_true (wopr_bank_spend (design, SEED, RATE, NULL, NULL));
    g_assert_cmpint (wopr_bank_spend (design, SEED, RATE, &(WoprBudget){0}, &error), ==,
        cases[i].refusal == NULL);
    if (cases[i].refusal != NULL)
      g_assert_nonnull (strstr (error->message, cases[i].refusal));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bank/samples/dry-path-is-filtered", test_dry_path_is_filtered);
  g_test_add_func (
      "/bank/samples/drive-adds-the-harmonics-of-tanh", test_drive_adds_the_harmonics_of_tanh);
  g_test_add_func ("/bank/samples/wet-path-gets-the-clean-signal-and-the-sends",
      test_wet_path_gets_the_clean_signal_and_the_sends);
  g_test_add_func ("/bank/samples/stereo-voices-are-panned", test_stereo_voices_are_panned);
  g_test_add_func ("/bank/samples/sample-is-the-same-sound-at-every-rate",
      test_sample_is_the_same_sound_at_every_rate);
  g_test_add_func ("/bank/samples/samples-do-not-depend-on-the-order-of-rendering",
      test_samples_do_not_depend_on_the_order_of_rendering);
  g_test_add_func ("/bank/samples/recipe-reads-its-variant", test_recipe_reads_its_variant);
  g_test_add_func ("/bank/samples/silent-recipes-give-samples-of-no-frames",
      test_silent_recipes_give_samples_of_no_frames);
  g_test_add_func ("/bank/samples/voice-just-past-the-end-is-not-heard",
      test_voice_just_past_the_end_is_not_heard);
  g_test_add_func ("/bank/samples/extreme-settings-give-finite-samples",
      test_extreme_settings_give_finite_samples);
  g_test_add_func ("/bank/samples/sample-says-what-went-wrong-in-its-recipe",
      test_sample_says_what_went_wrong_in_its_recipe);
  g_test_add_func (
      "/bank/samples/budget-pays-for-memory-and-work", test_budget_pays_for_memory_and_work);
  return g_test_run ();
}
