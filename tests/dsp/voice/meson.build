foreach topic : ['extremes', 'kernels', 'laws', 'pool', 'spectra']
  dsp_tests += {'voice-' + topic: files(topic + '.c', 'rig.c')}
endforeach
