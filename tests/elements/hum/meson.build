foreach topic : ['bursts', 'changes', 'layer', 'loop', 'machines', 'smooth']
  element_tests += {'woprhumsrc-' + topic: files(topic + '.c')}
endforeach
heap_tests += {'woprhumsrc-heap': files('heap.c')}
