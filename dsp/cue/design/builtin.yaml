# The sound design that gamecuesrc plays when it is given none, and a good one to copy from.
# docs/built-in-cues.md shows the cues, and docs/sound-design.md has the format.
#
# Apps play these cues by name, so a name or an argument, once here, stays. Each cue's gain is set
# by measurement, to about the loudness of the coin. Pitched cues are in the score's key, D.
version: 1

mix: {master: 1, sfx: 0.55}
chain: false  # its high-pass would take the crash's bass

params:
  intensity: 0  # of the score: 0 is silence and 1 is all of it

waves:
  hollow: [1, 0, 0.3, 0, 0.12, 0, 0.05]  # a square wave with its edge taken off
  warm: {harmonics: 12, amplitude: 1 / k ^ 1.5}
  # Two turns of a four-stroke engine. Four equal firings would give only every fourth harmonic;
  # the rest are the differences between the cylinders, which make it throb.
  exhaust:
    harmonics: 96
    amplitude: if(k % 4 == 0, 1, if(k % 2 == 0, 0.3, 0.15)) * k / (k ^ 2 + 40)

# Semitones above D, for hz().
tables:
  major: [0, 4, 7, 12, 16, 19]
  pentatonic: [0, 2, 4, 7, 9, 12, 14, 16]
  open: [0, 2, 5, 7, 12, 14]  # no third, so these suit every chord of the score
  bass: [0, -4, -2, -5]

instruments:
  # A struck wooden bar. Its overtones are not harmonics, and die sooner than its note.
  knock:
    args: {f: 800, ring: 0.02, level: 1}
    steps:
      - tone: {freq: f, attack: 0.001, decay: ring, gain: level}
      - tone: {freq: f * 2.76, attack: 0.001, decay: ring / 2.5, gain: level * 0.35}
      - noise: {freq: f * 4, attack: 0.0005, decay: 0.003, gain: level * 0.6}

  # A small bell: bright as it is struck, and a pure note as it fades.
  chime:
    args: {f: 880, ring: 0.1, level: 1, echo: 0}
    steps:
      - fm: {freq: f, ratio: 3.5, index: 2.2, index_decay: ring / 3, decay: ring, gain: level,
             send: echo}
      - tone: {freq: f * 2, attack: 0.002, decay: ring / 2, gain: level * 0.2, send: echo}

  # A brass note, whose filter opens as the breath arrives.
  horn:
    args: {f: 440, length: 0.08, bend: 1, level: 1}
    steps:
      - stack: {wave: sawtooth, freq: f, to: f * bend, glide: length + 0.1, spread: 9,
                lowpass: f * 1.5, lowpass_to: f * 5, sweep: 0.05,
                attack: 0.015, hold: length, decay: 0.02 + length / 6, gain: level}

  # Something heavy meets something soft: a pitch that falls at once, and a puff of low noise.
  thump:
    args: {f: 80, ring: 0.04, level: 1}
    steps:
      - tone: {freq: f * 2.2, to: f, glide: ring, attack: 0.002, decay: ring, gain: level}
      - noise: {filter: lowpass, freq: f * 7, q: 0.7, attack: 0.002, decay: ring / 2,
                gain: level * 2}

  # Many tiny breakages, thickest and loudest at the start.
  crunch:
    args: {grains: 12, over: 0.1, low: 1500, high: 5000, level: 1}
    steps:
      - repeat: grains
        let: {late: "((i + rand(0, 1)) / n) ^ 1.5"}
        at: late * over
        noise: {freq: "rand(low, high)", q: 3, attack: 0.0005, decay: "rand(0.003, 0.008)",
                gain: "level * rand(0.5, 1) * (1 - 0.7 * late)"}

  # A bubble rings at a pitch set by its size, and goes sharp as it nears the surface.
  bubbles:
    args: {count: 6, over: 0.2, low: 500, high: 1500, level: 1}
    steps:
      - repeat: count
        let: {f: "rand(low, high)"}
        at: "over * (i + rand(0, 1)) / n"
        tone: {freq: f, to: f * 1.7, glide: 50 / f, attack: 0.002, decay: 14 / f,
               gain: level * (1 - 0.7 * i / n)}

  # A steel plate: many modes that are not harmonics, of which the high ones die first.
  clang:
    args: {f: 300, ring: 0.1, level: 1}
    steps:
      - each: [1, 1.59, 2.3, 2.92, 4.15, 5.4, 7.1]
        tone: {freq: "f * it * rand(0.99, 1.01)", attack: 0.001, decay: ring / sqrt(it),
               gain: level / (2 + i)}
      - noise: {freq: f * 8, attack: 0.0005, decay: 0.006, gain: level}

  # A shoe meets the ground. `tune` scales every pitch.
  sole:
    args: {ground: stone, tune: 1, level: 1}
    steps:
      - {use: thump, with: {f: 85 * tune, ring: 0.014, level: 0.3 * level}}
      - switch: ground
        cases:
          wood:
            - {use: knock, with: {f: 190 * tune, ring: 0.03, level: 0.52 * level}}
            - noise: {freq: 750 * tune, q: 3, decay: 0.02, gain: 4.2 * level}
          metal:
            - {use: clang, with: {f: 340 * tune, ring: 0.07, level: 0.75 * level}}
          grass:
            - noise: {freq: 2800 * tune, q: 1.2, attack: 0.025, decay: 0.035, gain: 1.2 * level}
            - {use: crunch, with: {grains: 5, low: 2500, high: 5500, level: 1.7 * level}}
          gravel:
            - {use: crunch, with: {grains: 14, low: 900, high: 4500, level: 3.4 * level}}
          snow:
            - use: crunch
              with: {grains: 16, over: 0.16, low: 500, high: 1500, level: 6 * level}
          water:
            - noise: {freq: 1200, to: 3000, attack: 0.012, decay: 0.035, gain: 1.4 * level}
            - {use: bubbles, with: {count: 4, over: 0.12, low: 700, level: 0.3 * level}}
        else:  # stone, and any ground that is not listed
          - {use: knock, with: {f: 480 * tune, ring: 0.01, level: 0.5 * level}}
          - noise: {freq: 1700 * tune, q: 1.5, decay: 0.014, gain: 3 * level}
          - noise: {freq: 4500, attack: 0.006, decay: 0.02, gain: 0.5 * level}

