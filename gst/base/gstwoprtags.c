#include "gst/base/gstwoprtags.h"

static gchar *
dup_title (GstWoprBaseSrc *src)
{
  const GstWoprBaseSrcClass *klass = GST_WOPR_BASE_SRC_GET_CLASS (src);
  gchar *title = klass->dup_title != NULL ? klass->dup_title (src) : NULL;

  return title != NULL ? title : g_strdup (klass->title);
}

/* Tags that the app has sent are left alone. Ours have our description. */
static gboolean
is_stale (GstWoprBaseSrc *src, GstEvent *event)
{
  const gchar *sent_title, *sent_description;
  GstTagList *tags;

  gst_event_parse_tag (event, &tags);
  if (!gst_tag_list_peek_string_index (tags, GST_TAG_TITLE, 0, &sent_title) ||
      !gst_tag_list_peek_string_index (tags, GST_TAG_DESCRIPTION, 0, &sent_description) ||
      !g_str_equal (sent_description, GST_WOPR_BASE_SRC_GET_CLASS (src)->description))
    return FALSE;

  g_autofree gchar *title = dup_title (src);

  return !g_str_equal (sent_title, title);
}

void
gst_wopr_tags_send (GstWoprBaseSrc *src)
{
  /* Of two threads that send at once, the slower could otherwise leave the older title. */
  for (gboolean is_newest = FALSE; !is_newest;) {
    g_autofree gchar *title = dup_title (src);
    GstEvent *event = gst_event_new_tag (gst_tag_list_new (GST_TAG_TITLE, title,
        GST_TAG_DESCRIPTION, GST_WOPR_BASE_SRC_GET_CLASS (src)->description, NULL));

    /* Not gst_element_send_event (), which takes the state lock. */
    GST_ELEMENT_GET_CLASS (src)->send_event (GST_ELEMENT (src), event);

    g_autofree gchar *newest = dup_title (src);

    is_newest = g_str_equal (title, newest);
  }
}

void
gst_wopr_tags_ensure (GstWoprBaseSrc *src)
{
  g_autoptr (GstEvent) sent = gst_pad_get_sticky_event (GST_BASE_SRC_PAD (src), GST_EVENT_TAG, 0);

  if (sent == NULL || is_stale (src, sent))
    gst_wopr_tags_send (src);
}
