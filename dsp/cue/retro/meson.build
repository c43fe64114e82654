dsp_sources += files('sfxr-read.c', 'sfxr.c', 'zzfx-noise.c', 'zzfx-read.c', 'zzfx.c')
