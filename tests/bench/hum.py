"""woprhumsrc beside audiotestsrc."""

from harness import FLOATS, simd_paths, source_trial, speed_table, write_yaml
from in_process import Gst
from pulse_server import RATE


def profile(count):
    """Partials over the WOPR's own range, so that only their number differs."""
    partials = [[90 + 200 * index / count, 1] for index in range(count)]
    return write_yaml(f"partials-{count}.yaml", {"partials": partials})


def every_change():
    """Each controllable property to both ends of its range, and back."""
    specs = [spec for spec in Gst.ElementFactory.make("woprhumsrc").list_properties()
             if spec.flags & Gst.PARAM_CONTROLLABLE]
    return [f"{spec.name}={value}" for spec in specs
            for value in (getattr(spec, "minimum", False), getattr(spec, "maximum", True),
                          spec.default_value)]


def changing_scenes():
    """Sources, each with the properties to set on it in turn."""
    seeds, most = ["seed=1", "seed=2"], f"profile={profile(4096)}"
    return {
        "`audiotestsrc`: `freq`": ("audiotestsrc", ["freq=220", "freq=440"]),
        "`woprhumsrc`: every property": ("woprhumsrc", every_change()),
        "4,096 partials: every property": (f"woprhumsrc {most}", every_change()),
        "`woprhumsrc`: `seed`": ("woprhumsrc", seeds),
        "The longest run-up: `seed`": (
            "woprhumsrc burst-rate=1200 echo-feedback=0.95 echo-delay-left=4"
            " timestamp-offset=-60000000000", seeds),
        "56 and 4,096 partials: `profile`": ("woprhumsrc", [most, f"profile={profile(56)}"]),
    }


def speed():
    """The hum beside one sine."""
    print("48 kHz stereo F32 in buffers of 1,024 frames, into fakesink, unless a row says.\n")
    speed_table({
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
