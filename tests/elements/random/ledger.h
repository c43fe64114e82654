/* Holds gamecuesrc to its word on ids: started then finished, or dropped, and each at most once. */
#pragma once

#include <gst/gst.h>

typedef struct Ledger Ledger;

Ledger *ledger_new (GstElement *src);
void ledger_free (Ledger *ledger);

/* Around what may make the source forget its ids: a flush, or READY. */
void ledger_begin_forgetting (Ledger *ledger);
void ledger_end_forgetting (Ledger *ledger);

/* Emits play-full, and notes that the id is owed its notifications. */
guint ledger_play (Ledger *ledger, const gchar *name, const GstStructure *options);

/* After EOS. */
void ledger_assert_settled (Ledger *ledger);
