#include "dsp/cue/music/sequencer.h"

/* Far more than rounding moves a beat, and far less than a frame. */
#define BEAT_SLACK 1e-9

static gdouble
find_beat_of_step (const WoprPart *part, guint64 step)
{
  gdouble beat = ((gdouble) step + (step % 2 == 1 ? part->swing : 0)) * part->step_beats;

  /* So that the third of a triplet ends on the beat, and not just before it. */
  return fabs (beat - round (beat)) < BEAT_SLACK ? round (beat) : beat;
}

static WoprItem
find_note (const WoprSection *section, guint part_index, guint64 index)
{
  const WoprPart *part = &section->parts[part_index];
  const WoprPattern *pattern = &part->pattern;
  const WoprNote *note;
  guint64 step;

  if (pattern->n_notes == 0)
    return (WoprItem){WOPR_ITEM_NOTE, .beat = INFINITY};
  note = &pattern->notes[index % pattern->n_notes];
  step = index / pattern->n_notes * pattern->n_steps + note->step;
  return (WoprItem){WOPR_ITEM_NOTE, find_beat_of_step (part, step), part_index, index, note,
      fmin (find_beat_of_step (part, step + note->n_steps), wopr_section_count_beats (section))};
}

static WoprItem
find_first_note (const WoprSection *section, guint part_index, gdouble beat)
{
  const WoprPart *part = &section->parts[part_index];
  guint64 low = 0, high = 0;

  if (beat > 0 && part->pattern.n_notes > 0)
    high = (guint64) (beat / part->step_beats / part->pattern.n_steps + 1) * part->pattern.n_notes;
  while (low < high) {
    guint64 middle = (low + high) / 2;

    if (find_note (section, part_index, middle).beat < beat)
      low = middle + 1;
    else
      high = middle;
  }
  return find_note (section, part_index, low);
}

void
wopr_sequencer_start (WoprSequencer *sequencer, const WoprSection *section, gdouble beat)
{
  sequencer->section = section;
  sequencer->is_change_asked = FALSE;
  if (section == NULL)
    return;
  sequencer->following = section->next;
  sequencer->change_beat = wopr_section_count_beats (section);
  sequencer->next_beat = (guint) ceil (MAX (beat, 0));
  for (guint i = 0; i < section->n_parts; i++)
    sequencer->notes[i] = find_first_note (section, i, beat);
}

void
wopr_sequencer_ask (WoprSequencer *sequencer, const WoprSection *following, WoprWhen when)
{
  const WoprSection *section = sequencer->section;
  guint beats = when == WOPR_WHEN_END ? wopr_section_count_beats (section)
      : when == WOPR_WHEN_BAR         ? section->meter
                                      : 1;

  sequencer->following = following;
  sequencer->when = when;
  sequencer->is_change_asked = TRUE;
  /* Never at beat 0, or a section that has just been started would not be heard. */
  sequencer->change_beat = (MAX (sequencer->next_beat, 1) + beats - 1) / beats * beats;
}

WoprItem
wopr_sequencer_peek (const WoprSequencer *sequencer)
{
  WoprItem item = {
      sequencer->next_beat < sequencer->change_beat ? WOPR_ITEM_BEAT : WOPR_ITEM_CHANGE,
      .beat = sequencer->next_beat};
  const WoprItem *first = &item;

  for (guint i = 0; i < sequencer->section->n_parts; i++)
    if (sequencer->notes[i].beat < first->beat)
      first = &sequencer->notes[i];
  return *first;
}

void
wopr_sequencer_pass (WoprSequencer *sequencer, const WoprItem *item)
{
  if (item->kind == WOPR_ITEM_BEAT)
    sequencer->next_beat++;
  else
    sequencer->notes[item->part] = find_note (sequencer->section, item->part, item->index + 1);
}
