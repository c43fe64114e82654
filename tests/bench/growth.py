"""How time and memory grow with the size of each kind of input."""

import re
import sys
from pathlib import Path

from harness import FLOATS, RUNS, figure, output, table, times
from loading import CUE

HOST = Path(__file__).resolve().parents[1] / "pipelines/host.py"
CUES = "gamecuesrc is-live=false"
DESIGN = f"{CUES} design=input duration=0.01"


def lines(template, count):
    return "".join(template.format(index=index) for index in range(count))


# What is counted, a count that is a tenth of the most that is measured, the source, and the input.
KINDS = [
    ("Cues of a design", 1000, DESIGN, lambda count: "cues:\n" + lines(CUE, count)),
    ("Entries of a table", 50_000, DESIGN,
     lambda count: f"tables: {{t: [{lines('{index},', count)}]}}"),
    ("Cases of a switch", 10_000, DESIGN,
     lambda count: "cues: {a: {steps: [{switch: time, cases: {"
     + lines("0.{index}1: [], ", count) + "}}]}}"),
    ("Waves of 256 harmonics", 12, DESIGN,
     lambda count: "waves:\n" + lines("  w{index}: {{harmonics: 256, amplitude: 1}}\n", count)),
    ("Bank sounds, all rendered", 50, "gamecuesrc design=input post-messages=true",
     lambda count: "bank:\n  sounds:\n" + lines(
         "    s{index}: {{duration: 0.5, reverb: room, steps: [tone: {{freq: 99}}]}}\n", count)),
    ("Music events, for 60 s", 100, f"{CUES} design=input duration=60",
     lambda count: "cues: {a: {steps: [tone: {freq: 99, decay: 0.01}]}}\nmusic:\n  events:\n"
     + lines("  - {{cue: a, every: [0.5, 2]}}\n", count)),
    ("Plays of a script, 50 a second", 2000, CUES,
     lambda count: "".join(f"coin,at={index / 50},tag=t;update,tag=t,pan=1,at={index / 50};"
                           for index in range(count))),
    ("Partials of a profile, for 60 s", 400, "woprhumsrc profile=input duration=60",
     lambda count: "partials:\n" + lines("  - [99.{index}, 1]\n", count)),
]


def cost(source, text):
    """The least CPU seconds, and the least peak KiB, of a process that plays it."""
    def once():
        printed = output(sys.executable, HOST, f"{source} ! {FLOATS} ! fakesink", *flags)
        return [float(value) for value in re.search(r"(\S+) CPU s, (\d+) KiB", printed).groups()]

    flags = [] if "=input" in source else ["--script=input"]
    Path("input").write_text(text)
    return [min(figures) for figures in zip(*(once() for _ in range(RUNS)))]


def row(name, count, source, spell):
    least, usual, tenfold = (cost(source, spell(size)) for size in (1, count, 10 * count))
    cells = [name, f"{count:,}"]
    for index, (unit, least_measurable) in enumerate([(1e3, 0.002), (1 / 1024, 512)]):
        small, large = usual[index] - least[index], tenfold[index] - least[index]
        cells += [figure(large * unit), times(large / small) if small > least_measurable else "–"]
    return cells


def at_ten_times():
    """Growth at ten times the size."""
    print("CPU time and peak memory at ten times the count, less those at a count of 1."
          " Linear growth is 10×; – is too little to measure at the count itself.\n")
    table(["Input", "Count", "CPU ms", "Growth", "MiB", "Growth"], (row(*kind) for kind in KINDS))
