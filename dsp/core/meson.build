dsp_sources += files('biquad.c', 'budget.c', 'error.c', 'fade.c', 'random.c', 'worker.c')
