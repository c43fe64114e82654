dsp_sources += files('interpolate.c', 'phasors.c')
vector_sources += files('interpolate-vector.c', 'phasors-vector.c')
