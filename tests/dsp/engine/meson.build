dsp_tests += {
  'engine-parts': files('parts.c'),
  'engine-repeats': files('repeats.c', 'render.c') + design_helpers,
  'engine-shaping': files('shaping.c', 'render.c'),
  'engine-words': files('words.c', 'render.c') + design_helpers,
}

if not heap_dep.found()
  subdir_done()
endif

everything_design = custom_target('everything-design',
  input: 'everything.yaml',
  output: 'everything.c',
  command: [embed, 'everything_design', '@INPUT@', '@OUTPUT@'],
)

scenario_lib = static_library('woprscenario', 'scenario.c', everything_design,
  dependencies: dsp_dep,
)
scenario_dep = declare_dependency(link_with: scenario_lib, dependencies: [support_dep, heap_dep])

foreach topic : ['allocation', 'paths']
  dsp_tests += {'engine-' + topic: files(topic + '.c')}
  dsp_test_deps += {'engine-' + topic: scenario_dep}
endforeach
executable('write-scenarios', 'write-scenarios.c',
  dependencies: scenario_dep,
  build_by_default: false,
)
