#!/usr/bin/python3
"""Five seconds of a race: cues, a held engine, a horn that goes by, and music over the hum."""

import sys
import time
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

STEP_S = 0.02


def shorten_buffer(pipeline: Gst.Bin, parent: Gst.Bin, element: Gst.Element) -> None:
    if element.find_property("buffer-time"):
        element.set_property("buffer-time", 40000)
        element.set_property("latency-time", 10000)


def options(**values: float) -> Gst.Structure:
    structure = Gst.Structure.new_empty("options")
    for name, value in values.items():
        structure.set_value(name, value)
    return structure


def wait(seconds: float) -> None:
    """Stands for the rest of a game's frame, and then reads the bus."""
    time.sleep(seconds)
    while message := pipeline.get_bus().pop():
        if message.type == Gst.MessageType.ERROR:
            sys.exit(message.parse_error()[0].message)
        elif message.type == Gst.MessageType.LATENCY:
            pipeline.recalculate_latency()
        elif message.has_name("cue-started"):
            print(message.get_structure().get_string("name"))


def race() -> None:
    engine = cues.emit("play", "engine")
    for step in range(100):
        cues.emit("update", engine, options(rpm=2000 + 40 * step))
        cues.emit("set-param", "danger", step / 100)
        if step % 25 == 10:
            cues.emit("play", "checkpoint")
        wait(STEP_S)

    for x in (-100, 100):
        cues.emit("play-full", "horn", options(x=x, y=0))
        wait(0.7)

    cues.emit("stop", engine)
    cues.emit("set-param", "danger", 0.0)
    cues.emit("play", "crash")
    wait(1.5)


Gst.init(None)
pipeline = Gst.parse_launch(
    "gamecuesrc name=cues post-messages=true ! audiomixer name=mix "
    "! audio/x-raw,rate=48000,channels=2 ! autoaudiosink "
    "woprhumsrc is-live=true level=-34 bursts=false ! mix.")
pipeline.connect("deep-element-added", shorten_buffer)
cues = pipeline.get_by_name("cues")
cues.set_property("design", str(Path(__file__).with_name("race.yaml")))

pipeline.set_state(Gst.State.PLAYING)
try:
    race()
finally:
    pipeline.set_state(Gst.State.NULL)
