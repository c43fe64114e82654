foreach name : ['actions', 'arcade', 'bank', 'budget', 'builtin', 'finish', 'forks', 'live', 'log', 'mix', 'music',
    'parameters', 'retro', 'rules', 'script', 'swap', 'threads']
  element_tests += {'cue-' + name: files(name + '.c')}
endforeach
heap_tests += {'cue-heap': files('heap.c')}
