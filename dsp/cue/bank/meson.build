dsp_sources += files(
  'bandwidth.c',
  'bank.c',
  'convolver.c',
  'impulse.c',
  'priority.c',
  'renderer.c',
  'reverbs.c',
  'sample.c',
  'saturator.c',
  'size.c',
)
