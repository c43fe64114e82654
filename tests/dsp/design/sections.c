/* Each key of the file reaches its own field, and each one left out has its default. */
#include "tests/dsp/design/load.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

extern const unsigned char every_key_design[];
#define EVERY_KEY ((const gchar *) every_key_design)

#define LIST(...) ((const gdouble[]){__VA_ARGS__})
#define assert_numbers(values, expected) \
  G_STMT_START \
  { \
    G_STATIC_ASSERT (sizeof (values) == sizeof (expected)); \
    for (guint at_ = 0; at_ < G_N_ELEMENTS (values); at_++) \
      assert_near ((values)[at_], (expected)[at_], 1e-9); \
  } \
  G_STMT_END

#define MIX(m) \
  LIST ((m).master, (m).sfx, (m).music, (m).space, (m).voices, (m).gap_s, (m).near, (m).far, \
      (m).pan_width, (m).pan_max, (m).root_hz, (m).tempo_bpm)
#define CHAIN(c) \
  LIST ((c).enabled, (c).highpass_hz, (c).highpass_q, (c).lowpass_hz, (c).lowpass_q, \
      (c).threshold_db, (c).knee_db, (c).ratio, (c).attack_s, (c).release_s, (c).makeup_db)
#define SPACE(s) \
  LIST ((s).n_taps, (s).taps[0].delay_s, (s).taps[0].pan, (s).taps[1].delay_s, (s).taps[1].pan, \
      (s).lowpass_hz, (s).feedback)
#define BANK(b) \
  LIST ((b).highpass_hz, (b).lowpass_hz, (b).reverb_lowpass_hz, (b).trim_floor, (b).trim_fade_s)
#define SOUND(s) LIST ((s).duration_s, (s).variants, (s).channels, (s).drive, (s).wet, (s).lazy)
#define VOICE(v) \
  (v).freq_hz, (v).to_hz, (v).glide_s, (v).attack_s, (v).hold_s, (v).decay_s, (v).lowpass_hz, \
      (v).gain, (v).send
#define LAYER(v) LIST (VOICE (v), (v).layer.duration_s, (v).layer.curve)
#define TONE(v) \
  LIST (VOICE (v), (v).q, (v).tone.detune_cents, (v).tone.vibrato_rate_hz, \
      (v).tone.vibrato_depth_hz)
#define NOISE(v) LIST (VOICE (v), (v).q, (v).noise.filter)
#define FM(v) \
  LIST (VOICE (v), (v).fm.ratio, (v).fm.index, (v).fm.index_to, (v).fm.index_decay_s, \
      (v).tremolo_rate_hz, (v).tremolo_depth)
#define STACK(v) \
  LIST (VOICE (v), (v).q, (v).stack.count, (v).stack.spread_cents, (v).stack.lowpass_to_hz, \
      (v).stack.sweep_s, (v).stack.in_phase)

static void
test_an_empty_design_has_the_defaults (void)
{
  g_autoptr (WoprDesign) design = load_design ("{cues: , mix: ~, chain: true}");

  assert_numbers (
      MIX (design->mix), LIST (0.9, 0.8, 0.7, 0.6, 14, 0.03, 50, 230, 140, 0.7, 293.66, 120));
  assert_numbers (
      CHAIN (design->chain), LIST (1, 80, 1.07, 9000, 1.06, -10, 6, 10, 0.003, 0.25, 0));
  assert_numbers (SPACE (design->space), LIST (3, 0.193, -0.6, 0.311, 0.6, 2200, 0.48));
  assert_numbers (BANK (design->bank), LIST (35, 8000, 5000, 0.005, 0.03));
  assert_numbers (LIST (design->space.taps[2].delay_s, design->music.tick_s, design->n_cues),
      LIST (0.467, 0.1, 0));
}

