name: Pump
base: fan
properties: {level: -24, speed: 1.5, smooth: 0.1, hiss: true}
partials: [[118.3, 1], [9604, 0.4]]
cycles:
  shaft: {freq: 29.18, harmonics: [1, [0.4, 0.25]]}
tone_level: -6
noise:
  - spectrum: [[25, -3], [200, 0], [6000, -12]]
    level: -2
    width: 0.4
    pulse: [{cycle: shaft, gains: [1, 0.2, 0.1, 0.6]}]
    gust: {time: 4, level: 3, pitch: 0.3}
  - {spectrum: [[900, 0], [2000, 0]], density: 50}
hiss: {}
