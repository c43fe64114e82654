dsp_sources += files('biquad.c', 'error.c', 'fade.c', 'random.c')
