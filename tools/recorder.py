"""Records the plugin's elements into arrays, for export.py and pictures.py."""

import tempfile
from pathlib import Path

import gi
import numpy as np
import yaml
from numpy.typing import NDArray

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

ROOT = Path(__file__).resolve().parents[1]
BUILT_IN = ROOT / "dsp" / "cue" / "design" / "builtin.yaml"
MAX_SECONDS = 300
BUFFERS_A_SECOND = 10
SILENCE = 1e-4  # -80 dBFS, where gamecuesrc too holds a script to have ended

Frames = NDArray[np.float32]  # one row a frame


class RecordingError(Exception):
    """Its text is for the user."""


class Recorder:
    """One element that is started again for each recording."""

    def __init__(self, element: str, rate: int, channels: int) -> None:
        Gst.init(None)
        self.rate, self.channels = rate, channels
        self.pipeline = Gst.parse_launch(
            f"{element} name=source is-live=false samplesperbuffer={rate // BUFFERS_A_SECOND}"
            f" num-buffers={(MAX_SECONDS + 1) * BUFFERS_A_SECOND}"
            f" ! audio/x-raw,format=F32LE,rate={rate},channels={channels} ! filesink name=sink")
        self.source = self.pipeline.get_by_name("source")

    def record(self, **properties: object) -> Frames:
        self.source.set_properties(**properties)
        with tempfile.NamedTemporaryFile() as file:
            self.pipeline.get_by_name("sink").props.location = file.name
            try:
                self.pipeline.set_state(Gst.State.PLAYING)
                self._wait_for_end()
            finally:
                self.pipeline.set_state(Gst.State.NULL)
            frames = np.fromfile(file.name, "<f4").reshape(-1, self.channels)
        if len(frames) > MAX_SECONDS * self.rate:
            raise RecordingError(f"it is longer than the limit of {MAX_SECONDS} s")
        return frames

    def _wait_for_end(self) -> None:
        kinds = Gst.MessageType.EOS | Gst.MessageType.ERROR | Gst.MessageType.ELEMENT
        while True:
            # Python sees Ctrl-C only between waits.
            message = self.pipeline.get_bus().timed_pop_filtered(Gst.SECOND // 10, kinds)
            if message is None:
                continue
            if message.type == Gst.MessageType.EOS:
                return
            if message.type == Gst.MessageType.ERROR:
                raise RecordingError(message.parse_error()[0].message)
            if message.has_name("cue-dropped"):
                reason = message.get_structure().get_string("reason")
                raise RecordingError(f"gamecuesrc dropped it as \"{reason}\"")


def without_music(design: Path) -> str:
    """The text of a design with an empty score. Muting the music would silence its cues too.

    The design is merged, as it was typed, into a map whose own `music` wins.
    """
    events = list(yaml.parse(design.read_bytes(), yaml.CSafeLoader))
    for event in events:
        if isinstance(event, yaml.ScalarEvent) and not event.value and not event.style:
            event.value = "~"  # the emitter would quote it, and so make it a string
    maps = [at for at, event in enumerate(events)
            if isinstance(event, (yaml.MappingStartEvent, yaml.MappingEndEvent))]
    outer = list(yaml.parse("music: {}\n<<: DESIGN"))
    outer[-4:-3] = events[maps[0]:maps[-1] + 1]  # the map, the document and the stream then end
    return str(yaml.emit(outer, Dumper=yaml.CSafeDumper))


class CueRecorder(Recorder):
    """Records a design's cues, each alone and from where the listener stands."""

    def __init__(self, design: Path, rate: int, channels: int, seed: int) -> None:
        super().__init__("gamecuesrc", rate, channels)
        # The file itself goes first, so that a mistake is reported at its own line.
        self.record(design=str(design), duration=0.001)
        self.source.set_properties(
            design_text=without_music(design), duration=0, fade_out=0, post_messages=True,
            seed=seed)
        self.cues: list[str] = self.source.props.cues

    def record_cue(self, play: str, hold_s: float) -> Frames:
        """`play` is a cue and its options, as in a script. The silence after it is cut off."""
        name, comma, options = play.partition(",")
        # Held cues are released at a script's last command, and this one does nothing else.
        frames = self.record(script=f"{name},x=0,y=0{comma}{options}; set,at={hold_s}")
        sounding = np.flatnonzero(np.abs(frames).max(axis=1) > SILENCE)
        return frames[:sounding[-1] + 1 if len(sounding) else 0]
