# Racks of fans and disks. Fans that run at nearly the same speed beat against each other.
version: 1
name: Server room
base: none
properties: {level: -29.9, spacing: 0.0001, drift: 0.001, burst-rate: 40, echo: false}

tone_level: -7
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

noise:
  - spectrum: [[30, -8], [90, 0], [400, -1], [1000, -6], [3000, -15], [8000, -28], [16000, -46]]
    level: -1

bursts:
  disk-seek:
    partials: [[1650, 1], [2480, 0.7], [3170, 0.5], [830, 0.4]]
    level: -20
    attack: 0.002
    hold: 0.003
    release: 0.012
    spread: 0.9
timing: {gap: [0.03, 0.12], rest: [1, 5]}
