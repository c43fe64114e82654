/* Pauses and fades. */
#include "dsp/cue/player/queue.h"
#include "tests/elements/cue/game.h"

#define SIMPLE \
  PLAIN_MIX_WITH ("voices: 2") \
  "chain: false\nspace: false\n" \
  "buses: {ui: {to: master}, steps: {}}\n" \
  "cues:\n" \
  "  beam: {held: true, bus: steps, gain: 0.1, args: {f: 1000}," \
  " steps: [{tone: {freq: f, attack: 0.001, decay: 0.01}}]}\n" \
  "  click: {bus: ui, " SHORT_TONE "}\n" \
  "  blip: {" SHORT_TONE "}\n"

/* Voices of every kind, the bank, ducks, and music whose layers and events read the beat. */
static const gchar busy_design[] = PLAIN
    "buses: {talk: {ducks: {music: 0.5}}}\n"
    "bank: {sounds: {thud: {duration: 0.5, steps: [{noise: {freq: 300, hold: 0.4}}]}}}\n"
    "cues:\n"
    "  zap: {steps: [{fm: {freq: 'rand(300, 900)', to: 200, glide: 0.5, index: 3, hold: 0.1}},\n"
    "                {at: 0.25, noise: {freq: 2000}}]}\n"
    "  thud: {bus: talk, duck: {to: 0.4, hold: 0.3}, steps: [{bank: thud}]}\n"
    "  tick: {gain: 0.1, steps: [{tone: {freq: 500 + 100 * beat, decay: 0.02}}]}\n"
    "  motor: {held: true, gain: 0.1, steps: [{stack: {freq: 90, wave: sawtooth}}]}\n"
    "music:\n"
    "  layers:\n"
    "    bed: {drone: {notes: [floor(4 * beat)], tremolo: [3, 1]}, gain: 0.1, smooth: 0.02}\n"
    "    room: {hum: {}, smooth: 0.02}\n"
    "    late: {band: {freq: 900}, gain: 0.1 * (time > 0.55), smooth: 0.02}\n"
    "  events: [{cue: tick, beats: 0.2}, {cue: tick, every: [0.05, 0.1]}]\n";
#define BUSY_SCRIPT \
  "motor,fade=0.6,tag=a; zap,at=0.1; thud,at=0.2; zap,at=0.2,delay=0.2503; tick,at=0.25,quantize=1;" \
  "update,at=0.2,tag=a,pitch=2,fade=0.5; stop,at=0.25,cue=zap,tag=none;"

static gdouble
gain_at (Rig *rig, gdouble time_s)
{
  return game_amplitude (rig, 0, 1000, time_s) / 0.1;
}

static gdouble
time_of (Rig *rig, const gchar *what, guint nth)
{
  return (gdouble) game_find (rig, what, nth)->time / GST_SECOND;
}

static const gdouble pause_lengths_s[] = {0.4, 0.01, 0.005};

GST_START_TEST (test_a_pause_is_a_gap_in_the_unpaused_sound)
{
  gdouble length_s = pause_lengths_s[__i__];
  g_autofree gchar *script = g_strdup_printf (
      BUSY_SCRIPT "pause-bus,at=0.3,bus=master; resume-bus,at=%.3f,bus=master", 0.3 + length_s);
  g_autoptr (Rig) straight = game_render (busy_design, BUSY_SCRIPT, 1.1);
  g_autoptr (Rig) paused = game_render (busy_design, script, 1.5);
  Signal whole = rig_signal (straight, 0), gapped = rig_signal (paused, 0);

  g_assert_cmpfloat (signal_rms (signal_slice (whole, 0.3, 1)), >, 0.05);
  g_assert_cmpfloat (
      signal_max_difference (signal_slice (whole, 0, 0.3), signal_slice (gapped, 0, 0.3)), ==, 0);
  g_assert_cmpfloat (signal_peak (signal_slice (gapped, 0.31, 0.31 + length_s)), ==, 0);
  g_assert_cmpfloat (signal_max_difference (signal_slice (whole, 0.32, 1),
                         signal_slice (gapped, 0.32 + length_s, 1 + length_s)),
      <, 1e-5);
}
GST_END_TEST;

