dsp_sources += files(
  'envelope.c',
  'filter.c',
  'knobs.c',
  'pool.c',
  'rows.c',
  'sinc.c',
  'source.c',
  'steady.c',
  'voice.c',
  'wave.c',
)
