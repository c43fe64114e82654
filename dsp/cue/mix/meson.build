dsp_sources += files('buses.c', 'chain.c', 'master.c', 'routing.c', 'space.c')
