#include "cli/export-command.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "cli/output.h"
#include "cli/recorder.h"
#include "cli/wav.h"
#include "dsp/core/error.h"

#define MAX_LENGTH_S 300
#define MAX_TAKES 1000
#define MAX_STEM 200 /* a cue's name may be longer than a file's */

/* As they were typed. */
typedef struct {
  gchar **paths, **plays, **sections;
  gchar *rate, *channels, *bits, *seed, *hold, *takes;
  gboolean force;
} Options;

typedef struct {
  const gchar *design; /* NULL is the built-in one */
  gchar *folder;
  GPtrArray *plays, *paths; /* a path for each take of each play */
  guint n_cues;             /* the plays after these are sections */
  WoprWavFormat format;
  guint64 seed;
  guint takes;
  gdouble hold_s;
} Job;

static void
options_clear (Options *options)
{
  g_strfreev (options->paths);
  g_strfreev (options->plays);
  g_strfreev (options->sections);
  g_free (options->rate);
  g_free (options->channels);
  g_free (options->bits);
  g_free (options->seed);
  g_free (options->hold);
  g_free (options->takes);
}

static void
job_clear (Job *job)
{
  g_free (job->folder);
  g_ptr_array_unref (job->plays);
  g_ptr_array_unref (job->paths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

#define refuse(error, ...) (g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, __VA_ARGS__), FALSE)

static gboolean
parse_options (Options *options, gint argc, gchar **argv, GError **error)
{
  const GOptionEntry entries[] = {
      {"cue", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->plays,
          "Only this cue, with these arguments; may be repeated", "NAME[,KEY=VALUE...]"},
      {"section", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->sections,
          "This section of the music as a loop, with these params; may be repeated",
          "NAME[,PARAM=VALUE...]"},
      {"takes", 0, 0, G_OPTION_ARG_STRING, &options->takes,
          "Write this many variations of each, numbered from 1 (default: 1)", "N"},
      {"rate", 0, 0, G_OPTION_ARG_STRING, &options->rate, "In Hz (default: 48000)", "RATE"},
      {"channels", 0, 0, G_OPTION_ARG_STRING, &options->channels, "1 or 2 (default: 2)", "N"},
      {"bits", 0, 0, G_OPTION_ARG_STRING, &options->bits, "16 or 24 (default: 16)", "N"},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &options->seed,
          "Another seed gives other takes (default: 0)", "N"},
      {"hold", 0, 0, G_OPTION_ARG_STRING, &options->hold,
          "How long a held cue sounds before its release (default: 2)", "SECONDS"},
      {"force", 'f', 0, G_OPTION_ARG_NONE, &options->force, "Replace files that exist", NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->paths, NULL, NULL},
      {0},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[DESIGN] [FOLDER]");

  g_option_context_set_summary (context,
      "Writes each cue of a sound design to a WAV file, for use in any other engine. With no DESIGN\n"
      "it is the built-in one, and FOLDER must end with /. The default folder for NAME.yaml is\n"
      "NAME-wav.");
  g_option_context_set_description (context,
      "Example:\n  gst-wopr export game.yaml steps --cue footstep,ground=wood --takes 4\n");
  g_option_context_add_main_entries (context, entries, NULL);
  return g_option_context_parse (context, &argc, &argv, error);
}

static gboolean
read_whole (
    const gchar *name, const gchar *text, guint64 min, guint64 max, guint64 *value, GError **error)
{
  return text == NULL || g_ascii_string_to_unsigned (text, 10, min, max, value, NULL) ||
      refuse (error,
          "%s: \"%s\" is not a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, name,
          text, min, max);
}

static gboolean
read_numbers (const Options *options, Job *job, GError **error)
{
  guint64 rate = 48000, channels = 2, bits = 16, takes = 1;

  if (!read_whole ("--rate", options->rate, 8000, 384000, &rate, error) ||
      !read_whole ("--channels", options->channels, 1, 2, &channels, error) ||
      !read_whole ("--takes", options->takes, 1, MAX_TAKES, &takes, error) ||
      !read_whole ("--seed", options->seed, 0, G_MAXUINT64, &job->seed, error))
    return FALSE;
  if (!read_whole ("--bits", options->bits, 16, 24, &bits, NULL) || bits % 8 != 0)
    return refuse (error, "--bits: \"%s\" is neither 16 nor 24", options->bits);
  if (!wopr_read_quantity ("", options->hold, 2, WOPR_UNIT_SECONDS, 0.01, 120, &job->hold_s, NULL))
    return refuse (error, "--hold: \"%s\" is not a number from 0.01 to 120", options->hold);
  job->format = (WoprWavFormat){rate, channels, bits};
  job->takes = takes;
  return TRUE;
}

/* A play becomes a file's name, and part of a script. */
static gboolean
read_plays (gchar **texts, const gchar *form, GPtrArray *all, GError **error)
{
  g_autoptr (GPtrArray) plays = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRegex) padding = g_regex_new ("\\s*([,=])\\s*", 0, 0, NULL);

  for (; texts != NULL && *texts != NULL; texts++) {
    g_autofree gchar *play = g_regex_replace (padding, g_strstrip (*texts), -1, 0, "\\1", 0, NULL);

    if (!g_regex_match_simple ("^[A-Za-z][\\w-]*(,[\\w-]+=[\\w.#+-]+)*$", play, G_REGEX_RAW, 0) ||
        !g_str_is_ascii (play))
      return refuse (error, "\"%s\" is not %s", *texts, form);
    if (!g_ptr_array_find_with_equal_func (plays, play, g_str_equal, NULL))
      g_ptr_array_add (plays, g_steal_pointer (&play));
  }
  g_ptr_array_extend_and_steal (all, g_steal_pointer (&plays));
  return TRUE;
}

static gboolean
read_cues_and_sections (const Options *options, Job *job, GError **error)
{
  if (!read_plays (
          options->plays, "a cue and its options, such as footstep,ground=wood", job->plays, error))
    return FALSE;
  job->n_cues = job->plays->len;
  return read_plays (
      options->sections, "a section and params, such as boss,danger=1", job->plays, error);
}

static gboolean
path_exists (const gchar *path)
{
  GStatBuf status;

  return g_lstat (path, &status) == 0;
}

static gchar *
default_folder (const gchar *design)
{
  g_autofree gchar *stem = g_path_get_basename (design != NULL ? design : "builtin");
  gchar *dot = strrchr (stem + 1, '.');

  if (dot != NULL)
    *dot = '\0';
  return g_strconcat (stem, "-wav", NULL);
}

static gboolean
read_paths (gchar **paths, Job *job, GError **error)
{
  guint n_paths = paths != NULL ? g_strv_length (paths) : 0;
  const gchar *folder = n_paths == 2 ? paths[1] : NULL;

  if (n_paths > 2)
    return refuse (error, "give one design and one folder at most");
  if (n_paths == 1 && (g_str_has_suffix (*paths, "/") || g_file_test (*paths, G_FILE_TEST_IS_DIR)))
    folder = *paths;
  else if (n_paths == 1 && !path_exists (*paths))
    return refuse (
        error, "there is no design %s; if it is the folder to make, end it with /", *paths);
  else if (n_paths > 0)
    job->design = *paths;
  job->folder =
      folder != NULL && *folder != '\0' ? g_strdup (folder) : default_folder (job->design);
  return TRUE;
}

/* A name that also works, and differs, on the file systems of Windows and macOS. */
static gchar *
choose_file_name (GHashTable *taken, const gchar *play, const gchar *suffix)
{
  for (guint copy = 1;; copy++) {
    g_autofree gchar *name = copy == 1
        ? g_strdup_printf ("%.*s%s.wav", MAX_STEM, play, suffix)
        : g_strdup_printf ("%.*s~%u%s.wav", MAX_STEM, play, copy, suffix);

    if (!g_regex_match_simple (
            "^(con|prn|aux|nul|(com|lpt)\\d)\\.wav$", name, G_REGEX_CASELESS, 0) &&
        g_hash_table_add (taken, g_ascii_strdown (name, -1)))
      return g_steal_pointer (&name);
  }
}

static void
choose_paths (Job *job)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < job->plays->len; i++) {
    for (guint take = 1; take <= job->takes; take++) {
      g_autofree gchar *suffix = job->takes > 1 ? g_strdup_printf ("-%u", take) : g_strdup ("");
      g_autofree gchar *name = choose_file_name (taken, job->plays->pdata[i], suffix);

      g_ptr_array_add (job->paths, g_build_filename (job->folder, name, NULL));
    }
  }
}

