"""The cost of single buffers of 10 ms, which is what a live stream feels."""

import shlex

import changes
import numpy as np
import scenes
from harness import FLOATS, RUNS, figure, output, program, table, times

BUFFERS_A_SECOND = 100
BUFFER_US = 1e6 / BUFFERS_A_SECOND


def buffer_times_us(source, seconds, options=()):
    """Each buffer's PTS, and the streaming thread's CPU time and the wall time as it left."""
    said = output(program("buffer-times"), *options, *shlex.split(
        f"{source} name=source samplesperbuffer=480 num-buffers={seconds * BUFFERS_A_SECOND}"
        f" ! {FLOATS} ! fakesink"))
    return np.loadtxt(said.splitlines()).T / 1e3


def buffer_costs_us(source, seconds, options=()):
    """CPU and wall time of every buffer but the first, with a row for each of RUNS."""
    runs = np.diff([buffer_times_us(source, seconds, options) for _ in range(RUNS)])
    return runs[:, 1], runs[:, 2]


def busy_scene():
    """The slowest buffer of a busy scene."""
    def row(name, source, seconds=30, options=()):
        cpu, wall = buffer_costs_us(source, seconds, options)
        return [name, *map(figure, (np.median(cpu), cpu.min(axis=0).max(), cpu.max(), wall.max())),
                f"{cpu.max() / BUFFER_US:.1%}"]

    print("Twenty plays a second keep about 140 voices of every type sounding, over three music"
          f" layers, the space and the chain. {RUNS} runs of 30 s, in µs a buffer of 10 ms."
          " A buffer that is slow in every run is the engine's doing and not the machine's.\n")
    table(["Source", "Median CPU", "Slowest CPU in every run", "Slowest CPU", "Slowest wall",
           "Slowest CPU, of the buffer's time"],
          [row("`audiotestsrc`, one sine", "audiotestsrc"), row("`woprhumsrc`", "woprhumsrc"),
           row("`gamecuesrc`, busy", f"gamecuesrc is-live=false {scenes.busy(30)}")])

    print("\nLive, while another thread sets a property every 50 ms. A game also updates 100 held"
          " plays and a param after every buffer, and starts a play after every third."
          f" {RUNS} runs of 4 s. Wall time is left out, as a live source waits.\n")
    table(["Source and changes", "Median CPU", "Slowest CPU in every run", "Slowest CPU"],
          (row(name, f"{source} is-live=true", 4, options)[:4]
           for name, (source, options) in {**changes.of_hum(), **changes.of_cues()}.items()))


def dying_tails():
    """Dying tails beside loud sound."""
    print("64 filtered sawtooths fall by 52 dB in 6 s, and their echoes then die away.\n")
    source = f"gamecuesrc is-live=false duration=60 {scenes.chord(scenes.SAWTOOTH, 64, 1, True)}"
    cpu, _ = buffer_costs_us(source, 60)
    by_second = [np.median(second) for second in np.array_split(cpu.min(axis=0), 60)]
    parts = {"Loud: the first second": by_second[0],
             "The voices' last second": by_second[5],
             "The first second of echoes alone": by_second[6],
             "The dearest later second": max(by_second[7:]),
             "After a minute": by_second[-1]}
    table(["Part", "Median CPU µs a buffer", "Cost beside loud"],
          ([name, figure(spent), times(spent / by_second[0])] for name, spent in parts.items()))
