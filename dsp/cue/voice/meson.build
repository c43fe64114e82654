dsp_sources += files('wave.c')
