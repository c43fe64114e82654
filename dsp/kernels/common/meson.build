# What the hum and the voices both use.
dsp_sources += files('sinc.c')
foreach kernel : ['noise', 'quantize', 'resample']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
  avx512_sources += files(kernel + '-vector.c')
endforeach
