dsp_sources += files(
  'admission.c',
  'binding.c',
  'command.c',
  'controls.c',
  'dispatch.c',
  'engine.c',
  'play.c',
  'render.c',
  'script.c',
  'stage.c',
  'takes.c',
  'timeline.c',
)
