plugin_sources += files(
  'gstgamecueactions.c',
  'gstgamecueforks.c',
  'gstgamecueinbox.c',
  'gstgamecuelibrary.c',
  'gstgamecuenotices.c',
  'gstgamecuerehearsal.c',
  'gstgamecuerun.c',
  'gstgamecuesrc.c',
  'gstgamecuestream.c',
  'gstgamecueuri.c',
)