static GHashTable *
identify_sound_files (const WoprDesign *design)
{
  GHashTable *files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < design->bank.n_sounds; i++) {
    const WoprBankSound *sound = &design->bank.sounds[i];

    for (guint variant = 0; sound->imports != NULL && variant < sound->variants; variant++) {
      const WoprSoundFile *file = sound->imports[variant].file;

      if (file != NULL)
        g_hash_table_add (files, wopr_file_identify (file->path));
    }
  }
  return files;
}

static gboolean
plan_files (Job *job, const WoprDesign *design, gboolean may_replace, GError **error)
{
  gboolean takes_all = job->plays->len == 0;
  g_autoptr (GHashTable) sound_files = identify_sound_files (design);

  for (guint i = 0; takes_all && i < design->n_cues; i++)
    g_ptr_array_add (job->plays, g_strdup (design->cues[i].name));
  if (takes_all)
    job->n_cues = design->n_cues;
  if (job->plays->len == 0)
    return refuse (error, "%s has no cues%s", design->name,
        design->music.n_sections > 0 ? "; name a section with --section" : "");
  if (path_exists (job->folder) && !g_file_test (job->folder, G_FILE_TEST_IS_DIR))
    return refuse (error, "%s is not a folder", job->folder);
  choose_paths (job);
  for (guint i = 0; i < job->paths->len; i++) {
    const gchar *path = job->paths->pdata[i];
    g_autofree gchar *identity = NULL;

    if (!path_exists (path))
      continue;
    identity = wopr_file_identify (path);
    if (g_hash_table_contains (sound_files, identity))
      return refuse (error,
          "%s is one of the design's own sounds, so nothing was written; name another folder",
          path);
    if (!may_replace)
      return refuse (
          error, "%s exists, so nothing was written; name another folder, or add --force", path);
  }
  return TRUE;
}

