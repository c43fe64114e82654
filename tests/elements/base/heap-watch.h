/* Counts the heap calls that a live source makes on its streaming thread: all that happen while it
 * creates a buffer, but for the test clock's own. */
#pragma once

#include "tests/elements/base/rig.h"

/* In place of rig_play_live (). Plays a few buffers, so that the pool is full, before it counts. */
void heap_watch_play (Rig *rig);

/* Plays `n_buffers`, and returns the heap calls since the last call of either function. */
guint heap_watch_tick (Rig *rig, guint n_buffers);

/* Sets each number, switch and enum that may change while playing to two other values and back,
 * with `n_buffers` after each, and fails at the first that costs a heap call. Any other such
 * property must be in `skipped`, which ends with NULL, so that a new one cannot go untested. */
void heap_watch_every_property (Rig *rig, guint n_buffers, const gchar *const *skipped);
