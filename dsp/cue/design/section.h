/* The music's sections, as the compiler leaves them. */
#pragma once

#include "dsp/cue/design/design.h"

#define WOPR_MAX_PARTS 64 /* of one section */

/* In place of a section's name. */
#define WOPR_NO_SECTION "none"

/* A chord is several with one `step`. */
typedef struct {
  guint step, n_steps;
  gint16 pitch; /* a note's word, as note.h has it, or 0 for a hit */
  guint16 is_accented;
} WoprNote;

typedef struct {
  const WoprNote *notes; /* in order */
  guint n_notes;
  guint n_steps; /* after which it repeats */
} WoprPattern;

typedef struct {
  const WoprCue *cue; /* a stem has one of its own, which is not among the design's */
  gboolean is_stem;
  guint bus;
  const WoprExpr *condition, *gain; /* NULL where left out */

  /* Of a part with notes. */
  WoprPattern pattern;
  gdouble step_beats, swing;
  const WoprExpr *const *args;           /* one for each of the cue's; NULL is its default */
  gint freq_arg, length_arg, accent_arg; /* that a note sets, or -1 */
} WoprPart;

struct WoprSection {
  const gchar *name;
  gdouble tempo_bpm; /* 0 follows mix.tempo */
  guint meter, bars;
  const WoprSection *next; /* NULL ends the music */
  const WoprPart *parts;
  guint n_parts;
  gboolean has_stems;
};

/* NULL for an unknown name. It allocates nothing. */
const WoprSection *wopr_design_find_section (const WoprDesign *design, const gchar *name);

static inline gboolean
wopr_part_is_stem (const WoprPart *part_or_null)
{
  return part_or_null != NULL && part_or_null->is_stem;
}

static inline guint
wopr_section_count_beats (const WoprSection *section)
{
  return section->meter * section->bars;
}

static inline gdouble
wopr_section_get_bpm (const WoprSection *section, const WoprMix *mix)
{
  return section->tempo_bpm > 0 ? section->tempo_bpm : mix->tempo_bpm;
}

static inline gdouble
wopr_section_length_s (const WoprSection *section, const WoprMix *mix)
{
  return wopr_section_count_beats (section) * 60.0 / wopr_section_get_bpm (section, mix);
}
