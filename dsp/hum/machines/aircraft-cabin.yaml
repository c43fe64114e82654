# An airliner's cabin in cruise. Air on the fuselage is most of it, and the engines beat slowly.
version: 1
name: Aircraft cabin
base: none
properties: {level: -28.2, width: 0.75, spacing: 0.0001, drift: 0.0005, voice-drift: 0.0004}

tone_level: -11
# The engines' low and high spools, and the 400 Hz mains
partials: [[72.4, 1], [72.9, 0.8], [144.8, 0.35], [145.8, 0.3], [221, 0.22], [222.7, 0.2],
  [400, 0.07], [1200, 0.012]]

noise:
  - spectrum: [[20, -4], [50, 0], [130, -3], [400, -11], [900, -17], [2000, -31], [5000, -45],
      [12000, -62]]
    gust: {time: 7, level: 0.5}
