foreach topic : [
  'aliasing', 'direct', 'extremes', 'glide', 'kernels', 'laws', 'pool', 'spectra', 'stack',
]
  dsp_tests += {'voice-' + topic: files(topic + '.c', 'rig.c')}
endforeach
