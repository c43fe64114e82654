support_dep = declare_dependency(
  link_with: static_library('woprtest', 'measure.c', dependencies: dsp_dep),
  dependencies: [dsp_dep, sanitizer_dep],
)

# Heap calls are counted by wrapping glibc's allocator, or by a sanitizer's hooks.
heap_dep = dependency('', required: false)
if cc.has_function('__libc_malloc')
  sanitizer = get_option('b_sanitize')
  heap_dep = declare_dependency(
    link_with: static_library('woprheap', 'heap.c',
      c_args: sanitizer.contains('address') or sanitizer == 'thread' ? '-DSANITIZER_OWNS_HEAP' : [],
      dependencies: dsp_dep,
    ),
  )
endif

subdir('recorder')

# For every test that loads the plugin: this build's, with a registry of its own.
plugin_env = environment({
  'GST_PLUGIN_PATH_1_0': plugin_dir + ':' + recorder_dir,
  'GST_REGISTRY_1_0': meson.project_build_root() / 'test-registry.bin',
  'G_DEBUG': 'fatal-warnings',
  # Before 2.76 GLib keeps small blocks in a cache, where heap calls cannot be counted.
  'G_SLICE': 'always-malloc',
  'CK_DEFAULT_TIMEOUT': '120',
  # Tests read GLib's messages, and so need them in English.
  'LC_ALL': 'C.UTF-8',
  # A test that calls ./dev uses this build, and leaves the system's packages alone.
  'WOPR_BUILD_DIR': meson.project_build_root(),
  'WOPR_INSTALL_PACKAGES': 'no',
})
