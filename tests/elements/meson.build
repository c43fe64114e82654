gst_check_dep = dependency('gstreamer-check-1.0', required: get_option('tests'))
gst_controller_dep = dependency('gstreamer-controller-1.0', required: get_option('tests'))
if not gst_check_dep.found() or not gst_controller_dep.found()
  warning('The elements\' tests are left out: they need gstreamer-check and gstreamer-controller')
  subdir_done()
endif

# Each folder adds gst-check programs, as name: sources.
element_tests = {}
element_test_deps = [support_dep, gst_check_dep, gst_controller_dep, gst_audio_dep]
element_test_deps += declare_dependency(
  link_with: static_library('woprrig', 'base/log-watch.c', 'base/recording.c', 'base/rig.c', 'cue/game.c',
    dependencies: element_test_deps,
  ),
)

# And those that count heap calls, with base/heap-watch.h.
heap_tests = {}

subdir('base')
subdir('hum')
subdir('cue')
subdir('fingerprints')
subdir('random')

if heap_dep.found()
  element_tests += heap_tests
else
  warning('The tests that count heap calls are left out: they need glibc')
endif
heap_watch_dep = declare_dependency(
  sources: 'base/heap-watch.c',
  dependencies: [gst_base_dep, heap_dep],
)

foreach name, sources : element_tests
  deps = element_test_deps + (name in heap_tests ? [heap_watch_dep] : [])
  test(name, executable(name + '-test', sources, dependencies: deps),
    suite: 'elements',
    depends: plugin,
    env: plugin_env,
    workdir: meson.project_source_root(),
    timeout: 300,
  )
endforeach
