foreach kernel : ['fold', 'lanes', 'modulate', 'oscillate', 'pan', 'shape', 'sum', 'svf']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
endforeach
avx512_sources += files('fold-vector.c', 'lanes-vector.c', 'shape-vector.c', 'sum-vector.c', 'svf-vector.c')
