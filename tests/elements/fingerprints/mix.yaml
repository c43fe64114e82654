# The default mix, space and chain, and a param that brings in each kind of music layer and event.
mix: {gap: 0, tempo: 480}
params: {drone: 0, band: 0, hum: 0, every: 0, beats: 0, bright: 0}

cues:
  blip: {args: {f: 700}, steps: [{tone: {wave: triangle, freq: f, decay: 0.03}}]}
  sent: {steps: [{tone: {wave: sawtooth, freq: 400, decay: 0.03, send: 0.8}}]}
  loud: {gain: 2, steps: [{tone: {wave: square, freq: 90, hold: 0.1}}, {noise: {freq: 6000, hold: 0.1}}]}
  held: {held: true, steps: [{tone: {wave: triangle, freq: 300 + 200 * bright, decay: 0.02, send: 0.3}}]}
  held_music: {held: true, music: true, steps: [{tone: {freq: 190, decay: 0.02, send: 0.3}}]}
  ducking: {duck: {to: 0.3, hold: 0.1}, steps: [{use: blip}]}

music:
  tick: 0.05
  layers:
    drone:
      drone: {notes: [[-12, -4], -5 + 2 * bright], wave: sawtooth, bandpass: 400,
              lowpass: 600 + 900 * bright, lfo: [3, 80], tremolo: [5, 0.2]}
      gain: 0.2 * drone
      send: 0.3
      smooth: 0.05
    band: {band: {freq: 500 + 900 * bright, q: 0.8}, gain: 0.5 * band, send: 0.2, smooth: 0.05}
    hum: {hum: {level: -24 + 4 * bright, burst-rate: 600, hiss: bright}, gain: hum, send: 0.2, smooth: 0.05}
  events:
    - {cue: blip, every: [0.05, 0.15], if: every, with: {f: "rand(500, 900)"}}
    - {cue: sent, beats: 1, if: beats}
