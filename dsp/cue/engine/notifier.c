#include "dsp/cue/engine/notifier.h"

guint
wopr_next_id (gint *last_id)
{
  guint id;

  do
    id = (guint) g_atomic_int_add (last_id, 1) + 1;
  while (id == 0);
  return id;
}

void
wopr_notifier_add (WoprNotifier *notifier, WoprNotification notification)
{
  gboolean has_id = notification.kind <= WOPR_NOTIFY_WARNING;

  if ((has_id && notification.id == 0) || notification.frame < notifier->announce_from)
    return;
  notifier->n_played += notification.kind == WOPR_NOTIFY_STARTED;
  notifier->n_dropped += notification.kind == WOPR_NOTIFY_DROPPED;
  if (notifier->n_pending == WOPR_MAX_NOTIFICATIONS)
    wopr_notifier_flush (notifier);
  notifier->pending[notifier->n_pending++] = notification;
}

void
wopr_notifier_flush (WoprNotifier *notifier)
{
  if (notifier->caller_mode != NULL)
    wopr_denormals_restore (*notifier->caller_mode);
  for (guint i = 0; notifier->func != NULL && i < notifier->n_pending; i++)
    notifier->func (&notifier->pending[i], notifier->user_data);
  notifier->n_pending = 0;
  if (notifier->caller_mode != NULL)
    wopr_denormals_flush ();
}
