"""Records the plugin's elements into arrays, for pictures.py."""

import subprocess
import sys
import tempfile
import wave
from pathlib import Path

import gi
import numpy as np
from numpy.typing import NDArray

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

ROOT = Path(__file__).resolve().parents[1]
BUFFERS_A_SECOND = 10

Frames = NDArray[np.float32]  # one row a frame


class Recorder:
    """One element that is started again for each recording."""

    def __init__(self, element: str, rate: int, channels: int) -> None:
        Gst.init(None)
        self.rate, self.channels = rate, channels
        self.pipeline = Gst.parse_launch(
            f"{element} name=source is-live=false samplesperbuffer={rate // BUFFERS_A_SECOND}"
            f" ! audio/x-raw,format=F32LE,rate={rate},channels={channels} ! filesink name=sink")
        self.source = self.pipeline.get_by_name("source")

    def record(self, duration: float, **properties: object) -> Frames:
        self.source.set_properties(duration=duration, **properties)
        with tempfile.NamedTemporaryFile() as file:
            self.pipeline.get_by_name("sink").props.location = file.name
            try:
                self.pipeline.set_state(Gst.State.PLAYING)
                self._wait_for_end()
            finally:
                self.pipeline.set_state(Gst.State.NULL)
            return np.fromfile(file.name, "<f4").reshape(-1, self.channels)

    def _wait_for_end(self) -> None:
        kinds = Gst.MessageType.EOS | Gst.MessageType.ERROR
        while True:
            # Python sees Ctrl-C only between waits.
            message = self.pipeline.get_bus().timed_pop_filtered(Gst.SECOND // 10, kinds)
            if message is None:
                continue
            if message.type == Gst.MessageType.EOS:
                return
            if message.type == Gst.MessageType.ERROR:
                sys.exit(message.parse_error()[0].message)


def record_cues(names: list[str], rate: int, hold_s: float) -> dict[str, Frames]:
    """The built-in design's, in mono, as gst-wopr exports them."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["gst-wopr", "export", f"{folder}/", f"--rate={rate}", f"--hold={hold_s}",
             "--channels=1", "--bits=24", *(f"--cue={name}" for name in names)],
            stdout=subprocess.DEVNULL, check=True)
        return {name: read_24_bits(Path(folder, f"{name}.wav")) for name in names}


def read_24_bits(path: Path) -> Frames:
    with wave.open(str(path)) as file:
        data = np.frombuffer(file.readframes(file.getnframes()), np.uint8).reshape(-1, 3)
    frames: Frames = np.pad(data, ((0, 0), (1, 0))).view("<i4").astype(np.float32) / 2**31
    return frames
