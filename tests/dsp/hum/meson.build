foreach topic : ['bursts', 'changes', 'cycles', 'drone', 'kernels', 'machines', 'noise', 'profile',
    'reference', 'seek', 'speed', 'surround']
  dsp_tests += {'hum-' + topic: files(topic + '.c', 'recording.c')}
endforeach
