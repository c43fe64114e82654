foreach topic : ['bursts', 'changes', 'drone', 'kernels', 'profile', 'reference', 'seek']
  dsp_tests += {'hum-' + topic: files(topic + '.c', 'recording.c')}
endforeach
