/* Effects, music and virtual plays each have a part of the voice pool, so that none can crowd out
 * another. */
#pragma once

#include <glib.h>

/* Of each quota. */
#define WOPR_ENGINE_PLAYS 4096
#define WOPR_ENGINE_VOICES 4096
#define WOPR_ENGINE_VIRTUAL_VOICES 16384

typedef enum {
  WOPR_QUOTA_EFFECTS,
  WOPR_QUOTA_MUSIC,
  WOPR_QUOTA_VIRTUAL,
  WOPR_N_QUOTAS,
} WoprQuota;

typedef struct {
  guint n_plays, n_voices;
} WoprQuotaUse;

static inline WoprQuota
wopr_quota_choose (gboolean is_virtual, gboolean is_music)
{
  if (is_virtual)
    return WOPR_QUOTA_VIRTUAL;
  return is_music ? WOPR_QUOTA_MUSIC : WOPR_QUOTA_EFFECTS;
}

/* `uses` is indexed by quota. */
static inline gboolean
wopr_quota_has_voices (const WoprQuotaUse *uses, WoprQuota quota, guint n_voices)
{
  return uses[quota].n_voices + n_voices <=
      (quota == WOPR_QUOTA_VIRTUAL ? WOPR_ENGINE_VIRTUAL_VOICES : WOPR_ENGINE_VOICES);
}

/* For one more play, of so many voices. */
static inline gboolean
wopr_quota_has_room (const WoprQuotaUse *uses, WoprQuota quota, guint n_voices)
{
  return uses[quota].n_plays < WOPR_ENGINE_PLAYS && wopr_quota_has_voices (uses, quota, n_voices);
}
