# The sound design that gamecuesrc plays when it is given none. docs/sound-design.md has the format.
version: 1

mix: {master: 1, sfx: 0.55}
chain: false  # its high-pass would take the crash's bass

cues:
  coin:
    <<: &arcade {soft_clip: true, priority: true, gap: 0}
    args: {combo: 1}
    gain: 0.85
    pitch: 2 ^ ((combo - 1) / 14)
    polyphony: 4
    steps:
      - layer: {wave: triangle, freq: 900, to: 1350, duration: 0.085, gain: 0.55}
      - layer: {wave: sine, freq: 1800, to: 2700, duration: 0.07, gain: 0.22}

  near_miss:
    <<: *arcade
    gain: 0.6
    polyphony: 2
    steps:
      - layer: {wave: noise, duration: 0.13, gain: 0.3, lowpass: 1512, curve: 3}
      - layer: {wave: sine, freq: 1500, to: 520, duration: 0.13, gain: 0.16, curve: 3}

  lane:
    <<: *arcade
    gain: 0.5
    polyphony: 3
    steps:
      - layer: {wave: noise, duration: 0.05, gain: 0.2, lowpass: 2433, curve: 3.5}
      - layer: {wave: sine, freq: 420, to: 300, duration: 0.05, gain: 0.14, curve: 3}

  crash:
    <<: *arcade
    gain: 1
    polyphony: 1
    steps:
      - layer: {wave: noise, duration: 0.45, gain: 0.5, lowpass: 449, curve: 2}
      - layer: {wave: square, freq: 220, to: 55, duration: 0.4, gain: 0.28, curve: 1.6}
      - layer: {wave: sine, freq: 130, to: 40, duration: 0.5, gain: 0.35, curve: 1.4}
      - {at: 0.38, layer: {wave: triangle, freq: 587, duration: 0.12, gain: 0.3}}
      - {at: 0.49, layer: {wave: triangle, freq: 466, duration: 0.12, gain: 0.3}}
      - {at: 0.6, layer: {wave: triangle, freq: 349, duration: 0.3, gain: 0.34, curve: 1.8}}

  start:
    <<: *arcade
    gain: 0.8
    polyphony: 1
    steps:
      - layer: {wave: triangle, freq: 523, duration: 0.09, gain: 0.4}
      - {at: 0.075, layer: {wave: triangle, freq: 659, duration: 0.09, gain: 0.4}}
      - {at: 0.15, layer: {wave: triangle, freq: 784, duration: 0.16, gain: 0.45}}