static void
test_the_mix_takes_its_keys (void)
{
  g_autoptr (WoprDesign) design = load_design (EVERY_KEY);
  g_autoptr (WoprDesign) bare = load_design ("{chain: FALSE, space: off}");

  assert_numbers (MIX (design->mix), LIST (0.5, 0.6, 0.4, 0.3, 20, 0.1, 10, 99, 70, 0.9, 220, 90));
  assert_numbers (CHAIN (design->chain), LIST (1, 30, 0.7, 12000, 0.8, -6, 3, 4, 0.001, 0.1, 2));
  assert_numbers (SPACE (design->space), LIST (2, 0.1, -1, 0.25, 0.5, 3000, 0.2));
  assert_numbers (LIST (bare->chain.enabled, bare->space.n_taps), LIST (0, 0));
}

static void
test_voices_have_their_defaults (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "cues: {a: {steps: [layer: {freq: 9, duration: 2}, tone: {freq: 9}, noise: {freq: 9},"
      "  fm: {freq: 9}, stack: {freq: 9, lowpass: 70}, layer: {wave: Noise, duration: 1}]}}");

  g_assert_true (fixture_play (fixture, "a"));

  const WoprVoiceSpec *v = fixture->plan.voices;

  assert_numbers (LAYER (v[0]), LIST (9, 9, 2, 0.004, 0, 0, 0, 0.5, 0, 2, 2.5));
  assert_numbers (TONE (v[1]), LIST (9, 9, 0.1, 0.005, 0, 0.1, 0, 1, 0, 1.08, 0, 0, 0));
  assert_numbers (NOISE (v[2]), LIST (9, 9, 0.1, 0.003, 0, 0.05, 0, 1, 0, 1, WOPR_FILTER_BANDPASS));
  assert_numbers (FM (v[3]), LIST (9, 9, 0.1, 0.002, 0, 0.1, 0, 1, 0, 1, 1, 0, 0.05, 0, 0));
  assert_numbers (STACK (v[4]), LIST (9, 9, 0.2, 0.01, 0, 0.2, 70, 1, 0, 1.11, 3, 10, 70, 0.2, 0));
  g_assert_true (v[1].wave == wopr_wave_standard (WOPR_WAVE_SINE));
  g_assert_null (v[5].wave);

  WoprCueValues c = fixture->values;

  assert_numbers (LIST (c.gain, c.pitch, c.spread, c.smooth_s), LIST (0.3, 1, 0.04, 0.03));
  g_assert_true (isnan (c.gap_s) && isnan (c.x) && isnan (c.y) && isnan (c.pan) && isnan (c.far) &&
      isnan (c.duck_to) && isnan (c.lowpass_max_hz));
}

static void
test_voices_take_their_keys (void)
{
  g_autoptr (Fixture) fixture = fixture_new (EVERY_KEY);

  g_assert_true (fixture_play (fixture, "voices"));
  g_assert_cmpuint (fixture->plan.n_voices, ==, 6);

  const WoprVoiceSpec *v = fixture->plan.voices;

  for (guint kind = 0; kind <= WOPR_VOICE_BANK; kind++)
    g_assert_cmpuint (v[kind].kind, ==, kind);
  assert_numbers (LAYER (v[0]), LIST (100, 200, 0.3, 0.01, 0, 0, 900, 0.4, 0.1, 0.3, 2));
  assert_numbers (TONE (v[1]), LIST (101, 201, 0.3, 0.02, 0.03, 0.04, 901, -0.5, 0.2, 2, -7, 5, 6));
  assert_numbers (
      NOISE (v[2]), LIST (102, 202, 0.4, 0.03, 0.04, 0.06, 0, 0.6, 0.3, 3, WOPR_FILTER_HIGHPASS));
  assert_numbers (
      FM (v[3]), LIST (103, 203, 0.5, 0.04, 0.05, 0.07, 903, 0.7, 0.4, 1.5, 4, 0.5, 0.2, 7, 0.8));
  assert_numbers (
      STACK (v[4]), LIST (104, 204, 0.6, 0.05, 0.06, 0.08, 904, 0.8, 0.5, 4, 5, 25, 304, 0.7, 1));
  assert_numbers (LIST (v[5].gain, v[5].send, v[5].bank.sound), LIST (0.9, 0.6, 1));
  g_assert_true (v[0].wave == wopr_wave_standard (WOPR_WAVE_SQUARE));
  g_assert_true (v[4].wave == wopr_wave_standard (WOPR_WAVE_SAWTOOTH));
  g_assert_true (v[1].wave != NULL && v[1].wave != fixture->design->music.layers[0].drone.wave);
}

