#include "tests/dsp/music/player.h"

#define RATE 48000
#define BLOCK 60

#define PREAMBLE \
  "params: {p: 0}\n" \
  "cues: {a: {args: {v: -1}, steps: [{tone: {freq: 99}}]}, b: {steps: [{tone: {freq: 99}}]}}\n"

static Player *
events_new (const gchar *events, guint rate, guint block_frames)
{
  g_autofree gchar *text = g_strconcat (PREAMBLE "music: {events: [", events, "]}", NULL);

  return player_new (text, 3, rate, block_frames);
}

static void
assert_at_rest (const Player *player)
{
  g_assert_cmpuint (wopr_music_next_due (player->music), ==, WOPR_FRAME_NEVER);
}

static void
test_random_events_are_spaced_evenly_within_every (void)
{
  g_autoptr (Player) player = events_new ("{cue: a, every: [2, 5]}", RATE, BLOCK);
  guint counts[6] = {0};
  gdouble last_s = 0;

  player_run_to (player, 21000);
  for (guint i = 0; i < player->events->len; i++) {
    gdouble gap_s = player_event (player, i).time_s - last_s;

    assert_near (gap_s, 3.5, 1.5 + 1.0 / RATE);
    counts[CLAMP ((gint) ((gap_s - 2) * 2), 0, 5)]++;
    last_s += gap_s;
  }
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    assert_near (counts[i], 1000, 110);
  g_assert_cmpuint (player->n_blocks, ==, player->events->len + 1);
}

static void
test_events_do_not_depend_on_the_rate_or_the_block (void)
{
  static const gchar events[] =
      "{cue: a, every: [0.02, 0.4], if: 'rand(0, 1) < 0.8', with: {v: 'rand(0, 1)'}},"
      "{cue: b, every: [0.3, 1]}, {cue: a, beats: 0.75, with: {v: 'irand(1, 99)'}}";
  g_autoptr (Player) fine = events_new (events, 384000, 7);
  g_autoptr (Player) coarse = events_new (events, 8000, 64);

  player_run_to (fine, 60.08);
  player_run_to (coarse, 60.08);
  g_assert_cmpuint (fine->events->len, >, 300);
  g_assert_cmpuint (fine->events->len, ==, coarse->events->len);
  for (guint i = 0; i < fine->events->len; i++) {
    g_assert_cmpstr (player_event (fine, i).cue, ==, player_event (coarse, i).cue);
    g_assert_cmpfloat (player_event (fine, i).first_arg, ==, player_event (coarse, i).first_arg);
    assert_near (player_event (fine, i).time_s, player_event (coarse, i).time_s, 0.52 / 8000);
  }
}

static void
test_each_event_and_seed_has_a_stream_of_its_own (void)
{
  static const gchar text[] =
      PREAMBLE "music: {events: [{cue: a, every: [1, 1.9]}, {cue: b, every: [1, 1.9]}]}";
  g_autoptr (Player) one = player_new (text, 1, RATE, BLOCK);
  g_autoptr (Player) other = player_new (text, 2, RATE, BLOCK);

  player_run_to (one, 2);
  player_run_to (other, 2);
  g_assert_cmpuint (player_event (one, 0).frame, !=, player_event (one, 1).frame);
  g_assert_cmpuint (player_event (one, 0).frame, !=, player_event (other, 0).frame);
}

static void
test_event_is_forgotten_when_its_if_fails (void)
{
  g_autoptr (Player) player = events_new ("{cue: a, every: [1, 1], if: p < 0.5}", RATE, BLOCK);

  player_run_to (player, 1.5);
  player_set (player, "p", 1);
  player_run_to (player, 1.75);
  assert_at_rest (player);
  player_set (player, "p", 0);
  player_run_to (player, 3);

  g_assert_cmpuint (player->events->len, ==, 2);
  g_assert_cmpuint (player_event (player, 0).frame, ==, RATE);
  g_assert_cmpuint (player_event (player, 1).frame, ==, 134400); /* a second after the tick */
}

static void
test_event_does_not_play_if_its_if_failed_since_the_tick (void)
{
  g_autoptr (Player) player =
      events_new ("{cue: a, every: [1.05, 1.05], if: p < 0.5}", RATE, BLOCK);

  player_run_to (player, 1.02);
  player_set (player, "p", 1);
  player_run_to (player, 5);
  g_assert_cmpuint (player->events->len, ==, 0);
  assert_at_rest (player);
}

