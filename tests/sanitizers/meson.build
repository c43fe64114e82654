# For every test program.
sanitizer_dep = declare_dependency()
if get_option('b_sanitize') == 'thread'
  sanitizer_dep = declare_dependency(
    link_whole: static_library('tsan-glib', 'tsan-glib.c', dependencies: glib_dep),
    compile_args: '-DUNDER_TSAN',
    link_args: '-rdynamic',
  )
elif get_option('b_sanitize').contains('address')
  sanitizer_dep = declare_dependency(
    link_whole: static_library('lsan-ignore', 'lsan-ignore.c', dependencies: gst_dep),
  )
endif

executable('canary', 'canary.c',
  dependencies: [sanitizer_dep, dependency('gstreamer-check-1.0', required: false, disabler: true)],
  build_by_default: false,
)
