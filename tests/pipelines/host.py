"""An application, for what gst-launch-1.0 cannot do: a script too long for a command line, a
duration query, and going to NULL in the middle of a buffer. It runs until the end or the first
element message, and prints what happened."""

import argparse
import re
import signal
import sys
import time
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

ENDS = Gst.MessageType.EOS | Gst.MessageType.ERROR | Gst.MessageType.ELEMENT


def wait_until_busy(bus, busy_s):
    """By CPU time, so that a loaded machine gets as far as an idle one."""
    until_s = time.process_time() + busy_s
    while time.process_time() < until_s:
        if message := bus.timed_pop_filtered(10 * Gst.MSECOND, ENDS):
            return message
    return None


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("pipeline")
    parser.add_argument("--script", type=Path)
    parser.add_argument("--interrupt-after", type=float, default=float("inf"), metavar="CPU_S")
    parser.add_argument("--stop-within", type=float, default=0, metavar="CPU_S")
    parser.add_argument("--query", action="store_true")
    arguments = parser.parse_args()

    Gst.init(None)
    began_s = time.process_time()
    pipeline = Gst.parse_launch(arguments.pipeline)
    source = pipeline.children[-1]
    if arguments.script:
        source.props.script = arguments.script.read_text()
    pipeline.set_state(Gst.State.PLAYING)
    message = wait_until_busy(pipeline.get_bus(), arguments.interrupt_after)
    if arguments.query:
        print("duration:", source.query_duration(Gst.Format.TIME)[1])
    if message and message.type == Gst.MessageType.EOS and source.find_property("stats"):
        print(source.props.stats.to_string())
    signal.setitimer(signal.ITIMER_PROF, arguments.stop_within)
    pipeline.set_state(Gst.State.NULL)
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak_kib = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    print(f"{time.process_time() - began_s} CPU s, {peak_kib} KiB")

    if message and message.type == Gst.MessageType.ERROR:
        sys.exit(f"ERROR: {message.parse_error()[0].message}")
    if message is None:
        print("interrupted")
    elif message.type == Gst.MessageType.ELEMENT:
        print(message.get_structure().get_name())


if __name__ == "__main__":
    main()