static void
test_wait_follows_its_params (void)
{
  g_autoptr (Player) player = events_new ("{cue: a, every: [1 / p, 1 / p]}", RATE, BLOCK);

  player_run_to (player, 10);
  player_set (player, "p", 0.5);
  player_run_to (player, 10.5);
  player_set (player, "p", 1);
  player_run_to (player, 11.5);
  g_assert_cmpuint (player->events->len, ==, 1);
  g_assert_cmpuint (player_event (player, 0).frame, ==, 11 * RATE);
}

static void
test_steadily_false_events_need_no_tick (void)
{
  g_autoptr (Player) player = events_new (
      "{cue: a, every: ['rand(1, 2)', 3], if: p > 0}, {cue: a, beats: 1, if: p > 0, with: {v: beat}}",
      RATE, BLOCK);

  player_run_to (player, 100);
  g_assert_cmpuint (player->n_blocks, ==, 1);
  assert_at_rest (player);
}

static void
test_beats_are_exact_to_the_frame_after_an_hour (void)
{
  static const struct {
    guint64 millibeats_a_minute, rate, block_frames;
  } cases[] = {{133333, 44100, 63}, {97001, 48000, 60}, {187700, 384000, 64}, {61003, 8000, 40}};

  for (guint c = 0; c < G_N_ELEMENTS (cases); c++) {
    guint64 tempo = cases[c].millibeats_a_minute, rate = cases[c].rate;
    g_autoptr (Player) player = events_new ("{cue: a, beats: 0.75}", rate, cases[c].block_frames);

    player_set_tempo (player, tempo / 1000.0);
    player_run_to (player, 3600.1);
    g_assert_cmpuint (player->events->len, ==, 1 + (guint) (3600.1 * tempo / 45000));
    for (guint64 i = 0; i < player->events->len; i++)
      g_assert_cmpuint (player_event (player, i).frame, ==, (i * 45000 * rate + tempo / 2) / tempo);
  }
}

