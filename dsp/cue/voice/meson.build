dsp_sources += files(
  'batch.c',
  'envelope.c',
  'filter.c',
  'knobs.c',
  'pool.c',
  'sinc.c',
  'source.c',
  'voice.c',
  'wave.c',
)
