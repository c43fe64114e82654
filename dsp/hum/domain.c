#include "dsp/hum/domain.h"

/* Of each pole. A block of the low domain lasts about 20 ms, and a change should take several. */
#define FRAME_SMOOTHING_S 0.008
#define BLOCK_SMOOTHING_S 0.03

const WoprHumPlanes wopr_hum_silence;

guint
wopr_hum_domains_find (const WoprHumDomains *domains, gdouble top_hz)
{
  guint index = 0;

  while (index + 1 < domains->n &&
      top_hz > WOPR_HUM_TOP_SHARE * wopr_hum_domain_rate (&domains->at[index]))
    index++;
  return index;
}

gdouble
wopr_hum_domain_facing (const WoprHumDomain *domain, guint channel, WoprSpeaker source)
{
  const gdouble radians = G_PI / 180;
  const WoprSpeaker *speaker = &domain->layout->speakers[channel];

  if (domain->channels <= WOPR_STEREO)
    return channel > 0 ? 1 : -1;
  return sin (speaker->elevation_deg * radians) * sin (source.elevation_deg * radians) +
      cos (speaker->elevation_deg * radians) * cos (source.elevation_deg * radians) *
      cos ((speaker->azimuth_deg - source.azimuth_deg) * radians);
}

gpointer
wopr_hum_domain_new_aligned (const WoprHumDomain *domain, gsize bytes)
{
  return wopr_hum_align (WOPR_HUM_NEW0 (domain, guint8, bytes + WOPR_HUM_ALIGNMENT - 1));
}

gint64
wopr_hum_domain_run_up_blocks (const WoprHumDomain *domain, gdouble time_s)
{
  return (gint64) (MIN (time_s, WOPR_HUM_MAX_RUN_UP_S) * wopr_hum_domain_rate (domain) /
             WOPR_HUM_BLOCK) +
      1;
}

void
wopr_hum_cascade_start (WoprCascade *cascade, const WoprHumDomain *domain)
{
  cascade->share =
      wopr_smoothing_share (WOPR_HUM_BLOCK / wopr_hum_domain_rate (domain), BLOCK_SMOOTHING_S);
  wopr_cascade_snap (cascade);
}

void
wopr_hum_smoother_start (WoprHumFrameSmoother *self, const WoprHumDomain *domain)
{
  self->cascade.share = wopr_smoothing_share (1 / wopr_hum_domain_rate (domain), FRAME_SMOOTHING_S);
  wopr_cascade_snap (&self->cascade);
  self->is_flat = wopr_cascade_fill (&self->cascade, self->at, WOPR_HUM_BLOCK);
}
