"""GStreamer in this process, for what gst-launch-1.0 cannot do."""

from contextlib import contextmanager

import gi
from harness import BenchError, require

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

Gst.init(None)
PAUSED, PLAYING = Gst.State.PAUSED, Gst.State.PLAYING


def parse(description):
    return Gst.parse_launch(description)


@contextmanager
def reaching(state, pipeline):
    try:
        pipeline.set_state(state)
        if pipeline.get_state(60 * Gst.SECOND)[1] != state:
            error = pipeline.get_bus().pop_filtered(Gst.MessageType.ERROR)
            raise BenchError(error.parse_error()[0].message if error else "the pipeline is stuck")
        yield pipeline
    finally:
        pipeline.set_state(Gst.State.NULL)


def wait_for_end(pipeline):
    end = pipeline.get_bus().timed_pop_filtered(
        60 * Gst.SECOND, Gst.MessageType.EOS | Gst.MessageType.ERROR)
    require(end and end.type == Gst.MessageType.EOS, "the pipeline did not reach its end")
