foreach kernel : ['hadamard', 'one-pole']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
endforeach
avx512_sources += files('hadamard-vector.c')
