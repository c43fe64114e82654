dsp_sources += files(
  'burst.c',
  'bursts.c',
  'control.c',
  'domain.c',
  'echo.c',
  'floor.c',
  'hum.c',
  'instance.c',
  'partials.c',
  'player.c',
  'profile-reader.c',
  'profile.c',
  'schedule.c',
  'settings.c',
  'upsampler.c',
  'wander.c',
)

dsp_sources += custom_target('wopr-profile',
  input: 'wopr.yaml',
  output: 'wopr-profile.c',
  command: [embed, 'wopr_hum_builtin_yaml', '@INPUT@', '@OUTPUT@'],
)