GST_START_TEST (test_a_pause_makes_no_click_and_leaves_other_buses_alone)
{
  g_autoptr (Rig) rig = game_render (SIMPLE,
      "beam,f=103; beam,f=50; pause-bus,at=0.1,bus=sfx; click,at=0.2; resume-bus,at=0.4,bus=steps;"
      "resume-bus,at=0.5,bus=sfx",
      0.6);

  g_assert_cmpstr (game_fates (rig), ==, "started started started");
  assert_near (game_amplitude (rig, 0, 1000, 0.23), 0.3, 0.001);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.33, 0.5)), ==, 0);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.52, 0.6)), >, 0.1);
  g_assert_cmpfloat (game_roughness (rig, 0.05, 0.19), <, 1e-3);
  g_assert_cmpfloat (game_roughness (rig, 0.45, 0.6), <, 1e-3);
}
GST_END_TEST;

static const struct {
  const gchar *script;
  gdouble start_s;
} waits[] = {
    {"pause-bus,bus=sfx; blip,at=0.1; resume-bus,at=0.3003,bus=sfx", 0.3003},
    {"pause-bus,bus=sfx; blip,at=0.1,delay=0.1; resume-bus,at=0.3,bus=sfx", 0.4},
    {"blip,delay=0.25; pause-bus,at=0.1,bus=sfx; resume-bus,at=0.3,bus=sfx", 0.45},
    {"blip,at=0.4; pause-bus,at=0.1,bus=sfx; resume-bus,at=0.3,bus=sfx", 0.4},
    {"blip,delay=0.2; update,at=0.1,cue=blip,paused=true; update,at=0.4,cue=blip,paused=false",
        0.5},
    /* The beat goes on without the effects, holds with the music, and is then not waited for. */
    {"blip,at=0.1,quantize=1; pause-bus,at=0.2,bus=sfx; resume-bus,at=0.6,bus=sfx", 1},
    {"pause-bus,at=0.1,bus=music; resume-bus,at=0.3,bus=music; blip,at=0.4,quantize=1", 0.7},
    {"pause-bus,at=0.1,bus=music; blip,at=0.2,quantize=1", 0.2},
    {"blip,at=0.1,quantize=1; pause-bus,at=0.2,bus=music; resume-bus,at=0.3,bus=music", 0.6},
    {"blip,at=0.1,quantize=1; pause-bus,at=0.2,bus=music; pause-bus,at=0.2,bus=sfx;"
     "resume-bus,at=0.3003,bus=sfx; resume-bus,at=0.3003,bus=music",
        0.6},
};

GST_START_TEST (test_a_play_that_waits_holds_its_place)
{
  g_autoptr (Rig) rig = game_render (SIMPLE, waits[__i__].script, 1.2);

  assert_near (time_of (rig, "started", 0), waits[__i__].start_s, 1 / 48000.0);
  assert_near (game_amplitude (rig, 0, 1000, waits[__i__].start_s + 0.012), 0.3, 0.001);
}
GST_END_TEST;

static const gchar *const fates[][2] = {
    {"beam; pause-bus,at=0.1,bus=sfx; blip,at=0.1", "started cancelled"},
    {"blip; update,at=0.01,cue=blip,paused=1", "started"},
    {"pause-bus,bus=sfx; blip; beam; stop,at=0.1,cue=blip; resume-bus,at=0.1,bus=sfx",
        "cancelled started"},
    {"beam; click; beam,delay=9; stop-bus,at=0.1,bus=sfx", "started started cancelled"},
};

GST_START_TEST (test_a_script_ends_whatever_it_leaves_paused)
{
  g_autoptr (Rig) rig = game_render (SIMPLE, fates[__i__][0], 0);

  g_assert_cmpstr (game_fates (rig), ==, fates[__i__][1]);
  g_assert_cmpuint (game_count (rig, "finished"), ==, game_count (rig, "started"));
  g_assert_cmpuint (rig_frames (rig), <, 0.2 * 48000);
}
GST_END_TEST;

GST_START_TEST (test_one_play_pauses_and_a_stop_ends_it_at_once)
{
  g_autoptr (Rig) rig = game_new (SIMPLE, NULL, 0);
  guint blip = game_play (rig, "blip", NULL), beam = game_play (rig, "beam", "f=3000");

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  rig_tick (rig, 2);
  game_update (rig, blip, "paused=true");
  fail_unless (game_ask (rig, "pause-bus", "steps"));
  rig_tick (rig, 20);
  g_assert_cmpuint (game_stat (rig, "paused"), ==, 2);
  g_signal_emit_by_name (rig->src, "stop-with-fade", beam, 9.0);
  game_update (rig, blip, "paused=false");
  rig_tick (rig, 15);
  assert_near (time_of (rig, "finished", 0), 0.22, 0.002);
  assert_near (time_of (rig, "finished", 1), 0.32, 0.002);
  g_assert_cmpuint (game_stat (rig, "paused"), ==, 0);
}
GST_END_TEST;

