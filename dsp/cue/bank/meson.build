dsp_sources += files(
  'bank.c',
  'convolver.c',
  'impulse.c',
  'priority.c',
  'reverbs.c',
  'saturator.c',
  'size.c',
  'studio.c',
  'take.c',
)
