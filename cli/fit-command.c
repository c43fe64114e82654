#include "cli/fit-command.h"

#include <stdio.h>
#include <string.h>

#include "cli/fit/fit.h"
#include "cli/fit/plot.h"
#include "cli/output.h"
#include "cli/recording.h"

#define MAX_NAME_CHARACTERS 60

typedef struct {
  gchar **recordings, *profile, *plot;
  gdouble start_s, length_s;
  gboolean force;
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->recordings);
  g_free (options->profile);
  g_free (options->plot);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
parse_options (Options *options, gint argc, gchar **argv, GError **error)
{
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->profile, "The profile to write",
          "PROFILE"},
      {"start", 0, 0, G_OPTION_ARG_DOUBLE, &options->start_s, "Skip this many seconds", "S"},
      {"length", 0, 0, G_OPTION_ARG_DOUBLE, &options->length_s,
          "Read this many seconds, at least 2", "S"},
      {"plot", 0, 0, G_OPTION_ARG_FILENAME, &options->plot,
          "Draw the profile's spectrum over the recording's", "FILE.svg"},
      {"force", 'f', 0, G_OPTION_ARG_NONE, &options->force, "Replace files that exist", NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->recordings, NULL, NULL},
      {0},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("RECORDING -o PROFILE");

  g_option_context_set_summary (context,
      "Makes a profile for woprhumsrc from a recording of a steady machine. The recording is any\n"
      "local file whose sound GStreamer decodes. Ten seconds are enough.");
  g_option_context_set_description (context,
      "Example:\n  gst-wopr fit fridge.m4a -o fridge.yaml\n"
      "  gst-launch-1.0 woprhumsrc profile=fridge.yaml ! autoaudiosink\n");
  g_option_context_add_main_entries (context, entries, NULL);
  return g_option_context_parse (context, &argc, &argv, error);
}

/* NULL if nothing is wrong. */
static const gchar *
find_misuse (const Options *options)
{
  const gchar *plot = options->plot;

  if (options->recordings == NULL || options->recordings[1] != NULL)
    return "give one recording to fit";
  if (options->profile == NULL || *options->profile == '\0' || g_str_equal (options->profile, "-"))
    return "name the profile to write, with -o PROFILE";
  if (plot != NULL && !g_pattern_match_simple ("*.svg", plot))
    return "the plot is an SVG, so its name must end in .svg";
  if (!(options->start_s >= 0 && isfinite (options->start_s)))
    return "--start must be 0 or more seconds";
  if (!(options->length_s >= WOPR_FIT_MIN_S))
    return "--length must be " G_STRINGIFY (WOPR_FIT_MIN_S) " or more seconds";
  if (wopr_is_same_file (*options->recordings, options->profile) ||
      (plot != NULL &&
          (wopr_is_same_file (plot, *options->recordings) ||
              wopr_is_same_file (plot, options->profile))))
    return "the recording, the profile and the plot must be different files";
  return NULL;
}

/* Whether a line of YAML and of XML can hold it. */
static gboolean
is_text (gunichar character)
{
  return !g_unichar_iscntrl (character) && character != 0x2028 && character != 0x2029 &&
      character != 0xfeff && (character & 0xfffe) != 0xfffe;
}

/* The file's name without its folder and extension. */
static gchar *
name_of (const gchar *path)
{
  g_autofree gchar *base = g_path_get_basename (path), *valid = g_utf8_make_valid (base, -1);
  const gchar *at = valid, *dot = strrchr (valid + 1, '.');
  GString *name = g_string_new (NULL);

  for (guint n = 0; *at != '\0' && at != dot && n < MAX_NAME_CHARACTERS; n++) {
    gunichar character = g_utf8_get_char (at);

    g_string_append_unichar (name, is_text (character) ? character : '?');
    at = g_utf8_next_char (at);
  }
  return g_string_free (name, FALSE);
}

static void
print_warnings (const gchar *path, const WoprFit *fit, const WoprExcerpt *excerpt)
{
  if (!fit->steadiness.is_steady || !excerpt->is_typical)
    wopr_say ("warning: %s is not steady, and a profile is; --start and --length can pick a steady"
              " part",
        path);
  if (fit->peak > 1)
    wopr_say ("warning: at the level of %s the profile clips; lower its level by %.0f dB", path,
        ceil (20 * log10 (fit->peak)));
  if (fit->is_one_sided)
    wopr_say ("warning: %s has sound in only one channel, so it was fitted as mono", path);
}

static void
print_model (const WoprFitModel *model)
{
  guint n_harmonics = 0, n_pulses = 0;

  for (guint i = 0; i < model->tones->len; i++)
    n_harmonics += wopr_fit_tone (model->tones, i)->harmonic > 0;
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    n_pulses += model->layers[band].n_pulses;
  printf ("Partials: %u. Harmonics: %u. Pulses: %u.", model->tones->len - n_harmonics, n_harmonics,
      n_pulses);
  for (guint i = 0; i < model->n_cycles; i++)
    printf ("%s%.2f%s", i == 0 ? " Cycles: " : ", ", model->cycles_hz[i],
        i + 1 == model->n_cycles ? " Hz." : "");
  printf ("\n");
}