/* Live, with a beam that has sounded for 0.1 s. */
static Rig *
start_beam (guint *id)
{
  Rig *rig = game_new (SIMPLE, NULL, 0);

  *id = game_play (rig, "beam", NULL);
  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  rig_tick (rig, 10);
  rig_awaited_time (rig);
  return rig;
}

/* By id, by bus, or all. */
static void
stop_beam (Rig *rig, guint id, guint way, gdouble fade_s)
{
  gboolean is_known;

  if (way == 0)
    g_signal_emit_by_name (rig->src, "stop-with-fade", id, fade_s);
  else if (way == 1)
    g_signal_emit_by_name (rig->src, "stop-bus", "sfx", fade_s, &is_known);
  else
    g_signal_emit_by_name (rig->src, "stop-all");
}

GST_START_TEST (test_a_stop_that_is_sent_with_a_pause_leaves_no_tail_for_the_resume)
{
  guint id;
  g_autoptr (Rig) rig = start_beam (&id);

  game_ask (rig, "pause-bus", "sfx");
  stop_beam (rig, id, __i__, 1);
  game_play (rig, "click", NULL);
  rig_tick (rig, 20);
  game_ask (rig, "resume-bus", "sfx");
  rig_tick (rig, 10);
  g_assert_cmpstr (game_fates (rig), ==, "started started");
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.3, 0.39)), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_a_stop_cancels_the_play_before_it_though_another_bus_is_pausing)
{
  guint id;
  g_autoptr (Rig) rig = start_beam (&id);

  game_ask (rig, "pause-bus", "ui");
  stop_beam (rig, game_play (rig, "beam", "f=3000"), __i__, 1);
  rig_tick (rig, 10);
  g_assert_cmpstr (game_fates (rig), ==, "started cancelled");
}
GST_END_TEST;

GST_START_TEST (test_a_stop_that_is_sent_with_a_resume_keeps_its_fade)
{
  guint id;
  g_autoptr (Rig) rig = start_beam (&id);

  game_ask (rig, "pause-bus", "sfx");
  rig_tick (rig, 10);
  rig_awaited_time (rig);
  game_ask (rig, "resume-bus", "sfx");
  stop_beam (rig, id, __i__, 0.4);
  rig_tick (rig, 30);
  assert_near (gain_at (rig, 0.41), 0.5, 0.05);
}
GST_END_TEST;

GST_START_TEST (test_scripts_and_actions_that_are_sent_together_keep_their_order)
{
  guint id;
  g_autoptr (Rig) rig = start_beam (&id);

  game_ask (rig, "run-script", "beam; beam,delay=0.1");
  stop_beam (rig, id, 1, 0);
  rig_tick (rig, 10);
  rig_awaited_time (rig);
  game_ask (rig, "run-script", "stop-bus,bus=sfx; stop");
  game_play (rig, "beam", "f=3000");
  rig_tick (rig, 10);
  g_assert_cmpstr (game_fates (rig), ==, "started started cancelled started");
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.13, 0.19)), ==, 0);
  assert_near (game_amplitude (rig, 0, 3000, 0.27), 0.1, 0.001);
}
GST_END_TEST;

GST_START_TEST (test_a_seek_passes_over_a_long_pause_at_once)
{
  g_autoptr (Rig) rig = game_new (SIMPLE,
      "blip; pause-bus,at=0.02,bus=master; resume-bus,at=1e8,bus=master; click,at=1e8,quantize=1",
      0);

  rig_preroll (rig);
  g_array_set_size (game_notifications (rig), 0);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 100000000 * GST_SECOND, GST_CLOCK_TIME_NONE));
  rig_run (rig);
  assert_near (game_amplitude (rig, 0, 1000, 0.03), 0.3, 0.001);
  assert_near (time_of (rig, "started", 0), 1e8 + 0.48, 1e-4);
}
GST_END_TEST;

