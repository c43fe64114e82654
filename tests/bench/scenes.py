"""Sound designs and scripts for the benchmarks, each given as gamecuesrc's properties."""

import itertools
import shlex

from harness import write_yaml

SAWTOOTH = {"tone": {"freq": "f", "wave": "sawtooth", "lowpass": 1400, "q": 0.7071}}
VOICES = {
    "`tone`, sine": {"tone": {"freq": "f"}},
    "`tone`, sawtooth and low-pass": SAWTOOTH,
    "`noise`, band-pass": {"noise": {"freq": "f * 4"}},
    "`fm`": {"fm": {"freq": "f", "ratio": 2, "index": 3, "index_to": 1}},
    "`stack` of 3 sawtooths and low-pass": {
        "stack": {"freq": "f", "wave": "sawtooth", "lowpass": 1400}},
    "`layer`, triangle sweep": {"layer": {"freq": "f", "to": "f * 2", "wave": "triangle"}},
}
ATTACK_S = 0.005
DESIGN_NUMBERS = itertools.count()


def properties(design, commands=()):
    script = shlex.quote(";".join(commands))
    # Scenes take turns, so each keeps a file of its own.
    path = write_yaml(f"design-{next(DESIGN_NUMBERS)}.yaml", design)
    return f"design={path}" + (f" script={script}" if commands else "")


def notes(count):
    """(Hz, pan) over three octaves from 110 Hz, no two at one pitch."""
    return [(round(110 * 8 ** (index / count), 2), round(index * 0.618 % 2 - 1, 2))
            for index in range(count)]


def lasting(voice, decay_s, **keys):
    """The voice as a step that sounds for six times decay_s."""
    [(kind, own)] = voice.items()
    length = {"duration": 6 * decay_s} if kind == "layer" else {"decay": decay_s}
    return {kind: {**own, **length, "attack": ATTACK_S, **keys}}


def chord(voice, count, decay_s, effects=False):
    """`count` plays of one voice, all at once, each with its own pitch and pan."""
    cue = {"args": {"f": 440}, "gain": 1 / count, "priority": True, "gap": 0,
           "steps": [lasting(voice, decay_s, send=0.5 if effects else 0)]}
    design = {"mix": {"master": 1, "sfx": 1}, "cues": {"n": cue}}
    if not effects:
        design.update(chain=False, space=False)
    return properties(design, [f"n,f={hz},pan={pan}" for hz, pan in notes(count)])


def music(gain, copies=1):
    layers = {
        "drone": {"notes": [[-12, -4], [-5, 4], [0, 0]], "wave": "sawtooth", "lowpass": 900},
        "band": {"filter": "bandpass", "freq": 500},
        "hum": {"level": -24},
    }
    return {"layers": {f"{kind}{copy}": {kind: keys, "gain": gain}
                       for kind, keys in layers.items() for copy in range(copies)}}


def silent_layers(copies):
    return properties({"params": {"danger": 0}, "music": music("0.1 * danger", copies)})


def bank(count):
    """One-second stereo sounds of five voices, with a reverb and two variants each."""
    steps = [lasting(voice, 0.15, pan=index / 2 - 1, gain=0.3)
             for index, voice in enumerate(list(VOICES.values())[:5])]
    return {"sounds": {
        f"sound{index}": {"duration": 1, "channels": 2, "variants": 2,
                          "reverb": ("room", "hall")[index % 2],
                          "steps": [{"let": {"f": f"{hz} + 9 * variant"}, "steps": steps}]}
        for index, (hz, _) in enumerate(notes(count))}}


def busy(seconds, **more_design):
    """Twenty plays a second of a cue with every voice, 1.2 s long, over music and effects."""
    cue = {"args": {"f": 440}, "gain": 0.05, "gap": 0,
           "steps": [lasting(voice, 0.2, send=0.2) for voice in VOICES.values()]}
    design = {"mix": {"voices": 64}, "cues": {"n": cue}, "music": music(0.1), **more_design}
    return properties(design, [f"n,at={index / 20},f={hz},pan={pan}"
                               for index, (hz, pan) in enumerate(notes(seconds * 20))])


def game(its_music):
    """With the cues and the param that buffer-times uses."""
    held = {"held": True, "args": {"f": 110}, "gain": 0.01, "steps": [SAWTOOTH]}
    shot = {"steps": [{"noise": {"freq": 900, "decay": 0.02, "send": 0.3}}]}
    return properties({"mix": {"voices": 128}, "params": {"danger": 0},
                       "cues": {"held": held, "shot": shot}, "music": its_music})
