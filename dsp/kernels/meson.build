dsp_sources += files('simd.c')

subdir('hum')
subdir('voice')
subdir('bank')
