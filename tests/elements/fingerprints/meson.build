element_tests += {'fingerprints': files('fingerprints.c')}
