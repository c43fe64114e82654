#include "tests/elements/random/ledger.h"

#include <gst/check/gstcheck.h>

typedef enum {
  FATE_WAITING,
  FATE_SOUNDING,
  FATE_SETTLED,
} Fate;

struct Ledger {
  GstElement *src;
  gint epoch; /* atomic; odd while ids may be forgotten */

  GMutex lock;
  GHashTable *fates;  /* by id */
  GHashTable *epochs; /* by id, in which `play` was called */
};

static Fate
fate_of (Ledger *ledger, gpointer id)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (ledger->fates, id));
}

static void
move (Ledger *ledger, guint id, Fate from, Fate to)
{
  g_mutex_lock (&ledger->lock);
  GST_DEBUG ("id %u goes from fate %d to %d", id, from, to);
  g_assert_cmpuint (id, !=, 0);
  g_assert_cmpint (fate_of (ledger, GUINT_TO_POINTER (id)), ==, from);
  g_hash_table_insert (ledger->fates, GUINT_TO_POINTER (id), GINT_TO_POINTER (to));
  g_mutex_unlock (&ledger->lock);
}

static void
on_started (Ledger *ledger, guint id, const gchar *name, guint64 time, guint64 running_time,
    GstElement *src)
{
  move (ledger, id, FATE_WAITING, FATE_SOUNDING);
}

static void
on_finished (Ledger *ledger, guint id, const gchar *name, guint64 time, guint64 running_time,
    GstElement *src)
{
  move (ledger, id, FATE_SOUNDING, FATE_SETTLED);
}

static void
on_dropped (Ledger *ledger, guint id, const gchar *name, const gchar *reason, GstElement *src)
{
  move (ledger, id, FATE_WAITING, FATE_SETTLED);
}

Ledger *
ledger_new (GstElement *src)
{
  Ledger *ledger = g_new0 (Ledger, 1);

  ledger->src = src;
  ledger->fates = g_hash_table_new (NULL, NULL);
  ledger->epochs = g_hash_table_new (NULL, NULL);
  if (g_signal_lookup ("play", G_OBJECT_TYPE (src)) != 0)
    g_object_connect (src, "swapped-signal::cue-started", on_started, ledger,
        "swapped-signal::cue-finished", on_finished, ledger, "swapped-signal::cue-dropped",
        on_dropped, ledger, NULL);
  return ledger;
}

void
ledger_free (Ledger *ledger)
{
  g_hash_table_unref (ledger->epochs);
  g_hash_table_unref (ledger->fates);
  g_free (ledger);
}

void
ledger_begin_forgetting (Ledger *ledger)
{
  g_atomic_int_inc (&ledger->epoch);
}

void
ledger_end_forgetting (Ledger *ledger)
{
  g_atomic_int_inc (&ledger->epoch);
}

guint
ledger_play (Ledger *ledger, const gchar *name, const GstStructure *options)
{
  gint epoch = g_atomic_int_get (&ledger->epoch);
  guint id;

  g_signal_emit_by_name (ledger->src, "play-full", name, options, &id);
  GST_INFO ("play %s with %" GST_PTR_FORMAT " is id %u", GST_STR_NULL (name), options, id);

  g_mutex_lock (&ledger->lock);
  if (id != 0)
    g_assert_true (
        g_hash_table_insert (ledger->epochs, GUINT_TO_POINTER (id), GINT_TO_POINTER (epoch)));
  g_mutex_unlock (&ledger->lock);
  return id;
}

void
ledger_assert_settled (Ledger *ledger)
{
  GHashTableIter plays;
  gpointer id, epoch;

  g_mutex_lock (&ledger->lock);
  g_hash_table_iter_init (&plays, ledger->epochs);
  while (g_hash_table_iter_next (&plays, &id, &epoch)) {
    gboolean is_owed = GPOINTER_TO_INT (epoch) == g_atomic_int_get (&ledger->epoch);

    if (is_owed && fate_of (ledger, id) != FATE_SETTLED)
      g_error ("Id %u never got its last notification", GPOINTER_TO_UINT (id));
  }
  g_mutex_unlock (&ledger->lock);
}
