# The contract that both elements keep. Each test runs for every row of subjects.h.
topics = ['channels', 'eos', 'finish', 'format', 'lateness', 'live', 'log']
topics += ['origin', 'presets', 'seek', 'time', 'uri']
foreach topic : topics
  element_tests += {'base-' + topic: files(topic + '.c')}
endforeach
heap_tests += {'base-heap': files('heap.c')}
