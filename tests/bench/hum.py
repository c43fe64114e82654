"""woprhumsrc beside audiotestsrc."""

from harness import (FLOATS, costs_of, simd_paths, source_trial, speed_table, table, times,
                     write_yaml)
from pulse_server import RATE

INTEGERS = FLOATS.replace("F32", "S16")


def profile(count):
    """Partials over the WOPR's own range, so that only their number differs."""
    partials = [[90 + 200 * index / count, 1] for index in range(count)]
    return write_yaml(f"partials-{count}.yaml", {"partials": partials})


def ratios():
    """In more rounds than the rest, as a ratio of two such small costs shows any noise."""
    silence, floats, integers = costs_of({
        "silence": source_trial("audiotestsrc wave=silence"),
        "F32": source_trial("woprhumsrc"),
        "S16": source_trial("woprhumsrc", caps=INTEGERS),
    }, rounds=20).values()
    table(["Cost of", "Ratio"], [["The hum, beside silence", times(floats / silence)],
                                 ["S16, beside F32", times(integers / floats)]])


def speed():
    """The hum beside one sine."""
    print("48 kHz stereo F32 in buffers of 1,024 frames, into fakesink, unless a row says.\n")
    speed_table({
        "`audiotestsrc`, one sine": source_trial("audiotestsrc"),
        "`audiotestsrc wave=silence`": source_trial("audiotestsrc wave=silence"),
        "`woprhumsrc`": source_trial("woprhumsrc"),
        **{f"`WOPR_SIMD={path}`": source_trial("woprhumsrc", simd=path) for path in simd_paths()},
        "`hiss=true`": source_trial("woprhumsrc hiss=true"),
        "S16": source_trial("woprhumsrc", caps=INTEGERS),
        "Default buffers of 10 ms": source_trial("woprhumsrc", frames=RATE // 100),
        **{f"{count:,} partials": source_trial(f"woprhumsrc profile={profile(count)}")
           for count in (56, 560, 4096)},
    }, "one sine")
    print()
    ratios()
