"""The wall time from `play` to the sound's arrival at a recorder of PulseAudio's monitor."""

import os
import random
import subprocess
import time

import numpy as np
import scenes
from harness import RUNS, figure, require, table
from in_process import PLAYING, parse, reaching
from pulse_server import parec, pulse_server, running

CLICK = {"chain": False, "space": False,
         "cues": {"click": {"gap": 0, "steps": [{"layer": {"freq": 1000, "duration": 0.01}}]}}}
LOW_LATENCY = "pulsesink buffer-time=20000 latency-time=5000"


def is_sounding(recorder):
    """Waits for the next piece of the recording. Digital silence is all zero bytes."""
    piece = os.read(recorder.stdout.fileno(), 1 << 16)
    require(piece, "parec stopped")
    return any(piece.replace(b"\x80", b""))  # the sign of a negative zero


def wait_for_silence(recorder, seconds):
    since = time.monotonic()
    while time.monotonic() - since < seconds:
        if is_sounding(recorder):
            since = time.monotonic()


def one_delay_ms(source, recorder):
    """Infinite if it is never heard: a sink drops what a busy machine brings it late."""
    played = time.monotonic()
    require(source.emit("play", "click"), "the play was refused")
    while not is_sounding(recorder):
        if time.monotonic() - played > 0.5:
            return np.inf
    return (time.monotonic() - played) * 1e3


def delays_ms(client, sink, plays):
    pipeline = parse(f"gamecuesrc name=source {scenes.properties(CLICK)}"
                     f" ! {sink} server={client['PULSE_SERVER']}")
    source = pipeline.get_by_name("source")
    delays = []
    with running(parec(latency_ms=2), env=client, stdout=subprocess.PIPE) as recorder:
        with reaching(PLAYING, pipeline):
            wait_for_silence(recorder, 0.5)
            for _ in range(plays):
                wait_for_silence(recorder, 0.015)
                # So that the plays fall all over the source's buffer.
                time.sleep(random.uniform(0, 0.01))
                delays.append(one_delay_ms(source, recorder))
    return delays


def trigger_to_monitor():
    """From trigger to PulseAudio."""
    def row(sink, plays):
        runs = np.array([delays_ms(client, sink, plays) for _ in range(RUNS)])
        require(np.isfinite(np.median(runs)), "most plays were never heard")
        slow = np.percentile(runs, 95, method="higher")
        figures = np.median(runs[:, 0]), np.median(runs[:, -1]), np.median(runs), slow
        return [f"`{sink}`", plays, *map(figure, figures), f"{np.isinf(runs).sum()} of {runs.size}"]

    print("Wall ms from `play` until `parec --latency-msec=2` delivers the sound from a null"
          f" sink's monitor. The first and last plays are medians of {RUNS} new pipelines.\n")
    with pulse_server() as client:
        os.environ["PULSE_COOKIE"] = client["PULSE_COOKIE"]
        table(["Sink", "Plays", "First", "Last", "Median", "95th percentile", "Lost"],
              [row(LOW_LATENCY, 100), row("pulsesink", 5)])
