# What the hum and the voices both use.
dsp_sources += files('sinc.c')
foreach kernel : ['noise', 'resample']
  dsp_sources += files(kernel + '.c')
  vector_sources += files(kernel + '-vector.c')
endforeach
avx512_sources += files('noise-vector.c', 'resample-vector.c')

dsp_sources += files('quantize.c')
vector_sources += files('quantize-vector.c')
avx512_sources += files('quantize-vector.c')
