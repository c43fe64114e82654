dsp_tests += {
  'music-events': files('events.c', 'player.c'),
  'music-layers': files('layers.c', 'player.c'),
}