static void
test_a_cue_takes_its_keys (void)
{
  g_autoptr (Fixture) fixture = fixture_new (EVERY_KEY);
  const WoprCue *cue = wopr_design_find_cue (fixture->design, "all_keys");

  g_assert_cmpstr (cue->name, ==, "all-keys");
  g_assert_null (wopr_design_find_cue (fixture->design, "all"));
  assert_numbers (
      LIST (cue->index, cue->soft_clip, cue->priority, cue->held, cue->bus == WOPR_BUS_MUSIC,
          cue->polyphony, cue->ladder_within_s, cue->ladder_max, cue->n_args),
      LIST (1, 1, 1, 1, 1, 3, 0.5, 4, 2));
  assert_numbers (LIST (cue->args[0].takes_words, cue->args[0].initial, cue->args[1].takes_words,
                      cue->args[1].initial),
      LIST (1, wopr_design_find_word (fixture->design, "Pine"), 0, 2));

  g_assert_true (fixture_play (fixture, "all-keys"));

  WoprCueValues c = fixture->values;

  assert_numbers (LIST (c.gain, c.pitch, c.spread, c.smooth_s, c.gap_s, c.x, c.y, c.pan, c.near,
                      c.far, c.duck_to, c.duck_hold_s, c.lowpass_min_hz, c.lowpass_max_hz),
      LIST (0.5, 1.5, 0.1, 0.08, 0.2, 4, -5, 0.25, 6, 14, 0.6, 0.7, 800, 1600));
  assert_voices (fixture, "220@0 440@0.05 0@0");
}

static void
test_the_bank_takes_its_keys (void)
{
  g_autoptr (WoprDesign) design = load_design (EVERY_KEY);
  g_autoptr (WoprDesign) plain =
      load_design ("bank: {sounds: {a: {duration: 1}, b: {duration: 1, reverb: hall}}}");
  const WoprBankSound *door = &design->bank.sounds[0], *thud = &design->bank.sounds[1];

  g_assert_cmpstr (door->name, ==, "door");
  g_assert_cmpint (wopr_design_find_sound (design, "thud"), ==, 1);
  g_assert_cmpint (wopr_design_find_sound (design, "none"), ==, -1);
  assert_numbers (BANK (design->bank), LIST (20, 7000, 4000, 0.01, 0.05));
  assert_numbers (SOUND (*door), LIST (1.5, 3, 2, 3, 0.5, 1));
  assert_numbers (SOUND (*thud), LIST (0.8, 2, 1, 2, 0.3, 0));
  assert_numbers (SOUND (plain->bank.sounds[0]), LIST (1, 2, 1, 1.4, 0.2, 0));
  g_assert_null (plain->bank.sounds[0].reverb);
  assert_numbers (LIST (door->reverb->length_s, door->reverb->n_modes, door->reverb->modes_hz[1],
                      thud->reverb->length_s, thud->reverb->n_modes, thud->reverb->modes_hz[3],
                      plain->bank.sounds[1].reverb->length_s),
      LIST (2, 2, 130, 0.3, 4, 2390, 1.4));
}

