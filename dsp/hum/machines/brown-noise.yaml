# Noise that falls by 6 dB an octave, from 20 Hz.
version: 1
name: Brown noise
base: none
properties: {level: -25.5}

noise:
  - spectrum: [[20, 0], [20000, -60]]