#define FADE_BUS_IN \
  "set-bus-volume,at=0.1,bus=sfx,volume=0; set-bus-volume,at=0.1,bus=sfx,volume=1,fade=1"

static const struct {
  const gchar *script;
  gdouble gains[3]; /* at 0.35, 0.6 and 1.12 s */
} fades[] = {
    {"beam,at=0.1,fade=1", {0.25, 0.5, 1}},
    {"beam; " FADE_BUS_IN, {0.25, 0.5, 1}},
    {"beam; stop,at=0.1,fade=1", {0.75, 0.5, 0}},
    {"beam; stop-bus,at=0.1,bus=sfx,fade=1", {0.75, 0.5, 0}},
    {"beam; stop-bus,at=0.1,bus=ui,fade=1", {1, 1, 1}},
    {"beam; stop,at=0.1,fade=1; stop,at=0.35,fade=0.5", {0.75, 0.375, 0}},
    {"beam; stop,at=0.1,fade=9; stop,at=0.4", {1 - 0.25 / 9, 0, 0}},
    {"beam,tag=a; update,at=0.1,tag=a,gain=3,fade=1; update,at=0.2,tag=a,pitch=1", {1.5, 2, 3}},
    {"beam,tag=a; update,at=0.1,tag=a,gain=3,fade=1; update,at=0.4,tag=a,gain=1", {1.5, 1, 1}},
    {"beam,tag=a,y=50; update,at=0.1,tag=a,y=230,fade=1", {0.5625, 0.25, 0}},
};

GST_START_TEST (test_a_fade_is_a_straight_line)
{
  g_autoptr (Rig) rig = game_render (SIMPLE, fades[__i__].script, 1.2);
  const gdouble times_s[] = {0.35, 0.6, 1.12};

  for (guint i = 0; i < G_N_ELEMENTS (times_s); i++)
    assert_near (gain_at (rig, times_s[i]), fades[__i__].gains[i], 0.003);
}
GST_END_TEST;

GST_START_TEST (test_a_bus_fades_in_from_the_volume_that_was_sent_with_the_fade)
{
  g_autoptr (Rig) silent = game_render (SIMPLE, FADE_BUS_IN "; beam,at=0.1", 0.2);
  g_autoptr (Rig) sounding = game_render (SIMPLE, "beam,f=103; " FADE_BUS_IN, 0.2);

  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (silent, 0), 0, 0.12)), <, 0.0021);
  g_assert_cmpfloat (game_roughness (sounding, 0.05, 0.2), <, 1e-3);
}
GST_END_TEST;

/* The fader glides by itself between the play's steps, which updates interrupt at any point. */
GST_START_TEST (test_a_glide_keeps_to_its_curve_however_it_is_interrupted)
{
  g_autoptr (Rig) rig = game_render (SIMPLE,
      "beam,tag=a; update,at=0.1,tag=a,gain=3; update,at=0.105,tag=a,x=0;"
      "update,at=0.13375,tag=a,x=0; update,at=0.135,tag=a,y=0",
      0.6);

  /* At crests, within the sag of a block's straight line. */
  for (guint ms = 100; ms < 550; ms++) {
    gdouble time_s = (ms + 0.25) / 1000;

    assert_near (signal_peak (signal_slice (rig_signal (rig, 0), time_s - 1e-4, time_s + 1e-4)),
        0.3 - 0.2 * exp ((0.1 - time_s - 1 / 48000.0) / 0.03), 1e-4);
  }
}
GST_END_TEST;

GST_START_TEST (test_pitch_and_arguments_fade_too_and_merged_updates_keep_their_own_fades)
{
  g_autoptr (Rig) rig = game_new (SIMPLE, NULL, 0);
  guint id = game_play (rig, "beam", NULL);
  Signal middle;

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  rig_tick (rig, 10);
  game_update (rig, id, "f=2000,pitch=2,fade=0.6");
  game_update (rig, id, "gain=2");
  rig_tick (rig, 70);
  middle = signal_slice (rig_signal (rig, 0), 0.39, 0.41);
  assert_near (signal_crossing_hz (middle), 1500 * 1.5, 10);
  assert_near (signal_peak (middle), 0.2, 0.001);
  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 0), 0.72, 0.8)), 4000, 1);
}
GST_END_TEST;

