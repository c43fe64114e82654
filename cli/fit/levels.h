/* A clip's level in a few wide bands, four times a second. */
#pragma once

#include "cli/fit/clip.h"

#define WOPR_LEVEL_BLOCK 12000 /* frames */
#define WOPR_LEVEL_BANDS 5

/* Under this, in dBFS, there is only the dither of a 16-bit file. */
#define WOPR_SILENCE_DB (-90.0)

typedef struct {
  guint n_blocks;
  gdouble *db[WOPR_LEVEL_BANDS];
  gdouble *total_db;
} WoprLevels;

/* The clip must be at least a block long. */
WoprLevels *wopr_levels_new (const WoprClip *clip);
void wopr_levels_free (WoprLevels *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprLevels, wopr_levels_free)
