dsp_tests += {'engine-parts': files('parts.c')}

if not heap_dep.found()
  subdir_done()
endif

everything_design = custom_target('everything-design',
  input: 'everything.yaml',
  output: 'everything.c',
  command: [embed, 'everything_design', '@INPUT@', '@OUTPUT@'],
)

tour_lib = static_library('woprtour', 'tour.c', everything_design, dependencies: dsp_dep)
tour_dep = declare_dependency(link_with: tour_lib, dependencies: [support_dep, heap_dep])

foreach topic : ['allocation', 'paths']
  dsp_tests += {'engine-' + topic: files(topic + '.c')}
  dsp_test_deps += {'engine-' + topic: tour_dep}
endforeach
executable('write-tours', 'write-tours.c', dependencies: tour_dep, build_by_default: false)
