"""What the benchmarks share: running programs, taking their CPU time, and printing tables."""

import json
import os
import resource
import shlex
import subprocess
from pathlib import Path

from pulse_server import RATE

FLOATS = f"audio/x-raw,format=F32LE,rate={RATE},channels=2"
SIMD_PATHS = ("c", "baseline", "avx2")
RUNS = 3
ENOUGH_CPU_S = 0.25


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
    has_avx2 = {"avx2", "fma"} <= set(Path("/proc/cpuinfo").read_text().split())
    return SIMD_PATHS if has_avx2 else SIMD_PATHS[:2]


def cpu_seconds(command, simd=None):
    """User and system time, of all threads."""
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    output(*command, simd=simd)
    return used() - before


def cost(command_for, seconds=None, simd=None):
    """CPU seconds for a second of sound: the best of RUNS, less the best run of next to no sound.

    command_for(seconds) makes that much sound. With no `seconds`, enough is made to time well.
    """
    def best(length_s):
        return min(cpu_seconds(command_for(length_s), simd) for _ in range(RUNS))

    brief_s = 1024 / RATE
    start_up = best(brief_s)
    if seconds is None:
        seconds = 2
        while (spent := cpu_seconds(command_for(seconds), simd) - start_up) < ENOUGH_CPU_S:
            seconds *= min(30, 1.3 * ENOUGH_CPU_S / max(spent, 1e-3))
    return (best(seconds) - start_up) / (seconds - brief_s)


def source_cost(source, frames=1024, caps=FLOATS, **options):
    return cost(lambda seconds: gst_launch(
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


def speed_table(costs, peer_name, peer_cost):
    table(["Source", "CPU ms a second", "Real time", f"Speed beside {peer_name}"],
          ([name, figure(spent * 1e3), times(1 / spent), times(peer_cost / spent)]
           for name, spent in costs.items()))
