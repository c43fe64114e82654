#include <math.h>

#include "tests/elements/random/trial.h"

typedef void (*Move) (Trial *trial, GRand *dice);

static const gchar *const cues[] = {
    "coin", "engine", "engine", "explosion", "door", "voices", "steps", "nothing", NULL};

static gdouble
pick_number (GRand *dice)
{
  static const gdouble extremes[] = {
      0, -0.0, 1, -1, 1.0 / 16, 16, 1000, 1e-320, 1e9, -1e12, G_MAXDOUBLE, INFINITY, NAN};

  return one_in (dice, 3) ? PICK (dice, extremes) : g_rand_double (dice);
}

static GstStructure *
pick_options (GRand *dice)
{
  static const gchar *const keys[] = {"at", "delay", "quantize", "gain", "pitch", "pan", "x", "y",
      "tag", "rpm", "combo", "z", "vx", "vy", "vz", "fade", "paused"};
  static const gchar *const words[] = {"pine", "jars", "A4", "50ms", "", NULL};
  GstStructure *options = gst_structure_new_empty ("options");

  while (g_rand_boolean (dice))
    gst_structure_set (options, PICK (dice, keys), G_TYPE_DOUBLE, pick_number (dice), NULL);
  if (one_in (dice, 6))
    gst_structure_set (options, one_in (dice, 4) ? PICK (dice, keys) : "stuff", G_TYPE_STRING,
        PICK (dice, words), NULL);
  return options;
}

static void
set_property (Trial *trial, GRand *dice)
{
  properties_set_one (trial, dice, GST_PARAM_MUTABLE_PLAYING);
}

static void
read_properties (Trial *trial, GRand *dice)
{
  properties_read_all (trial);
}

/* A ring, or any of the 28 positions. */
static guint64
pick_mask (GRand *dice, gint channels)
{
  guint64 mask = 0;

  if (one_in (dice, 3))
    return 0;
  while (__builtin_popcountll (mask) < channels)
    mask |= 1U << g_rand_int_range (dice, 0, 28);
  return mask;
}

static void
change_caps (Trial *trial, GRand *dice)
{
  static const gchar *const formats[] = {"F32LE", "F32LE", "F32LE", "F32BE", "F64LE", "F64BE",
      "S32LE", "S24LE", "S24BE", "S16LE", "S16BE"};
  static const gint rates[] = {8000, 8000, 8009, 11025, 22050, 44100, 48000, 48000, 384000};
  const gchar *format = PICK (dice, formats);
  gint rate = PICK (dice, rates);
  gint channels = g_rand_int_range (dice, 1, one_in (dice, 3) ? 17 : 3);

  trial_ask_for_caps (trial,
      gst_caps_new_simple ("audio/x-raw", "format", G_TYPE_STRING, format, "rate", G_TYPE_INT, rate,
          "channels", G_TYPE_INT, channels, "channel-mask", GST_TYPE_BITMASK,
          pick_mask (dice, channels), NULL));
}

static void
query (Trial *trial, GRand *dice)
{
  static const GstFormat formats[] = {GST_FORMAT_TIME, GST_FORMAT_DEFAULT, GST_FORMAT_BYTES};
  static const gint64 values[] = {-1, 0, 1, GST_SECOND, G_MAXINT64, G_MININT64};
  GstFormat format = PICK (dice, formats), other_format = PICK (dice, formats);
  g_autoptr (GstQuery) latency = gst_query_new_latency ();
  g_autoptr (GstQuery) seeking = gst_query_new_seeking (format);
  gint64 answer;

  gst_pad_query (trial->pad, latency);
  gst_pad_query (trial->pad, seeking);
  gst_pad_query_convert (trial->pad, format, PICK (dice, values), other_format, &answer);
  if (gst_pad_query_position (trial->pad, format, &answer))
    g_assert_cmpint (answer, >=, -1);
  if (gst_pad_query_duration (trial->pad, format, &answer))
    g_assert_cmpint (answer, >=, -1);
}

static void
announce_latency (Trial *trial, GRand *dice)
{
  static const GstClockTime latencies[] = {0, 20 * GST_MSECOND, GST_CLOCK_TIME_NONE - 1};

  gst_pad_send_event (trial->pad, gst_event_new_latency (PICK (dice, latencies)));
}

/* Seldom, as little can be tried on a stream that has ended. */
static void
finish (Trial *trial, GRand *dice)
{
  gdouble fade_s = pick_number (dice);

  if (!one_in (dice, 4))
    return;
  GST_INFO ("finishing in %g s", fade_s);
  g_signal_emit_by_name (trial->src, "finish", fade_s);
}

static void
fire_bursts (Trial *trial, GRand *dice)
{
  static const gchar *const kinds[] = {NULL, "ping", "pong", "rattle", ""};
  gboolean fired;

  for (guint count = one_in (dice, 20) ? 100 : 1; count > 0; count--)
    g_signal_emit_by_name (trial->src, "burst", PICK (dice, kinds), &fired);
}

static void
fire_full_burst (Trial *trial, GRand *dice)
{
  static const gchar *const keys[] = {"at", "at", "gain", "pan", "angle", "x"};
  g_autoptr (GstStructure) options = gst_structure_new_empty ("options");
  gboolean fired;

  while (g_rand_boolean (dice)) {
    const gchar *key = PICK (dice, keys);
    gdouble number = pick_number (dice);

    /* Nothing limits the hum, so the loudest would pass the bound on its samples. */
    gst_structure_set (options, key, G_TYPE_DOUBLE,
        g_str_equal (key, "gain") && number == 1000 ? 2 : number, NULL);
  }
  g_signal_emit_by_name (trial->src, "burst-full", NULL, options, &fired);
}

