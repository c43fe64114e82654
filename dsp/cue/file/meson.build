dsp_sources += files(
  'containers.c',
  sndfile_dep.found() ? 'sound-file.c' : 'sound-file-disabled.c',
  'stream.c',
)
