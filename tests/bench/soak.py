"""Months of use, non-live. Memory, level and time must hold, or the benchmark fails."""

import shlex
from pathlib import Path
from typing import NamedTuple

from harness import FLOATS, gst_launch, output, program, require, table
from pulse_server import RATE

LINES = 10
# Finished plays wait a moment to be freed. One byte leaked a cue or a buffer would pass this.
MOST_GROWTH_KIB = 2048
CUES_A_SECOND = 400  # soak.c plays four in each buffer of 10 ms
SURROUND = f"audio/x-raw,format=F32LE,rate={RATE},channels=6,channel-mask=(bitmask)0x3f"
# Each second does the same, so that the level holds.
GAME_SCRIPT = """
    set-section,name=calm; set-section,at=0.3,name=fight,when=beat;
    engine,tag=near,x=2,vx=9; engine,tag=far,x=900; gun,y=-3; theme; set,cave=1;
    update,at=0.2,tag=far,x=4,fade=0.1; update,at=0.3,tag=near,x=900;
    pause-bus,at=0.4,bus=cars; resume-bus,at=0.5,bus=cars; set,at=0.5,cave=0;
    set-bus-volume,at=0.6,bus=cars,volume=0,fade=0.05; stop-bus,at=0.8,bus=cars,fade=0.05;
    set-bus-volume,at=0.9,bus=cars,volume=1;
    wasp; wasp,at=0.25; wasp,at=0.5; wasp,at=0.75
"""


class Line(NamedTuple):
    frames: int
    end_ns: int
    breaks: int
    finished: int
    dropped: int
    level_db: float
    resident_kib: int


def soak(source, seconds_a_line, cues=0, script="", caps=FLOATS):
    seconds = seconds_a_line * LINES
    said = output(program("soak"), seconds_a_line * RATE, cues, script, *shlex.split(
        f"{source} name=source duration={seconds} ! {caps} ! fakesink"))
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
    """Soak: 1,000 hours of hum, ten million cues, a machine, and a whole game."""
    soak("woprhumsrc samplesperbuffer=4800", round(1000 * 3600 * scale / LINES))
    print()
    cues = round(10_000_000 * scale)
    # A spare second lets the last cues finish.
    soak("gamecuesrc is-live=false", cues // CUES_A_SECOND // LINES + 1, cues)
    print()
    soak("woprhumsrc machine=fan speed=1.3 samplesperbuffer=4800",
         round(100 * 3600 * scale / LINES), caps=SURROUND)
    print()
    output(*gst_launch("woprhumsrc duration=2 ! audio/x-raw,format=S16LE,rate=44100 ! wavenc"
                       " ! filesink location=hum.wav"))
    Path("game.yaml").write_text(Path(__file__).with_name("soak.yaml").read_text())
    soak("gamecuesrc is-live=false design=game.yaml", cues // CUES_A_SECOND // LINES + 1, cues,
         GAME_SCRIPT, SURROUND)
