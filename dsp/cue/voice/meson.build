dsp_sources += files(
  'batch.c',
  'envelope.c',
  'filter.c',
  'general.c',
  'kinds.c',
  'oscillator.c',
  'pool.c',
  'sampler.c',
  'source.c',
  'stack.c',
  'voice.c',
  'wave.c',
)