static const gchar mixer_design[] =
    "params: {cave: 0}\nworld: {speed_of_sound: 100, far: 20}\nmix: {voices: 3, steal: quietest}\n"
    "buses: {world: {lowpass: 9000 - 8000 * cave, pitch: 1 - cave / 4, ducks: {music: 0.5},\n"
    "  reverb: {decay: 0.2, wet: cave}}}\n"
    "cues:\n"
    "  motor: {held: true, bus: world, smooth: 0.002, steps: [{fm: {freq: 200, index_to: 1}}]}\n"
    "  bell: {virtual: true, bus: world, steps: [{tone: {freq: 'rand(500, 900)', hold: 0.5}}]}\n"
    "music: {events: [{cue: bell, beats: 1}]}";
static const gchar mixer_script[] =
    "motor,x=-30,tag=a,vx=40; bell,y=25; update,at=0.3003,tag=a,x=30,fade=0.3; set,at=0.45,cave=1;"
    "pause-bus,at=0.5007,bus=master; bell,at=0.55,z=2; resume-bus,at=0.9,bus=master;"
    "set,at=1,listener-y=20; set-bus-volume,at=1.1,bus=world,volume=0,fade=0.1;"
    "set-bus-volume,at=1.3,bus=world,volume=1; stop-bus,at=1.5,bus=world,fade=0.1";

