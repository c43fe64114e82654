dsp_sources += files('simd.c')

subdir('common')
subdir('hum')
subdir('voice')
subdir('bank')
subdir('mix')
