foreach kernel : ['fold', 'lanes', 'modulate', 'noise', 'oscillate', 'pan', 'resample', 'shape', 'svf']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
endforeach
