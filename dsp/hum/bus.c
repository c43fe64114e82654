#include "dsp/hum/bus.h"

#define MAX_RUN_UP_S 30.0

const WoprHumPlanes wopr_hum_silence;

gint64
wopr_hum_bus_run_up_blocks (const WoprHumBus *bus, gdouble time_s)
{
  return (gint64) (MIN (time_s, MAX_RUN_UP_S) * wopr_hum_bus_rate (bus) / WOPR_HUM_BLOCK) + 1;
}
