# A kitchen refrigerator. The compressor slips a little behind the 50 Hz mains, so the two beat.
version: 1
name: Fridge
base: none
properties: {level: -27, spacing: 0.0001, drift: 0.0004, voice-drift: 0.0005, shimmer: 1}

tone_level: -1
cycles:
  compressor:
    freq: 48.7
    harmonics: [0.8, [0.5, 0.1], [0.35, 0.4], [0.3, 0.2], [0.16, 0.7], [0.2, 0.3], [0.08, 0.9],
      [0.12, 0.5], [0.1, 0.1], [0.05, 0.6], [0.03, 0.2], [0.04, 0.8], 0.015, [0.02, 0.4]]
  mains:
    freq: 50
    harmonics: [0.2, 1, 0.05, 0.25, 0, 0.1]

noise:
  - spectrum: [[30, -6], [100, 0], [500, -7], [1500, -20], [2200, -32]]
    level: -12
  # The valves, twice in each stroke
  - spectrum: [[900, -18], [2400, 0], [3600, -2], [7000, -16], [12000, -36]]
    level: -24
    pulse: {cycle: compressor, gains: [1, 0.5, 0.25, 0.2, 0.6, 0.35, 0.2, 0.3]}
  # Refrigerant that bubbles in the evaporator
  - spectrum: [[350, -30], [700, 0], [1100, -3], [2000, -30]]
    level: -25
    density: 22
    gust: {time: 3, level: 6, pitch: 0.2}
