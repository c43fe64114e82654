#include "tests/dsp/voice/rig.h"

#include "dsp/core/denormals.h"

#define CAPACITY 256

static guint
block_frames_at (guint rate)
{
  return rate == 44100 ? 63 : CLAMP (rate / 800, 32, WOPR_BLOCK_MAX_FRAMES);
}

Rig *
rig_new (guint rate)
{
  Rig *rig = g_new0 (Rig, 1);

  rig->rate = rate;
  rig->block_frames = block_frames_at (rate);
  rig->pool = wopr_voice_pool_new (CAPACITY, rate, rig->block_frames);
  rig->recording = g_array_new (FALSE, FALSE, 3 * sizeof (gfloat));
  return rig;
}

void
rig_free (Rig *rig)
{
  wopr_voice_pool_free (rig->pool);
  g_array_unref (rig->recording);
  g_free (rig);
}

WoprVoiceGroupSetup
plain_setup (void)
{
  return (WoprVoiceGroupSetup){.speed = 1, .gains = {1, {1, 1}}, .noise_key = 1983};
}

void
rig_start (Rig *rig, WoprVoiceGroupSetup setup, const WoprVoiceSpec *voices, guint n_voices)
{
  rig->group = wopr_voice_pool_start (rig->pool, &setup, voices, n_voices);
  g_assert_nonnull (rig->group);
}

void
rig_set_rate (Rig *rig, guint rate)
{
  rig->rate = rate;
  rig->block_frames = block_frames_at (rate);
  wopr_voice_pool_set_rate (rig->pool, rate, rig->block_frames);
}

void
rig_render_block (Rig *rig)
{
  WoprFloatMode mode = wopr_denormals_flush ();
  WoprBlock block = {0};

  wopr_voice_pool_render (rig->pool, &block, WOPR_ALL_BUSES);
  wopr_denormals_restore (mode);
  for (guint i = 0; i < rig->block_frames; i++)
    g_array_append_vals (
        rig->recording, ((gfloat[]){block.planes[0][i], block.planes[1][i], block.send[i]}), 1);
}

gdouble
rig_time_s (const Rig *rig)
{
  return (gdouble) rig->recording->len / rig->rate;
}

void
rig_render_to (Rig *rig, gdouble time_s)
{
  while (rig_time_s (rig) < time_s)
    rig_render_block (rig);
}

void
rig_render_to_end (Rig *rig)
{
  while (wopr_voice_pool_count (rig->pool) > 0) {
    g_assert_cmpfloat (rig_time_s (rig), <, 20);
    rig_render_block (rig);
  }
}

Rig *
play_with (WoprVoiceGroupSetup setup, WoprVoiceSpec voice, guint rate)
{
  Rig *rig = rig_new (rate);

  rig_start (rig, setup, &voice, 1);
  if (voice.held)
    rig_render_to (rig, 1);
  else
    rig_render_to_end (rig);
  return rig;
}

Rig *
play (WoprVoiceSpec voice, guint rate)
{
  return play_with (plain_setup (), voice, rate);
}

static Signal
channel_of (const Rig *rig, guint channel)
{
  return (Signal){
      &g_array_index (rig->recording, gfloat, channel), rig->recording->len, 3, rig->rate};
}

Signal
left_of (const Rig *rig)
{
  return channel_of (rig, 0);
}

Signal
right_of (const Rig *rig)
{
  return channel_of (rig, 1);
}

Signal
send_of (const Rig *rig)
{
  return channel_of (rig, 2);
}

gdouble
worst_error (Signal signal, Law *law, const WoprVoiceSpec *voice)
{
  g_autofree gfloat *expected = g_new (gfloat, signal.frames);

  for (gsize i = 0; i < signal.frames; i++)
    expected[i] = law (voice, (gdouble) i / signal.rate);
  return signal_max_difference (signal, (Signal){expected, signal.frames, 1, signal.rate});
}

