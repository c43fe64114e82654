#pragma once

/* Makes the calling thread give way to those that stream. Where the system has no way, or refuses,
 * the thread carries on as it was. */
void wopr_lower_thread_priority (void);
