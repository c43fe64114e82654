"""Large inputs for the tests of limits, and a launcher that caps what they may cost."""

import resource
import shlex
import sys
from pathlib import Path

from launch import FLOATS, run

SOURCES = {"profile": "woprhumsrc", "design": "gamecuesrc is-live=false"}

# Several times what any test needs, and a small part of what a quadratic path would.
CPU_CAP_S = 15
STOP_CAP_S = 1
MEMORY_CAP_BYTES = 1024 * 1024 * 1024


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_S, CPU_CAP_S))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))


def run_capped(*command, **options):
    """A command that passes a cap is killed by a signal, which fails the test."""
    return run(*command, preexec_fn=cap, timeout=500, **options)


def launch_capped(pipeline, **options):
    return run_capped("gst-launch-1.0", *shlex.split(pipeline), **options)


def host(pipeline, *flags, **options):
    return run_capped(sys.executable, Path(__file__).with_name("host.py"), pipeline,
                      f"--stop-within={STOP_CAP_S}", *flags, **options)


def run_script(folder, script, *flags, design=None, properties="", **options):
    (folder / "script.txt").write_text(script)
    if design is not None:
        (folder / "design.yaml").write_text(design)
        properties += " design=design.yaml"
    return host(f"{SOURCES['design']} {properties} ! {FLOATS} ! fakesink", "--script=script.txt",
                *flags, cwd=folder, **options)


def many(item, count, separator=", "):
    """Copies of `item`, each with its own number in place of #."""
    return separator.join(item.replace("#", str(number)) for number in range(count))


def cue(steps, keys=""):
    return f"cues: {{a: {{{keys} steps: [{steps}]}}}}\n"


def chain_of_use(length, uses, last_steps):
    """The cue `a` uses the first instrument, and each uses the next `uses` times."""
    links = "".join(f"  u{i}: {{steps: [{many(f'use: u{i + 1}', uses)}]}}\n" for i in range(length))
    return cue("use: u0") + f"instruments:\n{links}  u{length}: {{steps: [{last_steps}]}}\n"


def laughs(levels, first):
    """Each level is ten aliases of the one before."""
    return f"l0: &l0 {first}\n" + "".join(
        f"l{i + 1}: &l{i + 1} [{many(f'*l{i}', 10)}]\n" for i in range(levels))


# A step just inside the limit of arithmetic, which sounds nothing.
COSTLY_STEP = f"{{repeat: 3900, if: {many('i', 499, '+')}<0, tone: {{freq: 440}}}}"
# The most oscillators that a play can have, for a minute.
LOUD_STEP = "{repeat: 1024, stack: {freq: 200, count: 64, wave: sawtooth, decay: 10}}"
