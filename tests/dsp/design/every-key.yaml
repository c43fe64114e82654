# Every key of the format, each with a value that is not its default.
version: 1
mix: {master: 0.5, sfx: 0.6, music: 0.4, space: 0.3, voices: 20, gap: 0.1, near: [10, 99],
      pan_width: 70, pan_max: 0.9, root: 220, tempo: 2 * 45, steal: oldest}
world: {near: 2, far: 80, speed_of_sound: 340}
buses:
  cave: {to: music, gain: 0.5 * speed, lowpass: 900, highpass: 90, pitch: 0.5, voices: 3, smooth: 0.2,
         reverb: {decay: 2, damping: 3000, wet: danger}, ducks: {sfx: 0.25}}
space: {taps: [[0.1, -1], [1 / 4, 0.5]], lowpass: 3000, feedback: 0.2}
chain: {highpass: 30, highpass_q: 0.7, lowpass: 12000, lowpass_q: 0.8, threshold: -6, knee: 3,
        ratio: 4, attack: 0.001, release: 0.1, makeup: 2}
waves:
  warm: {harmonics: 12, amplitude: 1 / k^1.45}
  hollow: [1, 0, 1 / 3]
tables:
  climb: [0, 3, 5]
  chord: [hz(0), "hz(climb[2] + 7)"]
params: {danger: 0.25, speed: 2}

instruments:
  pluck:
    args: {f: 440}
    let: {g: f / 1000}
    steps:
      - tone: {freq: f, gain: g, pan: -0.5}

cues:
  voices:
    bus: cave
    virtual: true
    steps:
      - layer: {wave: square, freq: 100, to: 200, duration: 0.3, gain: 0.4, attack: 0.01, curve: 2,
                lowpass: 900, send: 0.1}
      - tone: {wave: warm, highpass: 61, tremolo: [4, 0.3], freq: 101, to: 201, glide: 0.3, detune: -7, vibrato: [5, 6], lowpass: 901,
               q: 2, attack: 0.02, hold: 0.03, decay: 0.04, gain: -0.5, send: 0.2}
      - noise: {filter: highpass, freq: 102, to: 202, glide: 0.4, q: 3, attack: 0.03, hold: 0.04,
                decay: 0.06, gain: 0.6, send: 0.3}
      - fm: {freq: 103, to: 203, glide: 0.5, ratio: 1.5, index: 4, index_to: 0.5, index_decay: 0.2,
             lowpass: 903, tremolo: [7, 0.8], attack: 0.04, hold: 0.05, decay: 0.07, gain: 0.7, send: 0.4}
      - stack: {wave: sawtooth, highpass: 64, tremolo: [2, 0.4], freq: 104, to: 204, glide: 0.6, count: 5, spread: 25, lowpass: 904, in_phase: true,
                lowpass_to: 304, sweep: 0.7, q: 4, attack: 0.05, hold: 0.06, decay: 0.08, gain: 0.8, send: 0.5}
      - {bank: thud, gain: 0.9, send: 0.6}
  all-keys:
    args: {stuff: pine, size: 2}
    let:
      p: rand(90, 130) / size
    gain: size / 4
    pitch: 1.5
    soft_clip: true
    gap: 0.2
    priority: true
    polyphony: 3
    x: 4
    y: -5
    pan: 0.25
    near: [6, 7 * size]
    ladder: {within: 0.5, max: 4}
    held: true
    smooth: 0.08
    duck: {to: 0.6, hold: 0.7}
    music: true
    spread: 0.1
    lowpass: [800, 1600]
    steps:
      - {each: chord, at: i * 0.05, use: pluck, with: {f: it + rung}}
      - switch: stuff
        cases:
          jars: [{repeat: 3, if: i != 1, let: {f: p * n}, held: false, tone: {freq: f}}]
        else: [{steps: [{bank: door}]}]
  pulses:
    held: true
    steps:
      - {every: 0.5, use: pluck}
      - tone: {wave: square, freq: 105, duty: 0.2, duty_to: 0.3}
      - stack: {wave: square, freq: 106, duty: 0.4, duty_to: 0.6}

bank:
  reverbs: {room: {length: 0.3}, cave: {length: 2, modes: [80, 130]}}
  chain: {drive: 2, highpass: 20, lowpass: 7000, reverb_lowpass: 4000, wet: 0.3}
  trim: {floor: 0.01, fade: 0.05}
  order: [door]
  sounds:
    thud: {duration: 0.8, loop: [0.1, 0.6], reverb: room, steps: [{use: pluck, with: {f: 100 * speed + variant}}]}
    door: {duration: 1.5, variants: 3, channels: 2, reverb: cave, drive: 3, wet: 0.5, lazy: true,
           let: {f: 50}, steps: [{use: pluck}, {noise: {freq: f, pan: 1}}]}

music:
  tick: 0.05
  layers:
    floor:
      drone: {notes: [[-12, -4], beat % 4], wave: hollow, bandpass: 300, lowpass: 400 + 800 * danger,
              lfo: [0.1, 80], tremolo: [3, 0.2]}
      gain: "0.1 * presence(danger, 0.25)"
      send: 0.5
      smooth: 2
      pan: -0.4
      width: 0.7
      bus: cave
    wind: {band: {filter: lowpass, freq: 500, q: 0.8}}
    room: {hum: {machine: starship, speed: 0.5, level: -30, bursts: off, echo-level: -9, burst_rate: 40 * danger}}
  events:
    - {cue: all_keys, every: [2, 5], if: danger < 0.5, with: {stuff: jars}}
    - {cue: voices, beats: 4}
  start: calm
  sections:
    calm:
      tempo: 100
      meter: 3
      bars: 2
      next: none
      parts:
        - {cue: all_keys, notes: "A4 [C5 E5] -", step: 0.5, swing: 0.2, with: {stuff: jars}, if: danger > 0, gain: 0.5, bus: cave}
        - {bank: thud, smooth: 1}
