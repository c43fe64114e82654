"""The time and memory that gst-wopr fit takes."""

from pathlib import Path

from harness import figure, gst_launch, output, table


def measure(seconds):
    output(*gst_launch(f"woprhumsrc machine=fridge seed=1 duration={seconds}"
                       " ! audio/x-raw,format=S16LE,rate=48000,channels=2 ! flacenc quality=0"
                       " ! filesink location=fridge.flac"))
    # Not getrusage, whose peak starts from the parent's.
    output("time", "--output=usage", "--format=%U %S %M",
           *"gst-wopr fit fridge.flac -o fridge.yaml --force".split())
    user_s, system_s, peak_kib = map(float, Path("usage").read_text().split())
    return [f"{seconds:,}", figure(user_s + system_s), figure(peak_kib / 1024),
            figure(Path("fridge.yaml").stat().st_size / 1000)]


def by_length():
    """Fitting a recording."""
    print("A stereo FLAC of the built-in fridge, at 48 kHz.\n")
    table(["Recording, s", "CPU, s", "Peak memory, MiB", "Profile, kB"],
          map(measure, (10, 60, 3600)))
