"""Measures the built plugin, and prints Markdown tables."""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

import bank
import buffers
import crowd
import fit
import growth
import hum
import latency
import loading
import machines
import memory
import samples
import soak
import voices
from harness import BenchError, output

DEFAULT = {
    "hum": hum.speed,
    "machines": machines.cost,
    "memory": memory.per_instance,
    "reloads": memory.reloads,
    "csound": voices.beside_csound,
    "sweeps": voices.sweeping,
    "samples": samples.beside_openal,
    "voices": voices.by_type,
    "scaling": voices.by_count,
    "crowd": crowd.moving_and_virtual,
    "idle": voices.idle,
    "slowest": buffers.busy_scene,
    "tails": buffers.dying_tails,
    "bank": bank.time_to_ready,
    "bank-live": bank.live_buffers,
    "load": loading.by_cue_count,
    "fit": fit.by_length,
    "growth": growth.at_ten_times,
    "latency": latency.trigger_to_monitor,
}
ALL = {**DEFAULT, "soak": soak.hum_and_cues}


def parse_arguments():
    parser = argparse.ArgumentParser(
        prog="./dev bench", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"  {name:10} {run.__doc__}" for name, run in ALL.items()))
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all but soak")
    parser.add_argument("--scale", type=float, default=1, help="the share of the soak to run")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(ALL):
        parser.error(f"no benchmark is called {name}; choose from {', '.join(ALL)}")
    if not 0.001 <= arguments.scale <= 100:
        parser.error("--scale must be from 0.001 to 100")
    return arguments


def describe_machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gstreamer = re.search(r"GStreamer [\d.]+", output("gst-launch-1.0", "--version"))[0]
    print(f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores,"
          f" {platform.system()} {platform.machine()}, {gstreamer}."
          f" Load average at the start: {os.getloadavg()[0]:.1f}.")


def main():
    arguments = parse_arguments()
    describe_machine()
    # The benchmarks write their profiles and designs in the current folder.
    with tempfile.TemporaryDirectory(prefix="wopr-bench-") as folder:
        os.chdir(folder)
        for name in arguments.names or DEFAULT:
            print(f"\n### {ALL[name].__doc__.rstrip('.')}\n\n`./dev bench {name}`\n", flush=True)
            try:
                ALL[name](*([arguments.scale] if name == "soak" else []))
            except BenchError as error:
                raise SystemExit(f"bench: {name}: {error}")


if __name__ == "__main__":
    main()
