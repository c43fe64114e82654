# Each release, by its commit, with the wrong results that have been corrected since. To add one,
# give its commit and an empty list. A correction has:
#   reason
#   example    a design that must still sound different, or the correction is stale
#   script     what is played of it; `a` by default
#   replace    if designs in the release's tree meet it, a pattern for what does, and a stand-in.
#              With the stand-in they must sound the same,
#   within_db  and without it each of their loud octaves must be this close.

3cf4cbf:
  - reason: A stack started at random phases, so that its plays differed by up to 19 dB.
    example: "cues: {a: {steps: [stack: {freq: 220}]}}"
    replace: ['stack: \{[^{}]*\}', 'tone: {freq: 220}']
    within_db: 12

  - reason: FM sidebands past half the rate folded back as aliases.
    example: "cues: {a: {steps: [fm: {freq: 4000, ratio: 3.5, index: 8}]}}"

  - reason: A bank sound at a higher pitch was dulled, and had aliases.
    example: |
      bank: {sounds: {hiss: {duration: 0.2, steps: [noise: {freq: 6000}]}}}
      cues: {a: {pitch: 3, steps: [bank: hiss]}}

  - reason: A cue's duck cut short a deeper or longer one.
    example: |
      cues: {a: {duck: {to: 0.1, hold: 5}}, b: {duck: {to: 0.9, hold: 0.1}}}
      music: {layers: {bed: {drone: {notes: [0]}}}, events: [{cue: b, beats: 1}]}
    replace: ['duck: \{[^{}]*\}', 'duck: {to: 0.1, hold: 0.5}']
    within_db: 2

  - reason: A faint, far play kept a near one out through the cue's gap.
    example: "cues: {a: {gap: 1, steps: [tone: {freq: 220}]}}"
    script: a,x=180; a,at=0.1

  - reason: A held play out of earshot took a place in mix.voices from one that could be heard.
    example: "{mix: {voices: 1}, cues: {a: {held: true, steps: [tone: {freq: 220}]}}}"
    script: a,x=9999; a,at=0.1

  - reason: Past polyphony, a play out of earshot ended one that could be heard.
    example: "cues: {a: {held: true, polyphony: 1, steps: [tone: {freq: 220}]}}"
    script: a; a,at=0.1,x=9999

  - reason: An event's held plays piled up for ever. Each is now released as the next starts.
    example: |
      cues: {a: {}, b: {held: true, steps: [tone: {freq: 220}]}}
      music: {events: [{cue: b, beats: 1}]}

  - reason: >-
      A play that waited for its quantize missed the beat if the tempo changed meanwhile. Each change
      now moves each such play, so a script that could need over 100,000,000 moves is refused.
    example: "cues: {a: {steps: [tone: {freq: 220}]}}"
    script: a,at=0.1,quantize=1; set,at=0.2,mix.tempo=60

  # No script shows these.
  - reason: A new design took away the arguments that updates had given to waiting plays.
  - reason: Music was dropped when effects had filled the pool of voices.
  - reason: Identical plays that a stall had piled onto one frame all sounded, far too loud.
  - reason: A fired burst was cut off with a click where the hum's loop wrapped.
  - reason: A burst fired just before the middle of a loop's crossfade had no burst-started.
  - reason: A sent EOS cut the sound off with a click. It now fades.
  - reason: An event's stop cancelled a play that was sent after it.
  - reason: A loop whose duration had changed lost its fade-out at new caps or a stall.
  - reason: An event ran once for each sink that it came up from.
  - reason: A URI could take any time and memory before its first buffer. It now has a budget.
