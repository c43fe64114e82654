# The bridge of a large ship: a reactor that pulses about once a second, and consoles that chirp.
version: 1
name: Starship
base: none
properties: {level: -27, spacing: 0.0003, drift: 0.002, burst-rate: 20}

tone_level: -2
partials:
  # Pairs 0.9 Hz apart make the pulse.
  - [41.2, 0.6]
  - [42.1, 0.35]
  - [61.8, 1]
  - [62.7, 0.5]
  - [82.4, 0.45]
  - [83.3, 0.3]
  - [123.9, 0.25]
  - [124.8, 0.12]
  - [165.3, 0.1]
  - [207.1, 0.05]
  # The ventilation
  - [311, 0.02]
  - [466.5, 0.012]
cycles:
  reactor: {freq: 0.9}

noise:
  - spectrum: [[22, -10], [55, 0], [140, -3], [400, -18], [1800, -44]]
    level: -4
    pulse: {cycle: reactor, gains: [1, 0.75]}

bursts:
  console:
    partials: [[1568, 1], [2093, 0.5]]
    level: -28
    attack: 0.004
    hold: 0.035
    release: 0.02
    spread: 0.5
    weight: 4
  acknowledge:
    partials: [[1047, 1], [1319, 0.7]]
    level: -27
    attack: 0.006
    hold: 0.09
    release: 0.06
    spread: 0.3
    weight: 2
  scanner:
    partials: [[784, 1], [787, 0.8], [1573, 0.1]]
    level: -31
    attack: 0.01
    hold: 0.05
    release: 1.2
    spread: 0.2
    weight: 1
timing: {gap: [0.1, 0.25], rest: [2, 5]}
