dsp_sources += files('buses.c', 'chain.c', 'master.c', 'space.c')
