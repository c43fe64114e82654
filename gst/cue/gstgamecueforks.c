/* A bin hands an upstream event to each of its sinks in turn, on the sender's thread, and a tee
 * passes on every copy. At the source, those copies look just like a kept event that is sent again:
 * the pointer, seqnum and thread are the same. Only the tee can tell them apart, as one sending
 * comes up each of its branches once. So the copies are dropped there, by probes that belong to the
 * tee's pads and serve every gamecuesrc upstream of it. */
#include "gst/cue/gstgamecueforks.h"

/* Sending to one sink and then to another is what a bin does, so only time tells that apart. A bin
 * takes microseconds, and this leaves room for its thread to be preempted. */
#define LONGEST_SENDING GST_SECOND

/* The last event that this thread sent. */
typedef struct {
  guint32 seqnum;
  GstClockTime time;
  GHashTable *branches; /* the pads that it has come up; compared, and never dereferenced */
} Sending;

static void
sending_free (gpointer data)
{
  Sending *sending = data;

  g_hash_table_unref (sending->branches);
  g_free (sending);
}

static GHashTable *
branches_used_by (GstEvent *event)
{
  static GPrivate last_sending = G_PRIVATE_INIT (sending_free);
  Sending *sending = g_private_get (&last_sending);
  g_autoptr (GstClock) clock = gst_system_clock_obtain ();
  GstClockTime now = gst_clock_get_time (clock);

  if (sending == NULL) {
    sending = g_new0 (Sending, 1);
    sending->branches = g_hash_table_new (NULL, NULL);
    g_private_set (&last_sending, sending);
  }
  if (sending->seqnum != gst_event_get_seqnum (event) || now - sending->time > LONGEST_SENDING)
    g_hash_table_remove_all (sending->branches);
  sending->seqnum = gst_event_get_seqnum (event);
  sending->time = now;
  return sending->branches;
}

/* With more inputs, the outputs may lead up to different sources. It can change: a multiqueue adds
 * each output before its input. */
static gboolean
is_fork (GstElement *element)
{
  GST_OBJECT_LOCK (element);
  gboolean forks = element->numsinkpads == 1 && element->numsrcpads > 1;
  GST_OBJECT_UNLOCK (element);

  return forks;
}

static GstPadProbeReturn
drop_copy (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT (info);
  g_autoptr (GstElement) fork = gst_pad_get_parent_element (pad);

  if (fork == NULL || !gst_event_has_name (event, GST_GAME_CUE_EVENT_NAME) || !is_fork (fork))
    return GST_PAD_PROBE_OK;

  GHashTable *used = branches_used_by (event);
  gboolean is_sent_again = g_hash_table_contains (used, pad);
  gboolean is_copy = FALSE;

  GST_OBJECT_LOCK (fork);
  for (GList *branch = fork->srcpads; branch != NULL; branch = branch->next) {
    if (is_sent_again)
      g_hash_table_remove (used, branch->data);
    else
      is_copy |= g_hash_table_contains (used, branch->data);
  }
  GST_OBJECT_UNLOCK (fork);
  g_hash_table_add (used, pad);
  return is_copy ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
}

/* TRUE the first time only, from any thread. */
static gboolean
mark (gpointer object, const gchar *key)
{
  return g_object_replace_data (object, key, NULL, object, NULL, NULL);
}

static gboolean
watch_output (GstElement *element, GstPad *pad, gpointer user_data)
{
  if (is_fork (element) && mark (pad, "gst-game-cue-probed"))
    gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, drop_copy, NULL, NULL);
  gst_game_cue_forks_watch (pad);
  return TRUE;
}

static void
watch_outputs (GstElement *element, GstPad *added, gpointer user_data)
{
  gst_element_foreach_src_pad (element, watch_output, NULL);
}

/* NOLINTBEGIN(misc-no-recursion): the marks end it */
static void
watch_peer (GstPad *pad, GstPad *peer, gpointer user_data)
{
  if (GST_IS_PROXY_PAD (peer)) {
    g_autoptr (GstPad) other_side = GST_PAD (gst_proxy_pad_get_internal (GST_PROXY_PAD (peer)));

    gst_game_cue_forks_watch (other_side);
    return;
  }

  g_autoptr (GstElement) element = gst_pad_get_parent_element (peer);

  if (element != NULL && mark (element, "gst-game-cue-watched")) {
    g_signal_connect (element, "pad-added", G_CALLBACK (watch_outputs), NULL);
    watch_outputs (element, NULL, NULL);
  }
}

void
gst_game_cue_forks_watch (GstPad *pad)
{
  if (!mark (pad, "gst-game-cue-watched"))
    return;
  g_signal_connect (pad, "linked", G_CALLBACK (watch_peer), NULL);

  g_autoptr (GstPad) peer = gst_pad_get_peer (pad);

  if (peer != NULL)
    watch_peer (pad, peer, NULL);
}
/* NOLINTEND(misc-no-recursion) */
