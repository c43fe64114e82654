"""woprhumsrc beside audiotestsrc."""

from harness import FLOATS, simd_paths, source_trial, speed_table, table, times, write_yaml
from pulse_server import RATE


def profile(count):
    """Partials over the WOPR's own range, so that only their number differs."""
    partials = [[90 + 200 * index / count, 1] for index in range(count)]
    return write_yaml(f"partials-{count}.yaml", {"partials": partials})


def speed():
    """The hum beside one sine."""
    print("48 kHz stereo F32 in buffers of 1,024 frames, into fakesink, unless a row says.\n")
    costs = speed_table({
        "`audiotestsrc`, one sine": source_trial("audiotestsrc"),
        "`audiotestsrc wave=silence`": source_trial("audiotestsrc wave=silence"),
        "`woprhumsrc`": source_trial("woprhumsrc"),
        **{f"`WOPR_SIMD={path}`": source_trial("woprhumsrc", simd=path) for path in simd_paths()},
        "`hiss=true`": source_trial("woprhumsrc hiss=true"),
        "S16": source_trial("woprhumsrc", caps=FLOATS.replace("F32", "S16")),
        "Default buffers of 10 ms": source_trial("woprhumsrc", frames=RATE // 100),
        **{f"{count:,} partials": source_trial(f"woprhumsrc profile={profile(count)}")
           for count in (56, 560, 4096)},
    }, "one sine")
    hum = costs["`woprhumsrc`"]
    print()
    table(["Cost of", "Ratio"],
          [["The hum, beside silence", times(hum / costs["`audiotestsrc wave=silence`"])],
           ["S16, beside F32", times(costs["S16"] / hum)]])
