"""What the benchmarks share: running programs, taking their CPU time, and printing tables."""

import json
import math
import os
import resource
import shlex
import subprocess
from pathlib import Path

from pulse_server import RATE

FLOATS = f"audio/x-raw,format=F32LE,rate={RATE},channels=2"
SIMD_PATHS = {"c": set(), "baseline": set(), "avx2": {"avx2", "fma"},
              "avx512": {"avx512f", "avx512dq", "avx512vl"}}
RUNS = 3
ROUNDS = 7
ENOUGH_CPU_S = 0.15


class BenchError(Exception):
    """A figure would not mean what its label says."""


def require(condition, complaint):
    if not condition:
        raise BenchError(complaint)


def output(*command, simd=None):
    environment = {**os.environ, "LC_ALL": "C.UTF-8", **({"WOPR_SIMD": simd} if simd else {})}
    result = subprocess.run([str(word) for word in command], env=environment, text=True,
                            stdin=subprocess.DEVNULL, capture_output=True)
    require(result.returncode == 0, f"{command[0]} failed: {result.stderr}")
    return result.stdout


def program(name):
    return Path(os.environ["WOPR_BUILD_DIR"], "tests/bench", name)


def gst_launch(pipeline):
    return ["gst-launch-1.0", *shlex.split(pipeline)]


def write_yaml(name, content):
    Path(name).write_text(json.dumps(content))
    return name


def simd_paths():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return [path for path, needs in SIMD_PATHS.items() if needs <= flags]


def cpu_seconds(command, simd=None):
    """User and system time, of all threads."""
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    output(*command, simd=simd)
    return used() - before


class Trial:
    """A command that makes sound. command_for(seconds) makes that much.

    With no `seconds`, enough is made to time well.
    """

    BRIEF_S = 1024 / RATE

    def __init__(self, command_for, seconds=None, simd=None):
        self.command_for, self.seconds, self.simd = command_for, seconds, simd
        self.start_up = self.whole = math.inf

    def spend(self, seconds):
        return cpu_seconds(self.command_for(seconds), self.simd)

    def run(self):
        self.start_up = min(self.start_up, self.spend(self.BRIEF_S))
        if self.seconds is None:
            self.seconds = 2
            while (spent := self.spend(self.seconds) - self.start_up) < ENOUGH_CPU_S:
                self.seconds *= min(30, 1.3 * ENOUGH_CPU_S / max(spent, 1e-3))
        self.whole = min(self.whole, self.spend(self.seconds))

    def cost(self):
        """CPU seconds for a second of sound: the best run, less the best of next to no sound."""
        return (self.whole - self.start_up) / (self.seconds - self.BRIEF_S)


def costs_of(trials, rounds=ROUNDS):
    """The cost of each named trial. They take turns, so that a slow spell of a shared machine falls
    on them all, and not on every run of one."""
    for _ in range(rounds):
        for trial in trials.values():
            trial.run()
    return {name: trial.cost() for name, trial in trials.items()}


def source_trial(source, frames=1024, caps=FLOATS, **options):
    return Trial(lambda seconds: gst_launch(
        f"{source} samplesperbuffer={frames} num-buffers={round(seconds * RATE / frames)}"
        f" ! {caps} ! fakesink"), **options)


def figure(value):
    """Three significant digits, and no exponent."""
    return f"{float(f'{value:.3g}'):,.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"


def times(ratio):
    return f"{figure(ratio)}×"


def table(headings, rows):
    """Prints each row as it comes."""
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def speed_table(trials, peer_name):
    """The first trial is the peer."""
    costs = costs_of(trials)
    peer_cost = next(iter(costs.values()))
    table(["Source", "CPU ms a second", "Real time", f"Speed beside {peer_name}"],
          ([name, figure(spent * 1e3), times(1 / spent), times(peer_cost / spent)]
           for name, spent in costs.items()))
