foreach topic : ['bursts', 'changes', 'loop']
  element_tests += {'woprhumsrc-' + topic: files(topic + '.c')}
endforeach
heap_tests += {'woprhumsrc-heap': files('heap.c')}
