#include "dsp/core/worker.h"

void
wopr_worker_init (WoprWorker *worker)
{
  *worker = (WoprWorker){0};
  g_mutex_init (&worker->lock);
  g_cond_init (&worker->changed);
}

static gpointer
work (gpointer data)
{
  WoprWorker *worker = data;

  g_mutex_lock (&worker->lock);
  while (worker->jobs.length > 0 || !worker->is_stopping) {
    GList *link = g_queue_pop_head_link (&worker->jobs);

    if (link == NULL) {
      g_cond_wait (&worker->changed, &worker->lock);
      continue;
    }

    WoprJob job = *(WoprJob *) g_steal_pointer (&link->data);

    worker->is_busy = TRUE;
    g_mutex_unlock (&worker->lock);
    job.run (job.data);
    g_mutex_lock (&worker->lock);
    worker->is_busy = FALSE;
    g_cond_broadcast (&worker->changed);
  }
  g_mutex_unlock (&worker->lock);
  return NULL;
}

void
wopr_worker_start (WoprWorker *worker)
{
  g_mutex_lock (&worker->lock);
  if (worker->thread == NULL)
    worker->thread = g_thread_new ("wopr-worker", work, worker);
  g_mutex_unlock (&worker->lock);
}

void
wopr_worker_post (WoprWorker *worker, WoprJob *job)
{
  if (worker == NULL) {
    job->run (job->data);
    return;
  }
  g_mutex_lock (&worker->lock);
  if (job->link.data == NULL) {
    job->link.data = job;
    g_queue_push_tail_link (&worker->jobs, &job->link);
    g_cond_broadcast (&worker->changed);
  }
  g_mutex_unlock (&worker->lock);
}

void
wopr_worker_drain (WoprWorker *worker)
{
  g_mutex_lock (&worker->lock);
  while (worker->thread != NULL && (worker->jobs.length > 0 || worker->is_busy))
    g_cond_wait (&worker->changed, &worker->lock);
  g_mutex_unlock (&worker->lock);
}

void
wopr_worker_clear (WoprWorker *worker)
{
  g_mutex_lock (&worker->lock);
  worker->is_stopping = TRUE;
  g_cond_broadcast (&worker->changed);
  g_mutex_unlock (&worker->lock);
  if (worker->thread != NULL)
    g_thread_join (worker->thread);
  else
    work (worker);
  g_cond_clear (&worker->changed);
  g_mutex_clear (&worker->lock);
}
