dsp_sources += files(
  'band.c',
  'drone.c',
  'event.c',
  'held.c',
  'hum-layer.c',
  'layer.c',
  'moment.c',
  'music.c',
  'sweep.c',
)
