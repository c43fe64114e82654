# A substation transformer on 50 Hz mains. Its core flexes twice a cycle, so the even harmonics
# lead. The grid holds its pitch, so it sounds truest with drift=0.0003 voice-drift=0.
version: 1

partials:
  - [50, 0.25]
  - [100, 1]
  - [150, 0.12]
  - [200, 0.55]
  - [250, 0.06]
  - [300, 0.4]
  - [400, 0.2]
  - [500, 0.13]
  - [600, 0.08]
  - [700, 0.04]
  - [800, 0.025]
  - [1000, 0.012]

bursts:
  # A loose panel catches the hum for a moment.
  rattle:
    partials: [[900, 1], [1100, 0.8], [1300, 0.7], [1500, 0.5], [1700, 0.4], [2100, 0.25]]
    level: -36
    attack: 0.15
    hold: 0.3
    release: 0.4
    spread: 0.8
    weight: 3
  tap-changer:
    partials: [[310, 1], [742, 0.6], [1290, 0.45], [2210, 0.2]]
    level: -18
    attack: 0.002
    hold: 0.004
    release: 0.05
    spread: 0.5
    weight: 1

timing: {gap: [0.3, 0.9], rest: [2, 6]}
rumble: {highpass: 30, tilt: 60, cutoff: 220}
