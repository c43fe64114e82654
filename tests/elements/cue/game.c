#include "tests/elements/cue/game.h"

GArray *
game_notifications (Rig *rig)
{
  return g_object_get_data (G_OBJECT (rig->src), "notifications");
}

static void
log_notification (GstElement *src, Notification notification)
{
  notification.name = g_intern_string (notification.name);
  notification.what = g_intern_string (notification.what);
  g_array_append_vals (g_object_get_data (G_OBJECT (src), "notifications"), &notification, 1);
}

static void
on_timed (
    GstElement *src, guint id, const gchar *name, guint64 time, guint64 running_time, gpointer what)
{
  log_notification (src, (Notification){id, name, what, time, running_time});
}

static void
on_dropped (GstElement *src, guint id, const gchar *name, const gchar *reason, gpointer user_data)
{
  log_notification (src, (Notification){id, name, reason, 0, 0});
}

Rig *
game_new (const gchar *design, const gchar *script, gdouble duration_s)
{
  Rig *rig = rig_new ("gamecuesrc is-live=false");

  g_object_set (rig->src, "design-text", design, "script", script, "duration", duration_s, NULL);
  g_object_set_data_full (G_OBJECT (rig->src), "notifications",
      g_array_new (FALSE, FALSE, sizeof (Notification)), (GDestroyNotify) g_array_unref);
  g_signal_connect (rig->src, "cue-started", G_CALLBACK (on_timed), "started");
  g_signal_connect (rig->src, "cue-finished", G_CALLBACK (on_timed), "finished");
  g_signal_connect (rig->src, "cue-dropped", G_CALLBACK (on_dropped), NULL);
  return rig;
}

Rig *
game_render (const gchar *design, const gchar *script, gdouble duration_s)
{
  return rig_run (game_new (design, script, duration_s));
}

static GstStructure *
parse_structure (const gchar *name, const gchar *fields)
{
  g_autofree gchar *text = g_strconcat (name, ",", fields, NULL);
  GstStructure *structure = gst_structure_from_string (text, NULL);

  g_assert_nonnull (structure);
  return structure;
}

guint
game_play (Rig *rig, const gchar *name, const gchar *options)
{
  g_autoptr (GstStructure) structure = options ? parse_structure ("options", options) : NULL;
  guint id = 0;

  if (options != NULL)
    g_signal_emit_by_name (rig->src, "play-full", name, structure, &id);
  else
    g_signal_emit_by_name (rig->src, "play", name, &id);
  return id;
}

void
game_update (Rig *rig, guint id, const gchar *options)
{
  g_autoptr (GstStructure) structure = parse_structure ("options", options);

  g_signal_emit_by_name (rig->src, "update", id, structure);
}

void
game_run_script (Rig *rig, gpointer script)
{
  fail_unless (game_ask (rig, "run-script", script));
}

gboolean
game_set_param (Rig *rig, const gchar *name, gdouble value)
{
  gboolean known = FALSE;

  g_signal_emit_by_name (rig->src, "set-param", name, value, &known);
  return known;
}

gboolean
game_ask (Rig *rig, const gchar *action, const gchar *argument)
{
  gboolean answer = FALSE;

  g_signal_emit_by_name (rig->src, action, argument, &answer);
  return answer;
}

gboolean
game_set_section (Rig *rig, const gchar *name, const gchar *when)
{
  gboolean known = FALSE;

  g_signal_emit_by_name (rig->src, "set-section", name, when, &known);
  return known;
}

gboolean
game_send_event (Rig *rig, const gchar *fields)
{
  return gst_pad_send_event (rig->pad,
      gst_event_new_custom (GST_EVENT_CUSTOM_UPSTREAM, parse_structure ("gamecue", fields)));
}

guint64
game_stat (Rig *rig, const gchar *name)
{
  g_autoptr (GstStructure) stats = NULL;
  g_auto (GValue) number = G_VALUE_INIT;

  g_object_get (rig->src, "stats", &stats, NULL);
  g_value_init (&number, G_TYPE_UINT64);
  fail_unless (g_value_transform (gst_structure_get_value (stats, name), &number));
  return g_value_get_uint64 (&number);
}

guint
game_count (Rig *rig, const gchar *what)
{
  GArray *notifications = game_notifications (rig);
  guint count = 0;

  for (guint i = 0; i < notifications->len; i++)
    count += g_str_equal (g_array_index (notifications, Notification, i).what, what);
  return count;
}

const Notification *
game_find (Rig *rig, const gchar *what, guint nth)
{
  const Notification *notification = &g_array_index (game_notifications (rig), Notification, 0);

  g_assert_cmpuint (nth, <, game_count (rig, what));
  while (!g_str_equal (notification->what, what) || nth-- > 0)
    notification++;
  return notification;
}

const gchar *
game_fates (Rig *rig)
{
  GArray *notifications = game_notifications (rig);
  GString *fates = g_string_new (NULL);

  for (guint i = 0; i < notifications->len; i++) {
    const gchar *what = g_array_index (notifications, Notification, i).what;

    if (!g_str_equal (what, "finished"))
      g_string_append_printf (fates, fates->len > 0 ? " %s" : "%s", what);
  }
  g_object_set_data_full (G_OBJECT (rig->src), "fates", g_string_free (fates, FALSE), g_free);
  return g_object_get_data (G_OBJECT (rig->src), "fates");
}

gdouble
game_amplitude (Rig *rig, guint channel, gdouble freq_hz, gdouble time_s)
{
  return signal_amplitude_at (
      signal_slice (rig_signal (rig, channel), time_s - 0.01, time_s + 0.01), freq_hz);
}

gdouble
game_roughness (Rig *rig, gdouble from_s, gdouble to_s)
{
  Signal part = signal_slice (rig_signal (rig, 0), from_s, to_s);
  gdouble largest = 0;

  for (gsize i = 3; i < part.frames; i++)
    largest = fmax (largest,
        fabs (signal_at (part, i) - 3 * signal_at (part, i - 1) + 3 * signal_at (part, i - 2) -
            signal_at (part, i - 3)));
  return largest;
}

gdouble
butterworth_gain (gdouble freq_hz, gdouble corner_hz)
{
  return 1 / sqrt (1 + pow (tan (G_PI * freq_hz / 48000) / tan (G_PI * corner_hz / 48000), 4));
}
