#include "cli/check-command.h"

#include <stdio.h>
#include <string.h>

#include "cli/check/errors.h"
#include "cli/check/files.h"
#include "cli/check/music.h"
#include "cli/check/warnings.h"
#include "dsp/text/number.h"
#include "dsp/text/schema.h"

typedef struct {
  gchar **paths;
  gboolean lists, is_strict;
} Options;

static gboolean
parse_options (Options *options, gint argc, gchar **argv, GError **error)
{
  const GOptionEntry entries[] = {
      {"list", 'l', 0, G_OPTION_ARG_NONE, &options->lists,
          "Show each cue's length and arguments, and the sections", NULL},
      {"strict", 0, 0, G_OPTION_ARG_NONE, &options->is_strict, "Fail for a warning too", NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->paths, NULL, NULL},
      {0},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FILE...");

  g_option_context_set_summary (context,
      "Loads sound designs and hum profiles as the elements would. It prints each mistake as\n"
      "FILE:LINE:COLUMN:, and warns of what loads but is surely not meant.");
  g_option_context_set_description (context, "Example:\n  gst-wopr check --list game.yaml\n");
  g_option_context_add_main_entries (context, entries, NULL);
  return g_option_context_parse (context, &argc, &argv, error);
}

static guint
count_keys_of (const gchar *schema, const WoprYamlNode *root)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text ("schema", schema, strlen (schema), NULL, NULL);
  const WoprYamlNode *known = wopr_yaml_get (wopr_yaml_root (yaml), "properties");
  guint count = 0;

  for (guint i = 0; root->keys != NULL && i < root->n_items; i++)
    count += wopr_yaml_get (known, root->keys[i]->text) != NULL;
  return count;
}

/* A file is a profile if it has more of a profile's keys than of a design's. */
static WoprYaml *
load_file (const gchar *path, gboolean *is_profile, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_file (path, WOPR_DESIGN_SCHEMA, error);

  if (yaml == NULL)
    return NULL;
  *is_profile = count_keys_of (WOPR_PROFILE_SCHEMA, wopr_yaml_root (yaml)) >
      count_keys_of (WOPR_DESIGN_SCHEMA, wopr_yaml_root (yaml));
  return *is_profile ? wopr_yaml_load_file (path, WOPR_PROFILE_SCHEMA, error)
                     : g_steal_pointer (&yaml);
}

static gboolean
try_profile (const WoprYaml *yaml, GError **error)
{
  g_autoptr (WoprHumProfile) profile = wopr_hum_profile_load_yaml (yaml, error);

  return profile != NULL && wopr_hum_profile_check_rate (profile, WOPR_CHECK_RATE, error);
}

static gboolean
try_design (const WoprYaml *yaml, GError **error)
{
  g_autoptr (WoprDesign) design = wopr_design_load_yaml (yaml, error);

  return design != NULL;
}

static gchar *
describe_length (const WoprCue *cue, WoprRecorder *recorder)
{
  WoprRecordRequest request = {cue->name, 0, WOPR_CHECK_HOLD_S, WOPR_CHECK_MAX_S, FALSE};
  WoprRecording recording;

  if (cue->held)
    return g_strdup ("held");
  if (!wopr_recorder_record (recorder, &request, NULL, &recording, NULL))
    return g_strdup ("dropped");
  return g_strdup_printf (
      "%s%.2f s", recording.is_cut ? ">" : "", (gdouble) recording.frames / WOPR_CHECK_RATE);
}

static void
list_cues (GString *list, const WoprDesign *design, WoprRecorder *recorder)
{
  gint width = 0;

  for (guint i = 0; i < design->n_cues; i++)
    width = MAX (width, (gint) strlen (design->cues[i].name));
  for (guint i = 0; i < design->n_cues; i++) {
    const WoprCue *cue = &design->cues[i];
    g_autofree gchar *length = describe_length (cue, recorder);

    g_string_append_printf (list, "  %-*s %9s", width, cue->name, length);
    for (const WoprVariable *arg = cue->args; arg < cue->args + cue->n_args; arg++) {
      g_string_append_printf (list, "%s%s=%s", arg == cue->args ? "  " : ", ", arg->name,
          arg->takes_words ? arg->initial_word : wopr_format_number (arg->initial).text);
    }
    g_string_append_c (list, '\n');
  }
}

/* FALSE if it does not compile. The two lists may be NULL. */
static gboolean
check_design (
    WoprReport *report, const WoprYaml *yaml, GString *cues, GString *sections, GError **error)
{
  g_autoptr (WoprDesign) design = wopr_design_load_yaml (yaml, error);
  g_autoptr (WoprRecorder) recorder = NULL;
  g_autoptr (GError) refusal = NULL;

  wopr_warn_of_gains (report, wopr_yaml_root (yaml));
  if (design == NULL)
    return FALSE;
  wopr_warn_of_music (report, wopr_yaml_root (yaml), design);
  if (sections != NULL)
    wopr_list_sections (sections, design);
  if (!wopr_check_files (report, design))
    return TRUE;
  recorder = wopr_recorder_new (design, 0, WOPR_CHECK_RATE, WOPR_STEREO, &refusal);
  if (recorder == NULL) {
    wopr_report_error (report, refusal);
    return TRUE;
  }
  wopr_warn_of_cues (report, wopr_yaml_root (yaml), design, recorder);
  if (cues != NULL)
    list_cues (cues, design, recorder);
  return TRUE;
}

static void
print_list (const gchar *title, const gchar *path, const GString *list)
{
  g_autofree gchar *printable = wopr_make_printable (path);

  if (list != NULL && list->len > 0)
    printf ("%s of %s\n%s", title, printable, list->str);
}

static gboolean
check_file (const gchar *path, const Options *options)
{
  g_auto (WoprReport) report = wopr_report_make (path);
  g_autoptr (GString) cues = options->lists ? g_string_new (NULL) : NULL;
  g_autoptr (GString) sections = options->lists ? g_string_new (NULL) : NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_profile = FALSE;
  g_autoptr (WoprYaml) yaml = load_file (path, &is_profile, &error);

  if (yaml == NULL)
    wopr_report_error (&report, error);
  else if (is_profile ? !try_profile (yaml, &error)
                      : !check_design (&report, yaml, cues, sections, &error))
    wopr_find_errors (
        &report, g_steal_pointer (&yaml), is_profile ? try_profile : try_design, error);
  wopr_report_print (&report);
  print_list ("Cues", path, cues);
  print_list ("Sections", path, sections);
  return report.n_errors == 0 && !(options->is_strict && report.n_warnings > 0);
}

WoprExit
wopr_check_command (gint argc, gchar **argv)
{
  Options options = {0};
  g_autoptr (GError) error = NULL;
  gboolean is_parsed = parse_options (&options, argc, argv, &error), all_pass = TRUE;
  g_auto (GStrv) paths = options.paths;

  if (!is_parsed)
    return wopr_bad_usage ("%s", error->message);
  if (paths == NULL)
    return wopr_bad_usage ("give the designs and profiles to check");
  for (guint i = 0; paths[i] != NULL; i++)
    all_pass &= check_file (paths[i], &options);
  return all_pass ? WOPR_EXIT_SUCCESS : WOPR_EXIT_BAD_INPUT;
}
