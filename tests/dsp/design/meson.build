design_helpers = files('load.c') + mistake_source

sample_design = custom_target('sample-design',
  input: 'every-key.yaml',
  output: 'every-key.c',
  command: [embed, 'every_key_design', '@INPUT@', '@OUTPUT@'],
)

dsp_tests += {
  'design-limits': files('limits.c') + design_helpers,
  'design-mistakes': files('mistakes.c') + design_helpers,
  'design-notes': files('notes.c') + design_helpers,
  'design-planner': files('planner.c') + design_helpers,
  'design-schema': files('schema.c') + design_helpers + [sample_design],
  'design-sections': files('sections.c') + design_helpers + [sample_design],
}
