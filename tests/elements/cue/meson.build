foreach name : ['actions', 'arcade', 'bank', 'budget', 'builtin', 'buses', 'finish', 'forks', 'live',
    'log', 'mix', 'music', 'parameters', 'pause', 'rules', 'script', 'swap', 'threads', 'virtual',
    'world']
  element_tests += {'cue-' + name: files(name + '.c')}
endforeach
heap_tests += {'cue-heap': files('heap.c')}
