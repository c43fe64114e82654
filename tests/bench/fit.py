"""The time and memory that gst-wopr fit takes."""

import os
import subprocess
from pathlib import Path

from harness import figure, gst_launch, output, require, table


def measure(seconds):
    output(*gst_launch(f"woprhumsrc machine=fridge seed=1 duration={seconds}"
                       " ! audio/x-raw,format=S16LE,rate=48000,channels=2 ! flacenc quality=0"
                       " ! filesink location=fridge.flac"))
    with subprocess.Popen("gst-wopr fit fridge.flac -o fridge.yaml --force".split(),
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    require(status == 0, "the fit failed")
    return [f"{seconds:,}", figure(usage.ru_utime + usage.ru_stime), figure(usage.ru_maxrss / 1024),
            figure(Path("fridge.yaml").stat().st_size / 1000)]


def by_length():
    """Fitting a recording."""
    print("A stereo FLAC of the built-in fridge, at 48 kHz.\n")
    table(["Recording, s", "CPU, s", "Peak memory, MiB", "Profile, kB"],
          map(measure, (10, 60, 3600)))
