#include "dsp/cue/mix/reverb.h"

#include <gst/fft/gstfftf32.h>

#include "dsp/core/biquad.h"
#include "dsp/core/denormals.h"
#include "dsp/core/random.h"
#include "dsp/kernels/simd.h"
#include "tests/support/measure.h"

#define RATE 48000
#define BLOCK WOPR_BLOCK_MAX_FRAMES
#define WET ((WoprRamp){1, 1})

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprReverb, wopr_reverb_free)

/* A field left at 0 has its usual value. */
typedef struct {
  gdouble decay_s, damping_hz, length_s;
  guint rate, n_planes, block_frames, key;
  guint32 silent_mask;
  guint32 struck_mask; /* the planes that get an impulse */
} Room;

/* The return alone. */
typedef struct {
  Room room;
  gsize frames;
  gfloat samples[];
} Response;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Response, g_free)

static Room
with_defaults (Room room)
{
  room.damping_hz = room.damping_hz > 0 ? room.damping_hz : WOPR_REVERB_DEFAULT_DAMPING_HZ;
  room.length_s = room.length_s > 0 ? room.length_s : 0.9 * room.decay_s;
  room.rate = room.rate > 0 ? room.rate : RATE;
  room.n_planes = room.n_planes > 0 ? room.n_planes : WOPR_STEREO;
  room.block_frames = room.block_frames > 0 ? room.block_frames : BLOCK;
  room.struck_mask = room.struck_mask > 0 ? room.struck_mask : 1;
  return room;
}

static Response *
respond (Room asked)
{
  Room room = with_defaults (asked);
  g_autoptr (WoprReverb) reverb =
      wopr_reverb_new (room.decay_s, room.damping_hz, room.rate, room.key);
  gsize frames = wopr_seconds_to_frames (room.length_s, room.rate);
  Response *response = g_malloc (sizeof *response + frames * room.n_planes * sizeof (gfloat));

  *response = (Response){room, frames};
  for (gsize at = 0; at < frames; at += room.block_frames) {
    guint count = MIN (room.block_frames, frames - at);
    WoprBlock block;

    wopr_block_clear (&block, room.n_planes);
    for (guint plane = 0; plane < room.n_planes && at == 0; plane++)
      block.planes[plane][0] = (room.struck_mask >> plane) & 1;
    wopr_reverb_render (reverb, &block, room.n_planes, room.silent_mask, count, WET);
    for (guint plane = 0; plane < room.n_planes; plane++)
      memcpy (
          response->samples + plane * frames + at, block.planes[plane], count * sizeof (gfloat));
  }
  for (guint plane = 0; plane < room.n_planes; plane++)
    response->samples[plane * frames] -= (room.struck_mask >> plane) & 1;
  return response;
}

static Signal
plane_of (const Response *response, guint plane)
{
  return (Signal){
      response->samples + plane * response->frames, response->frames, 1, response->room.rate};
}

/* Three band-passes, which leave about a third of an octave at a `q` of 2. */
static void
keep_band (Response *response, gdouble freq_hz, gdouble q)
{
  WoprBiquad filter = wopr_biquad_design (WOPR_FILTER_BANDPASS, freq_hz, q, response->room.rate);

  for (guint pass = 0; pass < 3; pass++) {
    WoprBiquadState state = {0};

    for (gsize i = 0; i < response->frames * response->room.n_planes; i++)
      response->samples[i] = wopr_biquad_step (&filter, &state, response->samples[i]);
  }
}

static gdouble
energy_of (Signal signal)
{
  return pow (signal_rms (signal), 2) * signal.frames;
}

/* T30: twice the time in which the energy still to come falls from -5 to -35 dB. */
static gdouble
measure_decay_s (Signal signal)
{
  gdouble total = energy_of (signal), to_come = 0;
  gsize frames = 0;

  for (gsize frame = signal.frames; frame-- > 0;) {
    to_come += signal_at (signal, frame) * signal_at (signal, frame);
    frames += to_come > total * 3.162e-4 && to_come < total * 0.3162;
  }
  return 2.0 * frames / signal.rate;
}

