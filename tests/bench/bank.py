"""How soon the bank is ready, and what rendering it does to a live stream."""

import threading
import time

import numpy as np
import scenes
from buffers import BUFFER_US, buffer_times_us
from harness import FLOATS, RUNS, figure, require, table
from in_process import PLAYING, parse, reaching

SOUNDS = 60
PLAYING_S = SOUNDS * 2


def seconds_to_ready():
    """Wall and CPU time, from the start of a live stream."""
    ready = threading.Event()
    pipeline = parse(f"gamecuesrc name=source {scenes.properties({'bank': scenes.bank(SOUNDS)})}"
                     f" ! {FLOATS} ! fakesink")
    source = pipeline.get_by_name("source")
    source.connect("bank-ready", lambda _: ready.set())
    wall, cpu = time.monotonic(), time.process_time()
    with reaching(PLAYING, pipeline):
        require(ready.wait(60), "the bank was never ready")
        return time.monotonic() - wall, time.process_time() - cpu


def time_to_ready():
    """Rendering the bank."""
    print(f"{SOUNDS} one-second stereo sounds of five voices, two variants each, half with the"
          f" room and half with the hall: {PLAYING_S} s of sound. The best of {RUNS}.\n")
    best = np.min([seconds_to_ready() for _ in range(RUNS)], axis=0)
    table(["Until `bank-ready`", "ms", "Of its playing time"],
          ([name, figure(spent * 1e3), f"1/{PLAYING_S / spent:.0f}"]
           for name, spent in zip(("Wall", "CPU"), best)))


def live_buffers():
    """Live buffers while the bank renders."""
    def row(name, **more_design):
        source = f"gamecuesrc {scenes.busy(2, **more_design)}"
        runs = [buffer_times_us(source, 2) for _ in range(RUNS)]
        cpu = np.concatenate([np.diff(cpu) for _, cpu, _ in runs])
        delay = np.concatenate([wall - pts - (wall - pts).min() for pts, _, wall in runs])
        return [name, *map(figure, (np.median(cpu), cpu.max(), np.median(delay), delay.max())),
                f"{(delay > BUFFER_US).sum()} of {len(delay)}"]

    print(f"The busy scene's first 2 s, live, {RUNS} times, in µs. Delay is wall time behind the"
          " promptest buffer; a late buffer is delayed by more than its own 10 ms.\n")
    table(["Design", "Median CPU", "Slowest CPU", "Median delay", "Longest delay", "Late"],
          [row("No bank"), row(f"{SOUNDS} sounds rendering", bank=scenes.bank(SOUNDS))])
