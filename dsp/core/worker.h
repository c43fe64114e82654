/* A thread for what a streaming thread must not do itself: building, freeing and other slow work.
 */
#pragma once

#include <glib.h>

typedef void (*WoprJobFunc) (gpointer data);

/* Lives inside whatever it works on, so posting it allocates nothing. `run` may free it. */
typedef struct WoprJob {
  WoprJobFunc run;
  gpointer data;
  GList link;
} WoprJob;

typedef struct {
  GMutex lock; /* never held while a job runs */
  GCond changed;
  GThread *thread;
  GQueue jobs;
  gboolean is_busy, is_stopping;
} WoprWorker;

void wopr_worker_init (WoprWorker *worker);

/* Runs the jobs that are left, and ends the thread. */
void wopr_worker_clear (WoprWorker *worker);

/* Makes the thread if there is none yet. Call it before anything that can lead to a post. */
void wopr_worker_start (WoprWorker *worker);

/* From any thread. Jobs run in order, and one that is waiting already keeps its place. With a NULL
 * worker, the job runs at once. */
void wopr_worker_post (WoprWorker *worker, WoprJob *job);

/* Returns when no job waits or runs. */
void wopr_worker_drain (WoprWorker *worker);