/* The mean gain of all planes together, from one transform of the whole response. */
static gdouble
measure_gain_db (const Response *response, gdouble low_hz, gdouble high_hz)
{
  guint length = 1U << g_bit_storage (response->frames);
  guint first = low_hz * length / response->room.rate, end = high_hz * length / response->room.rate;
  GstFFTF32 *fft = gst_fft_f32_new (length, FALSE);
  g_autofree gfloat *padded = g_new0 (gfloat, length);
  g_autofree GstFFTF32Complex *bins = g_new (GstFFTF32Complex, length / 2 + 1);
  gdouble energy = 0;

  for (guint plane = 0; plane < response->room.n_planes; plane++) {
    memcpy (padded, plane_of (response, plane).samples, response->frames * sizeof *padded);
    gst_fft_f32_fft (fft, padded, bins);
    for (guint bin = first; bin < end; bin++)
      energy += bins[bin].r * bins[bin].r + bins[bin].i * bins[bin].i;
  }
  gst_fft_f32_free (fft);
  return 10 * log10 (energy / (end - first));
}

static void
test_decay_is_within_a_tenth_at_every_rate (void)
{
  static const guint rates[] = {8000, 22050, 48000, 384000};
  static const gdouble decays_s[] = {0.3, 1, 2.5, 10};

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++) {
    for (guint d = 0; d < G_N_ELEMENTS (decays_s); d++) {
      g_autoptr (Response) response =
          respond ((Room){decays_s[d], .rate = rates[r], .n_planes = 1, .key = 4 * r + d});

      assert_near (measure_decay_s (plane_of (response, 0)) / decays_s[d], 1, 0.1);
      keep_band (response, 1000, 0.4);
      assert_near (measure_decay_s (plane_of (response, 0)) / decays_s[d], 1, 0.1);
    }
  }
}

static void
test_damping_shortens_the_treble (void)
{
  static const gdouble freqs_hz[] = {500, 2000, 4000}, shares[] = {1, 0.8, 0.5};

  for (guint rate = 48000; rate <= 192000; rate *= 4) {
    for (guint i = 0; i < G_N_ELEMENTS (freqs_hz); i++) {
      g_autoptr (Response) response = respond ((Room){2.5, 2000, .rate = rate, .n_planes = 1});

      keep_band (response, freqs_hz[i], 2);
      assert_near (measure_decay_s (plane_of (response, 0)) / 2.5, shares[i], 0.12);
    }
  }
}

static void
test_the_return_has_the_energy_of_the_input (void)
{
  static const Room rooms[] = {{.decay_s = 0.3}, {.decay_s = 2.5}, {10, .rate = 16000},
      {1, .rate = 8000}, {0.5, .rate = 384000}, {1, .n_planes = 1}, {1, .struck_mask = 3},
      {1, .n_planes = 6, .silent_mask = 1 << 3, .struck_mask = 1 << 5},
      {1, .n_planes = 16, .struck_mask = 0xffff}};

  for (guint i = 0; i < G_N_ELEMENTS (rooms); i++) {
    g_autoptr (Response) response = respond (rooms[i]);

    assert_near (measure_gain_db (response, 100, 2000),
        10 * log10 (__builtin_popcount (response->room.struck_mask)), 1);
  }
}

static void
test_the_return_is_flat_below_the_damping (void)
{
  g_autoptr (Response) response = respond ((Room){.decay_s = 2.5});

  for (guint low_hz = 100; low_hz < 3000; low_hz += low_hz / 2)
    assert_near (measure_gain_db (response, low_hz, 1.5 * low_hz), 0, 1.5);
  assert_near (measure_gain_db (response, 5700, 6300), -4, 1);
}

/* Abel and Huang's measure: the share of samples beyond one standard deviation, which is 1 for
 * Gaussian noise and near 0 for separate echoes. */
static gdouble
measure_echo_density (Signal signal)
{
  gdouble rms = signal_rms (signal);
  guint beyond = 0;

  for (gsize frame = 0; frame < signal.frames; frame++)
    beyond += fabs (signal_at (signal, frame)) > rms;
  return beyond / erfc (1 / G_SQRT2) / signal.frames;
}

