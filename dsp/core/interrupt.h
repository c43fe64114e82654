/* What ends slow work early: a flush, or for a query, the clock. */
#pragma once

#include <glib.h>

typedef struct {
  const gint *cancelled; /* atomic; or NULL */
  gint64 deadline_us;    /* by the monotonic clock; 0 is none */
} WoprInterrupt;

static inline gboolean
wopr_is_interrupted (const WoprInterrupt *interrupt)
{
  return (interrupt->cancelled != NULL && g_atomic_int_get (interrupt->cancelled)) ||
      (interrupt->deadline_us != 0 && g_get_monotonic_time () >= interrupt->deadline_us);
}
