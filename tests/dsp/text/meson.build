mistake_source = files('mistake.c')

dsp_tests += {
  'text-expr': files('expr.c') + mistake_source,
  'text-words': files('words.c'),
  'text-yaml': files('yaml.c') + mistake_source,
}
