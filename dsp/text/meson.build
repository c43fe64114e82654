dsp_sources += files(
  'expr-parser.c',
  'expr-units.c',
  'expr.c',
  'fields.c',
  'file.c',
  'json.c',
  'lookup.c',
  'note.c',
  'number.c',
  'quantity.c',
  'schema.c',
  'suggest.c',
  'yaml-map.c',
  'yaml-mistakes.c',
  'yaml-node.c',
  'yaml.c',
)

foreach format : ['design', 'profile']
  dsp_sources += custom_target(format + '-schema',
    input: meson.project_source_root() / 'data/schemas' / format + '.schema.json',
    output: format + '-schema.c',
    command: [embed, 'wopr_' + format + '_schema', '@INPUT@', '@OUTPUT@'],
  )
endforeach
