# Each folder adds GLib test programs, as name: sources.
dsp_tests = {}

foreach folder : ['core', 'text', 'hum', 'design', 'voice', 'bank', 'music', 'engine']
  subdir(folder)
endforeach

foreach name, sources : dsp_tests
  test(name, executable(name + '-test', sources, dependencies: support_dep),
    suite: 'dsp',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
