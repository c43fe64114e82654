dsp_sources += files ('settings.c')
