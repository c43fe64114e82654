# A substation transformer on 50 Hz mains. Its core flexes twice a cycle, so the even harmonics
# lead, and a loose lamination buzzes at each peak of the flux.
version: 1
name: Transformer
base: none
properties: {level: -28.3, spacing: 0.0001, drift: 0.0003, voice-drift: 0, shimmer: 0.6, burst-rate: 2}

cycles:
  mains:
    freq: 50
    harmonics: [0.25, [1, 0.25], 0.12, [0.55, 0.3], 0.06, [0.4, 0.2], 0.03, [0.2, 0.35], 0.02,
      [0.13, 0.25], 0.01, [0.08, 0.15], 0, [0.05, 0.3], 0, [0.035, 0.25], 0, [0.022, 0.2], 0,
      [0.016, 0.3], 0, [0.012, 0.25], 0, [0.008, 0.25], 0, [0.006, 0.25], 0, [0.004, 0.25]]

noise:
  - spectrum: [[30, -4], [90, 0], [600, -14], [2000, -30]]
    level: -24
  - spectrum: [[700, -20], [1600, 0], [4000, -8], [9000, -28]]
    level: -33
    pulse: {cycle: mains, gains: [1, 0.35, 0.1, 0.1, 0.1, 0.2, 0.85, 0.3, 0.1, 0.1, 0.1, 0.2]}
    gust: {time: 6, level: 2}

bursts:
  rattle:
    partials: [[900, 1], [1100, 0.8], [1300, 0.7], [1500, 0.5], [1700, 0.4], [2100, 0.25]]
    level: -36
    attack: 0.15
    hold: 0.3
    release: 0.4
    spread: 0.8
timing: {gap: [0.3, 0.9], rest: [20, 60]}
