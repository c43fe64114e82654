element_tests += {
  'random': files(
    'ledger.c', 'properties.c', 'random.c', 'stress-element.c', 'stress-pipeline.c', 'trial.c',
    'watch.c',
  ),
}
