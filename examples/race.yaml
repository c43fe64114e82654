# yaml-language-server: $schema=../data/schemas/design.schema.json
# A small racing game: a held engine, three effects, and music that follows `danger`.
version: 1

mix: {tempo: 132, root: 220}
params: {danger: 0}
tables: {climb: [0, 3, 7, 10, 12, 15]}

instruments:
  chime:
    args: {note: 0}
    steps:
      - fm: {freq: hz(note), ratio: 2, index: 1.5, decay: 0.07, send: 0.15}

cues:
  engine:
    held: true
    args: {rpm: 2000}
    gain: 0.25
    smooth: 0.08
    steps:
      # Four cylinders fire twice a turn.
      - stack: {freq: rpm / 30, wave: sawtooth, spread: 14, lowpass: 300 + rpm / 4, attack: 0.1, decay: 0.08}
      - noise: {freq: 400 + rpm / 5, q: 2, gain: rpm / 12000, attack: 0.1, decay: 0.08}

  # Each one that follows the last within a second is a step higher.
  checkpoint:
    ladder: {within: 1, max: 5}
    steps:
      - {each: [24, 31], at: i * 0.06, use: chime, with: {note: "it + climb[rung]"}}

  horn:
    gain: 0.2
    steps:
      - each: [415, 523]
        tone: {freq: it, wave: square, lowpass: 2500, attack: 0.01, hold: 0.25, decay: 0.02}

  crash:
    gain: 0.6
    duck: {to: 0.3, hold: 0.8}
    steps:
      - tone: {freq: 160, to: 45, decay: 0.12}
      - noise: {filter: lowpass, freq: 4000, to: 300, glide: 0.4, decay: 0.15}
      - repeat: 6
        at: rand(0.05, 0.4)
        tone: {freq: "rand(2500, 5000)", decay: 0.02, gain: 0.2}

  pulse:
    args: {accent: 0}
    steps:
      - tone: {freq: 150, to: 70, glide: 0.05, decay: 0.05, gain: 0.6 + 0.4 * accent}

music:
  layers:
    pad:
      drone: {notes: [[0, -5], [7, 5], [15, 0]], wave: sawtooth, lowpass: 500 + 1500 * danger}
      gain: 0.04 * presence(danger, 0.3)
      smooth: 0.4
  events:
    - {cue: pulse, beats: 1, if: danger > 0.6, with: {accent: beat % 4 == 0}}
