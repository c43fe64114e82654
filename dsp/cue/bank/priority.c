#include "dsp/cue/bank/priority.h"

#if defined(__linux__)
#include <sched.h>
#include <sys/resource.h>

/* A third of a normal thread's weight. A thread cannot take its priority back without privilege, so
 * any lower would starve whoever waits for this one on a busy machine. */
#define NICE_STEPS 5
#endif

void
wopr_lower_thread_priority (void)
{
#if defined(__linux__)
  /* On Linux these reach the calling thread alone. A batch thread never preempts another when it
   * wakes, and sheds any real-time policy of the thread that made it. */
  sched_setscheduler (0, SCHED_BATCH, &(struct sched_param){0});
  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, 0) + NICE_STEPS);
#endif
}
