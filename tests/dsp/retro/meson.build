dsp_tests += {
  'retro-formats': files('formats.c') + design_helpers,
  'retro-laws': files('laws.c'),
}
