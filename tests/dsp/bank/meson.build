dsp_tests += {
  'bank-kernels': files('kernels.c'),
  'bank-stages': files('stages.c'),
}
