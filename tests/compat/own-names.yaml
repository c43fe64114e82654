# Played beside a release's own designs. Later versions gave these names a meaning, and a design
# that defines them keeps its own.
params: {sin: 0.5, C4: 300, pi: 2, bar: 3, section: 1}
tables: {exp: [1, 2]}
cues:
  pause-bus: &tone
    args: {z: 1, fade: 2, bus: 3, vx: 4, loop: 5, offset: 6, length: 7, accent: 8, kind: b1}
    steps:
      - tone: {freq: "C4 * exp[1] + 9 * (z + fade + bus + vx + loop + offset + length + accent)",
               gain: sin / pi / bar / section}
      - {switch: kind, cases: {b1: [noise: {freq: 900}], A4: [noise: {freq: 300}]}}
  resume-bus: *tone
  stop-bus: *tone
  set-bus-volume: *tone
  finish: *tone
  set-section: *tone
