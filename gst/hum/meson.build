plugin_sources += files('gstwoprhumsrc.c')

plugin_sources += custom_target(
  input: '../../data/presets/GstWoprHumSrc.prs',
  output: 'presets.c',
  command: [embed, 'gst_wopr_hum_src_presets', '@INPUT@', '@OUTPUT@'],
)
