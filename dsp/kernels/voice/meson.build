foreach kernel : ['fold', 'lanes', 'modulate', 'oscillate', 'pan', 'shape', 'svf']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
endforeach
