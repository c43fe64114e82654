foreach topic : [
  'aliasing', 'extremes', 'fast-paths', 'glide', 'kernels', 'laws', 'pool', 'spectra', 'stack',
]
  dsp_tests += {'voice-' + topic: files(topic + '.c', 'rig.c')}
endforeach
