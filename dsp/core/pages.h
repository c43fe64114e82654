/* Room for a pool that is used from the front. Its pages take no memory until they are touched,
 * whatever the allocator does, and one that fills or checks its blocks does not pay for them. */
#pragma once

#include <glib.h>

/* Zeroed, and aligned for any vector. */
gpointer wopr_pages_new (gsize bytes);
void wopr_pages_free (gpointer pages, gsize bytes);
