/* All the bursts that sound, whether scheduled or fired, relative to a hum with an RMS of 1. */
#pragma once

#include "dsp/hum/bus.h"
#include "dsp/hum/profile-private.h"

typedef struct WoprHumBursts WoprHumBursts;

typedef struct {
  const gchar *kind;
  gint64 frame; /* of the output */
  gdouble duration_s;
} WoprHumBurstReport;

/* Borrows `profile`. */
WoprHumBursts *wopr_hum_bursts_new (
    const WoprHumProfile *profile, const WoprHumBus *bus, guint64 key);
void wopr_hum_bursts_free (WoprHumBursts *bursts);

void wopr_hum_bursts_set (WoprHumBursts *bursts, const WoprHumSettings *settings);

/* Forgets every burst. None is reported or fired before `output_frame`. */
void wopr_hum_bursts_clear (WoprHumBursts *bursts, gint64 output_frame);

/* Jumps to the settings, and to a block. Bursts that began before it stay silent. */
void wopr_hum_bursts_start (WoprHumBursts *bursts, gint64 block);

/* An index in the profile, or negative for a weighted pick. */
void wopr_hum_bursts_fire (WoprHumBursts *bursts, gint kind);

/* Returns the next block, valid until the next call. */
const WoprHumPlanes *wopr_hum_bursts_render (WoprHumBursts *bursts);

/* Takes the earliest burst not yet reported, if it starts before `output_frame`. */
gboolean wopr_hum_bursts_pop_report (
    WoprHumBursts *bursts, gint64 output_frame, WoprHumBurstReport *report);