cues:
  # ---- The arcade: five cues made only of layers ----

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

  # ---- An app's interface ----

  tap:
    gain: 0.52
    steps:
      - {use: knock, with: {f: "1175 * rand(0.98, 1.02)", ring: 0.009}}

  # A switch's two clicks, which rise for on and fall for off.
  toggle:
    args: {state: 1}
    gain: 0.44
    steps:
      - {use: knock, with: {f: hz(19), ring: 0.007, level: 0.6}}
      - {at: 0.045, use: knock, with: {f: "hz(if(state, 26, 12))", ring: 0.01}}

  swipe:
    gain: 0.37
    steps:
      - noise: {freq: 500, to: 3000, glide: 0.2, q: 1.8, attack: 0.09, decay: 0.035, gain: 3}

  confirm:
    gain: 0.24
    steps:
      - {each: [12, 19], at: i * 0.08, use: chime, with: {f: hz(it), ring: 0.04 + 0.04 * i}}

  cancel:
    gain: 0.27
    steps:
      - {each: [12, 5], at: i * 0.08, use: knock, with: {f: hz(it), ring: 0.03 + 0.015 * i}}

  # Two low buzzes. Notes a semitone apart beat against each other, which is heard as roughness.
  error:
    gain: 0.12
    polyphony: 1
    steps:
      - repeat: 2
        at: i * 0.15
        stack: {wave: square, freq: hz(-7), count: 2, spread: 100, lowpass: 1600,
                attack: 0.005, hold: 0.07 + 0.06 * i, decay: 0.012}

  notify:
    gain: 0.16
    gap: 0.25  # a burst of messages rings once
    duck: {to: 0.6, hold: 0.5}
    steps:
      - each: [19, 16, 24]
        at: i * 0.12
        use: chime
        with: {f: hz(it), ring: "if(i == n - 1, 0.2, 0.1)", echo: 0.12}

  # Play it with the seconds that are left: 3, 2, 1, and a long high note at 0.
  countdown:
    args: {left: 1}
    gain: 0.14
    steps:
      - {if: left > 0, tone: {wave: hollow, freq: hz(12), hold: 0.1, decay: 0.015}}
      - {if: left <= 0, tone: {wave: hollow, freq: hz(24), hold: 0.35, decay: 0.06, gain: 0.7}}

  # One round of a two-note siren. Play it every second to keep it going.
  alarm:
    gain: 0.11
    priority: true
    polyphony: 1
    duck: {to: 0.4, hold: 1}
    steps:
      - repeat: 4
        at: i * 0.25
        let: {f: "hz(if(i % 2, 13, 19))"}
        tone: {wave: square, freq: f, vibrato: [30, f / 60], lowpass: 3500,
               attack: 0.008, hold: 0.2, decay: 0.008}

  # ---- Moving about ----

  jump:
    gain: 0.16
    pitch: rand(0.97, 1.03)
    steps:
      - tone: {wave: hollow, freq: 220, to: 660, glide: 0.16, hold: 0.07, decay: 0.04}
      - noise: {freq: 900, to: 2000, decay: 0.02, gain: 0.8}

  # Both feet, one just after the other, under the body's weight.
  land:
    args: {ground: stone}
    gain: 0.38
    steps:
      - {use: thump, with: {f: "rand(70, 80)", ring: 0.045, level: 0.7}}
      - {each: [0.8, 0.9], at: i * 0.03, use: sole, with: {ground: ground, tune: it}}

  # The heel, then the toe, softer. No two steps are alike.
  footstep:
    args: {ground: stone}
    gain: 0.41
    polyphony: 4
    steps:
      - each: [1, 0.5]
        at: i * rand(0.06, 0.08)
        use: sole
        with: {ground: ground, tune: "rand(0.92, 1.08) + 0.15 * i", level: "it * rand(0.9, 1.1)"}

  # The slap on the surface, the hollow closing behind it, then spray and bubbles.
  splash:
    gain: 0.33
    steps:
      - noise: {freq: 1400, q: 0.7, attack: 0.002, decay: 0.025, gain: 2}
      - {at: 0.04, tone: {freq: 160, to: 420, glide: 0.1, attack: 0.01, decay: 0.04, gain: 0.6}}
      - {at: 0.04, noise: {freq: 2000, to: 4500, glide: 0.4, attack: 0.06, decay: 0.12}}
      - {at: 0.08, use: bubbles, with: {count: 16, over: 0.6, high: 2200, level: 0.4}}

  # Sounds until it is stopped, and follows `rpm`.
  engine:
    args: {rpm: 2000}
    let:
      cycle: clamp(rpm, 300, 12000) / 120
      effort: clamp(rpm / 8000, 0, 1)
    held: true
    smooth: 0.12  # the flywheel
    gain: 0.3
    steps:
      - tone: {wave: exhaust, freq: cycle, vibrato: [5.3, cycle / 120], lowpass: cycle * 24 + 400,
               q: 1.6, attack: 0.12, decay: 0.12}
      - tone: {wave: warm, freq: cycle * 4, detune: 9, attack: 0.12, decay: 0.12, gain: 0.22}
      - noise: {freq: 500 + 1800 * effort, q: 0.8, attack: 0.2, gain: 0.12 + 0.2 * effort}
      - {held: false, use: thump, with: {f: 55, level: 0.5}}  # it catches, once

  # ---- Fighting ----

  hit:
    gain: 0.35
    pitch: rand(0.9, 1.1)
    soft_clip: true  # squashes the parts into one blow
    steps:
      - {use: thump, with: {f: 110, ring: 0.04, level: 1.1}}
      - {use: knock, with: {f: 310, ring: 0.025, level: 0.7}}
      - noise: {freq: 2200, to: 700, glide: 0.06, attack: 0.001, decay: 0.03, gain: 5}

  laser:
    gain: 0.17
    pitch: rand(0.95, 1.05)
    polyphony: 4
    steps:
      - fm: {freq: 2400, to: 240, glide: 0.2, ratio: 0.27, index: 0.5, index_to: 0.05,
             index_decay: 0.08, hold: 0.06, decay: 0.04}
      - noise: {freq: 5000, to: 1500, attack: 0.001, decay: 0.01}

  # Sounds until it is stopped, and follows `power`, from 0 to 1.
  beam:
    args: {power: 0.5}
    let: {f: "110 * 2 ^ clamp(power, 0, 1)"}
    held: true
    smooth: 0.08
    gain: 0.1
    steps:
      - stack: {wave: sawtooth, freq: f, count: 4, spread: 30, lowpass: f * 9, q: 3,
                attack: 0.06, decay: 0.06}
      - fm: {freq: f * 8, ratio: 0.26, index: 0.4, index_to: 0.4, tremolo: [17, 0.7],
             attack: 0.1, decay: 0.05, gain: 0.4}
      - layer: {wave: sine, freq: f * 2, to: f * 8, duration: 0.12}  # a layer is never held

  # ---- Rewards ----

  # Each one that follows quickly on the last is a step higher.
  pickup:
    ladder: {within: 0.6, max: 7}
    let: {f: "hz(12 + pentatonic[rung])"}
    gain: 0.31
    steps:
      - {use: bubbles, with: {count: 1, over: 0, low: f * 0.6, high: f * 0.6, level: 0.6}}
      - {at: 0.035, use: chime, with: {f: f, ring: 0.06}}

  power_up:
    gain: 0.14
    steps:
      - each: major
        at: i * 0.06
        tone: {wave: hollow, freq: hz(it), hold: 0.03, decay: 0.03, gain: 0.6 + 0.05 * i}
      - stack: {wave: sawtooth, freq: hz(-12), to: hz(12), glide: 0.36, lowpass: 400,
                lowpass_to: 5000, sweep: 0.36, attack: 0.34, decay: 0.05, gain: 0.4}
      - {at: 0.36, use: chime, with: {f: hz(24), ring: 0.14, level: 0.8, echo: 0.15}}

  power_down:
    gain: 0.12
    steps:
      - stack: {wave: sawtooth, freq: hz(7), to: hz(-29), glide: 0.8, spread: 25, lowpass: 4000,
                lowpass_to: 150, sweep: 0.8, q: 3, hold: 0.35, decay: 0.13}

  win:
    <<: &jingle {priority: true, polyphony: 1, duck: {to: 0.25, hold: 1.2}}
    gain: 0.18
    steps:
      - {repeat: 3, at: i * 0.12, use: horn, with: {f: "hz(major[i])", length: 0.06}}
      - at: 0.36
        steps:
          - {each: [4, 7, 12], use: horn, with: {f: hz(it), length: 0.4, level: 0.35 + 0.15 * i}}
          - {use: chime, with: {f: hz(24), ring: 0.2, level: 0.4, echo: 0.2}}

  lose:
    <<: *jingle
    gain: 0.18
    steps:
      - {repeat: 3, at: i * 0.26, use: horn, with: {f: hz(-2 - i), length: 0.15}}
      - {at: 0.78, use: horn, with: {f: hz(-5), length: 0.45, bend: 0.93}}

  # ---- From the bank, below ----

  explosion:
    gain: 0.29
    priority: true
    polyphony: 3
    near: [150, 900]  # it carries
    spread: 0.1
    lowpass: [4500, 8000]
    duck: {to: 0.3, hold: 0.8}
    steps:
      - bank: blast

  door:
    gain: 0.48
    polyphony: 2
    steps:
      - bank: slam

  # ---- The score's instruments ----

  music_bell:
    args: {note: 12}
    music: true
    gain: 0.054
    pan: rand(-0.5, 0.5)
    steps:
      - {use: chime, with: {f: hz(note), ring: 0.35, echo: 0.6}}

  music_drum:
    args: {force: 1}
    music: true
    gain: 0.11
    steps:
      - {use: thump, with: {f: hz(-24), ring: 0.08, level: "clamp(force, 0, 1)"}}

  # A reed, with a little vibrato. Like the next two, it sounds until its note ends.
  music_lead:
    args: {freq: D5}
    music: true
    held: true
    gain: 0.036
    steps:
      - tone: {wave: hollow, freq: freq, vibrato: [5.5, freq / 250], lowpass: freq * 5,
               attack: 0.015, decay: 0.04, send: 0.35}

  # Strings: saws a little out of tune with each other, which swell and fade.
  music_pad:
    args: {freq: D4}
    music: true
    held: true
    gain: 0.043
    steps:
      - stack: {wave: sawtooth, freq: freq, spread: 12, lowpass: 1300, q: 0.7, attack: 0.15,
                decay: 0.18, send: 0.3}

  # Its filter closes after the pluck. The harmonics carry it on small speakers.
  music_bass:
    args: {freq: D2}
    music: true
    held: true
    gain: 0.068
    steps:
      - stack: {wave: sawtooth, freq: freq, count: 1, lowpass: freq * 14, lowpass_to: freq * 5,
                sweep: 0.15, attack: 0.004, decay: 0.02}

  # A harp, whose notes spread from left to right as they rise.
  music_pluck:
    args: {freq: D5}
    music: true
    gain: 0.085
    pan: clamp((freq - D5) / 900, -0.5, 0.5)
    steps:
      - fm: {freq: freq, ratio: 2, index: 1.2, index_decay: 0.04, decay: 0.14, send: 0.3}

  music_snare:
    args: {accent: 1}
    music: true
    gain: 0.055 + 0.075 * clamp(accent, 0, 1)
    steps:
      - tone: {freq: 290, to: 185, glide: 0.02, attack: 0.001, decay: 0.025, gain: 0.7}
      - noise: {freq: 2600, q: 0.6, attack: 0.001, decay: 0.045, gain: 1.6}

  # Closed, and with an accent half open.
  music_hat:
    args: {accent: 1}
    music: true
    gain: 0.135
    pan: 0.25
    steps:
      - noise: {freq: 6000, q: 0.9, attack: 0.001, decay: "if(accent, 0.045, 0.012)", gain: 1.3}
      - fm: {freq: 3150, ratio: 0.73, index: 1, index_to: 1, attack: 0.001, decay: 0.008, gain: 0.4}