static void
test_a_bank_sound_has_variants_and_only_in_stereo_pans (void)
{
  g_autoptr (Fixture) fixture = fixture_new (EVERY_KEY);
  const WoprBankSound *sounds = fixture->design->bank.sounds;
  WoprRandom random = wopr_random_from_seed (0);

  g_assert_true (wopr_planner_expand_sound (
      fixture->planner, fixture->design, &sounds[0], 0, &random, &fixture->plan));
  assert_voices (fixture, "440@0 50@0");
  assert_numbers (LIST (fixture->plan.voices[0].pan, fixture->plan.voices[1].pan), LIST (-0.5, 1));

  g_assert_true (wopr_planner_expand_sound (
      fixture->planner, fixture->design, &sounds[1], 1, &random, &fixture->plan));
  assert_voices (fixture, "201@0");
  g_assert_cmpfloat (fixture->plan.voices[0].pan, ==, 0);
}

/* With danger at 0.25, on beat 7. */
static gdouble
now (const WoprExpr *expr)
{
  return wopr_design_evaluate (
      expr, &(WoprWorld){LIST (0.25, 2), 3.5, 7, .root_hz = 220}, NULL, &(gboolean){FALSE});
}

static const WoprExpr *
hum_option (const WoprLayerSpec *layer, const gchar *name)
{
  guint i = 0;

  while (!g_str_equal (wopr_hum_options[i].name, name))
    i++;
  return layer->hum.options[i];
}

static void
test_the_music_takes_its_keys (void)
{
  g_autoptr (WoprDesign) design = load_design (EVERY_KEY);
  const WoprLayerSpec *drone = design->music.layers, *band = drone + 1, *hum = drone + 2;
  const WoprDroneNote *notes = drone->drone.notes;
  const WoprEventSpec *events = design->music.events;

  assert_numbers (LIST (design->music.tick_s, design->music.n_layers, design->music.n_events,
                      drone->kind, band->kind, hum->kind, wopr_design_find_param (design, "speed")),
      LIST (0.05, 3, 2, WOPR_LAYER_DRONE, WOPR_LAYER_BAND, WOPR_LAYER_HUM, 1));
  assert_numbers (LIST (now (drone->gain), now (drone->send), now (drone->smooth_s),
                      now (band->gain), now (band->send), now (band->smooth_s)),
      LIST (0.05, 0.5, 2, 1, 0, 1.2));
  assert_numbers (
      LIST (now (notes[0].semitones), now (notes[0].cents), now (notes[1].semitones),
          now (notes[1].cents), now (drone->drone.bandpass_hz), now (drone->drone.lowpass_hz),
          now (drone->drone.lfo_rate_hz), now (drone->drone.lfo_depth_hz),
          now (drone->drone.tremolo_rate_hz), now (drone->drone.tremolo_depth)),
      LIST (-12, -4, 3, 0, 300, 600, 0.1, 80, 3, 0.2));
  assert_numbers (LIST (band->band.filter, now (band->band.freq_hz), now (band->band.q)),
      LIST (WOPR_FILTER_LOWPASS, 500, 0.8));
  assert_numbers (LIST (now (hum_option (hum, "level")), now (hum_option (hum, "bursts")),
                      now (hum_option (hum, "echo-level")), now (hum_option (hum, "burst-rate"))),
      LIST (-30, 0, -9, 10));
  g_assert_null (hum_option (hum, "width"));

  assert_numbers (
      LIST (events[0].cue->index, now (events[0].every_min_s), now (events[0].every_max_s),
          now (events[0].condition), now (events[0].args[0]), now (events[1].beats)),
      LIST (1, 2, 5, 1, wopr_design_find_word (design, "jars"), 4));
  g_assert_true (events[0].args[1] == NULL && events[0].beats == NULL &&
      events[1].every_min_s == NULL && events[1].condition == NULL);
  g_assert_true (wopr_design_expr_reads_time (notes[1].semitones));
  g_assert_false (wopr_design_expr_reads_time (drone->gain));
}

