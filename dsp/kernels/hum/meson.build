foreach kernel : ['feedback', 'fft', 'interpolate', 'overlap', 'phasors', 'tone']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
endforeach
