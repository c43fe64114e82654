foreach name : ['actions', 'arcade', 'bank', 'builtin', 'live', 'mix', 'music', 'rules', 'script', 'steering',
    'swap', 'threads']
  element_tests += {'cue-' + name: files(name + '.c', 'game.c')}
endforeach
