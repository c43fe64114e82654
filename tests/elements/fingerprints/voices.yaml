# Each kind of voice and bank sound, through a mix that changes nothing.
mix: {master: 1, sfx: 1, music: 1, gap: 0, voices: 64}
space: false
chain: false
waves: {warm: {harmonics: 12, amplitude: 1 / k^1.45}}
tables: {climb: [0, 3, 7]}

cues:
  layer:
    steps:
      - layer: {wave: triangle, freq: 440, duration: 0.3}
      - layer: {wave: square, freq: 150, duration: 0.2, lowpass: 1200, curve: 1}
  layer_sweep: {steps: [{layer: {wave: sawtooth, freq: 300, to: 900, duration: 0.3, lowpass: 2000}}]}
  layer_noise: {steps: [{layer: {wave: noise, duration: 0.3, lowpass: 1500}}]}
  tone:
    args: {cutoff: 1500}
    steps:
      - tone: {freq: 440, hold: 0.1, decay: 0.04}
      - tone: {wave: sawtooth, freq: 170, detune: 9, lowpass: cutoff, q: 2, hold: 0.1, decay: 0.04}
      - tone: {wave: warm, freq: 620, vibrato: [9, 6], gain: 0.5, hold: 0.1, decay: 0.04}
  tone_sweep: {steps: [{tone: {wave: square, freq: 900, to: 200, glide: 0.2, lowpass: 3000, decay: 0.06}}]}
  tone_held:
    args: {f: 220}
    held: true
    steps: [{tone: {wave: triangle, freq: f, vibrato: [6, f / 50], lowpass: 5 * f, decay: 0.02}}]
  noise:
    steps:
      - noise: {freq: 2000, q: 3, hold: 0.1}
      - noise: {filter: lowpass, freq: 400, hold: 0.1}
      - noise: {filter: highpass, freq: 3000, gain: 0.3, hold: 0.1}
  noise_sweep: {steps: [{noise: {freq: 400, to: 3000, glide: 0.2, q: 4, decay: 0.06}}]}
  noise_held: {args: {f: 500}, held: true, steps: [{noise: {freq: f, q: 2, decay: 0.02}}]}
  fm: {steps: [{fm: {freq: 330, ratio: 1.5, index: 2, index_to: 0.5, lowpass: 3000, tremolo: [12, 0.5], decay: 0.06}}]}
  fm_sweep: {steps: [{fm: {freq: 600, to: 200, glide: 0.2, ratio: 2, index: 1.5, decay: 0.06}}]}
  fm_held: {args: {f: 200}, held: true, steps: [{fm: {freq: f, ratio: 2, index: 1, index_to: f / 200, decay: 0.02}}]}
  fm_bright: {steps: [{fm: {freq: 4000, ratio: 3.5, index: 8, index_to: 4, decay: 0.06}}]}
  stack: {steps: [{stack: {wave: sawtooth, freq: 110, count: 5, lowpass: 2500, hold: 0.1, decay: 0.04}}]}
  stack_in_phase: {steps: [{stack: {wave: sawtooth, freq: 110, in_phase: true, decay: 0.06}}]}
  stack_sweep: {steps: [{stack: {wave: square, freq: 110, to: 220, lowpass: 2500, lowpass_to: 400, decay: 0.06}}]}
  stack_held: {args: {f: 100}, held: true, steps: [{stack: {wave: sawtooth, freq: f, lowpass: 8 * f, decay: 0.02}}]}

  clipped:
    soft_clip: true
    steps: [{tone: {freq: 200, gain: 2, decay: 0.05}}, {tone: {freq: 310, gain: 1.5, decay: 0.05}}]
  crowd:
    steps:
      - {repeat: 20, at: "rand(0, 0.05)", tone: {wave: triangle, freq: "rand(200, 900)", lowpass: 2000, gain: 0.2, decay: 0.05}}
      - {repeat: 11, at: "rand(0, 0.05)", noise: {freq: "rand(500, 3000)", q: 5, gain: 0.3}}
  single:
    polyphony: 1
    ladder: {within: 0.5, max: 2}
    steps: [{each: climb, at: i * 0.02, tone: {freq: hz(it + rung), decay: 0.04}}]

  # With no spread, a bank sound plays at the rate that it was rendered at.
  mono_dry: {spread: 0, steps: [{bank: mono_dry}]}
  mono_wet: {spread: 0, steps: [{bank: mono_wet}]}
  stereo_dry: {spread: 0, steps: [{bank: stereo_dry}]}
  stereo_wet: {spread: 0, steps: [{bank: stereo_wet}]}
  varied: {spread: 0.08, pitch: 0.8, lowpass: [900, 3000], steps: [{bank: mono_dry, gain: 0.7}]}

instruments:
  knock:
    steps:
      - tone: {wave: triangle, freq: 220 + 30 * variant, to: 90, decay: 0.04}
      - noise: {freq: 1800, gain: 0.5, decay: 0.03, send: 0.3}

bank:
  reverbs: {room: {length: 0.2, modes: [431, 1173]}}
  sounds:
    mono_dry: {duration: 0.25, variants: 3, lazy: true, steps: [{use: knock}]}
    mono_wet: {duration: 0.4, reverb: room, wet: 0.8, lazy: true, steps: [{use: knock}]}
    stereo_dry:
      duration: 0.25
      channels: 2
      drive: 3
      lazy: true
      steps: &apart [{tone: {freq: 300, pan: -0.7, decay: 0.04}}, {noise: {freq: 900, pan: 0.9, send: 0.4}}]
    stereo_wet: {duration: 0.4, channels: 2, reverb: room, wet: 0.8, lazy: true, steps: *apart}
