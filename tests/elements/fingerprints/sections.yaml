params: {intensity: 0.5}
buses: {cave: {to: music}}
bank:
  sounds:
    thud: {duration: 0.3, variants: 1, loop: true, steps: [{tone: {wave: square, freq: 110, hold: 1}}]}
    creak: {duration: 0.5, variants: 1, lazy: true, steps: [{tone: {freq: 300, to: 600, hold: 0.4}}]}
cues:
  coin: {args: {freq: A5, accent: 0}, gain: 0.1 + 0.1 * accent, steps: [{fm: {freq: freq, decay: 0.03}}]}
  engine: {held: true, args: {freq: 220}, gain: 0.1, steps: [{tone: {wave: triangle, freq: freq, decay: 0.01}}]}
music:
  start: play
  events: [{cue: engine, beats: 2, length: 0.05, with: {freq: 1000 + 100 * bar}}]
  sections:
    play:
      tempo: 333
      meter: 2
      parts:
        - {cue: coin, step: 1/2, swing: 0.3, notes: "A4 X [C5 E5] x"}
        - {bank: thud, gain: 0.2 * intensity, bus: cave}
    danger:
      meter: 1
      next: play
      parts:
        - {cue: engine, step: 1/4, notes: "A3 - . E4"}
        - {bank: creak, gain: 0.1}
