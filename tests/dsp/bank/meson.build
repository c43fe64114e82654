dsp_tests += {
  'bank-kernels': files('kernels.c'),
  'bank-stages': files('stages.c'),
  'bank-samples': files('samples.c'),
  'bank-worker': files('worker.c'),
}
