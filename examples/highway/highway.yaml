# How the game sounds. The game says only what happens, where, and how fast.
version: 1

params:
  gear: 0      # 1 to 5, or 0 between races
  progress: 0  # through the race, 0 to 1
  tunnel: 0    # 1 inside one

world: {near: 3, far: 34, speed_of_sound: 343}  # metres, and metres a second
mix: {master: 1, sfx: 0.55, music: 1, voices: 48}
chain: {highpass: 20, lowpass: 16000, threshold: -6}
space: false

# The menu pauses `road` and `music`, and has sliders for `master`, `music`, `effects` and
# `traffic`.
buses:
  road:
    lowpass: 20000 - 19100 * tunnel
    reverb: {decay: 2.2, damping: 2500, wet: 0.8 * tunnel}
    smooth: 0.1
  effects: {to: road}
  traffic: {to: road}
  menu: {to: master}

waves:
  # Two turns of a four-cylinder engine, which fires on every fourth harmonic.
  exhaust: {harmonics: 64, amplitude: "if(k % 4 == 0, 1, 0.2) * k / (k ^ 2 + 40)"}

instruments:
  motor:
    args: {rpm: 2000}
    steps:
      - tone: {wave: exhaust, freq: rpm / 120, lowpass: 400 + rpm / 5, attack: 0.12, decay: 0.12}
      - tone: {freq: rpm / 30, attack: 0.12, decay: 0.12, gain: 0.25}
  horn:
    args: {note: 0, length: 0.06}
    steps:
      - stack: {wave: sawtooth, freq: hz(note), lowpass: 4 * hz(note), hold: length, decay: 0.05}

cues:
  engine:
    args: {speed: 15}
    bus: effects
    held: true
    smooth: 0.12
    gain: 0.12
    steps:
      - {use: motor, with: {rpm: 150 * speed - 1350}}
      - noise: {freq: 50 * speed, q: 0.6, attack: 0.2, gain: speed / 100}  # the wind

  # Its tyres sing one note, which only Doppler bends.
  car:
    args: {rpm: 3000}
    bus: traffic
    held: true
    gain: 0.2
    steps:
      - {use: motor, with: {rpm: "rpm * rand(0.9, 1.1)"}}
      - tone: {freq: 700, attack: 0.1, gain: 0.35}
      - noise: {freq: 1800, q: 0.7, attack: 0.1, gain: 0.8}

  lane:
    args: {side: 1}
    bus: effects
    pan: 0.6 * side
    steps: [{noise: {freq: 1800, to: 900, attack: 0.01, decay: 0.02, gain: 1.5}}]

  coin:
    args: {combo: 1}
    bus: effects
    pitch: 2 ^ ((combo - 1) / 12)
    steps: [{tone: {wave: triangle, freq: 900, to: 1350, glide: 0.08, decay: 0.03}}]

  near_miss:
    bus: effects
    steps: [{noise: {freq: 2500, to: 500, glide: 0.15, q: 2, attack: 0.02, gain: 5}}]

  crash:
    bus: effects
    gain: 0.6
    soft_clip: true
    duck: {to: 0.2, hold: 1.5}
    steps:
      - noise: {filter: lowpass, freq: 3000, to: 300, glide: 0.3, decay: 0.1, gain: 3}
      - tone: {wave: square, freq: 180, to: 45, glide: 0.3, lowpass: 900, gain: 0.5}

  start:
    <<: &jingle {bus: effects, gain: 0.15}
    steps: [{each: [7, 12, 19], at: i * 0.08, use: horn, with: {note: it}}]

  win:
    <<: *jingle
    steps: [{each: [0, 4, 7, 12], at: i * 0.12, use: horn, with: {note: it, length: 0.15 * i}}]

  lose:
    <<: *jingle
    steps: [{repeat: 4, at: i * 0.26, use: horn, with: {note: -2 - i, length: 0.15}}]

  # Higher as a slider rises.
  click:
    args: {slider: 1}
    bus: menu
    gain: 0.2
    gap: 0
    steps: [{tone: {freq: 600 + 600 * slider, attack: 0.001, decay: 0.012}}]

  music_bell:
    args: {freq: D5}
    gain: 0.03
    pan: rand(-0.5, 0.5)
    steps: [{fm: {freq: freq, ratio: 3.5, index: 2, index_decay: 0.1, decay: 0.2}}]

  music_bass:
    args: {freq: D2}
    held: true
    gain: 0.035
    steps: [{tone: {wave: sawtooth, freq: freq, lowpass: 5 * freq, decay: 0.02}}]

  music_drum:
    gain: 0.08
    steps: [{tone: {freq: hz(-10), to: hz(-24), glide: 0.08, attack: 0.002, decay: 0.08}}]

  music_hat:
    args: {accent: 0}
    gain: 0.03 + 0.03 * accent
    steps: [{noise: {freq: 7000, attack: 0.001, decay: 0.015}}]

music:
  layers:
    room: {hum: {level: -34, bursts: false}, smooth: 0.1}
    floor:
      drone:
        notes: [[-24, 0], [-12, -5], [-12, 5], [-5, 0]]
        wave: sawtooth
        lowpass: 250 + 80 * gear + 300 * progress
      gain: 0.007 * sqrt(gear)

  # The game asks for one or the other by the gear, and it comes on the next bar.
  sections:
    cruise:
      tempo: 116
      parts:
        - {cue: music_bell, step: 1/2, notes: "D5 . . A4 . . E5 . | . . G5 . E5 . . ."}
        - {cue: music_bass, notes: "D2 - . A1 | C2 - . A1"}
        - {cue: music_drum, notes: "x .", if: gear + 4 * progress > 2}
    chase:
      tempo: 148
      parts:
        - {cue: music_bell, step: 1/2, notes: "D5 . F5 G5 . A5 . C6 | A5 . G5 F5 . G5 E5 ."}
        - {cue: music_bass, step: 1/2, notes: "D2 D2 D3 D2 . D2 C3 D2 | F2 F2 F3 F2 . C2 C3 C2"}
        - {cue: music_drum, notes: x}
        - {cue: music_hat, step: 1/2, notes: "x X", gain: 0.5 + progress}