gdouble
roughness (Signal signal)
{
  g_autofree gfloat *differences = g_new (gfloat, signal.frames);

  for (gsize i = 0; i + 4 < signal.frames; i++)
    differences[i] = signal_at (signal, i) - 4 * signal_at (signal, i + 1) +
        6 * signal_at (signal, i + 2) - 4 * signal_at (signal, i + 3) + signal_at (signal, i + 4);
  return signal_peak ((Signal){differences, signal.frames - 4, 1, signal.rate});
}

WoprVoiceSpec
layer_voice (const WoprWave *wave, gdouble freq_hz, gdouble to_hz, gdouble duration_s)
{
  return (WoprVoiceSpec){WOPR_VOICE_LAYER, .gain = 0.5, .wave = wave, .freq_hz = freq_hz,
      .to_hz = to_hz, .attack_s = 0.004, .layer = {duration_s, 2.5}};
}

WoprVoiceSpec
tone_voice (WoprWaveShape shape, gdouble freq_hz)
{
  return (WoprVoiceSpec){WOPR_VOICE_TONE, .gain = 1, .wave = wopr_wave_standard (shape),
      .freq_hz = freq_hz, .to_hz = freq_hz, .glide_s = 0.1, .attack_s = 0.005, .decay_s = 0.1,
      .q = 1.08};
}

WoprVoiceSpec
noise_voice (WoprFilterKind filter, gdouble freq_hz, gdouble q)
{
  return (WoprVoiceSpec){WOPR_VOICE_NOISE, .gain = 1, .freq_hz = freq_hz, .to_hz = freq_hz,
      .glide_s = 0.1, .attack_s = 0.003, .decay_s = 0.05, .q = q, .noise = {filter}};
}

WoprVoiceSpec
fm_voice (gdouble freq_hz, gdouble ratio, gdouble index)
{
  return (WoprVoiceSpec){WOPR_VOICE_FM, .gain = 1, .freq_hz = freq_hz, .to_hz = freq_hz,
      .glide_s = 0.1, .attack_s = 0.002, .decay_s = 0.1, .q = 1.08,
      .fm = {.ratio = ratio, .index = index, .index_decay_s = 0.05}};
}

WoprVoiceSpec
stack_voice (WoprWaveShape shape, gdouble freq_hz, guint count, gdouble spread_cents)
{
  return (WoprVoiceSpec){WOPR_VOICE_STACK, .gain = 1, .wave = wopr_wave_standard (shape),
      .freq_hz = freq_hz, .to_hz = freq_hz, .glide_s = 0.2, .attack_s = 0.01, .decay_s = 0.2,
      .q = 1.11, .stack = {.count = count, .spread_cents = spread_cents, .sweep_s = 0.2}};
}

WoprVoiceSpec
sample_voice (const WoprSample *sample, gdouble speed)
{
  return (WoprVoiceSpec){
      WOPR_VOICE_BANK, .gain = 1, .q = 1, .bank = {.sample = sample, .speed = speed}};
}

WoprVoiceSpec
held (WoprVoiceSpec voice)
{
  voice.held = TRUE;
  return voice;
}

WoprSample *
sine_sample_new (guint rate, gdouble duration_s, gdouble left_hz, gdouble right_hz)
{
  guint frames = wopr_seconds_to_frames (duration_s, rate), n_channels = right_hz > 0 ? 2 : 1;
  guint stride = frames + 2 * WOPR_SAMPLE_MARGIN_FRAMES;
  WoprSample *sample = g_malloc0 (sizeof *sample + n_channels * stride * sizeof (gfloat));

  sample->frames = frames;
  sample->rate = rate;
  sample->max_step = 1.2F;
  for (guint channel = 0; channel < n_channels; channel++) {
    gfloat *samples = (gfloat *) (sample + 1) + channel * stride + WOPR_SAMPLE_MARGIN_FRAMES;

    for (guint i = 0; i < frames; i++)
      samples[i] = sin (WOPR_TAU * (channel == 0 ? left_hz : right_hz) * i / rate);
    sample->samples[channel] = samples;
  }
  return sample;
}
