tsan_locks = get_option('b_sanitize') == 'thread' ? files('tsan-locks.c') : []

dsp_tests += {
  'bank-kernels': files('kernels.c'),
  'bank-stages': files('stages.c'),
  'bank-takes': files('takes.c'),
  'bank-worker': files('worker.c') + tsan_locks,
}
