/* `every` on a step of a held cue. */
#include "dsp/cue/engine/script.h"
#include "tests/dsp/design/load.h"
#include "tests/dsp/engine/render.h"

#define BLIP(freq) "tone: {freq: " freq ", attack: 0.001, decay: 0.002}"
#define HELD(keys, steps) PLAIN "cues: {a: {held: true, " keys "steps: [" steps "]}}\n"
#define TICK \
  "bank: {sounds: {tick: {duration: 0.02, variants: 3, steps: [{" BLIP ( \
      "1000 + 500 * variant") "}]}}}\n"

/* The frame before each sound that follows 10 ms of silence. */
static GArray *
find_onsets (Signal signal)
{
  GArray *onsets = g_array_new (FALSE, FALSE, sizeof (guint));
  guint quiet = RATE;

  for (guint frame = 0; frame < signal.frames; frame++) {
    if (fabs (signal_at (signal, frame)) > 1e-6 && quiet > RATE / 100)
      g_array_append_vals (onsets, &(guint){frame - 1}, 1);
    quiet = fabs (signal_at (signal, frame)) > 1e-6 ? 0 : quiet + 1;
  }
  return onsets;
}

typedef struct {
  const gchar *name, *design, *script;
  gdouble tolerance_s, times_s[8]; /* within a second; they end with 0 */
} Rhythm;

static const Rhythm rhythms[] = {
    {"until-stop", HELD ("", "{every: 0.1234, " BLIP ("1000") "}"), "a,at=0.01; stop,at=0.55", 0,
        {0.01, 0.1334, 0.2568, 0.3802, 0.5036}},
    {"offsets",
        HELD ("", "{at: 0.1, steps: [{every: 0.4, each: [0, 50ms], at: it, " BLIP ("1000") "}]}"),
        "a", 0, {0.1, 0.15, 0.5, 0.55, 0.9, 0.95}},
    {"pitch", HELD ("", "{every: 0.6, " BLIP ("1000") "}"), "a,at=0.1,pitch=2", 0, {0.1, 0.4, 0.7}},
    {"new-period", HELD ("args: {bpm: 60}, ", "{every: 60 / bpm, " BLIP ("1000") "}"),
        "a,at=0.1; update,cue=a,at=0.6,bpm=400", 0.002, {0.1, 0.675, 0.825, 0.975}},
    {"from-never", HELD ("args: {rate: 0}, ", "{every: 1 / rate, " BLIP ("1000") "}"),
        "a,at=0.1; update,cue=a,at=0.5,rate=5", 0.002, {0.1, 0.7, 0.9}},
    {"condition", HELD ("args: {on: 0}, ", "{every: 0.2, if: on, " BLIP ("1000") "}"),
        "a; update,cue=a,at=0.3,on=1; update,cue=a,at=0.7,on=0", 0, {0.4, 0.6}},
    {"param-through-instrument",
        "params: {p: 0}\ninstruments: {i: {args: {t: 1}, let: {u: t / 2}, steps: [{let: {v: u}, every: v, " BLIP (
            "1000") "}]}}\n" HELD ("let: {w: 0.8 - p}, ", "{use: i, with: {t: w}}"),
        "a,at=0.1; set,at=0.5,p=0.4", 0.002, {0.1, 0.5, 0.7, 0.9}},
    {"pause", HELD ("", "{every: 0.2, " BLIP ("1000") "}"),
        "a,at=0.1; pause-bus,bus=sfx,at=0.35; resume-bus,bus=sfx,at=0.65", 0.002, {0.1, 0.3, 0.8}},
    {"out-of-earshot", HELD ("smooth: 0, ", "{every: 0.15, " BLIP ("1000") "}"),
        "a,at=0.1; update,cue=a,at=0.15,x=9000; update,cue=a,at=0.62,x=0", 0, {0.1, 0.7, 0.85}},
    {"through-a-fade", HELD ("", "{every: 0.2, " BLIP ("1000") "}"),
        "a,at=0.1; stop,at=0.2,fade=0.4", 0, {0.1, 0.3, 0.5}},
    {"nested-plays-once", HELD ("", "{every: 0.4, steps: [{every: 0.1, " BLIP ("1000") "}]}"),
        "a,at=0.1", 0, {0.1, 0.5, 0.9}},
    {"not-held-plays-once", HELD ("", "{held: false, steps: [{every: 0.1, " BLIP ("1000") "}]}"),
        "a,at=0.1", 0, {0.1}},
};

static void
test_it_has_its_rhythm (gconstpointer data)
{
  const Rhythm *rhythm = data;
  g_autoptr (Render) render = render_new (rhythm->design, rhythm->script, 1);
  g_autoptr (GArray) onsets = find_onsets (render->left);
  guint i;

  for (i = 0; rhythm->times_s[i] > 0; i++) {
    g_assert_cmpuint (i, <, onsets->len);
    assert_near (g_array_index (onsets, guint, i), round (rhythm->times_s[i] * RATE),
        rhythm->tolerance_s * RATE);
  }
  g_assert_cmpuint (onsets->len, ==, i);
  g_assert_cmpuint (render->stats.played, ==, 1);
}

static gdouble
pitch_at (const Render *render, gdouble time_s)
{
  return signal_strongest_hz (signal_slice (render->left, time_s, time_s + 0.012), 700, 5000);
}

