dsp_tests += {'core': files('core.c')}
