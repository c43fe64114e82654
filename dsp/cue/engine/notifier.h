/* Hands out ids, and gathers notifications so that the listener runs outside the render. */
#pragma once

#include "dsp/core/denormals.h"

#define WOPR_MAX_NOTIFICATIONS 256

typedef enum {
  WOPR_NOTIFY_STARTED,
  WOPR_NOTIFY_FINISHED,
  WOPR_NOTIFY_DROPPED,
  WOPR_NOTIFY_WARNING, /* a step of the play makes no sound */
  WOPR_NOTIFY_FILE,    /* a sound file could not be played; it has no id, and is `name` */
  WOPR_NOTIFY_FINISH,  /* an event's `finish` has fallen due; it has no id */
  WOPR_NOTIFY_SECTION, /* the section `name` has started; it has no id */
  WOPR_NOTIFY_BEAT,    /* likewise, for one of its beats */
} WoprNotificationKind;

/* Its strings last as long as the listener's call. */
typedef struct {
  WoprNotificationKind kind;
  guint id;
  const gchar *name; /* the cue */
  guint64 frame;
  const gchar *reason; /* of a drop, in the manual's word */
  const gchar *cause;  /* of a drop or a warning, in full */
  const gchar *where;  /* the design's file; or with no line, a bank sound; or NULL */
  guint line, column;
  gdouble finish_s;
  guint bar, beat;
} WoprNotification;

typedef void (*WoprNotifyFunc) (const WoprNotification *notification, gpointer user_data);

typedef struct {
  WoprNotifyFunc func; /* or NULL */
  gpointer user_data;
  gint *last_id;
  guint64 announce_from;            /* plays before this frame are neither told nor counted */
  const WoprFloatMode *caller_mode; /* while rendering has changed it */
  guint64 n_played, n_dropped;
  guint n_pending;
  WoprNotification pending[WOPR_MAX_NOTIFICATIONS];
} WoprNotifier;

/* From any thread. Never 0. */
guint wopr_next_id (gint *last_id);

/* Flushes first if it is full. A play whose id is 0 is never told. */
void wopr_notifier_add (WoprNotifier *notifier, WoprNotification notification);
void wopr_notifier_flush (WoprNotifier *notifier);
