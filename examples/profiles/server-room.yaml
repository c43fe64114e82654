# Racks of fans and disks. Fans that run at nearly the same speed beat against each other.
# Most of a real one's sound is air, so play it with hiss=true hiss-level=0.
version: 1

partials:
  # The air handler
  - [58.5, 0.5]
  - [117, 0.35]
  # Disks at 7,200 rpm
  - [119.8, 0.6]
  - [120.1, 0.7]
  - [240.1, 0.2]
  # The blades of large fans, and their overtones
  - [343, 0.55]
  - [347.5, 1]
  - [354, 0.6]
  - [361, 0.35]
  - [686, 0.16]
  - [695, 0.3]
  - [708, 0.18]
  # Small, fast fans
  - [1163, 0.14]
  - [1171, 0.17]
  - [1204, 0.1]
  - [2326, 0.03]
  - [2342, 0.04]

bursts:
  disk-seek:
    partials: [[1650, 1], [2480, 0.7], [3170, 0.5], [830, 0.4]]
    level: -22
    attack: 0.002
    hold: 0.003
    release: 0.012
    spread: 0.9
    weight: 12
  alarm:
    partials: [[2048, 1]]
    level: -20
    attack: 0.004
    hold: 0.18
    release: 0.006
    spread: 0
    weight: 1

timing: {gap: [0.03, 0.12], rest: [1, 5]}
hiss: {highpass: 120, tilt: 900, cutoff: 4500}
