dsp_sources += files(
  'band.c',
  'context.c',
  'drone.c',
  'event.c',
  'held.c',
  'hum-layer.c',
  'layer.c',
  'music.c',
  'sequencer.c',
  'sweep.c',
)
