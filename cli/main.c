/* gst-wopr: chooses a subcommand. */
#include <locale.h>

#include "cli/check-command.h"
#include "cli/export-command.h"
#include "cli/fit-command.h"

typedef struct {
  const gchar *name, *summary;
  WoprExit (*run) (gint argc, gchar **argv); /* argv[0] is its name */
} Command;

static const Command commands[] = {
    {"check", "Find the mistakes in sound designs and profiles", wopr_check_command},
    {"export", "Write each cue of a sound design to a WAV file", wopr_export_command},
    {"fit", "Make a profile for woprhumsrc from a recording of a machine", wopr_fit_command},
};

static WoprExit
print_help (void)
{
  g_print ("Usage:\n  gst-wopr COMMAND [ARGUMENT...]\n\n"
           "Tools for the GStreamer elements woprhumsrc and gamecuesrc.\n\nCommands:\n");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_print ("  %-12s %s\n", commands[i].name, commands[i].summary);
  g_print ("\nOptions:\n"
           "  -h, --help   Show this help; after a command, show that command's\n"
           "  --version    Show the version\n\n"
           "The exit status is 0 for success, 1 for a bad input and 2 for bad usage.\n");
  return WOPR_EXIT_SUCCESS;
}

int
main (int argc, char **argv)
{
  /* Text follows the user's locale. Numbers go into files, and so keep their point. */
  setlocale (LC_ALL, "");
  setlocale (LC_NUMERIC, "C");

  for (guint i = 0; argc > 1 && i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i].name)) {
      g_autofree gchar *name = g_strconcat ("gst-wopr ", argv[1], NULL);

      g_set_prgname (name);
      return commands[i].run (argc - 1, argv + 1);
    }

  g_set_prgname ("gst-wopr");
  if (argc < 2)
    return wopr_bad_usage ("give a command, as in: gst-wopr fit fridge.flac -o fridge.yaml");
  if (g_strv_contains ((const gchar *[]){"-h", "--help", "help", NULL}, argv[1]))
    return print_help ();
  if (!g_str_equal (argv[1], "--version"))
    return wopr_bad_usage ("there is no command \"%s\"", argv[1]);
  g_print ("gst-wopr " VERSION "\n");
  return WOPR_EXIT_SUCCESS;
}
