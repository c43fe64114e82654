plugin_sources += files('gstwoprhumburst.c', 'gstwoprhummachine.c', 'gstwoprhumsrc.c')

plugin_sources += custom_target(
  input: '../../data/presets/GstWoprHumSrc.prs',
  output: 'presets.c',
  command: [embed, 'gst_wopr_hum_src_presets', '@INPUT@', '@OUTPUT@'],
)