static void
test_each_time_draws_anew_and_reads_the_arguments_and_the_time (void)
{
  g_autoptr (Render) drawn =
      render_new (HELD ("", "{every: 'rand(0.05, 0.15)', " BLIP ("1000") "}"), "a,at=0.01", 5);
  g_autoptr (Render) tuned =
      render_new (HELD ("args: {f: 1000}, ", "{every: 0.2, " BLIP ("f + 1000 * time") "}"),
          "a; update,cue=a,at=0.3,f=3000", 0.5);
  g_autoptr (GArray) onsets = find_onsets (drawn->left);
  guint shortest = RATE, longest = 0;

  for (guint i = 1; i < onsets->len; i++) {
    guint gap = g_array_index (onsets, guint, i) - g_array_index (onsets, guint, i - 1);

    shortest = MIN (shortest, gap);
    longest = MAX (longest, gap);
  }
  assert_near (shortest, 0.06 * RATE, 0.01 * RATE);
  assert_near (longest, 0.14 * RATE, 0.01 * RATE);
  assert_near (pitch_at (tuned, 0.2), 1200, 20);
  assert_near (pitch_at (tuned, 0.4), 3400, 20);
}

static void
test_held_voices_beside_it_still_follow_their_arguments (void)
{
  g_autoptr (Render) render = render_new (
      HELD ("gain: 0.5, args: {f: 200}, ", "{every: 0.05, " BLIP ("3000") "}, {tone: {freq: f}}"),
      "a; update,cue=a,at=0.2,f=300", 1);

  assert_near (signal_amplitude_at (signal_slice (render->left, 0.7, 1), 300), 0.5, 0.002);
}

static void
test_a_bank_part_changes_variant_and_lets_its_samples_go (void)
{
  /* 32 parts, a hundred times a second, would take every hold that there is in a few seconds. */
  g_autoptr (Render) many = render_new (TICK PLAIN
      "cues: {a: {held: true, steps: [{repeat: 32, every: 0.01, bank: tick}]},"
      " b: {steps: [{bank: tick}]}}",
      "a; b,at=7.9", 8);
  g_autoptr (Render) one =
      render_new (TICK HELD ("spread: 0, ", "{every: 0.1, bank: tick}"), "a", 1);

  g_assert_cmpuint (many->stats.voices, >=, 32);
  for (guint i = 1; i < 10; i++)
    g_assert_cmpfloat (fabs (pitch_at (one, 0.1 * i) - pitch_at (one, 0.1 * (i - 1))), >, 400);
  g_assert_cmpuint (many->stats.played, ==, 2);
}

static void
test_it_outlasts_a_swap_and_then_a_script_ends (void)
{
  g_autoptr (WoprDesign) design = load_design (TICK HELD ("", "{every: 0.1, bank: tick}"));
  g_autoptr (WoprBank) bank = wopr_bank_new (design, 0, RATE, NULL);
  g_autoptr (WoprBank) next_bank = wopr_bank_new (design, 1, RATE, NULL);
  g_autoptr (GPtrArray) commands =
      wopr_script_parse ("a; set,at=0.95", WOPR_ORIGIN_SCRIPT, WOPR_RESERVED_COMMANDS, NULL);
  g_autoptr (WoprEngine) engine = wopr_engine_new (wopr_instance_new (bank), &(WoprEngineSetup){0});
  g_autofree gfloat *samples = g_new (gfloat, 4 * RATE);

  wopr_engine_submit_script (engine, commands);
  wopr_engine_set_finite (engine, TRUE);
  wopr_engine_render (engine, NULL, RATE / 4);
  wopr_engine_swap (engine, wopr_instance_new (next_bank));

  guint frames = wopr_engine_render (engine, samples, 2 * RATE);
  g_autoptr (GArray) onsets = find_onsets ((Signal){samples, frames, 2, RATE});

  g_assert_cmpuint (onsets->len, ==, 7);
  assert_near (frames, 0.7 * RATE, 0.03 * RATE);
}

static void
test_too_many_drop_the_play (void)
{
  g_autoptr (Render) render =
      render_new (HELD ("", "{repeat: 33, every: 1, " BLIP ("1000") "}"), "a", 0.1);

  g_assert_nonnull (strstr (render->warnings->str, "32 steps with every"));
  g_assert_cmpuint (render->stats.dropped, ==, 1);
}

static const Mistake mistakes[] = {
    {"not-held", "cues: {a: {steps: [{every: @1, tone: {freq: 1}}]}}", "held: true"},
    {"bank-sound", "bank: {sounds: {a: {duration: 1, steps: [{every: @1, tone: {freq: 1}}]}}}",
        "use repeat"},
    {"too-quick", HELD ("", "{every: @1ms, tone: {freq: 1}}"), "use 0.01 to"},
    {"in-the-voice", HELD ("", "{tone: {freq: 1, @every: 1}}"), "move it out"},
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (rhythms); i++) {
    g_autofree gchar *path = g_strconcat ("/repeats/rhythm/", rhythms[i].name, NULL);

    g_test_add_data_func (path, &rhythms[i], test_it_has_its_rhythm);
  }
  g_test_add_func (
      "/repeats/fresh", test_each_time_draws_anew_and_reads_the_arguments_and_the_time);
  g_test_add_func ("/repeats/beside-held", test_held_voices_beside_it_still_follow_their_arguments);
  g_test_add_func ("/repeats/bank", test_a_bank_part_changes_variant_and_lets_its_samples_go);
  g_test_add_func ("/repeats/swap", test_it_outlasts_a_swap_and_then_a_script_ends);
  g_test_add_func ("/repeats/limit", test_too_many_drop_the_play);
  add_mistakes ("/repeats/refuses", try_design, mistakes, G_N_ELEMENTS (mistakes));
  return g_test_run ();
}
