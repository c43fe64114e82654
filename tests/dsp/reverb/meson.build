dsp_tests += {'reverb': files('reverb.c')}
