#include "cli/check/music.h"

#include <string.h>

#include "dsp/cue/design/section.h"

static gboolean
has_pitch (const WoprPattern *pattern)
{
  for (guint i = 0; i < pattern->n_notes; i++)
    if (pattern->notes[i].pitch != 0)
      return TRUE;
  return FALSE;
}

static void
warn_of_part (
    WoprReport *report, const WoprYamlNode *node, const WoprSection *section, const WoprPart *part)
{
  const WoprPattern *pattern = &part->pattern;

  if (part->freq_arg < 0 && has_pitch (pattern)) {
    wopr_report_warn (report, wopr_place_of (wopr_yaml_get (node, "cue")),
        "every note sounds the same, as %s has no freq; give it args: {freq: A4}, and use that",
        part->cue->name);
  }
  if (pattern->n_notes > 0 &&
      pattern->notes[pattern->n_notes - 1].step * part->step_beats >
          wopr_section_count_beats (section) - 1e-6) {
    wopr_report_warn (report, wopr_place_of (wopr_yaml_get (node, "notes")),
        "%s ends before its last notes; give it more bars, or the part a shorter step",
        section->name);
  }
}

void
wopr_warn_of_music (WoprReport *report, const WoprYamlNode *root, const WoprDesign *design)
{
  const WoprYamlNode *music = wopr_yaml_get (root, "music");

  for (guint i = 0; i < design->music.n_sections; i++) {
    const WoprSection *section = &design->music.sections[i];
    const WoprYamlNode *parts =
        wopr_yaml_get (wopr_yaml_get (music, "sections")->items[i], "parts");

    for (guint p = 0; p < section->n_parts; p++)
      warn_of_part (report, parts->items[p], section, &section->parts[p]);
  }
}

void
wopr_list_sections (GString *list, const WoprDesign *design)
{
  gint width = 0;

  for (guint i = 0; i < design->music.n_sections; i++)
    width = MAX (width, (gint) strlen (design->music.sections[i].name));
  for (guint i = 0; i < design->music.n_sections; i++) {
    const WoprSection *section = &design->music.sections[i];

    g_string_append_printf (list, "  %-*s %7.2f s  tempo=%g, meter=%u, bars=%u, next=%s%s\n", width,
        section->name, wopr_section_length_s (section, &design->mix),
        wopr_section_get_bpm (section, &design->mix), section->meter, section->bars,
        section->next != NULL ? section->next->name : WOPR_NO_SECTION,
        section == design->music.start ? "; it plays at the start" : "");
  }
}
