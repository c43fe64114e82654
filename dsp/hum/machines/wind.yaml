# Gusting wind. It rises in pitch as it rises in level.
version: 1
name: Wind
base: none
properties: {level: -27, width: 0.75}

noise:
  - spectrum: [[25, -6], [70, 0], [300, -4], [800, -14], [2500, -32], [8000, -56]]
    level: -1
    gust: [{time: 4, level: 2.5, pitch: 0.3}, {time: 0.3, level: 1}]
  # A whistle round a corner
  - spectrum: [[380, -45], [500, -14], [540, 0], [585, -14], [800, -45]]
    level: -15
    gust: {time: 3, level: 5, pitch: 0.22}
