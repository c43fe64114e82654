"""Machines with noise, beside audiotestsrc."""

import math
import random

import memory
from harness import FLOATS, costs_of, figure, source_trial, table, times, write_yaml

BUILT_IN = ("wopr", "transformer", "server-room", "starship", "fridge", "fan", "aircraft-cabin",
            "wind", "rain", "brown-noise")


def spectrum(low, high, draw):
    """In twelfths of an octave, as a fit gives it."""
    steps = round(12 * math.log2(high / low))
    return [[low * (high / low) ** (step / steps), draw.uniform(-3, 3) - step / 3]
            for step in range(steps + 1)]


def fitted(name, frequencies, noises):
    return "woprhumsrc profile=" + write_yaml(name, {
        "base": "none", "partials": [[hz, 1] for hz in frequencies],
        "cycles": {"shaft": {"freq": 29}}, "noise": noises})


def sources():
    draw = random.Random(1)
    by_octave = [40 * 400 ** (index / 99) for index in range(100)]
    even = [160 * (index + 1) for index in range(100)]
    steady = [{"spectrum": spectrum(20, 20000, draw)}]
    rattling = [{"spectrum": spectrum(low, high, draw), "gust": {"time": 0.2, "level": 1},
                 "pulse": {"cycle": "shaft", "gains": [draw.uniform(0.3, 1) for _ in range(16)]}}
                for low, high in ((20, 250), (250, 1000), (1000, 4000), (4000, 20000))]
    plain = fitted("plain.yaml", by_octave, steady)
    return {
        "`audiotestsrc`, one sine": "audiotestsrc",
        "100 partials and noise": plain,
        "The same, `speed=0.8`": f"{plain} speed=0.8",
        "The same, `speed=2`": f"{plain} speed=2",
        "Partials evenly spaced in Hz": fitted("even.yaml", even, steady),
        "Four noises that pulse and gust": fitted("rattling.yaml", by_octave, rattling),
        **{f"`machine={name}`": f"woprhumsrc machine={name}" for name in BUILT_IN},
        "`machine=wopr speed=0.8`": "woprhumsrc speed=0.8",
    }


def cost():
    """Machines beside one sine."""
    print("48 kHz stereo F32 in buffers of 1,024 frames, into fakesink. The partials are evenly\n"
          "spaced in octaves from 40 Hz to 16 kHz, and the noise reaches from 20 Hz to 20 kHz.\n")
    named = sources()
    trials = {name: source_trial(source) for name, source in named.items()}
    trials["100 partials and noise, in 7.1"] = source_trial(
        named["100 partials and noise"], caps=FLOATS.replace("channels=2", "channels=8"))
    costs = costs_of(trials)
    sine = next(iter(costs.values()))
    table(["Source", "CPU ms a second", "Cost in sines", "Heap, KiB"],
          ([name, figure(spent * 1e3), times(spent / sine),
            figure(memory.kib_each(named[name], 47)) if name in named else ""]
           for name, spent in costs.items()))
