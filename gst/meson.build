plugin_sources = files('plugin.c')

subdir('base')
subdir('hum')
subdir('cue')

plugin = library('gstwopr', plugin_sources,
  c_args: ['-DPACKAGE="gst-wopr"', '-DVERSION="@0@"'.format(meson.project_version())],
  dependencies: [dsp_dep, gst_dep, gst_base_dep, gst_audio_dep],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: get_option('libdir') / 'gstreamer-1.0',
)
plugin_dir = meson.current_build_dir()