GST_START_TEST (test_neither_the_buffer_size_nor_a_seek_changes_a_byte)
{
  g_autoptr (Rig) whole = game_render (mixer_design, mixer_script, 2);
  g_autoptr (Rig) other = game_new (mixer_design, mixer_script, 2);

  g_assert_cmpfloat (signal_rms (signal_slice (rig_signal (whole, 0), 0.9, 1.5)), >, 0.005);
  g_object_set (other->src, "samplesperbuffer", __i__ == 0 ? 37 : 30000, NULL);
  fail_unless (rig_same_bytes (rig_run (other), whole));
  fail_unless (rig_seek (other, GST_SEEK_FLAG_FLUSH, 712500 * GST_USECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpfloat (rig_slice_error (rig_run (other), whole, 34200), ==, 0);
}
GST_END_TEST;

/* The silent play keeps the chain running until its tail is too small for a float. */
GST_START_TEST (test_the_faintest_tail_in_mono_is_the_same_at_any_buffer_size)
{
  const gchar *design =
      "space: false\ncues: {blip: {" SHORT_TONE "}, beam: {held: true, " STEADY_TONE "}}";
  g_autoptr (Rig) small = game_new (design, "blip,pan=1; beam,gain=0", 0.8);
  g_autoptr (Rig) large = game_new (design, "blip,pan=1; beam,gain=0", 0.8);

  rig_set_caps (small, "channels=1");
  rig_set_caps (large, "channels=1");
  g_object_set (small->src, "samplesperbuffer", 37, NULL);
  fail_unless (rig_same_bytes (rig_run (small), rig_run (large)));
}
GST_END_TEST;

GST_START_TEST (test_a_later_action_does_not_move_a_pause_behind_a_stop)
{
  guint id;
  g_autoptr (Rig) rig = start_beam (&id);

  if (__i__ == 1)
    game_ask (rig, "pause-bus", "sfx");
  else
    game_update (rig, id, "paused=true");
  stop_beam (rig, id, __i__, 1);
  if (__i__ == 1)
    game_ask (rig, "pause-bus", "sfx");
  else
    game_update (rig, id, "x=1");
  rig_tick (rig, 10);
  g_assert_cmpuint (game_count (rig, "finished"), ==, 1);
}
GST_END_TEST;

GST_START_TEST (test_an_update_reaches_a_scripts_play_on_a_bus_that_the_app_paused)
{
  g_autoptr (Rig) rig = game_new (
      SIMPLE, __i__ == 0 ? "beam,at=0.1; update,at=0.15,cue=beam,f=500" : "beam,at=0.1", 0.4);

  game_ask (rig, "pause-bus", "sfx");
  if (__i__ == 1)
    rig_call_at (rig, 0.15, game_run_script, "update,cue=beam,f=500");
  rig_call_at (rig, 0.2, game_run_script, "resume-bus,bus=sfx");
  assert_near (game_amplitude (rig_run (rig), 0, 500, 0.3), 0.1, 0.001);
}
GST_END_TEST;

static void
queue_update (WoprCueQueue *queue, const gchar *key)
{
  WoprCommand *update = wopr_command_new (WOPR_COMMAND_UPDATE, WOPR_ORIGIN_ACTION, NULL);

  update->id = 1;
  fail_unless (wopr_command_set (update, key, NULL, 1, NULL));
  wopr_cue_queue_merge (queue, update);
}

GST_START_TEST (test_updates_merge_across_a_stop_unless_they_set_paused)
{
  WoprCueQueue queue;

  wopr_cue_queue_init (&queue);
  queue_update (&queue, __i__ == 0 ? "x" : "paused");
  wopr_cue_queue_merge (&queue, wopr_command_new (WOPR_COMMAND_STOP, WOPR_ORIGIN_ACTION, NULL));
  queue_update (&queue, "paused");
  queue_update (&queue, "x");
  g_assert_cmpuint (queue.changes.commands.length, ==, __i__ == 0 ? 2 : 3);
  wopr_cue_queue_clear (&queue);
}
GST_END_TEST;

GST_START_TEST (test_stops_merge_across_an_update_unless_it_sets_paused)
{
  WoprCueQueue queue;

  wopr_cue_queue_init (&queue);
  wopr_cue_queue_merge (&queue, wopr_command_new (WOPR_COMMAND_STOP, WOPR_ORIGIN_ACTION, NULL));
  queue_update (&queue, __i__ == 0 ? "x" : "paused");
  wopr_cue_queue_merge (&queue, wopr_command_new (WOPR_COMMAND_STOP, WOPR_ORIGIN_ACTION, NULL));
  g_assert_cmpuint (queue.changes.commands.length, ==, __i__ == 0 ? 2 : 3);
  wopr_cue_queue_clear (&queue);
}
GST_END_TEST;

static Suite *
cue_pause_suite (void)
{
  Suite *suite = suite_create ("cue_pause");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_a_pause_is_a_gap_in_the_unpaused_sound, 0, G_N_ELEMENTS (pause_lengths_s));
  tcase_add_test (tests, test_a_pause_makes_no_click_and_leaves_other_buses_alone);
  tcase_add_loop_test (tests, test_a_play_that_waits_holds_its_place, 0, G_N_ELEMENTS (waits));
  tcase_add_loop_test (
      tests, test_a_script_ends_whatever_it_leaves_paused, 0, G_N_ELEMENTS (fates));
  tcase_add_test (tests, test_one_play_pauses_and_a_stop_ends_it_at_once);
  tcase_add_loop_test (
      tests, test_a_stop_that_is_sent_with_a_pause_leaves_no_tail_for_the_resume, 0, 3);
  tcase_add_loop_test (
      tests, test_a_stop_cancels_the_play_before_it_though_another_bus_is_pausing, 0, 3);
  tcase_add_loop_test (tests, test_a_stop_that_is_sent_with_a_resume_keeps_its_fade, 0, 2);
  tcase_add_test (tests, test_scripts_and_actions_that_are_sent_together_keep_their_order);
  tcase_add_test (tests, test_a_seek_passes_over_a_long_pause_at_once);
  tcase_add_loop_test (tests, test_a_fade_is_a_straight_line, 0, G_N_ELEMENTS (fades));
  tcase_add_test (tests, test_a_bus_fades_in_from_the_volume_that_was_sent_with_the_fade);
  tcase_add_test (tests, test_a_glide_keeps_to_its_curve_however_it_is_interrupted);
  tcase_add_test (tests, test_pitch_and_arguments_fade_too_and_merged_updates_keep_their_own_fades);
  tcase_add_loop_test (tests, test_neither_the_buffer_size_nor_a_seek_changes_a_byte, 0, 2);
  tcase_add_test (tests, test_the_faintest_tail_in_mono_is_the_same_at_any_buffer_size);
  tcase_add_loop_test (tests, test_a_later_action_does_not_move_a_pause_behind_a_stop, 0, 3);
  tcase_add_loop_test (
      tests, test_an_update_reaches_a_scripts_play_on_a_bus_that_the_app_paused, 0, 2);
  tcase_add_loop_test (tests, test_updates_merge_across_a_stop_unless_they_set_paused, 0, 2);
  tcase_add_loop_test (tests, test_stops_merge_across_an_update_unless_it_sets_paused, 0, 2);
  return suite;
}

GST_CHECK_MAIN (cue_pause)
