foreach name : ['actions', 'arcade', 'bank', 'builtin', 'forks', 'live', 'mix', 'music', 'rules', 'script',
    'steering', 'swap', 'threads']
  element_tests += {'cue-' + name: files(name + '.c')}
endforeach
