dsp_sources += files('buses.c', 'chain.c', 'master.c', 'reverb.c', 'routing.c', 'space.c')
