#include "tests/elements/base/log-watch.h"

static GMutex lock;
static GString *text;

static void
keep_line (GstDebugCategory *category, GstDebugLevel level, const gchar *file,
    const gchar *function, gint line, GObject *object, GstDebugMessage *message, gpointer name)
{
  if (!g_str_equal (gst_debug_category_get_name (category), name))
    return;
  g_mutex_lock (&lock);
  g_string_append_printf (text, "%s\n", gst_debug_message_get (message));
  g_mutex_unlock (&lock);
}

void
log_watch_start (const gchar *category)
{
  gst_debug_remove_log_function (gst_debug_log_default);
  gst_debug_remove_log_function (keep_line);
  text = text != NULL ? g_string_truncate (text, 0) : g_string_new (NULL);
  gst_debug_add_log_function (keep_line, (gpointer) category, NULL);
  gst_debug_set_threshold_for_name (category, GST_LEVEL_INFO);
}

gboolean
log_watch_has (const gchar *words)
{
  gboolean has;

  g_mutex_lock (&lock);
  has = strstr (text->str, words) != NULL;
  g_mutex_unlock (&lock);
  return has;
}

void
log_watch_assert (const gchar *words)
{
  fail_unless (log_watch_has (words), "no '%s' in:\n%s", words, text->str);
}
