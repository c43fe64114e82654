dsp_sources += files(
  'biquad.c',
  'budget.c',
  'error.c',
  'fade.c',
  'layout.c',
  'pages.c',
  'random.c',
  'worker.c',
)
