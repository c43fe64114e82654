/* The files that a design names. No other code turns its text into a path. */
#include "dsp/cue/design/compiler.h"

const gchar *
wopr_compiler_resolve_path (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    const gchar *default_folder)
{
  const gchar *folder = compiler->folder != NULL ? compiler->folder : default_folder;

  if (!wopr_yaml_expect_scalar (node, what, compiler->error))
    return NULL;
  if (compiler->budget != NULL) {
    wopr_yaml_fail (node, compiler->error,
        "a design in a URI cannot read a %s; set the design in the app", what);
    return NULL;
  }
  if (folder == NULL) {
    wopr_yaml_fail (node, compiler->error,
        "design-text has no folder in which to find \"%.64s\"; set design-dir", node->text);
    return NULL;
  }

  g_autofree gchar *path = g_path_is_absolute (node->text)
      ? g_strdup (node->text)
      : g_build_filename (folder, node->text, NULL);

  compiler->store->design.names_files = TRUE;
  return g_string_chunk_insert_const (compiler->store->names, path);
}

gboolean
wopr_compiler_blame (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what)
{
  g_autofree gchar *file = wopr_make_printable (node->file);

  g_prefix_error (compiler->error, "%s:%u:%u: in its %s, ", file, node->line, node->column, what);
  return FALSE;
}
