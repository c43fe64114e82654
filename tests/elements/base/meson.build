# The contract that both elements keep. Each test runs for every row of subjects.h.
foreach topic : ['eos', 'format', 'lateness', 'live', 'log', 'presets', 'seek', 'time', 'uri']
  element_tests += {'base-' + topic: files(topic + '.c')}
endforeach
heap_tests += {'base-heap': files('heap.c')}
