# Every kind of voice, step, bank sound and music layer, and cheap to render.
mix: {voices: 24, gap: 0, tempo: 600}
space: {taps: [[0.03, -0.6], [0.047, 0.6]], feedback: 0.3}
waves: {warm: {harmonics: 12, amplitude: 1 / k^1.45}}
tables: {climb: [0, 3, 7]}
params: {intensity: 0.5}

instruments:
  pluck:
    args: {f: 440}
    steps: [{tone: {freq: f, wave: triangle, decay: 0.02, gain: 0.4, send: 0.3}}]

cues:
  coin:
    args: {combo: 1}
    soft_clip: true
    polyphony: 2
    steps:
      - layer: {wave: square, freq: 300 * combo, to: 900, duration: 0.1, lowpass: 2000}
      - layer: {wave: noise, duration: 0.05, lowpass: 1500, gain: 0.3}
  voices:
    duck: {to: 0.5, hold: 0.05}
    steps:
      - tone: {wave: warm, freq: 200, to: 400, vibrato: [9, 6], lowpass: 1800, decay: 0.03}
      - noise: {filter: bandpass, freq: 600, to: 2000, q: 3, decay: 0.03, send: 0.4}
      - fm: {freq: 330, ratio: 1.5, index: 3, lowpass: 3000, tremolo: [12, 0.5], decay: 0.03}
      - stack: {wave: sawtooth, freq: 110, count: 5, lowpass: 2500, lowpass_to: 400, decay: 0.03}
  steps:
    args: {stuff: pine}
    ladder: {within: 0.5, max: 2}
    steps:
      - {each: climb, at: i * 0.02, use: pluck, with: {f: hz(it + rung)}}
      - switch: stuff
        cases:
          jars: [{repeat: 3, at: "rand(0, 0.05)", use: pluck, with: {f: "rand(2000, 3000)"}}]
        else: [{noise: {filter: highpass, freq: 900, decay: 0.01}}]
  engine:
    args: {rpm: 3000}
    held: true
    steps:
      - stack: {wave: sawtooth, freq: rpm / 30, lowpass: 400 + 900 * intensity, decay: 0.02}
      - tone: {freq: rpm / 10, gain: 0.3, decay: 0.02}
      - fm: {freq: rpm / 20, ratio: 2, index: 1, gain: 0.2, decay: 0.02}
      - noise: {filter: lowpass, freq: rpm / 4, gain: 0.3, decay: 0.02}
  explosion: {lowpass: [900, 3000], steps: [{bank: thud}]}
  door: {steps: [{bank: creak, send: 0.2}]}
  drip: {steps: [{tone: {freq: 1400, to: 2100, decay: 0.01}}]}

bank:
  reverbs: {room: {length: 0.05, modes: [431, 1173]}}
  sounds:
    thud: {duration: 0.1, reverb: room, steps: [{tone: {freq: 120 + 9 * variant, to: 50}}]}
    creak:
      {duration: 0.08, channels: 2, lazy: true, steps: [{use: pluck}, {noise: {freq: 700, pan: 1}}]}

music:
  tick: 0.02
  layers:
    floor:
      drone: {notes: [[-12, -4], floor(beat) % 4], wave: warm, bandpass: 300,
              lowpass: 400 + 800 * intensity, lfo: [3, 80], tremolo: [5, 0.2]}
      gain: 0.2 * intensity
      send: 0.3
      smooth: 0.03
    wind: {band: {filter: bandpass, freq: 500, q: 0.8}, gain: 0.1 * intensity, smooth: 0.03}
    room: {hum: {level: -30, burst-rate: 600 * intensity}, gain: intensity, smooth: 0.03}
  events:
    - {cue: drip, every: [0.05, 0.1], if: intensity > 0.2}
    - {cue: steps, beats: 2, if: intensity > 0.8, with: {stuff: jars}}
