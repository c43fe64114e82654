dsp_tests += {'core': files('core.c')}
dsp_tests += {'fade': files('fade.c')}
dsp_tests += {'worker': files('worker.c')}
