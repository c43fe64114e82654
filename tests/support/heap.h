/* Counts the calls that allocate or free, from any library. */
#pragma once

#include <glib.h>

/* On this thread, so far. */
guint heap_calls (void);
