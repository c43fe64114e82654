dsp_sources += files('control.c', 'dry-run.c', 'loader.c', 'player.c', 'queue.c')
