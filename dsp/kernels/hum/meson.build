foreach kernel : ['feedback', 'interpolate', 'phasors', 'tone']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
endforeach
