/* gamecue://CUE?key=value is a script of one play, and values for properties. */
#include "dsp/core/error.h"
#include "dsp/cue/engine/script.h"
#include "gst/base/gstwopruri.h"
#include "gst/cue/gstgamecuesrc-private.h"

static const gchar *const *
get_protocols (GType type)
{
  static const gchar *const protocols[] = {"gamecue", NULL};

  return protocols;
}

/* Each part becomes one word of the script, and must not be able to spell more. */
static gboolean
append_word (GString *script, const gchar *separator, const gchar *word, GError **error)
{
  if (strpbrk (word, ",;=\r\n") != NULL) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "\"%s\" has a comma, semicolon, equals sign or line break; write decimals with a point, "
        "and options as in gamecue://coin?gain=0.5&pan=1",
        word);
    return FALSE;
  }
  g_string_append_printf (script, "%s%s", separator, word);
  return TRUE;
}

/* Its names are checked at the start, as a playbin's app may yet set a design. */
static gboolean
write_play (GString *script, const GstWoprUri *uri, GError **error)
{
  g_autoptr (GPtrArray) commands = NULL;

  if (*uri->host == '\0' && uri->keys[0] != NULL) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "\"%s\" is not a property, and no cue is named; write as in gamecue://coin", uri->keys[0]);
    return FALSE;
  }
  if (!append_word (script, "", uri->host, error))
    return FALSE;
  for (guint i = 0; uri->keys[i] != NULL; i++)
    if (!append_word (script, ",", uri->keys[i], error) ||
        !append_word (script, "=", uri->values[i], error))
      return FALSE;
  commands = wopr_script_parse (script->str, WOPR_ORIGIN_SCRIPT, WOPR_RESERVED_COMMANDS, error);
  return commands != NULL;
}

static gboolean
take_play (GstElement *element, const GstWoprUri *uri, GError **error)
{
  GstGameCueSrc *self = (GstGameCueSrc *) element;
  g_autoptr (GString) script = g_string_new (NULL);

  if (!write_play (script, uri, error))
    return FALSE;
  GST_OBJECT_LOCK (self);
  g_free (self->uri_play);
  self->uri_play = g_strdup (script->str);
  GST_OBJECT_UNLOCK (self);
  return TRUE;
}

static gboolean
set_uri (GstURIHandler *handler, const gchar *text, GError **error)
{
  static const gchar *const safe_strings[] = {"script", "design-text", NULL};
  GstGameCueSrc *self = (GstGameCueSrc *) handler;
  gboolean is_set;

  /* A design that the URI brings is under its budget, and one that the app sets is not. */
  g_atomic_int_set (&self->is_setting_uri, TRUE);
  is_set = gst_wopr_uri_set (handler, text, NULL, safe_strings, take_play, error);
  g_atomic_int_set (&self->is_setting_uri, FALSE);
  return is_set;
}

void
gst_game_cue_uri_handler_init (gpointer interface, gpointer data)
{
  GstURIHandlerInterface *handler = interface;

  handler->get_type = gst_wopr_uri_get_type;
  handler->get_protocols = get_protocols;
  handler->get_uri = gst_wopr_uri_get;
  handler->set_uri = set_uri;
}
