dsp_sources += files('fields.c', 'number.c', 'suggest.c', 'yaml-mistakes.c', 'yaml.c')
