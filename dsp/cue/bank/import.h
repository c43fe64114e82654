/* One variant of a bank sound that comes from elsewhere than a recipe, such as a file. Its size is
 * known when the design loads, and it keeps its own rate and level. */
#pragma once

#include "dsp/cue/file/sound-file.h"

typedef struct WoprImport WoprImport;

/* Writes `frames` to each of its channels, on the bank's thread. It may stop early once
 * `*cancelled`, which is atomic, is set. Gives NULL, or a static text that says why it could not.
 */
typedef const gchar *WoprImportFunc (
    const WoprImport *import, const gint *cancelled, gfloat *const *channels);

struct WoprImport {
  WoprImportFunc *render;
  gconstpointer data;        /* for `render`; the design owns it */
  const WoprSoundFile *file; /* if it is one, and so can be streamed */
  guint rate, channels, frames;
  gdouble operations; /* that `render` takes from a URI's budget */
  gdouble randomness; /* each play's speed is drawn evenly from 1 ± this, which is under 1 */
  guint loop_start, loop_end; /* in frames, or both 0 */
  guint line, column;         /* in the design */
};

/* Once rendered. It may not fit in a gsize. */
static inline guint64
wopr_import_count_bytes (const WoprImport *import)
{
  return (guint64) import->frames * import->channels * sizeof (gfloat);
}
