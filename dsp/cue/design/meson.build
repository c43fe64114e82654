dsp_sources += files(
  'compile-bank.c',
  'compile-cues.c',
  'compile-data.c',
  'compile-hum.c',
  'compile-mix.c',
  'compile-music.c',
  'compile-recipes.c',
  'compile-steps.c',
  'compile-voice.c',
  'design.c',
  'link.c',
  'load.c',
  'names.c',
  'planner.c',
  'scope.c',
  'values.c',
)

dsp_sources += custom_target('builtin-design',
  input: 'builtin.yaml',
  output: 'builtin-design.c',
  command: [embed, 'wopr_builtin_design', '@INPUT@', '@OUTPUT@'],
)
