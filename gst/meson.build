plugin_sources = files('plugin.c')

subdir('base')
subdir('hum')
subdir('cue')

plugin_deps = [gst_dep, gst_base_dep, gst_audio_dep, dsp_deps]
plugin_install_dir = get_option('libdir') / 'gstreamer-1.0'
plugin = library('gstwopr', plugin_sources,
  c_args: ['-DPACKAGE="gst-wopr"', '-DVERSION="@0@"'.format(meson.project_version())],
  dependencies: [dsp_dep, plugin_deps],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugin_install_dir,
)
plugin_dir = meson.current_build_dir()
devenv = environment()
devenv.prepend('GST_PLUGIN_PATH', plugin_dir)
meson.add_devenv(devenv)

# For a program that links the plugin in, and calls GST_PLUGIN_STATIC_REGISTER (wopr).
gstwopr_dep = declare_dependency(
  link_with: plugin,
  dependencies: gst_dep,
  variables: {'plugin_dir': plugin_dir},
)
meson.override_dependency('gstwopr', gstwopr_dep)

if get_option('default_library') != 'shared'
  import('pkgconfig').generate(plugin,
    description: 'The wopr GStreamer plugin, for static linking',
    # Public, so that it links without --static, which would ask for a static GStreamer too.
    libraries: plugin_deps,
    install_dir: plugin_install_dir / 'pkgconfig',
  )
endif