/* Blocks of one frame put changes right beside beats, where one could be lost or played twice. */
static void
test_every_beat_plays_once_across_changes_of_tempo_and_rate (void)
{
  static const guint rates[] = {8000, 11025, 44100, 192000};
  g_autoptr (Player) player = events_new ("{cue: a, beats: 1, with: {v: beat}}", RATE, 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  gdouble beat = 0, time_s = 0, bpm = 120;
  guint n_checked = 0;

  for (guint change = 0; change < 3000; change++) {
    gdouble beside_s = g_rand_double_range (random, -1.5, 1.5) / player->rate, now_s;

    player_run_to (player, time_s + (round (beat) + 2 - beat) * 60 / bpm + beside_s);
    for (; n_checked < player->events->len; n_checked++) {
      Played played = player_event (player, n_checked);
      /* One that the change itself overtook comes at once. */
      gdouble due_s = MAX (
          time_s + (n_checked - beat) * 60 / bpm, round (time_s * player->rate) / player->rate);

      g_assert_cmpfloat (played.first_arg, ==, n_checked);
      assert_near (played.time_s, due_s, 0.5001 / player->rate);
    }

    if (change % 3 == 0)
      player_set_rate (player, rates[g_rand_int_range (random, 0, G_N_ELEMENTS (rates))], 1);
    now_s = (gdouble) player->frame / player->rate;
    beat += (now_s - time_s) * bpm / 60;
    time_s = now_s;
    bpm = g_rand_double_range (random, 30, 400);
    player_set_tempo (player, bpm);
  }
  assert_near (n_checked, 6000, 1);
}

static void
test_beat_is_not_missed_when_its_if_came_true_just_before (void)
{
  g_autoptr (Player) player = events_new ("{cue: a, beats: 1.1, if: p > 0}", RATE, BLOCK);

  player_run_to (player, 0.548);
  player_set (player, "p", 1);
  player_run_to (player, 1.648);
  player_set (player, "p", 0);
  player_run_to (player, 3);

  g_assert_cmpuint (player->events->len, ==, 2);
  g_assert_cmpuint (player_event (player, 0).frame, ==, 26400);
  assert_at_rest (player);
}

static void
test_if_and_with_see_the_beat_itself (void)
{
  g_autoptr (Player) player = events_new (
      "{cue: a, beats: 1 / 3, if: beat % 4 == 3, with: {v: 'beat / (beat != 7)'}}", 44100, 63);

  player_set_tempo (player, 137.7);
  player_run_to (player, 600);
  g_assert_cmpuint (player->events->len, ==, 344);
  /* What is not finite gives way to the argument's default. */
  for (guint i = 0; i < player->events->len; i++)
    g_assert_cmpfloat (player_event (player, i).first_arg, ==, i == 1 ? -1 : 4.0 * i + 3);
}

static void
test_new_beats_count_from_the_first_beat (void)
{
  static const gdouble expected[] = {0, 4, 6, 7.5};
  g_autoptr (Player) player = events_new ("{cue: a, beats: 4 - p, with: {v: beat}}", RATE, BLOCK);

  player_run_to (player, 2.4);
  player_set (player, "p", 2.5);
  player_run_to (player, 4);
  g_assert_cmpuint (player->events->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat (player_event (player, i).first_arg, ==, expected[i]);
}

static void
test_what_was_missed_is_not_made_up (void)
{
  g_autoptr (Player) player =
      events_new ("{cue: a, beats: 1}, {cue: b, every: [0.3, 0.3]}", RATE, BLOCK);

  player_run_to (player, 0.1);
  player->frame = G_GUINT64_CONSTANT (999999999) * RATE + 4800;
  player_run_to (player, 999999999.6);
  g_assert_cmpuint (player->events->len, ==, 3);
  g_assert_cmpuint (player_event (player, 1).frame % RATE, ==, 19200);
  g_assert_cmpuint (player_event (player, 2).frame % RATE, ==, 24000);
}

static void
test_wild_timings_are_clamped (void)
{
  static const gdouble values[] = {0, -1, 1e300, 1e-300, 0};
  g_autoptr (Player) player = events_new (
      "{cue: a, every: [p, sqrt(p)]}, {cue: b, beats: p * sqrt(p)}, {cue: b, beats: 1, if: 0 / p}",
      RATE, BLOCK);

  for (guint i = 0; i < G_N_ELEMENTS (values); i++) {
    g_array_set_size (player->events, 0);
    player_set (player, "p", values[i]);
    player_run_to (player, i + 1);
    g_assert_cmpuint (player->events->len, <=, 100 + 128 + 2);
  }
  assert_near (player->events->len, 100 + 128, 1);
}

static void
test_quantizing_gives_the_next_multiple (void)
{
  const WoprTempo tempo = {.bpm = 97};

  for (guint64 frame = 0; frame < 30000; frame++) {
    guint64 count = 0;

    while ((count * 30 * 8000 + 48) / 97 < frame)
      count++;
    g_assert_cmpuint (
        wopr_tempo_next_multiple (&tempo, frame, 0.5, 8000), ==, (count * 30 * 8000 + 48) / 97);
  }
}

static void
test_skipping_to_next_due_changes_no_byte (void)
{
  static const gchar text[] = PREAMBLE
      "music:\n"
      "  tick: 0.07\n"
      "  layers:\n"
      "    d: {drone: {notes: ['irand(0, 7)'], lowpass: 900, lfo: [3, 200]}, gain: p, smooth: 0.01}\n"
      "    b: {band: {freq: 'rand(300, 900)'}, gain: p > 0.5, smooth: 0.01, send: 0.3}\n"
      "    h: {hum: {level: -20 - p}, gain: p < 0, smooth: 0.02}\n"
      "  events: [{cue: a, every: [0.1, 0.9], if: p <= 0}, {cue: b, beats: 1, if: p > 0}]\n";
  static const gdouble values[] = {0, 1, 0, 0, -1, 0.3, 0, 0, 1, -1, 0};
  g_autoptr (Player) skipping = player_new (text, 9, 22050, 55);
  g_autoptr (Player) plodding = player_new (text, 9, 22050, 55);

  plodding->skips = FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (values); i++) {
    player_set (skipping, "p", values[i]);
    player_set (plodding, "p", values[i]);
    player_record_to (skipping, 0.83 * (i + 1));
    player_record_to (plodding, 0.83 * (i + 1));
    g_assert_cmpmem (skipping->sound->data, skipping->sound->len * 3 * sizeof (gfloat),
        plodding->sound->data, plodding->sound->len * 3 * sizeof (gfloat));
  }
  g_assert_cmpuint (skipping->n_blocks, <, 0.7 * plodding->n_blocks);
  g_assert_cmpuint (skipping->events->len, >, 10);
  g_assert_cmpuint (skipping->events->len, ==, plodding->events->len);
  for (guint i = 0; i < skipping->events->len; i++)
    g_assert_cmpuint (player_event (skipping, i).frame, ==, player_event (plodding, i).frame);
}

/* The second `if` is the same, but for all that can be told it might hold at any beat. */
static void
test_a_beat_that_cannot_play_sleeps_and_draws_the_same_after (void)
{
  g_autoptr (Player) sleeper = events_new (
      "{cue: a, beats: 0.75, if: p > 0 and beat >= 0, with: {v: 'rand(0, 1)'}}", RATE, BLOCK);
  g_autoptr (Player) watcher = events_new (
      "{cue: a, beats: 0.75, if: p > 0 or beat < 0, with: {v: 'rand(0, 1)'}}", RATE, BLOCK);

  for (guint turn = 1; turn <= 12; turn++) {
    for (guint i = 0; i < 2; i++) {
      Player *player = i == 0 ? sleeper : watcher;

      player_run_to (player, turn * 3.75);
      if (player == sleeper && turn % 3 != 0)
        assert_at_rest (player);
      player_set_tempo (player, turn % 2 ? 97 : 120);
      player_set (player, "p", turn % 3 == 2);
    }
  }
  g_assert_cmpuint (sleeper->events->len, >, 30);
  g_assert_cmpuint (sleeper->events->len, ==, watcher->events->len);
  for (guint i = 0; i < sleeper->events->len; i++) {
    g_assert_cmpuint (player_event (sleeper, i).frame, ==, player_event (watcher, i).frame);
    g_assert_cmpfloat (
        player_event (sleeper, i).first_arg, ==, player_event (watcher, i).first_arg);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/music/events/random-events-are-spaced-evenly-within-every",
      test_random_events_are_spaced_evenly_within_every);
  g_test_add_func ("/music/events/events-do-not-depend-on-the-rate-or-the-block",
      test_events_do_not_depend_on_the_rate_or_the_block);
  g_test_add_func ("/music/events/each-event-and-seed-has-a-stream-of-its-own",
      test_each_event_and_seed_has_a_stream_of_its_own);
  g_test_add_func ("/music/events/event-is-forgotten-when-its-if-fails",
      test_event_is_forgotten_when_its_if_fails);
  g_test_add_func ("/music/events/event-does-not-play-if-its-if-failed-since-the-tick",
      test_event_does_not_play_if_its_if_failed_since_the_tick);
  g_test_add_func ("/music/events/wait-follows-its-params", test_wait_follows_its_params);
  g_test_add_func (
      "/music/events/steadily-false-events-need-no-tick", test_steadily_false_events_need_no_tick);
  g_test_add_func ("/music/events/beats-are-exact-to-the-frame-after-an-hour",
      test_beats_are_exact_to_the_frame_after_an_hour);
  g_test_add_func ("/music/events/every-beat-plays-once-across-changes-of-tempo-and-rate",
      test_every_beat_plays_once_across_changes_of_tempo_and_rate);
  g_test_add_func ("/music/events/beat-is-not-missed-when-its-if-came-true-just-before",
      test_beat_is_not_missed_when_its_if_came_true_just_before);
  g_test_add_func (
      "/music/events/if-and-with-see-the-beat-itself", test_if_and_with_see_the_beat_itself);
  g_test_add_func ("/music/events/new-beats-count-from-the-first-beat",
      test_new_beats_count_from_the_first_beat);
  g_test_add_func (
      "/music/events/what-was-missed-is-not-made-up", test_what_was_missed_is_not_made_up);
  g_test_add_func ("/music/events/wild-timings-are-clamped", test_wild_timings_are_clamped);
  g_test_add_func (
      "/music/events/quantizing-gives-the-next-multiple", test_quantizing_gives_the_next_multiple);
  g_test_add_func ("/music/events/skipping-to-next-due-changes-no-byte",
      test_skipping_to_next_due_changes_no_byte);
  g_test_add_func ("/music/events/a-beat-that-cannot-play-sleeps-and-draws-the-same-after",
      test_a_beat_that_cannot_play_sleeps_and_draws_the_same_after);
  return g_test_run ();
}