# Sounds with too many parts, and too much room, to make as they play.
bank:
  sounds:
    blast:
      duration: 2.4
      reverb: hall
      drive: 2.2
      wet: 1
      steps:
        # The crack of the shock wave.
        - noise: {filter: highpass, freq: 900, attack: 0.0005, decay: 0.012, gain: 1.2}
        # The blow to the chest.
        - tone: {freq: 120 + 12 * variant, to: 38, glide: 0.25, decay: 0.16, gain: 0.6}
        # The fireball, darker as it spreads.
        - noise: {filter: lowpass, freq: 3500, to: 300, glide: 0.9, q: 0.7, decay: 0.36, gain: 2}
        # The rumble, which comes back in waves.
        - repeat: 3
          at: 0.15 + i * rand(0.25, 0.35)
          noise: {freq: 130 - 25 * i, attack: 0.12, decay: 0.26, gain: 4 / (1 + i / 2)}
        # What went up comes down.
        - {at: 0.4, use: crunch, with: {grains: 24, over: 1.2, low: 600, high: 3500, level: 0.3}}

    slam:
      duration: 0.9
      reverb: room
      drive: 1.8
      wet: 2.5
      steps:
        # The latch meets its plate, just before the door meets its frame.
        - {use: clang, with: {f: 900, ring: 0.012, level: 0.25}}
        - at: 0.04
          steps:
            # The weight, the crack of wood on wood, and the panels that ring after it.
            - {use: thump, with: {f: 52 + 5 * variant, ring: 0.1, level: 0.55}}
            - noise: {freq: 900, to: 350, q: 0.8, attack: 0.001, decay: 0.045, gain: 3}
            - each: [118, 187, 271, 409]
              use: knock
              with: {f: "it * rand(0.95, 1.05)", ring: 0.09 - 0.014 * i, level: 0.25}
            # The hinges rattle.
            - {at: 0.02, use: crunch, with: {grains: 7, low: 800, high: 2500, level: 0.7}}
        # The bolt drops home.
        - {at: "rand(0.24, 0.27)", use: clang, with: {f: 420, ring: 0.035, level: 0.3}}

