dsp_sources += files(
  'expr-parser.c',
  'expr.c',
  'fields.c',
  'number.c',
  'suggest.c',
  'table.c',
  'yaml-map.c',
  'yaml-mistakes.c',
  'yaml.c',
)
