plugin_sources += files(
  'gstgamecueactions.c',
  'gstgamecueforks.c',
  'gstgamecuenotifications.c',
  'gstgamecuesrc.c',
  'gstgamecueuri.c',
)
