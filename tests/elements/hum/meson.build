foreach topic : ['bursts', 'changes', 'loop']
  element_tests += {'woprhumsrc-' + topic: files(topic + '.c')}
endforeach
