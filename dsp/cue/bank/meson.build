dsp_sources += files(
  'bank.c',
  'convolver.c',
  'impulse.c',
  'priority.c',
  'reverbs.c',
  'saturator.c',
  'studio.c',
  'take.c',
)
