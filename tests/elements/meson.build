gst_check_dep = dependency('gstreamer-check-1.0', required: get_option('tests'))
gst_controller_dep = dependency('gstreamer-controller-1.0', required: get_option('tests'))
if not gst_check_dep.found() or not gst_controller_dep.found()
  subdir_done()
endif

# Each folder adds gst-check programs, as name: sources.
element_tests = {}
element_test_deps = [support_dep, gst_check_dep, gst_controller_dep, gst_audio_dep]
element_test_deps += declare_dependency(
  link_with: static_library('woprrig', 'base/recording.c', 'base/rig.c',
    dependencies: element_test_deps,
  ),
)

subdir('base')
subdir('hum')
subdir('cue')
subdir('fingerprints')
subdir('random')

foreach name, sources : element_tests
  test(name, executable(name + '-test', sources, dependencies: element_test_deps),
    suite: 'elements',
    depends: plugin,
    env: plugin_env,
    workdir: meson.project_source_root(),
    timeout: 300,
  )
endforeach
