# A desk fan: three blades at 1,290 rpm, on a 50 Hz motor.
version: 1
name: Fan
base: none
properties: {level: -29, spacing: 0.0001, drift: 0.002, voice-drift: 0, shimmer: 1.5}

tone_level: -7
partials: [[100, 0.4], [200, 0.12], [300, 0.05]]
cycles:
  blades:
    freq: 64.5
    harmonics: [1, [0.6, 0.2], [0.35, 0.5], [0.2, 0.1], [0.1, 0.7], [0.05, 0.4]]
  shaft: {freq: 21.5, harmonics: [0.2, 0.1]}

noise:
  - spectrum: [[25, -8], [80, 0], [300, -2], [800, -8], [2500, -19], [7000, -33], [15000, -54]]
    level: -1
    pulse: {cycle: shaft, gains: [1, 0.82, 0.94, 0.8, 0.97, 0.84]}
    gust: {time: 1.5, level: 0.6}
