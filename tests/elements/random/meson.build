element_tests += {
  'random': files(
    'conduct.c', 'ledger.c', 'meddle.c', 'properties.c', 'random.c', 'trial.c', 'watch.c',
  ),
}
