"""Records a live source that follows a network clock on 127.0.0.1.

Usage: net_player.py PORT SOURCE PATH. It prints the clock's time for the first frame.
"""

import sys

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstNet", "1.0")
from gi.repository import Gst, GstNet  # noqa: E402

PATIENCE = 60 * Gst.SECOND


def print_clock_time(pad, info):
    print(pad.get_parent().get_base_time() + info.get_buffer().pts, flush=True)
    return Gst.PadProbeReturn.REMOVE


def main(port, source, path):
    Gst.init(None)
    clock = GstNet.NetClientClock.new(None, "127.0.0.1", int(port), 0)
    assert clock.wait_for_sync(PATIENCE)

    pipeline = Gst.parse_launch(f"{source} ! filesink name=sink buffer-mode=unbuffered")
    pipeline.use_clock(clock)
    sink = pipeline.get_by_name("sink")
    sink.set_property("location", path)
    sink.get_static_pad("sink").add_probe(Gst.PadProbeType.BUFFER, print_clock_time)
    pipeline.set_state(Gst.State.PLAYING)
    end = pipeline.get_bus().timed_pop_filtered(
        PATIENCE, Gst.MessageType.EOS | Gst.MessageType.ERROR)
    pipeline.set_state(Gst.State.NULL)
    assert end and end.type == Gst.MessageType.EOS


if __name__ == "__main__":
    main(*sys.argv[1:])