static void
test_the_tail_is_dense_and_even_from_its_start (void)
{
  static const gdouble decays_s[] = {0.5, 2.5, 10};

  for (guint d = 0; d < G_N_ELEMENTS (decays_s); d++) {
    g_autoptr (Response) response = respond ((Room){decays_s[d], 20000, 0.5, .key = d});
    gdouble first_db = 0;

    for (guint ms = 50; ms < 450; ms += 40) {
      Signal slice = signal_slice (plane_of (response, 1), ms / 1e3, ms / 1e3 + 0.04);
      gdouble level_db = to_db (signal_rms (slice)) + 60 * ms / 1e3 / decays_s[d];

      first_db = ms == 50 ? level_db : first_db;
      g_assert_cmpfloat (measure_echo_density (slice), >, 0.6);
      assert_near (level_db, first_db, 3);
    }
  }
}

/* A mode that outlasts or outweighs the others is a peak in the spectrum of the late tail. The
 * highest of as many bins of noise is 9 to 12 dB over their mean. */
static void
test_no_mode_rings_out_of_the_tail (void)
{
  static const gdouble decays_s[] = {0.5, 2.5, 10};

  for (guint i = 0; i < 4 * G_N_ELEMENTS (decays_s); i++) {
    gdouble decay_s = decays_s[i / 4], peak = 0;
    g_autoptr (Response) response =
        respond ((Room){decay_s, 20000, 0.7 * decay_s + 0.6, 8000, 1, .key = i});
    g_autoptr (Spectrum) late = spectrum_new (
        signal_slice (plane_of (response, 0), 0.7 * decay_s, 0.7 * decay_s + 0.52), 4096);

    for (guint bin = 0; bin < late->n_bins; bin++)
      peak = MAX (peak, late->power[bin]);
    g_assert_cmpfloat (
        10 * log10 (peak * late->n_bins / spectrum_band_power (late, 0, 4000)), <, 13);
  }
}

static gdouble
measure_correlation (Signal a, Signal b)
{
  gdouble sum = 0;

  for (gsize frame = 0; frame < a.frames; frame++)
    sum += signal_at (a, frame) * signal_at (b, frame);
  return sum / sqrt (energy_of (a) * energy_of (b));
}

static void
test_planes_are_unlike_and_equally_loud (void)
{
  g_autoptr (Response) response = respond ((Room){1, .length_s = 0.4, .n_planes = 16});

  for (guint a = 1; a < 16; a++) {
    assert_near (
        to_db (signal_rms (plane_of (response, a)) / signal_rms (plane_of (response, 0))), 0, 1);
    for (guint b = 0; b < a; b++)
      assert_near (measure_correlation (plane_of (response, a), plane_of (response, b)), 0, 0.15);
  }
}

static void
test_a_masked_plane_is_neither_read_nor_written (void)
{
  Room room = {0.3, .n_planes = 6, .silent_mask = 1 << 3};
  g_autoptr (Response) front = respond (room);
  g_autoptr (Response) masked = NULL;

  room.struck_mask = room.silent_mask;
  masked = respond (room);
  for (guint plane = 0; plane < 6; plane++) {
    g_assert_cmpint (signal_peak (plane_of (front, plane)) > 0, ==, plane != 3);
    g_assert_cmpfloat (signal_peak (plane_of (masked, plane)), ==, 0);
  }
}

/* Returns the peak of the first plane's return. */
static gdouble
render_noise (WoprReverb *reverb, guint n_planes, gfloat level, gfloat wet)
{
  WoprBlock block, dry;

  for (guint i = 0; i < WOPR_MAX_CHANNELS * BLOCK; i++)
    block.planes[i / BLOCK][i % BLOCK] = level * (2 * wopr_hash_uniform (1, i) - 1);
  dry = block;
  wopr_reverb_render (reverb, &block, n_planes, 0, BLOCK, (WoprRamp){wet, wet});
  return signal_max_difference (
      (Signal){block.planes[0], BLOCK, 1, RATE}, (Signal){dry.planes[0], BLOCK, 1, RATE});
}

/* With fewer planes at the end than at the start, as after new caps. */
static void
test_a_tail_ends_in_silence_with_no_step (void)
{
  g_autoptr (WoprReverb) reverb = wopr_reverb_new (0.5, 6000, RATE, 0);
  gdouble last_peak = 1;
  guint frames = 0;

  for (guint i = 0; i < 100; i++)
    render_noise (reverb, 6, 1, 1);
  for (; wopr_reverb_is_ringing (reverb) && frames < 2 * RATE; frames += BLOCK)
    last_peak = render_noise (reverb, 2, 0, 1);
  assert_near (frames / (0.5 * RATE), 2.5, 0.2);
  g_assert_cmpfloat (to_db (last_peak), <, -130);
  g_assert_cmpfloat (render_noise (reverb, 2, 0, 1), ==, 0);
}

