foreach kernel : [
  'advance', 'feedback', 'fft', 'floor-noise', 'interpolate', 'mixdown', 'overlap', 'phasors',
  'tone', 'weigh',
]
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
  avx512_sources += files(kernel + '-vector.c')
endforeach
