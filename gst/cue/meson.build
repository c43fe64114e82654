plugin_sources += files(
  'gstgamecueactions.c',
  'gstgamecueinbox.c',
  'gstgamecuelibrary.c',
  'gstgamecuenotices.c',
  'gstgamecuerehearsal.c',
  'gstgamecuesrc.c',
  'gstgamecuestream.c',
  'gstgamecueuri.c',
)
