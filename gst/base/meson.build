plugin_sources += files(
  'gstwoprbasesrc.c',
  'gstwoprfader.c',
  'gstwoprlateness.c',
  'gstwoproutput.c',
  'gstwoprpacer.c',
  'gstwoprpositions.c',
  'gstwoprpreset.c',
  'gstwoprquery.c',
  'gstwoprseek.c',
  'gstwoprsettings.c',
  'gstwoprstream.c',
  'gstwopruri.c',
)
