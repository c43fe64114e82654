dsp_tests += {
  'bank-kernels': files('kernels.c'),
  'bank-stages': files('stages.c'),
  'bank-takes': files('takes.c'),
  'bank-worker': files('worker.c'),
}
