dsp_sources += files('biquad.c', 'error.c', 'random.c')
