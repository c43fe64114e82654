# Each folder adds GLib test programs, as name: sources.
dsp_tests = {}
# And for those that need more than support_dep, name: dependency.
dsp_test_deps = {}

foreach folder : ['core', 'text', 'hum', 'design', 'voice', 'bank', 'retro', 'music', 'reverb', 'engine']
  subdir(folder)
endforeach

foreach name, sources : dsp_tests
  deps = dsp_test_deps.get(name, support_dep)
  test(name, executable(name + '-test', sources, dependencies: deps),
    suite: name == 'hum-reference' ? ['dsp', 'statistics'] : 'dsp',
    # Before 2.76 GLib keeps small blocks in a cache, out of sight of what watches the heap.
    env: {'G_SLICE': 'always-malloc'},
    protocol: 'tap',
    timeout: 300,
  )
endforeach
