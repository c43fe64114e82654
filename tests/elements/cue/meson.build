foreach name : ['actions', 'arcade', 'bank', 'budget', 'builtin', 'buses', 'finish', 'forks', 'live',
    'log', 'loops', 'mix', 'music', 'parameters', 'pause', 'retro', 'rules', 'script',
    'sections', 'swap', 'threads', 'virtual', 'world']
  element_tests += {'cue-' + name: files(name + '.c')}
endforeach
heap_tests += {'cue-heap': files('heap.c')}

# These write MP3 files too.
if sndfile_dep.found() and sndfile_dep.version().version_compare('>= 1.1')
  element_tests += {'cue-files': files('files.c', 'folder.c')}
  element_tests += {'cue-stems': files('stems.c', 'folder.c')}
  heap_tests += {'cue-streams': files('streams.c', 'folder.c')}
elif sndfile_dep.found()
  warning('cue-files, cue-stems and cue-streams are left out: they need libsndfile 1.1')
endif