static void
test_the_builtin_coin_climbs_with_its_combo (void)
{
  g_autoptr (Fixture) fixture = fixture_new (NULL);

  fixture->inputs.args = LIST (8);
  g_assert_true (fixture_play (fixture, "coin"));
  assert_voices (fixture, "900@0 1800@0");
  assert_numbers (LIST (fixture->values.pitch, fixture->values.gain, fixture->values.gap_s),
      LIST (G_SQRT2, 0.85, 0));
  g_assert_true (wopr_design_find_cue (fixture->design, "near-miss")->soft_clip);
}

static void
assert_playable (const WoprVoiceSpec *voice)
{
  const gdouble numbers[] = {VOICE (*voice), voice->at_s, voice->q};

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_assert_cmpfloat (fabs (numbers[i]), <=, 100000);
}

static void
test_a_damaged_file_plays_or_is_refused_with_a_place (void)
{
  static const gchar *const splices[] = {"", "0", "-", "1e300", "0/0", ",", "[", "]", "{", "}", ":",
      "\n", "\"", "~", "i", "size", "stuff", "pluck", "*", "&a ", "\t", "(", "danger", "[]", "{}"};
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_loaded = 0;

  for (guint round = 0; round < 1000; round++) {
    g_autoptr (GString) text = g_string_new (EVERY_KEY);
    g_autoptr (GError) error = NULL;
    gint at = g_rand_int_range (rand, 0, (gint) text->len);

    g_string_erase (text, at, (gssize) strcspn (text->str + at, ",}]\n"));
    g_string_insert (text, at, splices[g_rand_int_range (rand, 0, G_N_ELEMENTS (splices))]);
    try_design (text->str, &error);
    if (error != NULL) {
      g_assert_true (g_regex_match_simple ("^t.yaml:\\d+:\\d+: [^;]+;", error->message, 0, 0));
      continue;
    }

    g_autoptr (Fixture) fixture = fixture_new (text->str);

    n_loaded++;
    for (guint cue = 0; cue < fixture->design->n_cues; cue++) {
      g_assert_true (fixture_play (fixture, fixture->design->cues[cue].name));
      for (guint i = 0; i < fixture->plan.n_voices; i++)
        assert_playable (&fixture->plan.voices[i]);
    }
  }
  g_assert_cmpuint (n_loaded, >, 20);
}

/* Messages show both of this folder's odd characters as something else. */
static void
test_paths_start_from_the_folder_whatever_its_name (void)
{
  g_autofree gchar *folder = g_dir_make_tmp ("wopr-\u3000\xe9-XXXXXX", NULL);
  g_autofree gchar *path = g_build_filename (folder, "d.yaml", NULL);
  g_autofree gchar *profile = g_build_filename (folder, "p.yaml", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (
      g_file_set_contents (path, "music: {layers: {a: {hum: {profile: p.yaml}}}}", -1, NULL));
  g_assert_true (g_file_set_contents (profile, "{}", -1, NULL));

  g_autoptr (WoprDesign) design = wopr_design_load_file (path, &error);

  g_remove (profile);
  g_remove (path);
  g_rmdir (folder);
  g_assert_no_error (error);
  g_assert_true (design->names_files);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/design/defaults", test_an_empty_design_has_the_defaults);
  g_test_add_func ("/design/mix", test_the_mix_takes_its_keys);
  g_test_add_func ("/design/voice-defaults", test_voices_have_their_defaults);
  g_test_add_func ("/design/voices", test_voices_take_their_keys);
  g_test_add_func ("/design/cue", test_a_cue_takes_its_keys);
  g_test_add_func ("/design/bank", test_the_bank_takes_its_keys);
  g_test_add_func ("/design/bank-sound", test_a_bank_sound_has_variants_and_only_in_stereo_pans);
  g_test_add_func ("/design/music", test_the_music_takes_its_keys);
  g_test_add_func ("/design/builtin", test_the_builtin_coin_climbs_with_its_combo);
  g_test_add_func ("/design/folder", test_paths_start_from_the_folder_whatever_its_name);
  g_test_add_func ("/design/damaged", test_a_damaged_file_plays_or_is_refused_with_a_place);
  return g_test_run ();
}