static gboolean
record (WoprRecorder *recorder, const WoprRecordRequest *request, gboolean is_section,
    GArray *samples, GError **error)
{
  WoprRecording recording;

  if (!(is_section ? wopr_recorder_record_section : wopr_recorder_record) (
          recorder, request, samples, &recording, error))
    return FALSE;
  if (recording.is_cut)
    return refuse (error, "it is longer than the limit of %d s", MAX_LENGTH_S);
  return recording.frames > 0 || refuse (error, "it is silent");
}

static gboolean
write_file (const Job *job, const gchar *path, const GArray *samples, GError **error)
{
  g_autofree gchar *printable = wopr_make_printable (path);

  if (g_mkdir_with_parents (job->folder, 0777) != 0)
    return refuse (error, "cannot make the folder %s: %s", job->folder, g_strerror (errno));
  if (!wopr_wav_write (path, samples, job->format, error))
    return FALSE;
  /* g_print () would turn the path into question marks in the C locale. */
  printf (
      "%6.2f s  %s\n", (gdouble) samples->len / job->format.channels / job->format.rate, printable);
  fflush (stdout);
  return TRUE;
}

/* A cue that cannot be recorded is reported, and the rest are still written. */
static gboolean
write_files (const Job *job, WoprRecorder *recorder, GError **error)
{
  guint n_failures = 0;

  for (guint i = 0; i < job->paths->len; i++) {
    WoprRecordRequest request = {
        job->plays->pdata[i / job->takes], i % job->takes, job->hold_s, MAX_LENGTH_S, FALSE};
    g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (gfloat));
    g_autoptr (GError) cause = NULL;

    if (!record (recorder, &request, i / job->takes >= job->n_cues, samples, &cause)) {
      wopr_say ("%s: %s", request.play, cause->message);
      n_failures++;
    } else if (!write_file (job, job->paths->pdata[i], samples, error)) {
      return FALSE;
    }
  }
  return n_failures == 0 ||
      refuse (error, "%u of %u files were not written", n_failures, job->paths->len);
}

static gboolean
run_job (Job *job, gboolean may_replace, GError **error)
{
  g_autoptr (WoprDesign) design =
      job->design != NULL ? wopr_design_load_file (job->design, error) : wopr_design_builtin ();
  g_autoptr (WoprRecorder) recorder = NULL;

  if (design == NULL || !plan_files (job, design, may_replace, error))
    return FALSE;
  recorder = wopr_recorder_new (design, job->seed, job->format.rate, job->format.channels, error);
  return recorder != NULL && write_files (job, recorder, error);
}

WoprExit
wopr_export_command (gint argc, gchar **argv)
{
  g_auto (Options) options = {0};
  g_auto (Job) job = {.plays = g_ptr_array_new_with_free_func (g_free),
      .paths = g_ptr_array_new_with_free_func (g_free)};
  g_autoptr (GError) error = NULL;

  if (!parse_options (&options, argc, argv, &error) || !read_numbers (&options, &job, &error) ||
      !read_cues_and_sections (&options, &job, &error) || !read_paths (options.paths, &job, &error))
    return wopr_bad_usage ("%s", error->message);
  if (run_job (&job, options.force, &error))
    return WOPR_EXIT_SUCCESS;
  wopr_say ("%s", error->message);
  return WOPR_EXIT_BAD_INPUT;
}
