# The bridge of a large ship: a reactor that pulses about once a second, and consoles that chirp.
# It wants a deep floor, so play it with rumble-level=-8.
version: 1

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

bursts:
  console:
    partials: [[1568, 1], [2093, 0.5]]
    level: -24
    attack: 0.004
    hold: 0.035
    release: 0.02
    spread: 0.5
    weight: 4
  acknowledge:
    partials: [[1047, 1], [1319, 0.7]]
    level: -23
    attack: 0.006
    hold: 0.09
    release: 0.06
    spread: 0.3
    weight: 2
  scanner:
    partials: [[784, 1], [787, 0.8], [1573, 0.1]]
    level: -27
    attack: 0.01
    hold: 0.05
    release: 1.2
    spread: 0.2
    weight: 1

timing: {gap: [0.1, 0.25], rest: [2, 5]}
rumble: {highpass: 22, tilt: 55, cutoff: 180}
