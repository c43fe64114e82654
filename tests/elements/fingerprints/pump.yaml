# A profile with one of each part, so that no scene depends on a built-in machine's tuning.
base: none
properties: {level: -20, drift: 0.002, burst-rate: 200}
partials: [[118.3, 1], [604, 0.4]]
cycles:
  shaft: {freq: 29.18, harmonics: [[1, 0], [0.4, 0.25], 0.3]}
tone_level: -4
noise:
  - spectrum: [[25, -3], [200, 0], [6000, -12]]
    level: -4
    pulse: {cycle: shaft, gains: [1, 0.2, 0.1, 0.6]}
    gust: {time: 0.5, level: 3, pitch: 0.3}
  - spectrum: [[900, -10], [2000, 0], [5000, -20]]
    level: -8
    density: 40
bursts:
  valve: {partials: [[1400, 1]], level: -3}
