# Steady rain: a wash of far drops, a patter of nearer ones, and a few heavy drips.
version: 1
name: Rain
base: none
properties: {level: -31.4, width: 0.75}

noise:
  - spectrum: [[40, -10], [200, -2], [900, 0], [3000, -4], [8000, -12], [18000, -30]]
    level: -1
    gust: {time: 6, level: 1}
  - spectrum: [[500, -18], [1800, 0], [5000, -1], [10000, -9], [18000, -26]]
    level: -9
    density: 900
    gust: {time: 0.05, level: 1.5, pitch: 0.3}
  - spectrum: [[300, -30], [800, -2], [1300, 0], [2200, -24]]
    level: -14
    density: 9
    gust: {time: 0.1, level: 3, pitch: 0.25}
