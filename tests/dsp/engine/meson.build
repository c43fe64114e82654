dsp_tests += {'engine-stages': files('stages.c')}

# The heap is counted by standing in front of glibc's.
if not cc.has_function('__libc_malloc')
  subdir_done()
endif

everything_design = custom_target('everything-design',
  input: 'everything.yaml',
  output: 'everything.c',
  command: [embed, 'everything_design', '@INPUT@', '@OUTPUT@'],
)

sanitizer = get_option('b_sanitize')
tour_lib = static_library('woprtour', 'tour.c', 'heap.c', everything_design,
  c_args: sanitizer.contains('address') or sanitizer == 'thread' ? '-DSANITIZER_OWNS_HEAP' : [],
  dependencies: dsp_dep,
)
tour_dep = declare_dependency(link_with: tour_lib, dependencies: support_dep)

foreach topic : ['allocation', 'paths']
  dsp_tests += {'engine-' + topic: files(topic + '.c')}
  dsp_test_deps += {'engine-' + topic: tour_dep}
endforeach
executable('write-tours', 'write-tours.c', dependencies: tour_dep, build_by_default: false)
