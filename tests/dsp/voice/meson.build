foreach topic : ['aliasing', 'extremes', 'kernels', 'laws', 'pool', 'spectra', 'stack']
  dsp_tests += {'voice-' + topic: files(topic + '.c', 'rig.c')}
endforeach
