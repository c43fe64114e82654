# A whole game, for soak.py, which makes hum.wav.
mix: {voices: 256, gap: 0, steal: oldest}
world: {near: 2, far: 50, speed_of_sound: 343}
params: {cave: 0}
buses:
  world: {lowpass: 20000 - 18000 * cave, reverb: {decay: 0.5, wet: 0.1 + 0.2 * cave}}
  cars: {to: world, pitch: 1 - cave / 4, ducks: {music: 0.5}}
  swarm: {to: world, voices: 2}
bank:
  sounds:
    loaded: {file: hum.wav}
    streamed: {file: hum.wav, stream: true, loop: [0.1, 0.6]}
cues:
  coin: {gain: 0.02, steps: [{zzfx: ",,1675,,.01,.02"}]}
  lane: {gain: 0.02, bus: world, steps: [{sfxr: {p_env_sustain: 0.05, p_env_decay: 0.1}}]}
  near_miss: {gain: 0.02, bus: world, x: 3, steps: [{noise: {freq: 900, decay: 0.01}}]}
  engine: {held: true, bus: cars, steps: [{tone: {wave: sawtooth, freq: 90, lowpass: 900}}]}
  gun: {held: true, bus: cars, steps: [{every: 50ms, noise: {freq: 2kHz, decay: 0.01}}]}
  theme: {held: true, bus: cars, steps: [{bank: streamed}]}
  # Nothing stops these: each plays until a later one steals its place.
  wasp: {held: true, bus: swarm, gain: 0.05, steps: [{bank: streamed}, {tone: {freq: 230}}]}
  pluck: {args: {freq: A4}, gain: 0.1, steps: [{tone: {freq: freq, decay: 0.02}}]}
music:
  layers:
    fan: {hum: {machine: fan, speed: 1 + cave}, gain: 0.3}
  sections:
    calm: {tempo: 120, parts: [{cue: pluck, step: 1/4, notes: "A4 [C5 E5]"}, {bank: loaded}]}
    fight: {tempo: 120, parts: [{bank: streamed, gain: 1 - cave / 2}]}
