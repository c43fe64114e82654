# Every key of buses and the world, and cheap to render. The random-use test plays it too.
mix: {voices: 6, gap: 0, tempo: 600, steal: quietest}
world: {near: 0.5, far: 20, speed_of_sound: 100}
params: {intensity: 0}
buses:
  master: {highpass: 30}
  music: {smooth: 0.02}
  cave:
    lowpass: 9000 - 8000 * intensity
    pitch: 1 - intensity / 4
    reverb: {decay: 0.2, damping: 3000, wet: 0.2 + intensity}
  cars: {to: cave, gain: 1 + intensity, voices: 3, ducks: {music: 0.4}}
cues:
  engine:
    args: {rpm: 3000}
    held: true
    bus: cars
    polyphony: 5
    steps:
      - tone: {wave: sawtooth, freq: rpm / 30, lowpass: 3000, decay: 0.02, send: 0.2}
      - fm: {freq: rpm / 10, ratio: 2, index_to: 1, gain: 0.3, decay: 0.02}
  coin: {steps: [{tone: {freq: 1300, to: 2000, decay: 0.02}}]}
  explosion: {virtual: true, bus: cave, duck: {to: 0.5}, steps: [{bank: thud}, {noise: {freq: 900}}]}
  door: {held: true, y: 30 * intensity, steps: [{stack: {freq: 200, decay: 0.01}}]}
bank:
  sounds:
    thud: {duration: 0.1, channels: 2, steps: [{tone: {freq: 120, to: 50, pan: 0.5}}]}
music:
  layers:
    bed: {drone: {notes: [0]}, gain: 0.1, smooth: 0.03}
    wind: {bus: cave, band: {freq: 500}, gain: 0.1, smooth: 0.03}
  events: [{cue: coin, beats: 2}]