static void
play_and_update (Trial *trial, GRand *dice)
{
  g_autoptr (GstStructure) options = pick_options (dice);
  g_autoptr (GstStructure) changes = pick_options (dice);

  /* The id before it is someone else's, and may be in any state. */
  guint id =
      ledger_play (trial->ledger, PICK (dice, cues), options) - g_rand_int_range (dice, 0, 3);

  if (g_rand_boolean (dice))
    g_signal_emit_by_name (trial->src, "update", id, changes);
  if (one_in (dice, 4))
    g_signal_emit_by_name (trial->src, "stop", id);
  if (one_in (dice, 8))
    g_signal_emit_by_name (trial->src, "stop-with-fade", id, pick_number (dice));
  if (one_in (dice, 20))
    g_signal_emit_by_name (trial->src, "stop-all");
}

static void
use_bus (Trial *trial, GRand *dice)
{
  static const gchar *const buses[] = {"master", "sfx", "music", "cave", "cars", "nothing", NULL};
  const gchar *bus = PICK (dice, buses);
  gdouble volume = pick_number (dice), fade_s = pick_number (dice), level_db;
  gboolean known;

  GST_INFO ("using bus %s, with %g and %g", GST_STR_NULL (bus), volume, fade_s);
  g_signal_emit_by_name (trial->src, one_in (dice, 3) ? "pause-bus" : "resume-bus", bus, &known);
  if (g_rand_boolean (dice))
    g_signal_emit_by_name (trial->src, "set-bus-volume", bus, volume, fade_s, &known);
  if (one_in (dice, 6))
    g_signal_emit_by_name (trial->src, "stop-bus", bus, fade_s, &known);
  g_signal_emit_by_name (trial->src, "get-bus-level", bus, &level_db);
  fail_if (isnan (level_db));
}

static void
set_param (Trial *trial, GRand *dice)
{
  static const gchar *const names[] = {"intensity", "intensity", "intensity", "mix.master",
      "mix.sfx", "mix.space", "mix.voices", "mix.gap", "mix.root", "mix.tempo", "mix.pan_width",
      "listener-x", "sfx-volume", "nothing", NULL};
  const gchar *name = PICK (dice, names);
  gdouble value = pick_number (dice);
  gboolean known;

  GST_INFO ("setting param %s to %g", GST_STR_NULL (name), value);
  g_signal_emit_by_name (trial->src, "set-param", name, value, &known);
  if (one_in (dice, 4))
    g_signal_emit_by_name (trial->src, "duck", value, pick_number (dice));
}

static void
set_section (Trial *trial, GRand *dice)
{
  static const gchar *const names[] = {"play", "play", "danger", "game_over", "none", "", NULL};
  static const gchar *const whens[] = {"now", "now", "beat", "bar", "end", "never", NULL};
  const gchar *name = PICK (dice, names), *when = PICK (dice, whens);
  gboolean known;

  GST_INFO ("setting section %s for %s", GST_STR_NULL (name), GST_STR_NULL (when));
  g_signal_emit_by_name (trial->src, "set-section", name, when, &known);
}

static void
use_bank (Trial *trial, GRand *dice)
{
  static const gchar *const actions[] = {"bank-want", "bank-drop", "can-play"};
  static const gchar *const keys[] = {"thud", "creak", "explosion", "door", NULL};
  const gchar *action = PICK (dice, actions);
  g_autoptr (GstStructure) args = NULL;
  gboolean known;

  g_signal_emit_by_name (trial->src, action, PICK (dice, keys), &known);
  g_signal_emit_by_name (trial->src, "get-cue-args", PICK (dice, cues), &args);
}

static void
send_script (Trial *trial, GRand *dice)
{
  static const gchar *const scripts[] = {"coin; explosion,at=0.05", "engine,tag=a; stop,at=1,tag=a",
      "update,cue=engine,pitch=2; stop,at=0.1,cue=engine", "duck,to=0,hold=9; coin,at=1e9",
      "finish,at=0.5,seconds=0.3", "=", "",
      "set-section,name=play; coin,quantize=9; set-section,at=0.1,name=danger,when=beat",
      "pause-bus,bus=master; coin,quantize=1; resume-bus,at=0.05,bus=master",
      "engine,x=900,fade=1; update,at=0.02,cue=engine,x=0,vx=-99,rpm=900,fade=0.1",
      "set,listener-x=900; set,at=0.1,listener-x=0; stop-bus,at=0.2,bus=sfx,fade=0.1",
      "set-bus-volume,bus=sfx,volume=0; engine; set-bus-volume,at=0.1,bus=sfx,volume=1,fade=0.1"};
  gboolean has_run;

  if (g_rand_boolean (dice)) {
    g_signal_emit_by_name (trial->src, "run-script", PICK (dice, scripts), &has_run);
    return;
  }
  gst_pad_send_event (trial->pad,
      gst_event_new_custom (GST_EVENT_CUSTOM_UPSTREAM,
          gst_structure_new ("gamecue", "script", G_TYPE_STRING, PICK (dice, scripts), NULL)));
}

void
stress_element (Trial *trial, GRand *dice)
{
  static const Move shared_moves[] = {set_property, set_property, set_property, set_property,
      set_property, set_property, read_properties, change_caps, query, announce_latency, finish};
  static const Move cue_moves[] = {play_and_update, play_and_update, play_and_update, set_param,
      use_bank, use_bus, set_section, send_script};

  if (trial->has_cues && !one_in (dice, 3))
    PICK (dice, cue_moves) (trial, dice);
  else if (!trial->has_cues && one_in (dice, 5))
    (g_rand_boolean (dice) ? fire_bursts : fire_full_burst) (trial, dice);
  else
    PICK (dice, shared_moves) (trial, dice);
}