static void
test_wet_scales_what_goes_in (void)
{
  g_autoptr (WoprReverb) full = wopr_reverb_new (1, 6000, RATE, 0);
  g_autoptr (WoprReverb) half = wopr_reverb_new (1, 6000, RATE, 0);

  g_assert_cmpfloat (render_noise (half, 2, 1, 0), ==, 0);
  g_assert_false (wopr_reverb_is_ringing (half));
  for (guint i = 0; i < 50; i++) {
    render_noise (full, 2, 1, 1);
    render_noise (half, 2, 1, 0.5F);
  }
  assert_near (render_noise (half, 2, 1, 0) / render_noise (full, 2, 0, 1), 0.5, 1e-3);
}

/* Long enough for every delay to cross the end of the ring. */
static void
test_kernels_and_block_lengths_agree (void)
{
  static const guint lengths[] = {64, 1, 13, 32, 59};
  g_autoptr (Response) expected = NULL;

  for (WoprSimd simd = WOPR_SIMD_C; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); simd++) {
    for (guint i = 0; i < G_N_ELEMENTS (lengths); i++) {
      g_autoptr (Response) response =
          respond ((Room){2, 2000, 3, 8000, 11, lengths[i], .struck_mask = 0x501});

      if (expected == NULL) {
        expected = g_steal_pointer (&response);
        continue;
      }
      for (guint plane = 0; plane < 11; plane++)
        assert_near (signal_max_difference (plane_of (response, plane), plane_of (expected, plane)),
            0, 3e-8);
    }
  }
}

static void
test_the_ends_of_the_ranges_die_away (void)
{
  for (guint corner = 0; corner < 8; corner++) {
    gdouble decay_s = corner & 1 ? WOPR_REVERB_MAX_DECAY_S : WOPR_REVERB_MIN_DECAY_S;
    gdouble damping_hz = corner & 2 ? WOPR_REVERB_MAX_DAMPING_HZ : WOPR_REVERB_MIN_DAMPING_HZ;
    g_autoptr (Response) response = respond ((Room){
        decay_s, damping_hz, 0.12 * decay_s + 0.1, corner & 4 ? 384000 : 8000, .n_planes = 1});
    Signal all = plane_of (response, 0);
    gdouble half_s = response->room.length_s / 2;

    g_assert_cmpfloat (energy_of (all), <, 1.2);
    g_assert_cmpfloat (signal_rms (signal_slice (all, half_s, 2 * half_s)), <,
        0.75 * signal_rms (signal_slice (all, 0, half_s)));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  wopr_denormals_flush ();
  g_test_add_func (
      "/reverb/decay-is-within-a-tenth-at-every-rate", test_decay_is_within_a_tenth_at_every_rate);
  g_test_add_func ("/reverb/damping-shortens-the-treble", test_damping_shortens_the_treble);
  g_test_add_func ("/reverb/the-return-has-the-energy-of-the-input",
      test_the_return_has_the_energy_of_the_input);
  g_test_add_func (
      "/reverb/the-return-is-flat-below-the-damping", test_the_return_is_flat_below_the_damping);
  g_test_add_func ("/reverb/the-tail-is-dense-and-even-from-its-start",
      test_the_tail_is_dense_and_even_from_its_start);
  g_test_add_func ("/reverb/no-mode-rings-out-of-the-tail", test_no_mode_rings_out_of_the_tail);
  g_test_add_func (
      "/reverb/planes-are-unlike-and-equally-loud", test_planes_are_unlike_and_equally_loud);
  g_test_add_func ("/reverb/a-masked-plane-is-neither-read-nor-written",
      test_a_masked_plane_is_neither_read_nor_written);
  g_test_add_func (
      "/reverb/a-tail-ends-in-silence-with-no-step", test_a_tail_ends_in_silence_with_no_step);
  g_test_add_func ("/reverb/wet-scales-what-goes-in", test_wet_scales_what_goes_in);
  g_test_add_func ("/reverb/kernels-and-block-lengths-agree", test_kernels_and_block_lengths_agree);
  g_test_add_func ("/reverb/the-ends-of-the-ranges-die-away", test_the_ends_of_the_ranges_die_away);
  return g_test_run ();
}
