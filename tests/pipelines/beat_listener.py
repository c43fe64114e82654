"""Plays a click on each beat into a sink, and prints how late PulseAudio's monitor has each.

The figures are ms after the time that the manual gives for when a notification is heard.
Usage: beat_listener.py SINK COUNT
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import gi
import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from pulse_server import FRAME_BYTES, RATE, parec, running  # noqa: E402

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

DESIGN = """
chain: false
space: false
cues: {click: {steps: [{layer: {wave: square, freq: 1000, attack: 0, duration: 0.005}}]}}
music: {start: count, sections: {count: {tempo: 290, parts: [{cue: click, notes: x}]}}}
"""


def clicks(recorder, clock):
    """The time on `clock` at which each click arrives."""
    rest, quiet = b"", 0
    while piece := os.read(recorder.stdout.fileno(), 1 << 16):
        now = clock.get_time()
        rest += piece
        whole = len(rest) - len(rest) % FRAME_BYTES
        left, rest = np.frombuffer(rest[:whole], "<f4")[::2], rest[whole:]
        loud = np.flatnonzero(np.abs(left) > 0.01)
        if len(loud) and quiet > RATE / 20:
            yield now
        quiet = len(left) - loud[-1] if len(loud) else quiet + len(left)


def new_beats(pipeline):
    """The running time of each."""
    while message := pipeline.get_bus().pop():
        if message.type == Gst.MessageType.LATENCY:
            pipeline.recalculate_latency()
        elif message.has_name("beat"):
            yield message.get_structure().get_value("running-time")


def heard_at(pipeline, running_time):
    query = Gst.Query.new_latency()
    pipeline.query(query)
    return pipeline.get_base_time() + running_time + query.parse_latency()[1]


def main(sink, count):
    Gst.init(None)
    pipeline = Gst.parse_launch(f"gamecuesrc name=cues post-messages=true ! {sink}")
    pipeline.get_by_name("cues").props.design_text = DESIGN
    beats, late_ms = [], []
    with running(parec(latency_ms=2), stdout=subprocess.PIPE) as recorder:
        pipeline.set_state(Gst.State.PLAYING)
        pipeline.get_state(Gst.CLOCK_TIME_NONE)
        for _, heard in zip(range(count), clicks(recorder, pipeline.get_clock())):
            beats += new_beats(pipeline)
            late_ms.append(min(((heard - heard_at(pipeline, beat)) / 1e6 for beat in beats[-3:]),
                               key=abs))
        pipeline.set_state(Gst.State.NULL)
    print(json.dumps(late_ms))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
