dsp_sources += files('halfband.c', 'saturate.c', 'spectrum.c')
vector_sources += files('halfband-vector.c', 'saturate-vector.c', 'spectrum-vector.c')
avx512_sources += files('halfband-vector.c', 'saturate-vector.c', 'spectrum-vector.c')