# The score. Every gain and `if` is 0 while intensity is. No gain reads `time` or `beat`, which
# would keep the engine ticking through the silence. The chord changes every 16 beats.
music:
  layers:
    floor:
      drone:
        notes: [[-24, 0], [-12, -5], [-12, 5], [-5, 0]]
        wave: warm
        lowpass: 250 + 650 * clamp(intensity, 0, 1)
        lfo: [0.07, 80]
      gain: 0.02 * sqrt(clamp(intensity, 0, 1))
    air:
      band: {freq: "600 + 900 * clamp(intensity, 0, 1)", q: 1.5}
      gain: 0.03 * clamp(intensity, 0, 1)
    chords:
      drone:
        notes:
          - ["bass[beat / 16 % 4]", -4]
          - ["bass[beat / 16 % 4] + 7", 4]
        wave: warm
        lowpass: 1200
        tremolo: [4, "0.7 * presence(intensity, 0.75, 0.4)"]  # twice a beat
      gain: 0.012 * presence(intensity, 0.4, 0.4)
      send: 0.3
      smooth: 0.15
  events:
    - cue: music_bell
      every: ["4 - 3 * clamp(intensity, 0, 1)", "8 - 5 * clamp(intensity, 0, 1)"]
      if: intensity > 0.1
      with: {note: 12 + pick(open)}
    - cue: music_drum
      beats: 1
      if: intensity > 0.8 or (intensity > 0.55 and beat % 2 == 0)
      with: {force: "intensity * if(beat % 4 == 0, 1, 0.6)"}

  # Each is silent until set-section asks for it.
  sections:
    # D, B minor, G and A, twice. The tune climbs higher the second time.
    title:
      tempo: 96
      parts:
        - cue: music_lead
          step: 1/2
          gain: 0.8
          notes: |
            F#4 - A4  -  D5  - -  E5 | F#5 - E5 D5  B4  - -  . |
            G4  - B4  -  D5  - -  E5 | E5  - D5 C#5 A4  - -  . |
            F#4 - A4  -  D5  - -  E5 | F#5 - -  A5  F#5 - D5 - |
            G5  - F#5 E5 D5  - B4 -  | D5  - -  -   C#5 - -  . |
        - cue: music_pad
          step: 2
          gain: 0.32
          notes: "[A3 D4 F#4] - | [B3 D4 F#4] - | [B3 D4 G4] - | [A3 D4 E4] [A3 C#4 E4]"
        - cue: music_pluck
          step: 1/2
          gain: 0.35
          notes: |
            D4 A4  D5 A4  F#5 A4  D5 A4 | B3 F#4 B4 F#4 D5  F#4 B4 F#4 |
            G3 D4  G4 D4  B4  D4  G4 D4 | A3 E4  A4 E4  C#5 E4  A4 E4  |
        - {cue: music_bass, gain: 0.7, notes: "D2 - - A2 | B1 - - F#2 | G2 - - D2 | A2 - A1 C#2"}

    # D, C, G and D; then D, C, G and A, which leads back.
    play:
      tempo: 132
      parts:
        - cue: music_lead
          step: 1/2
          gain: 0.7
          notes: |
            D5 . F#5 A5 - F#5 D5 .  | E5 . G5 E5 - C5 D5 E5 |
            D5 - B4  G4 - A4  B4 D5 | A4 - -  -  . .  .  A4 |
            D5 . F#5 A5 - B5  A5 .  | G5 . E5 G5 - A5 G5 E5 |
            D5 - G5  B5 - A5  G5 D5 | E5 - -  -  . A4 B4 C#5 |
        - cue: music_pluck
          step: 1/2
          gain: 0.28
          notes: |
            . [A3 D4 F#4] . [A3 D4 F#4] . . [A3 D4 F#4] . | . [G3 C4 E4]  . [G3 C4 E4]  . . [G3 C4 E4]  . |
            . [G3 B3 D4]  . [G3 B3 D4]  . . [G3 B3 D4]  . | . [A3 D4 F#4] . [A3 D4 F#4] . . [A3 D4 F#4] . |
            . [A3 D4 F#4] . [A3 D4 F#4] . . [A3 D4 F#4] . | . [G3 C4 E4]  . [G3 C4 E4]  . . [G3 C4 E4]  . |
            . [G3 B3 D4]  . [G3 B3 D4]  . . [G3 B3 D4]  . | . [A3 C#4 E4] . [A3 C#4 E4] . . [A3 C#4 E4] . |
        - cue: music_bass
          step: 1/2
          gain: 0.75
          notes: |
            D2 . D2 A2 . D3 A2 D2 | C2 . C2 G2 . C3 G2 C2 | G2 . G2 D2 . G2 B1 C#2 | D2 . D2 A2 . D3 A2 F#2 |
            D2 . D2 A2 . D3 A2 D2 | C2 . C2 G2 . C3 G2 C2 | G2 . G2 D2 . G2 B2 G2  | A2 . A2 E2 . A1 B1 C#2 |
        - {cue: music_drum, step: 1/2, notes: "x . . x x . . ."}
        - {cue: music_snare, step: 1/2, gain: 0.7, notes: ". . X . . . X . | . . X . . . X x"}
        - {cue: music_hat, step: 1/2, gain: 0.4, notes: "x x x x x x x X"}

    # The bass leans on the semitone above D, and the tune on the tritone.
    danger:
      tempo: 152
      parts:
        - cue: music_lead
          step: 1/2
          gain: 0.65
          notes: |
            A4 - - Bb4 - - A4 . | . . A4 Bb4 D5 - C#5 - |
            D5 - - Eb5 - - D5 . | G#5 - - A5 - - . .    |
        - cue: music_pad
          step: 4
          gain: 0.28
          notes: "[D4 F4 A4] | [D4 F4 Bb4] | [Eb4 G4 Bb4] | [C#4 E4 A4]"
        - cue: music_bass
          step: 1/4
          gain: 0.85
          notes: |
            D2  . D2  D2  D2  . D2  D2  Eb2 . D2  D2  D2  . C2  .   |
            D2  . D2  D2  D2  . D2  D2  F2  . D2  D2  Eb2 . D2  .   |
            Eb2 . Eb2 Eb2 Eb2 . Eb2 Eb2 G2  . Eb2 Eb2 Bb2 . Eb2 .   |
            A1  . A1  A1  A2  . A1  A1  Bb2 . A2  .   E2  . C#2 C#2 |
        - {cue: music_drum, notes: x}
        - {cue: music_snare, gain: 0.7, notes: ". X", if: bar < 3}
        - {cue: music_snare, step: 1/4, gain: 0.7, notes: ". . . . X . . x . . x . X x X X", if: bar == 3}
        - {cue: music_hat, step: 1/4, gain: 0.35, notes: "x x X x"}

    # A falling line in D minor, in three. It plays once.
    game_over:
      tempo: 84
      meter: 3
      next: none
      parts:
        - cue: music_lead
          step: 1/2
          gain: 0.8
          notes: "A5 - - G5 F5 - | F5 - - E5 D5 - | E5 - D5 - C#5 - | D5 - - - - ."
        - cue: music_pad
          gain: 0.32
          notes: "[A3 D4 F4] - - | [Bb3 D4 F4] - - | [Bb3 E4 G4] - [A3 E4 G4] | [A3 D4 F4] - -"
        - {cue: music_bass, gain: 0.7, notes: "D3 - C3 | Bb2 - - | G2 - A2 | D2 - -"}
        - {cue: music_pluck, step: 1/3, gain: 0.4, if: bar == 3, notes: "D4 F4 A4 D5 . . . . ."}