static void
print_report (const WoprFit *fit, const WoprExcerpt *excerpt, gdouble start_s)
{
  const WoprLikeness *likeness = &fit->likeness;

  start_s += excerpt->start_s;
  printf ("Fitted %.1f to %.1f s", start_s, start_s + wopr_clip_seconds (excerpt->clip));
  if (excerpt->total_s > wopr_clip_seconds (excerpt->clip))
    printf (", the most typical part of %.1f s", excerpt->total_s);
  if (fit->steadiness.left_out_s > 0)
    printf (", leaving out %.2f s of other sounds or silence", fit->steadiness.left_out_s);
  printf (".\n");
  print_model (fit->model);
  printf ("\nA render beside the recording:\n"
          "  Spectrum  %.1f dB apart (RMS of third-octaves), and at most %.1f dB, at %.0f Hz\n",
      likeness->bands_db, likeness->worst_band_db, likeness->worst_band_hz);
  if (likeness->n_tones > 0)
    printf ("  Tones     %u of the strongest %u within 3 dB\n", likeness->n_tones_kept,
        likeness->n_tones);
  printf ("  Texture   %.1f dB apart (RMS of the level's fluctuation)\n"
          "  Stereo    correlation %.2f, against %.2f\n",
      likeness->texture_db, likeness->rendered_correlation, likeness->recorded_correlation);
}

/* The path is quoted for gst-launch, and that for the shell. Its bytes are printed as they are. */
static void
print_play_command (const gchar *path)
{
  GString *word = g_string_new ("profile=");
  gboolean is_plain = TRUE;
  g_autofree gchar *quoted = NULL;

  for (const gchar *at = path; *at != '\0'; at++)
    is_plain &= g_ascii_isalnum (*at) || strchr ("._-/+", *at) != NULL;
  g_string_append (word, is_plain ? "" : "\"");
  for (const gchar *at = path; *at != '\0'; at++)
    g_string_append_printf (word, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
  g_string_append (word, is_plain ? "" : "\"");
  quoted = is_plain ? g_strdup (word->str) : g_shell_quote (word->str);
  g_string_free (word, TRUE);
  printf ("\nPlay it with:\n  gst-launch-1.0 woprhumsrc %s ! autoaudiosink\n", quoted);
}

static WoprExit
write_files (const Options *options, const WoprFit *fit, const gchar *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *svg = NULL;

  if (!wopr_output_write (options->profile, fit->yaml, options->force, &error))
    return wopr_bad_file (options->profile, error);
  if (options->plot == NULL)
    return WOPR_EXIT_SUCCESS;
  svg = wopr_plot_spectra (fit->recorded, fit->rendered, name);
  if (!wopr_output_write (options->plot, svg, options->force, &error))
    return wopr_bad_file (options->plot, error);
  return WOPR_EXIT_SUCCESS;
}

static WoprExit
fit_recording (const Options *options, const gchar *path)
{
  g_autoptr (WoprExcerpts) excerpts = wopr_excerpts_new ();
  g_autofree gchar *name = name_of (path);
  g_autoptr (WoprFit) fit = NULL;
  g_autoptr (GError) error = NULL;
  WoprExcerpt excerpt;

  if (!wopr_read_recording (path, options->start_s, options->length_s, excerpts, &error))
    return wopr_bad_file (path, error);
  excerpt = wopr_excerpts_finish (excerpts);
  fit = wopr_fit_new (excerpt.clip, name, &error);
  if (fit == NULL)
    return wopr_bad_file (path, error);
  if (write_files (options, fit, name) != WOPR_EXIT_SUCCESS)
    return WOPR_EXIT_BAD_INPUT;
  print_warnings (path, fit, &excerpt);
  print_report (fit, &excerpt, options->start_s);
  print_play_command (options->profile);
  return WOPR_EXIT_SUCCESS;
}

WoprExit
wopr_fit_command (gint argc, gchar **argv)
{
  g_auto (Options) options = {.length_s = INFINITY};
  g_autoptr (GError) error = NULL;
  const gchar *misuse;

  if (!parse_options (&options, argc, argv, &error))
    return wopr_bad_usage ("%s", error->message);
  misuse = find_misuse (&options);
  if (misuse != NULL)
    return wopr_bad_usage ("%s", misuse);
  if (!wopr_output_check (options.profile, options.force, &error))
    return wopr_bad_file (options.profile, error);
  if (options.plot != NULL && !wopr_output_check (options.plot, options.force, &error))
    return wopr_bad_file (options.plot, error);
  return fit_recording (&options, *options.recordings);
}
