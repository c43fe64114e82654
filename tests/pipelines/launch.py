"""Runs GStreamer's command-line tools, and reads back what they wrote."""

import os
import shlex
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from pulse_server import PATIENCE_S, RATE

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("WOPR_BUILD_DIR", "build")
FLOATS = f"audio/x-raw,format=F32LE,rate={RATE},channels=2"


def quoted(value):
    """Makes a path or a script one word of a pipeline."""
    return shlex.quote(str(value))


def run(*command, succeeds=True, timeout=PATIENCE_S, **options):
    """Returns all that the command printed."""
    result = subprocess.run(
        [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, text=True, errors="replace", timeout=timeout, **options)
    assert result.returncode >= 0, f"killed by signal {-result.returncode}: {result.stdout}"
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def launch(pipeline, **options):
    return run("gst-launch-1.0", *shlex.split(pipeline), **options)


def output_of(pipeline, **options):
    """The bytes that come out of the end of a pipeline."""
    with tempfile.NamedTemporaryFile() as file:
        launch(f"{pipeline} ! filesink location={quoted(file.name)}", **options)
        return file.read()


def frames_of(data):
    """Stereo floats, one row a frame."""
    return np.frombuffer(data, "<f4", len(data) // 8 * 2).reshape(-1, 2)


def render(source, **options):
    return frames_of(output_of(f"{source} ! {FLOATS}", **options))


def decode(path):
    return render(f"filesrc location={quoted(path)} ! decodebin ! audioconvert ! audioresample")


@contextmanager
def held_port():
    """A UDP port that no other test has. A receiver may bind it too, and then gets the packets."""
    with socket.socket(type=socket.SOCK_DGRAM) as holder:
        holder.bind(("127.0.0.1", 0))
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        yield holder.getsockname()[1]
