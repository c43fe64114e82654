gst_controller_dep = dependency('gstreamer-controller-1.0', version: gst_required)

# Like any app, these link to GStreamer alone, and find the plugin when they run.
example_programs += executable('hum', 'hum.c', dependencies: [gst_dep, gst_controller_dep])

example_programs += executable('installation', 'installation.c',
  dependencies: [gst_dep, gst_controller_dep],
)

# It needs a POSIX terminal.
if host_machine.system() != 'windows'
  highway_design = custom_target('highway-design',
    input: 'highway/highway.yaml',
    output: 'highway-design.c',
    command: [embed, 'highway_design', '@INPUT@', '@OUTPUT@'],
  )
  example_programs += executable('highway', highway_design,
    files('highway/main.c', 'highway/menu.c', 'highway/road.c', 'highway/screen.c',
      'highway/sound.c'),
    dependencies: [gst_dep, math_dep],
  )
endif
