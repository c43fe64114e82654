cli_sources = files(
  'check-command.c',
  'check/errors.c',
  'check/files.c',
  'check/music.c',
  'check/report.c',
  'check/warnings.c',
  'command.c',
  'decode.c',
  'export-command.c',
  'fit-command.c',
  'main.c',
  'output.c',
  'recorder.c',
  'recording.c',
  'wav.c',
)

subdir('fit')

# A program that has this as a subproject wants only the plugin.
cli = executable('gst-wopr', cli_sources,
  c_args: '-DVERSION="@0@"'.format(meson.project_version()),
  dependencies: [dsp_dep, gst_dep, gst_audio_dep],
  build_by_default: not meson.is_subproject(),
  install: not meson.is_subproject(),
)
cli_dir = meson.current_build_dir()

if not meson.is_subproject()
  install_man('gst-wopr.1')
endif
