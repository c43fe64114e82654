dsp_sources += files('bus-effects.c', 'bus-settings.c', 'bus-sum.c', 'buses.c', 'chain.c', 'duck.c', 'master.c', 'reverb.c', 'routing.c', 'space.c')
