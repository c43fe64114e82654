"""Months of use, non-live. Memory, level and time must hold, or the benchmark fails."""

import shlex
from typing import NamedTuple

from harness import FLOATS, output, program, require, table
from pulse_server import RATE

LINES = 10
# Finished plays wait a moment to be freed. One byte leaked a cue or a buffer would pass this.
MOST_GROWTH_KIB = 2048
CUES_A_SECOND = 400  # soak.c plays four in each buffer of 10 ms


class Line(NamedTuple):
    frames: int
    end_ns: int
    breaks: int
    finished: int
    dropped: int
    level_db: float
    resident_kib: int


def soak(source, seconds_a_line, cues=0):
    seconds = seconds_a_line * LINES
    said = output(program("soak"), seconds_a_line * RATE, cues, *shlex.split(
        f"{source} name=source duration={seconds} ! {FLOATS} ! fakesink"))
    lines = [Line(*map(int, counts), float(level), int(resident))
             for *counts, level, resident in map(str.split, said.splitlines())]
    table(["Hours", "Cues finished", "dBFS", "Resident KiB", "Timestamp, ns"],
          ([f"{line.frames / RATE / 3600:,.2f}", f"{line.finished:,}", f"{line.level_db:.2f}",
            f"{line.resident_kib:,}", f"{line.end_ns:,}"] for line in lines))

    last = lines[-1]
    require((last.frames, last.end_ns, last.breaks) == (seconds * RATE, seconds * 10**9, 0),
            f"the stream did not end exactly, or had breaks: {last}")
    require((last.finished, last.dropped) == (cues, 0), f"cues were lost: {last}")
    require(last.resident_kib - lines[0].resident_kib < MOST_GROWTH_KIB, "memory grew")
    levels = [line.level_db for line in lines if not cues or line.finished < cues]
    require(max(levels) - min(levels) < 1, "the level moved")


def hum_and_cues(scale):
    """Soak: 1,000 hours of hum and ten million cues."""
    soak("woprhumsrc samplesperbuffer=4800", round(1000 * 3600 * scale / LINES))
    print()
    cues = round(10_000_000 * scale)
    # A spare second lets the last cues finish.
    soak("gamecuesrc is-live=false", cues // CUES_A_SECOND // LINES + 1, cues)
