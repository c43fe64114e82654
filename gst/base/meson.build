plugin_sources += files(
  'gstwoprbasesrc.c',
  'gstwoprcreate.c',
  'gstwoproutput.c',
  'gstwoprpacer.c',
  'gstwoprpreset.c',
  'gstwoprproperties.c',
  'gstwoprquery.c',
  'gstwoprseek.c',
  'gstwoprstream.c',
  'gstwoprtext.c',
  'gstwopruri.c',
)
