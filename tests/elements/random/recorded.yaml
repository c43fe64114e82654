# Files, streams, stems, sfxr, ZzFX and repeats. The file is longer than a stream reads ahead.
mix: {voices: 8, gap: 0}
world: {far: 20, speed_of_sound: 100}
params: {intensity: 0.5}
buses: {cave: {to: music}, cars: {pitch: 0.5 + intensity}}
bank:
  sounds:
    thud: {file: ../../fuzz/corpus/sound/loop.wav, loop: true, lazy: true}
    creak: {file: ../../fuzz/corpus/sound/long.flac, stream: true, loop: [0.5, 3]}
cues:
  coin: {steps: [{zzfx: ",,1675,,.01,.02"}]}
  explosion: {virtual: true, steps: [{bank: thud}, {sfxr: {p_env_sustain: 0.05, p_env_decay: 0.1}}]}
  engine: {held: true, bus: cars, args: {rpm: 3000}, steps: [{bank: creak, gain: rpm / 3000}]}
  door: {held: true, steps: [{bank: thud}, {every: 0.01 + intensity / 9, tone: {freq: A4, decay: 0.01}}]}
music:
  start: play
  sections:
    play: {tempo: 600, meter: 2, parts: [{bank: creak, gain: intensity}, {bank: thud, bus: cave}]}
    danger: {tempo: 400, meter: 1, next: play, parts: [{bank: creak, bus: cave}]}
